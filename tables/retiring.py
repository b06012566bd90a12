"""Retiring a published table, bringing it back, and deleting a draft."""

from rules.errors import Refused
from tables import links, picks
from tables.models import WoundTable
from tables.publish_impact import names_of
from tables.scope import TableScope


def retire(table_scope: TableScope, key: str) -> WoundTable:
    """A table that was never published is deleted. Other campaigns keep a library table that they use."""
    with table_scope.locked():
        table = table_scope.own(key)
        if not table.version:
            table.delete()
            return table
        if parents := links.parents(table_scope, key):
            raise Refused(
                f"{table.name} cannot be retired while it is rolled from {names_of(parents)}. "
                "Change the rows that lead to it, or retire their table first."
            )
        picks.drop(table_scope, key)
        table.retired = True
        table.save(update_fields=["retired"])
    return table


def bring_back(table_scope: TableScope, key: str) -> list[WoundTable]:
    """Returns the table, and then the retired tables that it leads to, which come back with it."""
    with table_scope.locked():
        table = table_scope.own(key)
        others = [
            each for each in links.ahead(table_scope, [key])[1:] if each.retired and table_scope.keeps(each)
        ]
        WoundTable.objects.filter(key__in=[key, *(each.key for each in others)]).update(retired=False)
    return [table, *others]


def drafts_leading_to(table_scope: TableScope, key: str) -> list[WoundTable]:
    drafts = WoundTable.objects.filter(campaign=table_scope.campaign, draft__contains=f'"then":"{key}"')
    return list(drafts.exclude(key=key).defer("draft").order_by("name"))
