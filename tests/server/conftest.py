import os
import shutil
from contextlib import ExitStack

import pytest

from tests.processes import Installation
from tests.server.cluster import Cluster, copy_database, empty_database, postgres_programs


@pytest.fixture
def database():
    """The environment of an empty database, of the kind that the tests are running on."""
    with empty_database(os.environ.get("DATABASE_URL")) as env:
        yield env


@pytest.fixture
def installation(tmp_path, database):
    with Installation(tmp_path, **database) as installation:
        yield installation


@pytest.fixture(scope="session")
def add_account(tmp_path_factory):
    """Gives an empty installation the account “gm” and its token, by copying a database that is made once."""
    cluster_url, templates = os.environ.get("DATABASE_URL"), {}

    def add_account(installation):
        url = installation.env.get("DATABASE_URL")
        if bool(url) not in templates:
            env = databases.enter_context(empty_database(url and cluster_url))
            templates[bool(url)] = Installation(tmp_path_factory.mktemp("template"), **env)
            templates[bool(url)].token()
        template = templates[bool(url)]
        shutil.copytree(template.folder / "data", installation.folder / "data")
        if url:
            copy_database(cluster_url, template.env["DATABASE_URL"], url)
        installation.last_token = template.last_token
        return installation

    with ExitStack() as databases:
        yield add_account


@pytest.fixture
def server(installation, add_account):
    return add_account(installation).serve()


@pytest.fixture(scope="session")
def cluster():
    if not postgres_programs():
        pytest.skip("Postgres is not installed. Install it (on Debian: apt install postgresql) to run this.")
    cluster = Cluster()
    cluster.start()
    yield cluster
    cluster.crash()
    shutil.rmtree(cluster.folder)


@pytest.fixture
def on_postgres(tmp_path, cluster):
    """An installation on the tests' own cluster, whichever database they are running on."""
    with empty_database(cluster.url) as env, Installation(tmp_path / "postgres", **env) as installation:
        yield installation


@pytest.fixture
def embedded(tmp_path):
    with Installation(tmp_path / "embedded") as installation:
        yield installation
