import re
import subprocess
import sys
import tomllib

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from journal.fixes import MAX_REACH
from rules import values
from tests.installs import ROOT
from transfer.file_format import MAX_FILE_BYTES

MANUAL = (ROOT / "docs" / "hosting.md").read_text()


@pytest.mark.parametrize(
    ("read", "name", "value"),
    [
        (environment.secret_key, "WOUNDBOOK_SECRET_KEY", "short"),
        (environment.database, "DATABASE_URL", "mysql://gm:hunter2@db/wounds"),
        (environment.database, "DATABASE_URL", "postgres://gm:hunter2@db:port/wounds"),
        (environment.database, "DATABASE_URL", "postgres://gm:hunter2@db"),
        (environment.database, "DATABASE_URL", "wounds"),
        (environment.public_url, "WOUNDBOOK_URL", "wounds.example.org"),
        (environment.public_url, "WOUNDBOOK_URL", "https://example.org/wounds"),
        (environment.public_url, "WOUNDBOOK_URL", "https://[::1"),
        (environment.proxies, "WOUNDBOOK_PROXIES", "nginx"),
        (environment.debug, "WOUNDBOOK_DEBUG", "true"),
        (environment.data_folder, "WOUNDBOOK_DATA", __file__),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(monkeypatch, read, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read()
    assert "hunter2" not in str(refusal.value)
    assert f"`{name}`" in MANUAL


def test_behind_https_djangos_deployment_checks_find_nothing(empty_embedded):
    check = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    env = empty_embedded.env | {"WOUNDBOOK_URL": "https://wounds.example.org"}
    done = subprocess.run(check, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_manual_states_every_limit():
    table = MANUAL.partition("## Limits")[2]
    limits = {name: limit for name, limit in vars(values).items() if name.startswith("MAX_")}
    for limit in (*limits.values(), MAX_REACH, MAX_FILE_BYTES):
        assert (f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit:,}") in table


def test_the_image_is_built_from_all_that_the_wheel_needs_and_no_more():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    let_in = re.findall("^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert set(let_in) == {*needed, project["project"]["readme"], "pyproject.toml"}
