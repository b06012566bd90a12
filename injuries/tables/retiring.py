"""Retiring a published table, bringing it back, and deleting a draft."""

from injuries.models import WoundTable
from injuries.tables import links, picks
from injuries.tables.bookcase import Bookcase
from injuries.tables.reach import names_of
from rules.errors import Refused


def retire(bookcase: Bookcase, key: str) -> WoundTable:
    """A table that was never published is deleted. Other campaigns keep a library table that they use."""
    with bookcase.locked():
        table = bookcase.own(key)
        if not table.version:
            table.delete()
            return table
        if parents := links.parents(bookcase, key):
            raise Refused(
                f"{table.name} cannot be retired while it is rolled from {names_of(parents)}. "
                "Change the rows that lead to it, or retire their table first."
            )
        picks.drop(bookcase, key)
        table.retired = True
        table.save(update_fields=["retired"])
    return table


def bring_back(bookcase: Bookcase, key: str) -> list[WoundTable]:
    """Returns the table, and then the retired tables that it leads to, which come back with it."""
    with bookcase.locked():
        table = bookcase.own(key)
        others = [each for each in links.ahead(bookcase, [key])[1:] if each.retired and bookcase.keeps(each)]
        WoundTable.objects.filter(key__in=[key, *(each.key for each in others)]).update(retired=False)
    return [table, *others]


def drafts_leading_to(bookcase: Bookcase, key: str) -> list[WoundTable]:
    drafts = WoundTable.objects.filter(campaign=bookcase.campaign, draft__contains=f'"then":"{key}"')
    return list(drafts.exclude(key=key).defer("draft").order_by("name"))
