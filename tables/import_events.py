"""Matches the rests and cures that imported rows name to the events of a campaign's ruleset."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cached_property
from math import inf

from rules.actions.events import AUTOMATIC
from rules.cells.phrases import read_healing
from rules.dice.formula import parse
from rules.notation.amounts import Span
from rules.notation.names import written
from rules.notation.parser import read_rule
from rules.notation.rule import Rule
from rules.notation.rule_list import MAX_RULES, Rules
from rules.notation.steps import Die, Treat, Trigger
from rules.ruleset import Ruleset
from rules.tables.table import Row
from rules.time import WEEK_DAYS, after
from rules.words import join_names
from tables.rule_builder.choices import A_REST, Choices

SHORT_REST, LONG_REST, SLEEP, FULL_REST = "short rest", "long rest", "sleep", "full rest"
MAGIC = "magical healing"
# A rest of fewer hours does not stand in for a long rest.
LONG_REST_HOURS = 4
# Under 8, so that a rest of 8 hours does what a night's sleep does.
SLEEP_HOURS = 7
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
        if not (own or ruleset.own_events & {SLEEP, FULL_REST}):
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

    def fitted(self, row: Row, kept: Container[Rule]) -> Row:
        """Returns the row with the game's own rests, and with a way to treat it if it waits for treatment.

        The rules in `kept` stay as they are.
        """
        own = (rule if rule in kept else self._with_own_rest(rule) for rule in row.rules)
        longer = (each for rule in row.rules if rule not in kept for each in self._on_longer_rests(rule))
        rules = Rules([*dict.fromkeys([*own, *self._missing_treatment(row), *longer])][: MAX_RULES["row"]])
        return row if rules == row.rules else row.model_copy(update={"rules": rules})

    def warning_of_slow_cures(self, row: Row) -> str:
        """Returns a warning if every cure for the row's deadline takes longer than the deadline ever is, or else ""."""
        spans = self.ruleset.events if self.ruleset else {}
        cures = {
            rule.event for rule in row.rules if rule.event and (rule.ends_wound or Treat() in rule.steps)
        }
        deadlines = [
            _longest(rule.span) for rule in row.rules if rule.when == "after" and Die() in rule.steps
        ]
        if not (cures and deadlines) or any(_longest(spans.get(cure)) < min(deadlines) for cure in cures):
            return ""
        takes = join_names(f"{cure} takes {spans[cure]}" for cure in sorted(cures))
        return (
            f"{row.name} kills before its cure can end: in this game, {takes}. Change the row or the ruleset."
        )

    @cached_property
    def treatment(self) -> str:
        """The event that usually treats a wound."""
        return Choices(self.ruleset).treatment

    @cached_property
    def _treatment_rule(self) -> Rule:
        return read_rule(f"on {written(self.treatment)}: treat", "row")

    def _missing_treatment(self, row: Row) -> list[Rule]:
        """Returns the rule that treats the row's wound, if one of its rules needs that and nothing else could."""
        has_first_aid = row.wound and row.wound.dc and self.ruleset and self.ruleset.treats_wounds
        if has_first_aid or Treat() in row.rules.steps:
            return []
        return [self._treatment_rule] if any(rule.is_about_treatment for rule in row.rules) else []

    def _with_own_rest(self, rule: Rule) -> Rule:
        return replace(rule, event=self.rests.get(rule.event, rule.event))

    @cached_property
    def _rest_hours(self) -> dict[str, int]:
        """The length of each of the game's rests, by which they are compared."""
        if not (self.ruleset and self.rests):
            return {SHORT_REST: 0, LONG_REST: LONG_REST_HOURS, SLEEP: SLEEP_HOURS}
        hours = {name: self.ruleset.hours_of(name) for name in filter(A_REST.search, self.ruleset.events)}
        # A rest may have been given no time.
        long = self.rests[LONG_REST]
        hours[long] = hours.get(long) or LONG_REST_HOURS
        return {self.rests[SHORT_REST]: 0} | hours | {SLEEP: SLEEP_HOURS}

    def _on_longer_rests(self, rule: Rule) -> Iterator[Rule]:
        """Yields a copy of a rule about a rest for each longer rest, except one that already triggers the shorter."""
        rest = self.rests.get(rule.event, rule.event)
        if rest == LONG_REST and not self.ruleset:
            # In some games a long rest takes a week, so a night is not always enough.
            yield replace(rule, event=FULL_REST, times=rule.times * WEEK_DAYS)
        elif rest in self._rest_hours:
            own_rules = self.ruleset.rules if self.ruleset else ()
            triggering = {each.event for each in own_rules if Trigger(rest) in each.all_steps}
            for name, hours in self._rest_hours.items():
                if hours > self._rest_hours[rest] and name not in triggering:
                    yield replace(rule, event=name)


def _longest(span: Span | None) -> float:
    """Returns the most seconds that a span can last: 0 for none, and infinity if it depends on the character."""
    if not span:
        return 0
    time = None if span.amount.names else read_healing(str(span))
    return after(0, parse(time.dice).highest, span.unit, 30) if time and time.dice else inf
