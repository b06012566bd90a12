import os
import shutil

import pytest

from tests.config.cluster import Cluster, empty_database, postgres_programs
from tests.processes import Installation


@pytest.fixture
def database():
    """The environment of an empty database, of the kind that the tests are running on."""
    with empty_database(os.environ.get("DATABASE_URL")) as env:
        yield env


@pytest.fixture
def installation(tmp_path, database):
    with Installation(tmp_path, **database) as installation:
        yield installation


@pytest.fixture
def server(installation):
    server = installation.serve()
    server.token = installation.token()
    return server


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
