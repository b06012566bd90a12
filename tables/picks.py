"""Which tables a campaign uses."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.http import Http404

from campaigns import notifications
from campaigns.models import Campaign
from rules.errors import Refused
from rules.tables import builtin
from rules.tables.table_set import TableSet
from tables import table_sets
from tables.models import TablePick, WoundTable
from tables.scope import TableScope
from tables.table_sets import USUAL_ROLES, Picks


def pick(table_scope: TableScope, key: str, for_everyone: bool = False) -> None:
    with changing(table_scope) as picks:
        table = table_scope.tables[key]
        if table.retired and key not in picks:
            raise Refused(f"{table.name} is retired.")
        add(picks, table_scope.tables, key, for_everyone)


def drop(table_scope: TableScope, key: str) -> None:
    with changing(table_scope) as picks:
        charts = [other for other in picks if table_scope.tables[other].role == "chart"]
        if charts == [key] and table_scope.empty_state().system == "charts":
            raise Refused("The campaign needs a damage chart. Use another one first.")
        picks.pop(key, None)


def use(table_scope: TableScope, key: str, picked: bool, for_everyone: bool) -> None:
    """A GM's own choice for a published table."""
    name = table_scope.published_table(key).name
    if not table_scope.campaign:
        raise Http404
    if picked:
        pick(table_scope, key, for_everyone)
        return
    with table_scope.locked():
        drop(table_scope, key)
        if key in keys_in_play(table_scope):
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


def keys_in_play(table_scope: TableScope) -> set[str]:
    return {pick.key for pick in table_scope.table_set().picked}


def is_usual(table_set: TableSet, key: str) -> bool:
    """Whether it is the campaign's injury check, or everyone's hit locations."""
    return any(table_set.find(role).key == key for role in USUAL_ROLES)


def present(campaign: Campaign, tables: Mapping[str, WoundTable]) -> Picks:
    """The stored picks, with each built-in of the system that is in play or that a chart stands in for."""
    picks = table_sets.picks_of(campaign.pk)
    places = {tables[key].place for key in table_sets.in_play(campaign.system, picks, tables)}
    implied = [key for key in builtin.BY_SYSTEM[campaign.system] if tables[key].place in places]
    return {key: "" for key in implied if key not in picks} | picks


@contextmanager
def changing(table_scope: TableScope) -> Iterator[Picks]:
    """Saves whatever is done to the picks. The library has none."""
    with table_scope.locked():
        if not (campaign := table_scope.campaign):
            yield {}
            return
        picks = present(campaign, table_scope.tables)
        yield picks
        store(campaign, picks)
        notifications.announce(campaign.pk)


def store(campaign: Campaign, picks: Picks) -> None:
    TablePick.objects.filter(campaign=campaign).delete()
    TablePick.objects.bulk_create(
        TablePick(campaign=campaign, key=key, table_id=None if key in builtin.KEYS else key, usual_for=role)
        for key, role in picks.items()
    )
    table_sets.renew(campaign.pk)
