"""Matches the rests and cures that imported rows name to the events of a campaign's ruleset."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

from rules.actions.events import AUTOMATIC
from rules.notation.names import written
from rules.notation.parser import read_rule
from rules.notation.rule import Rule
from rules.notation.rule_list import MAX_RULES, Rules
from rules.notation.steps import Treat
from rules.ruleset import Ruleset
from rules.tables.table import Row
from tables.rule_builder.choices import A_REST, Choices

SHORT_REST, LONG_REST, SLEEP, MAGIC = "short rest", "long rest", "sleep", "magical healing"
# A rest of fewer hours does not stand in for a long rest.
LONG_REST_HOURS = 4
MOST_CURES = 2


class GameEvents:
    """The events that can end a wound in one game. With no ruleset, as in the library, they suit any game."""

    def __init__(self, ruleset: Ruleset | None = None) -> None:
        self.ruleset = ruleset
        # The longest come first, so that "field surgery" is not read as "surgery".
        self.names = tuple(sorted(ruleset.events, key=len, reverse=True)) if ruleset else ()

    @cached_property
    def rests(self) -> dict[str, str]:
        """The game's own event for a short and for a long rest. It is empty if the game has no rules for resting."""
        if not (ruleset := self.ruleset):
            return {}
        own = sorted(filter(A_REST.search, ruleset.events), key=ruleset.hours_of)
        if not (own or ruleset.own_events & {SLEEP, "full rest"}):
            return {}
        long = next((name for name in own if ruleset.hours_of(name) >= LONG_REST_HOURS), SLEEP)
        nearest = {SHORT_REST: own[0] if own else SLEEP, LONG_REST: long}
        known = ruleset.own_events.union(ruleset.events)
        return {rest: rest if rest in known else nearest[rest] for rest in nearest}

    @cached_property
    def usual(self) -> list[str]:
        """The events to offer as answers: the game's rests, and the cures that its own rows name most."""
        if not (ruleset := self.ruleset):
            return [LONG_REST, MAGIC]
        named = Counter(rule.event for row in ruleset.rows for rule in row.rules if rule.event)
        # An event that does nothing by itself is there for wounds to wait for.
        idle = (name for name in ruleset.events if name not in ruleset.own_events)
        events = dict.fromkeys([*(name for name, _ in named.most_common()), *idle])
        cures = [name for name in events if name not in AUTOMATIC and not A_REST.search(name)]
        return [*dict.fromkeys(self.rests.values() or [SLEEP]), *(cures[:MOST_CURES] or [MAGIC])]

    def fitted(self, row: Row) -> Row:
        """Returns the row with the game's own rests, and with a way to treat it if it waits for treatment."""
        rules = Rules(dict.fromkeys([*map(self._fitted, row.rules), *self._treatment(row)]))
        return row if rules == row.rules else row.model_copy(update={"rules": rules})

    @cached_property
    def _treats(self) -> Rule:
        return read_rule(f"on {written(Choices(self.ruleset).treatment)}: treat", "row")

    def _treatment(self, row: Row) -> list[Rule]:
        """Returns the rule that treats the row's wound, if one of its rules needs that and nothing else could."""
        has_first_aid = row.wound and row.wound.dc and self.ruleset and self.ruleset.treats_wounds
        if has_first_aid or Treat() in row.rules.steps or len(row.rules) >= MAX_RULES["row"]:
            return []
        return [self._treats] if any(rule.is_about_treatment for rule in row.rules) else []

    def _fitted(self, rule: Rule) -> Rule:
        return replace(rule, event=self.rests.get(rule.event, rule.event))
