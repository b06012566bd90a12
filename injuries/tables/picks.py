"""Which tables a campaign uses."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import Http404

from campaigns import news
from injuries.models import TablePick, WoundTable
from injuries.shelves import USUAL_ROLES
from injuries.tables.bookcase import Bookcase
from rules import builtin
from rules.errors import Refused
from rules.shelf import Shelf

# Each key in order, with the role that it fills for everyone, if any.
Picks = dict[str, str]


def pick(bookcase: Bookcase, key: str, for_everyone: bool = False) -> None:
    """An injury check takes over. Hit locations do so only `for_everyone`, since they may be a horse's."""
    with _changing(bookcase) as picks:
        table = bookcase.tables[key]
        if table.retired and key not in picks:
            raise Refused(f"{table.name} is retired.")
        # Two damage types of one name could not be told apart on the board.
        twins = {other for other in picks if same_chart(bookcase.tables[other], table.name, table.role)}
        kept = {key if other in twins else other: role for other, role in picks.items()}
        kept[key] = picks.get(key, "")
        if table.role == "injury" or (table.role in USUAL_ROLES and (for_everyone or key in builtin.KEYS)):
            kept = {other: "" if role == table.role else role for other, role in kept.items()}
            kept[key] = table.role
        picks.clear()
        picks.update(kept)


def drop(bookcase: Bookcase, key: str) -> None:
    with _changing(bookcase) as picks:
        charts = [other for other in picks if bookcase.tables[other].role == "chart"]
        if charts == [key] and bookcase.empty_state().system == "charts":
            raise Refused("The campaign needs a damage chart. Use another one first.")
        picks.pop(key, None)


def use(bookcase: Bookcase, key: str, picked: bool, for_everyone: bool) -> None:
    """A GM's own choice for a published table."""
    name = bookcase.edition(key).table.name
    if picked:
        pick(bookcase, key, for_everyone)
        return
    with bookcase.locked():
        drop(bookcase, key)
        if key in keys_in_play(bookcase):
            raise Refused(f"The campaign needs {name} until another table takes its place.")


def keys_in_play(bookcase: Bookcase) -> set[str]:
    return {pick.key for pick in bookcase.shelf().picked}


def same_chart(table: WoundTable, name: str, role: str) -> bool:
    return table.role == role == "chart" and table.name.casefold() == name.casefold()


def is_usual(shelf: Shelf, key: str) -> bool:
    """Whether it is the campaign's injury check, or everyone's hit locations."""
    return any(shelf.find(role).key == key for role in USUAL_ROLES)


@contextmanager
def _changing(bookcase: Bookcase) -> Iterator[Picks]:
    if not (campaign := bookcase.campaign):
        raise Http404
    with bookcase.locked():
        stored = TablePick.objects.filter(campaign=campaign)
        built_in = dict.fromkeys(builtin.BY_SYSTEM[campaign.system], "")
        picks = dict(stored.values_list("key", "usual_for")) or built_in
        yield picks
        stored.delete()
        TablePick.objects.bulk_create(
            TablePick(
                campaign=campaign, key=key, table_id=None if key in builtin.KEYS else key, usual_for=role
            )
            for key, role in picks.items()
        )
        news.announce(campaign.pk)
