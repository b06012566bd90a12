"""Starting on machines other than the one that the tests run on."""

import ast
import signal
import sys
import tomllib
from unittest.mock import Mock

import pytest
from django.core.exceptions import ImproperlyConfigured
from packaging.requirements import Requirement

import run
from config import environment
from tests.installs import ROOT


def test_run_py_is_written_for_python_3_9():
    module = ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 9))
    assert "from __future__ import annotations" in map(ast.unparse, module.body)


def test_uv_is_installed_outside_the_users_folder_and_a_failure_is_put_in_words(monkeypatch):
    monkeypatch.setattr("subprocess.call", pip := Mock(return_value=1))
    with pytest.raises(SystemExit, match="needs pip and an internet connection"):
        run.install_uv()
    assert "--no-user" in pip.call_args.args[0]


def test_without_exec_ctrl_c_waits_for_the_command(monkeypatch):
    def interrupted(command):
        signal.raise_signal(signal.SIGINT)
        return 3

    monkeypatch.setattr(run, "os", Mock())
    monkeypatch.setattr(run, "find_uv", lambda: "uv")
    monkeypatch.setattr("subprocess.call", interrupted)
    usual = signal.getsignal(signal.SIGINT)
    try:
        assert run.main(["woundbook"]) == 3
    finally:
        signal.signal(signal.SIGINT, usual)


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("linux", "armv7l", False),
    ],
)
def test_psycopgs_wheel_is_needed_only_where_there_is_one(system, machine, has_wheel):
    needed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    [binary] = [each for each in needed if "binary" in each.extras]
    assert binary.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == has_wheel


def test_without_a_driver_only_postgres_is_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    assert "fullfsync=ON" in environment.database()["OPTIONS"]["init_command"]
    monkeypatch.setenv("DATABASE_URL", "postgres://gm@db/wounds")
    with pytest.raises(ImproperlyConfigured, match="libpq"):
        environment.database()
