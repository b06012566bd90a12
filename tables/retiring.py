"""Retires a published table, brings it back, or deletes a draft."""

from rules.errors import Refused
from tables import links, picks
from tables.models import WoundTable
from tables.publish_impact import names_of
from tables.scope import TableScope


def retire(scope: TableScope, key: str) -> str:
    """Retires a table, or deletes it if it was never published. Returns its key."""
    with scope.locked():
        table = scope.get_owned(key)
        if not table.version:
            table.delete()
            return key
        if parents := links.published_parents(scope, key):
            raise Refused(
                f"{table.name} cannot be retired while it is rolled from {names_of(parents)}. "
                "Change the rows that lead to it, or retire their table first."
            )
        picks.drop(scope, key)
        table.retired = True
        table.save(update_fields=["retired"])
    return key


def bring_back(scope: TableScope, key: str) -> list[WoundTable]:
    """Ends the retirement of a table and of those that it leads to. Returns them all, the table first."""
    with scope.locked():
        table = scope.get_owned(key)
        others = [
            each for each in links.reachable_tables(scope, [key])[1:] if each.retired and scope.owns(each)
        ]
        WoundTable.objects.filter(key__in=[key, *(each.key for each in others)]).update(retired=False)
    return [table, *others]
