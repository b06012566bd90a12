"""A Postgres of the tests' own, which they may stop and start."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.processes import free_port


def postgres_programs():
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


class Cluster:
    def __init__(self):
        self.folder, self.port = tempfile.mkdtemp(prefix="woundbook-postgres-"), free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        # Postgres refuses to run as root.
        self.owner = "nobody" if os.geteuid() == 0 else None
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self._run("initdb", "--no-sync", "-U", "postgres", "-A", "trust", "-E", "UTF8")

    def _run(self, program, *words):
        command = [postgres_programs() / program, "-D", "data", *words]
        subprocess.run(command, cwd=self.folder, user=self.owner, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "start", "-l", "log", "-o", f"-p {self.port} -h 127.0.0.1 -k {self.folder} -F")

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    @contextmanager
    def down(self):
        self.crash()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def set(self, setting, value):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"ALTER SYSTEM SET {setting} = {value}")
            connection.execute("SELECT pg_reload_conf()")
            try:
                yield
            finally:
                connection.execute(f"ALTER SYSTEM RESET {setting}")
                connection.execute("SELECT pg_reload_conf()")


@contextmanager
def new_database(cluster_url, copy_of=None):
    """Yields its environment: on that cluster, or embedded if there is none. `copy_of` is a database's URL."""
    if not cluster_url:
        yield {}
        return
    name = f"woundbook_{secrets.token_hex(4)}"
    template = urlsplit(copy_of).path.lstrip("/") if copy_of else "DEFAULT"
    _execute(cluster_url, f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield {"DATABASE_URL": urlsplit(cluster_url)._replace(path=f"/{name}").geturl()}
    finally:
        _execute(cluster_url, f"DROP DATABASE {name} WITH (FORCE)")


def _execute(url, sql):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(sql)
