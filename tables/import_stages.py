"""Keeps first aid from standing in for the treatment that an imported row names.

Where first aid treats any wound that has a DC, being treated cannot mean that the surgery was done. So the named
treatment turns such a wound into a stage, which has no deadline.
"""

from dataclasses import replace

from rules.cells.phrases import read_healing
from rules.notation.rule import Rule
from rules.notation.rule_list import Rules
from rules.notation.steps import Become, Heal, Treat
from rules.tables.table import Row, Table
from rules.values import MAX_NAME, MAX_ROWS
from tables.import_events import GameEvents
from tables.importers import ImportedTable
from tables.importers.deadlines import FIRST_AID, TREATMENT
from tables.importers.names import unused

TREATED = " (treated)"


def with_treated_stages(table: Table, source: ImportedTable, events: GameEvents) -> Table:
    """Returns the table with a stage for each row that has a DC, and that waits for more than first aid."""
    if source.is_export or (events.ruleset and not events.ruleset.treats_wounds):
        return table
    rows, taken = list(table.rows), {row.name.casefold() for row in table.rows}
    for n, row in enumerate(table.rows):
        if len(rows) < MAX_ROWS and _needs_a_stage(row) and not source.written_rules(row):
            stage = _stage_of(row, unused(row.name[: MAX_NAME - len(TREATED)] + TREATED, taken).strip())
            rules = (_before_stage(rule, stage.name) for rule in row.rules if not _heals_once_treated(rule))
            rows[n] = row.model_copy(update={"rules": Rules(rules)})
            rows.append(stage)
            taken.add(stage.name.casefold())
    return table.model_copy(update={"rows": tuple(rows)})


def _needs_a_stage(row: Row) -> bool:
    treats = {rule.event for rule in row.rules if rule.steps == (Treat(),)}
    is_awaited = any(rule.span and rule.is_about_treatment for rule in row.rules)
    return bool(row.wound and row.wound.dc and is_awaited and treats and not treats & {FIRST_AID, TREATMENT})


def _heals_once_treated(rule: Rule) -> bool:
    return rule.is_about_treatment and rule.steps == (Heal(),)


def _before_stage(rule: Rule, stage: str) -> Rule:
    """Returns a rule of the untreated wound: its treatment leads to the stage, and nothing else stops its deadline."""
    return replace(rule, steps=(Become(stage),)) if rule.steps == (Treat(),) else replace(rule, tests=())


def _stage_of(row: Row, name: str) -> Row:
    """Returns the row's wound as it is once treated."""
    assert row.wound
    times = (read_healing(str(rule.span)) for rule in row.rules if _heals_once_treated(rule))
    healing = next(times, None) or row.wound.healing
    dc = row.wound.dc if healing.by == "weekly" else None
    wound = row.wound.model_copy(update={"healing": healing, "dc": dc, "until_treated": ()})
    cures = Rules(rule for rule in row.rules if rule.event and not rule.is_about_treatment)
    return Row(stage=True, name=name, wound=wound, rules=cures)
