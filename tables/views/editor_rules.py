"""Joins the rule builder to the row that is open in the editor, and makes the stages that rules lead to."""

from collections.abc import Mapping

from rules.cells.columns import STAGE
from rules.notation.rule import Rule
from rules.notation.steps import Become, Heal
from rules.tables.table import Healing
from tables.drafts.draft import Draft, Line
from tables.rule_builder.choices import Choices
from tables.rule_builder.panel import RulesPanel, key_of, listed_rules
from tables.scope import TableScope

UNTIL_THE_GM_SAYS = str(Healing(by="gm"))
# The cells that a new stage takes from the row that becomes it.
INHERITED = ("heals", "dc", "until_treated", "until_healed", "lasting", "leaves")


def apply_panel(scope: TableScope, draft: Draft, line: Line, posted: Mapping[str, object]) -> RulesPanel:
    """Applies the rule builder's posted changes to a row, and returns the panel of the row's rules."""
    panel = RulesPanel(
        line["rules"], "row", _builder_choices(scope, draft, line), f"builder-{line.id}", posted
    )
    if panel.text != line["rules"]:
        line.put("rules", panel.text)
        has_wound = line["heals"].strip() or line["dc"].strip()
        if not has_wound and any(rule.needs_wound for rule in panel.rules):
            is_cured = any(Heal() in rule.all_steps for rule in panel.rules)
            line.put("heals", "never" if is_cured else UNTIL_THE_GM_SAYS)
    return panel


def _builder_choices(scope: TableScope, draft: Draft, line: Line) -> Choices:
    ruleset, table_set = scope.campaign.ruleset if scope.campaign else None, scope.table_set()
    others = (row for row in draft.rows if row.is_filled and row is not line)
    # Stages come first, since they exist only for wounds to turn into.
    with_wounds = sorted((r for r in others if r["heals"] or r["dc"]), key=lambda row: not row.is_stage)
    events = {each.removeprefix("on ") for each in table_set.features if each.startswith("on ")}
    return Choices(
        ruleset,
        tables=tuple(each.name for each in table_set.in_play),
        rows=tuple(filter(None, (row.name for row in with_wounds))),
        steps=tuple(
            step for row in draft.rows if row.is_filled for rule in rules_of(row) for step in rule.all_steps
        ),
        other_events=tuple(events),
        subject=line.name,
        is_treatable=bool(line["dc"].strip() and ruleset and ruleset.treats_wounds),
    )


def rules_of(line: Line) -> list[Rule]:
    """Returns those of a row's rules that can be read."""
    return [each.rule for each in listed_rules(line["rules"], "row") if each.rule]


def missing_stages(line: Line, names: set[str]) -> dict[str, str]:
    """Returns the stages that a row's `become` steps name and the case-folded `names` lack, by button key."""
    steps = (step for rule in rules_of(line) for step in rule.all_steps if isinstance(step, Become))
    return {key_of(step.row.casefold()): step.row for step in steps if step.row.casefold() not in names}


def row_names(draft: Draft) -> set[str]:
    return {row.name.casefold() for row in draft.rows if row.is_filled}


def add_stage(draft: Draft, after: Line | None = None, name: str = "") -> Line:
    """Adds a stage at the end or, with `after`, just below that row and with a copy of its wound."""
    stage = draft.add(like=after)
    inherited = {column: after[column] for column in INHERITED if after and after[column]}
    heals = {} if "dc" in inherited else {"heals": UNTIL_THE_GM_SAYS}
    stage.cells = {"range": STAGE, "name": name} | heals | inherited
    return stage
