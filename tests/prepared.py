"""Installations that start as a copy of a prepared one, because making a database takes seconds."""

import shutil
from contextlib import ExitStack, contextmanager

from tests.processes import COMMAND, Installation
from tests.server.cluster import new_database


class Installations(ExitStack):
    """Makes installations on that Postgres cluster, or on SQLite if there is none."""

    def __init__(self, tmp_path_factory, cluster_url=None):
        super().__init__()
        self.tmp_path_factory, self.cluster_url, self.originals = tmp_path_factory, cluster_url, {}

    @contextmanager
    def empty(self, command=COMMAND, **env):
        """Yields an installation that has never been started."""
        with new_database(self.cluster_url) as database, self._new(command, database | env) as installation:
            yield installation

    @contextmanager
    def prepared(self, backup=None, command=COMMAND):
        """Yields an installation with the account “gm” and its token, restored from `backup` if given."""
        original = self._original(backup)
        with (
            new_database(self.cluster_url, copy_of=original.env.get("DATABASE_URL")) as database,
            self._new(command, database) as installation,
        ):
            shutil.copytree(original.folder / "data", installation.folder / "data")
            installation.last_token = original.last_token
            yield installation

    def _new(self, command, env):
        return Installation(self.tmp_path_factory.mktemp("installation"), command, **env)

    def _original(self, backup):
        if backup not in self.originals:
            original = self.enter_context(self.empty())
            if backup:
                original.ok("restore", backup)
            original.token()
            self.originals[backup] = original
        return self.originals[backup]
