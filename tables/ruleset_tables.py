"""Presents a ruleset's own tables as stored ones, so that the same pages list, show, copy and export them."""

from functools import lru_cache

from rules.notation.steps import LookUp, RollOn
from rules.ruleset import Ruleset
from rules.tables.table import LOCATION, Table
from rules.tables.table_set import PublishedTable
from tables.models import WoundTable

# They change with the ruleset, and have no versions of their own.
ONLY_VERSION = 1


@lru_cache(maxsize=64)
def published(ruleset: Ruleset) -> dict[str, PublishedTable]:
    """Returns the ruleset's tables by key. Their rows lead to each other by key, as stored rows do."""
    keys = {each.name.casefold(): each.key for each in ruleset.tables} | {LOCATION: LOCATION}
    return {
        each.key: PublishedTable(each.key, ONLY_VERSION, _linked_by_key(each.table, keys))
        for each in ruleset.tables
    }


def _linked_by_key(table: Table, keys: dict[str, str]) -> Table:
    rows = (
        row.model_copy(update={"then": keys.get(row.then.casefold(), row.then)}) if row.then else row
        for row in table.rows
    )
    return table.model_copy(update={"rows": tuple(rows)})


@lru_cache(maxsize=64)
def rows(ruleset: Ruleset) -> dict[str, WoundTable]:
    """Returns the ruleset's tables as model instances that are never saved, by key."""
    return {
        key: WoundTable.describing(key, ONLY_VERSION, each.table) for key, each in published(ruleset).items()
    }


@lru_cache(maxsize=64)
def rolled_names(ruleset: Ruleset) -> frozenset[str]:
    """Returns the case-folded names of the tables that the ruleset's rules and rows roll on."""
    rules = [*ruleset.own_rules, *(rule for row in ruleset.rows for rule in row.rules)]
    named = [s.table for rule in rules for s in rule.all_steps if isinstance(s, RollOn | LookUp)]
    return frozenset(name.casefold() for name in [*named, *(row.then for row in ruleset.rows)] if name)
