import gc
import json
import os
import random
import sys
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.db.models.signals import post_migrate
from django.test import Client
from hypothesis import HealthCheck, is_hypothesis_test
from hypothesis import settings as hypothesis_settings

from campaigns import secrets
from campaigns.models import Token
from tests.factories import CampaignFactory, UserFactory
from tests.games import StoredGame
from tests.prepared import Installations

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


# A test has the marker if it uses one of the fixtures.
MARKED_BY_FIXTURE = {
    "browser": {"browser"},
    "process": {"sqlite_installations", "cluster", "server", "save_as"},
}


def pytest_addoption(parser):
    parser.addoption("--seed", default="", help="Gives the tests other ids, and so other dice.")


def pytest_configure():
    # Without bytecode, every worker and every command that a test starts would compile each module again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # At its default of 700 new objects, the garbage collector takes a tenth of the tests' time.
    gc.set_threshold(50_000)
    # Woundbook grants no permissions, and making them again is most of the cost of emptying the database.
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """Uses every core, but runs tests that are named in this process, which starts sooner."""
    cores = yield
    if config.args_source == config.ArgsSource.ARGS:
        return 0
    # Tests of browsers and servers often wait, and one more worker uses that time.
    return cores if config.option.markexpr == "quick" else cores + 1


def pytest_itemcollected(item):
    for marker, fixtures in MARKED_BY_FIXTURE.items():
        if fixtures.intersection(item.fixturenames):
            item.add_marker(marker)
    if is_hypothesis_test(item.obj):
        item.add_marker("sweep")
    if not any(map(item.get_closest_marker, ["browser", "process", "sweep"])):
        item.add_marker("quick")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Starts with the long tests, and keeps together those that share a browser or a prepared installation."""

    def order(item):
        marker = item.get_closest_marker
        return not marker("browser"), "firefox" not in item.name, not marker("process")

    items.sort(key=order)


def pytest_collection_finish():
    """Spares the collector from walking every module and test again and again."""
    gc.freeze()


def seed_ids(node, *names):
    """Makes the ids that follow the same in every run, and with them the server's dice.

    Each test and fixture has ids of its own, because caches outlive a test's rows.
    """
    rng = random.Random(repr((node.config.getoption("seed"), node.nodeid, names)))
    secrets.secrets = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    seed_ids(request.node, fixturedef.argname, request.param_index)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    seed_ids(item)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a test that cannot run has failed."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped, which CI does not allow: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def sqlite_installations(tmp_path_factory):
    with Installations(tmp_path_factory) as installations:
        yield installations


@pytest.fixture(scope="session")
def installations(tmp_path_factory, sqlite_installations):
    """On the kind of database that the tests are running on."""
    if url := os.environ.get("DATABASE_URL"):
        with Installations(tmp_path_factory, url) as installations:
            yield installations
    else:
        yield sqlite_installations


@pytest.fixture(scope="module")
def module_db(django_db_setup, django_db_blocker):
    """Lets a fixture store rows once for a module, in a transaction around its tests', as `setUpTestData` does."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def gm(db):
    return UserFactory(username="gm")


@pytest.fixture
def charts(gm):
    return StoredGame(CampaignFactory(owner=gm, system="charts"))


@pytest.fixture
def severity(gm):
    return StoredGame(CampaignFactory(owner=gm, system="severity"))


@pytest.fixture
def as_gm(client, gm):
    client.force_login(gm)
    return client


class Api:
    def __init__(self, user):
        self.token = Token.issue(user, "tests")
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"}, enforce_csrf_checks=True)

    def get(self, path, **query):
        return self.client.get(f"/api/{path}", query)

    def post(self, path, body=None, key=None, method="POST"):
        data = "" if body is None else json.dumps(body)
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.generic(method, f"/api/{path}", data, "application/json", headers=headers)


@pytest.fixture
def api(gm):
    return Api(gm)
