"""Installations have the account “gm” and its token, unless their name says that they are empty."""

import shutil

import pytest

from tests.prepared import Installations
from tests.server.cluster import Cluster, postgres_programs


@pytest.fixture
def installation(installations):
    with installations.prepared() as installation:
        yield installation


@pytest.fixture
def empty_installation(installations):
    with installations.empty() as installation:
        yield installation


@pytest.fixture
def server(installation):
    return installation.serve()


@pytest.fixture
def embedded(sqlite_installations):
    with sqlite_installations.prepared() as installation:
        yield installation


@pytest.fixture
def empty_embedded(sqlite_installations):
    with sqlite_installations.empty() as installation:
        yield installation


@pytest.fixture(scope="session")
def cluster():
    if not postgres_programs():
        pytest.skip("Postgres is not installed. Install it (on Debian: apt install postgresql) to run this.")
    cluster = Cluster()
    cluster.start()
    yield cluster
    cluster.crash()
    shutil.rmtree(cluster.folder)


@pytest.fixture(scope="session")
def cluster_installations(tmp_path_factory, cluster):
    """On the tests' own cluster, whichever database they are running on."""
    with Installations(tmp_path_factory, cluster.url) as installations:
        yield installations


@pytest.fixture
def on_postgres(cluster_installations):
    with cluster_installations.prepared() as installation:
        yield installation


@pytest.fixture
def empty_on_postgres(cluster_installations):
    with cluster_installations.empty() as installation:
        yield installation
