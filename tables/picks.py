"""Chooses which tables a campaign uses."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.http import Http404

from campaigns import notifications
from campaigns.models import Campaign
from rules.errors import Refused, require
from rules.tables import builtin
from rules.tables.table_set import USUAL_ROLES, TableSet, is_of_a_ruleset
from tables import ruleset_tables, table_sets
from tables.models import TablePick, WoundTable
from tables.scope import TableScope
from tables.table_sets import OUT_OF_PLAY, Picks, without_the_rulesets


def pick(scope: TableScope, key: str, for_everyone: bool = False) -> None:
    """Puts a table in play in the scope's campaign. With `for_everyone`, it gives everyone's hit locations."""
    with changing(scope) as picks:
        table = scope.tables[key]
        require(key in picks or not table.retired, f"{table.name} is retired.")
        add(picks, scope.tables, key, for_everyone)


def drop(scope: TableScope, key: str) -> None:
    """Takes a table out of play, unless the ruleset cannot do without it."""
    with changing(scope) as picks:
        table, ruleset, table_set = scope.tables[key], scope.empty_state().ruleset, scope.table_set()
        charts = {each.key for each in table_set.with_role("chart")}
        charts |= {other for other in without_the_rulesets(picks) if scope.tables[other].role == "chart"}
        has_original = any(each.key == key for each in table_set.replacements.values())
        if charts == {key} and ruleset.procedures_roll_on(None) and not has_original:
            raise Refused("The campaign needs a damage chart. Use another one first.")
        is_rolled = table.name.casefold() in ruleset_tables.rolled_names(ruleset)
        if table.source == "ruleset" and table.role == "other" and is_rolled:
            raise Refused(f"The ruleset’s rules roll on {table.name}. To change it, edit a copy.")
        _take_out(picks, key)


def _take_out(picks: Picks, key: str) -> None:
    if is_of_a_ruleset(key):
        picks[key] = OUT_OF_PLAY
    else:
        picks.pop(key, None)


def use_alone(scope: TableScope, key: str) -> None:
    """Takes every other damage chart out of play, so that a hit need not ask which to roll on."""
    chart = scope.published_table(key)
    if not scope.campaign or chart.role != "chart":
        raise Http404
    with changing(scope) as picks:
        require(key in keys_in_play(scope), f"{chart.name} is not in play. Use it first.")
        for other in scope.tables.values():
            # The chart that this one replaces is left, so that it can return.
            if other.role == "chart" and other.name.casefold() != chart.name.casefold():
                _take_out(picks, other.key)


def use(scope: TableScope, key: str, picked: bool, for_everyone: bool) -> None:
    """Starts or stops using a published table, as a GM asks. Refuses to stop one that would stay in play."""
    name = scope.published_table(key).name
    if not scope.campaign:
        raise Http404
    if picked:
        pick(scope, key, for_everyone)
        return
    with scope.locked():
        drop(scope, key)
        if key in keys_in_play(scope):
            raise Refused(f"The campaign needs {name} until another table takes its place.")


def add(picks: Picks, tables: Mapping[str, WoundTable], key: str, for_everyone: bool = False) -> None:
    """Adds a table to the picks, in place of a chart with its name. A built-in stays picked, so that it can return.

    An injury check becomes the campaign's. Hit locations do so only `for_everyone`, since they may be a horse's.
    """
    table = tables[key]
    stored = [tables[other] for other in without_the_rulesets(picks) if other not in builtin.KEYS]
    if table.source == "ruleset":
        # Its copy goes out of play, or would go on replacing it.
        replaced = {other.key for other in stored if other.name.casefold() == table.name.casefold()}
    else:
        replaced = {other.key for other in stored if other.slot == table.slot}
    updated = {key if other in replaced else other: role for other, role in picks.items()}
    updated[key] = picks[key] if picks.get(key) in USUAL_ROLES else ""
    if table.role == "injury" or (table.role in USUAL_ROLES and (for_everyone or key in builtin.KEYS)):
        updated = {other: "" if role == table.role else role for other, role in updated.items()}
        updated[key] = table.role
    picks.clear()
    picks.update(updated)


def keys_in_play(scope: TableScope) -> set[str]:
    return {pick.key for pick in scope.table_set().in_play}


def is_usual(table_set: TableSet, key: str) -> bool:
    """Returns whether a table is the campaign's injury check, or everyone's hit locations."""
    return any(table_set.find(role).key == key for role in USUAL_ROLES)


def current_picks(campaign: Campaign, tables: Mapping[str, WoundTable]) -> Picks:
    """Returns the stored picks, plus each of the ruleset's built-ins that is in play or that a chart replaces."""
    picks = table_sets.picks_of(campaign.pk)
    slots = {tables[key].slot for key in table_sets.in_play(campaign.ruleset, picks, tables)}
    implied = [key for key in campaign.ruleset.built_in_tables if tables[key].slot in slots]
    return {key: "" for key in implied if key not in picks} | picks


@contextmanager
def changing(scope: TableScope) -> Iterator[Picks]:
    """Locks and yields the campaign's picks, and then saves them. The library has none."""
    with scope.locked():
        if not (campaign := scope.campaign):
            yield {}
            return
        picks, needed = current_picks(campaign, scope.tables), _tables_rolled_on(campaign)
        yield picks
        store(campaign, picks)
        if lost := needed.keys() - _tables_rolled_on(campaign).keys():
            raise Refused(
                f"The ruleset’s rules roll on {needed[min(lost)]}, so a table of that name has to stay in play. "
                "Change those rules first."
            )
        notifications.announce(campaign.pk)


def _tables_rolled_on(campaign: Campaign) -> dict[str, str]:
    """Returns the names of the campaign's tables that the ruleset's rules roll on, by how the rules name them."""
    wanted = ruleset_tables.rolled_names(campaign.ruleset)
    table_set = table_sets.table_set_of(campaign) if wanted else TableSet(())
    return {name: table_set.find(name).name for name in wanted if table_set.has(name)}


def store(campaign: Campaign, picks: Picks) -> None:
    """Replaces a campaign's stored picks."""
    TablePick.objects.filter(campaign=campaign).delete()
    TablePick.objects.bulk_create(
        TablePick(campaign=campaign, key=key, table_id=None if _is_in_a_file(key) else key, usual_for=role)
        for key, role in picks.items()
    )
    table_sets.invalidate(campaign.pk)


def _is_in_a_file(key: str) -> bool:
    """Returns whether a table is a built-in or a ruleset's, and so is not in the database."""
    return key in builtin.KEYS or is_of_a_ruleset(key)
