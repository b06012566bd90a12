"""Getting the database ready for a command."""

import django
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def prepare() -> None:
    django.setup()
    executor = MigrationExecutor(connection)
    # Asking first is much quicker than a `migrate` with nothing to do.
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, skip_checks=True)
