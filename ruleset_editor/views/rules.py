"""Joins the rule builder to the rules of the game and of each condition."""

from collections.abc import Mapping

from campaigns.models import Campaign
from rules.notation.rule import Holder
from ruleset_editor.draft import RulesetDraft
from ruleset_editor.kinds import GAME
from tables.rule_builder.choices import Choices
from tables.rule_builder.panel import RulesPanel
from tables.table_sets import table_set_of


def apply_panels(
    draft: RulesetDraft, campaign: Campaign, posted: Mapping[str, object]
) -> dict[str, RulesPanel]:
    """Applies the posted rule-builder changes to the draft, and returns each part's rule builder by the part's id."""
    ruleset = draft.last_ruleset
    tables = tuple(each.name for each in table_set_of(campaign).with_own(ruleset.tables).in_play)
    of_panels = {name: posted[name] for name in posted if name.startswith("builder-")}
    panels = {}
    for part in draft.parts:
        if "rules" in part.kind.fields and not part.removed:
            holder: Holder = "ruleset" if part.kind is GAME else "condition"
            choices = Choices(ruleset, tables, subject=part.name)
            panel = panels[part.id] = RulesPanel(
                part["rules"], holder, choices, f"builder-{part.id}", of_panels
            )
            if panel.text != part["rules"]:
                part.put("rules", panel.text)
    return panels
