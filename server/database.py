"""Getting the database ready for a command."""

import sys
from collections.abc import Iterable

import django
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from server import auto_backup, locks

Migration = tuple[str, str]
# These hold log-ins and failed log-ins. They are not worth keeping, and sessions would be secrets in a backup.
APPS_NOT_BACKED_UP = ("axes", "sessions")


def prepare() -> None:
    """Sets Django up and applies any new migrations. Exits if a newer release has upgraded the database."""
    django.setup()
    with locks.schema():
        executor = MigrationExecutor(connection)
        applied = executor.loader.applied_migrations
        if unknown_among(applied, executor.loader):
            sys.exit(
                "A newer Woundbook has upgraded this database. Run that one, or restore an older backup."
            )
        # Asking first is much quicker than a `migrate` with nothing to do.
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print(f"{'Upgrading' if applied else 'Making'} the database…", file=sys.stderr)
            if applied and locks.is_sqlite():
                auto_backup.make_before_upgrade(len(applied))
            migrate()


def migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)


def unknown_among(migrations: Iterable[Migration], loader: MigrationLoader) -> set[Migration]:
    """Returns those of the migrations that this release does not have."""
    return {each for each in migrations if each[0] not in APPS_NOT_BACKED_UP} - set(loader.disk_migrations)
