import os
import secrets
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.processes import Installation


@pytest.fixture
def database():
    """The environment of an empty database, of the kind that the tests are running on."""
    cluster = os.environ.get("DATABASE_URL")
    if not cluster:
        yield {}
        return
    name = f"woundbook_{secrets.token_hex(4)}"
    with psycopg.connect(cluster, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": urlsplit(cluster)._replace(path=f"/{name}").geturl()}
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def installation(tmp_path, database):
    with Installation(tmp_path, **database) as installation:
        yield installation


@pytest.fixture
def server(installation):
    server = installation.serve()
    server.token = installation.token()
    return server
