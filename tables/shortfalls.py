"""Finds the rules of a table that a campaign cannot run, because it lacks a track, a stat or another table."""

from collections.abc import Iterable
from functools import lru_cache

from rules.engine.sources import lacking
from rules.engine.wounds import rows_to_become
from rules.notation.rule import Rule
from rules.notation.steps import LookUp, RollOn
from rules.ruleset import Ruleset
from rules.tables.table import Row, Table
from rules.tables.table_set import TableSet, is_of_a_ruleset
from rules.words import first_few
from tables import table_sets
from tables.models import WoundTable

MOST_NAMED = 5


def lacked_by(row: Row, table: Table, ruleset: Ruleset) -> dict[Rule, set[str]]:
    """Returns each of the row's rules that cannot run in the ruleset, with the tracks and stats that it lacks."""
    if not any(map(ruleset.lacks, row.rules)):
        return {}
    rows = (row, *rows_to_become(table, row))
    found = lacking(
        (r for each in rows for r in each.rules), (e for each in rows for e in each.effects), ruleset
    )
    return {rule: found[rule] for rule in row.rules if rule in found}


def tables_rolled_by(rule: Rule) -> set[str]:
    return {step.table for step in rule.all_steps if isinstance(step, RollOn | LookUp) and step.table}


def shortfall_in_words(numbers: Iterable[str], tables: Iterable[str]) -> str:
    """Returns a clause that names the tracks or stats and the tables that a campaign lacks, or "" for none."""
    parts = (("no track or stat {}", sorted(numbers)), ("no table {} in play", sorted(tables)))
    quoted = ((words, [f"“{name}”" for name in names]) for words, names in parts if names)
    said = [words.format(first_few(names, MOST_NAMED, "or")) for words, names in quoted]
    return f"this campaign has {', and '.join(said)}" if said else ""


def rule_notes(row: Row, table: Table, ruleset: Ruleset, table_set: TableSet) -> dict[Rule, str]:
    """Returns each of the row's rules that is only a reminder in the campaign, with why."""
    lacked, own_name = lacked_by(row, table, ruleset), table.name.casefold()
    notes = {
        rule: shortfall_in_words(
            lacked.get(rule, ()), _names_not_in_play(tables_rolled_by(rule), own_name, table_set)
        )
        for rule in row.rules
    }
    return {rule: words for rule, words in notes.items() if words}


def table_note(table: WoundTable, ruleset: Ruleset, table_set: TableSet) -> str:
    """Returns sentences about what a published table needs and the campaign lacks, or "" if there is nothing."""
    sentences = []
    if "rules" in table.features and table.source != "ruleset":
        numbers, rolled = _needs(table.key, table.version, ruleset)
        if words := shortfall_in_words(numbers, _names_not_in_play(rolled, table.name.casefold(), table_set)):
            sentences.append(f"Some of its rules are only reminders, because {words}.")
    if any(is_of_a_ruleset(key) and not table_set.has(key) for key in table.leads_to):
        sentences.append("A row leads to a table that the ruleset no longer has.")
    return " ".join(sentences)


def _names_not_in_play(names: Iterable[str], own_name: str, table_set: TableSet) -> list[str]:
    """Returns the names that match no table in play. `own_name` is left out, as a table can roll on itself."""
    return [name for name in names if name.casefold() != own_name and not table_set.has(name)]


@lru_cache(maxsize=1_024)
def _needs(key: str, number: int, ruleset: Ruleset) -> tuple[frozenset[str], frozenset[str]]:
    """Returns the tracks and stats that a table's rules lack, and the names of the tables that they roll on."""
    table = table_sets.published_table(key, number).table
    lacked = (names for row in table.rows for names in lacked_by(row, table, ruleset).values())
    rolled = (tables_rolled_by(rule) for row in table.rows for rule in row.rules)
    return frozenset[str]().union(*lacked), frozenset[str]().union(*rolled)
