"""Which tables a campaign uses."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.http import Http404

from campaigns import news
from campaigns.models import Campaign
from injuries import shelves
from injuries.models import TablePick, WoundTable
from injuries.shelves import USUAL_ROLES, Picks
from injuries.tables.bookcase import Bookcase
from rules import builtin
from rules.errors import Refused
from rules.shelf import Shelf


def pick(bookcase: Bookcase, key: str, for_everyone: bool = False) -> None:
    with changing(bookcase) as picks:
        table = bookcase.tables[key]
        if table.retired and key not in picks:
            raise Refused(f"{table.name} is retired.")
        add(picks, bookcase.tables, key, for_everyone)


def drop(bookcase: Bookcase, key: str) -> None:
    with changing(bookcase) as picks:
        charts = [other for other in picks if bookcase.tables[other].role == "chart"]
        if charts == [key] and bookcase.empty_state().system == "charts":
            raise Refused("The campaign needs a damage chart. Use another one first.")
        picks.pop(key, None)


def use(bookcase: Bookcase, key: str, picked: bool, for_everyone: bool) -> None:
    """A GM's own choice for a published table."""
    name = bookcase.edition(key).name
    if not bookcase.campaign:
        raise Http404
    if picked:
        pick(bookcase, key, for_everyone)
        return
    with bookcase.locked():
        drop(bookcase, key)
        if key in keys_in_play(bookcase):
            raise Refused(f"The campaign needs {name} until another table takes its place.")


def add(picks: Picks, tables: Mapping[str, WoundTable], key: str, for_everyone: bool = False) -> None:
    """An injury check takes over. Hit locations do so only `for_everyone`, since they may be a horse's.

    A chart takes the place of one with its name. A built-in stays picked, so that it can return.
    """
    table = tables[key]
    twins = {other for other in picks if tables[other].place == table.place} - {*builtin.KEYS}
    kept = {key if other in twins else other: role for other, role in picks.items()}
    kept[key] = picks.get(key, "")
    if table.role == "injury" or (table.role in USUAL_ROLES and (for_everyone or key in builtin.KEYS)):
        kept = {other: "" if role == table.role else role for other, role in kept.items()}
        kept[key] = table.role
    picks.clear()
    picks.update(kept)


def keys_in_play(bookcase: Bookcase) -> set[str]:
    return {pick.key for pick in bookcase.shelf().picked}


def is_usual(shelf: Shelf, key: str) -> bool:
    """Whether it is the campaign's injury check, or everyone's hit locations."""
    return any(shelf.find(role).key == key for role in USUAL_ROLES)


def present(campaign: Campaign, tables: Mapping[str, WoundTable]) -> Picks:
    """The stored picks, with each built-in of the system that is in play or that a chart stands in for."""
    picks = shelves.picks_of(campaign.pk)
    places = {tables[key].place for key in shelves.in_play(campaign.system, picks, tables)}
    implied = [key for key in builtin.BY_SYSTEM[campaign.system] if tables[key].place in places]
    return {key: "" for key in implied if key not in picks} | picks


@contextmanager
def changing(bookcase: Bookcase) -> Iterator[Picks]:
    """Saves whatever is done to the picks. The library has none."""
    with bookcase.locked():
        if not (campaign := bookcase.campaign):
            yield {}
            return
        picks = present(campaign, bookcase.tables)
        yield picks
        store(campaign, picks)
        news.announce(campaign.pk)


def store(campaign: Campaign, picks: Picks) -> None:
    TablePick.objects.filter(campaign=campaign).delete()
    TablePick.objects.bulk_create(
        TablePick(campaign=campaign, key=key, table_id=None if key in builtin.KEYS else key, usual_for=role)
        for key, role in picks.items()
    )
    shelves.renew(campaign.pk)
