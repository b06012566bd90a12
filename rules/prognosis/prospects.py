"""A character's coming deadlines and checks, with what is at stake in each and what would help."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.actions.events import AUTOMATIC
from rules.engine.carers import care_given
from rules.engine.coming import UNTREATED, ComingRule, coming_rules, rules_left, sources_of
from rules.engine.morning import Nights
from rules.engine.values import Values
from rules.notation import steps
from rules.notation.amounts import Presence
from rules.notation.rule import Rule
from rules.notation.steps import Step
from rules.odds.checks import chance_of
from rules.state import Character, Progress, State, Wound
from rules.status import status_of
from rules.time import DAY, ROUND, after, next_morning, time_until


def on_a_pass(rule: Rule) -> tuple[Step, ...]:
    """Returns the steps for passing the rule's check, or the rule's own steps if it has no check."""
    return rule.check.passed.steps if rule.check else rule.steps


def on_a_fail(rule: Rule) -> tuple[Step, ...]:
    """Returns the steps for failing the rule's check, or the rule's own steps if it has no check."""
    return rule.check.failed.steps if rule.check else rule.steps


@dataclass(frozen=True)
class Prospect:
    """A rule that will run as time passes, if nobody steps in. With no wound or condition, it is the ruleset's."""

    state: State
    character: Character
    rule: Rule
    wound: Wound | None
    condition: str
    progress: Progress

    @property
    def due_at(self) -> int:
        """When it next runs."""
        if self.progress.due_at is not None:
            return self.progress.due_at
        return next_morning(self.state.now) + (self.rule.times - self.progress.times - 1) * DAY

    @property
    def in_days(self) -> bool:
        """True if it runs on a morning, so that its time left is whole days."""
        return self.progress.in_days or self.progress.due_at is None

    @property
    def left(self) -> int:
        """The seconds until it runs."""
        return max(time_until(self.due_at, self.in_days, self.state.now), ROUND)

    @property
    def name(self) -> str:
        """The name of its wound or condition."""
        return self.wound.name if self.wound else self.condition

    @property
    def kills(self) -> bool:
        """True if it, or an outcome of its check, kills."""
        return steps.Die() in self.rule.all_steps

    @property
    def worsens(self) -> bool:
        """True if it, or failing its check, makes the wound a worse one or rolls on a table."""
        return any(map(self._is_worse, on_a_fail(self.rule)))

    def _is_worse(self, step: Step) -> bool:
        """Returns whether the step rolls on or looks up a table, or turns the wound into a worse one."""
        if isinstance(step, steps.Become) and self.wound:
            # A stage that comes whatever happens, and then only heals, is part of getting better.
            row = self.wound.row_called(step.row)
            only_heals = row and row.wound and row.wound.healing.dice and not row.rules.timed
            return bool(self.rule.check or not UNTREATED.isdisjoint(self.rule.tests) or not only_heals)
        return isinstance(step, steps.RollOn | steps.LookUp)

    @cached_property
    def chance(self) -> Fraction | None:
        """The chance of passing its check with the present numbers. None if it has none, or no known dice."""
        check = self.rule.check
        return chance_of(check, Values.of(self.character, self.state), self.wound) if check else None

    @property
    def helps(self) -> list[str]:
        """The events that the GM can call for, which could stop this rule and would finish before it runs."""
        return [event for event in self._stopping_events if not self._is_too_late(event)]

    @property
    def too_late(self) -> list[str]:
        """The events that could stop this rule, but would not finish before it runs."""
        return [event for event in self._stopping_events if self._is_too_late(event)]

    def _is_too_late(self, event: str) -> bool:
        state, rule = self.state, self.rule
        span = state.ruleset.events.get(event)
        # After a check or a rule that recurs, there may be another chance.
        if span is None or rule.when != "after" or rule.check:
            return False
        end = after(state.now, span.amount.constant or 1, span.unit, state.settings.days_per_month)
        return end >= self.due_at

    @cached_property
    def _stopping_events(self) -> list[str]:
        values = Values.of(self.character, self.state)
        heard = [
            (rule, source.wound)
            for source in sources_of(self.character, self.state)
            for rule in source.rules
            if rule.event and values.all_hold(rule.tests, source.wound)
        ]
        events = [rule.event for rule, wound in heard if any(self._stops(s, wound) for s in on_a_pass(rule))]
        # The list grows as it is read, with the events that trigger these.
        for event in events:
            triggering = (rule.event for rule, _ in heard if steps.Trigger(event) in on_a_pass(rule))
            events += [name for name in dict.fromkeys(triggering) if name not in events]
        return [event for event in dict.fromkeys(events) if event not in AUTOMATIC]

    def _stops(self, step: Step, wound: Wound | None) -> bool:
        """Returns whether that step, in a rule of that wound, could keep this rule from running."""
        tests = self.rule.tests
        match step:
            case steps.Heal() | steps.Become():
                return wound is self.wound or self._is_brought_by(wound)
            case steps.Treat() if wound and wound is not self.wound:
                return any(e.condition == self.condition for e in wound.kind.until_treated if e.condition)
            case steps.Treat():
                return not UNTREATED.isdisjoint(tests)
            case steps.Add(name):
                return Presence(name, negated=True) in tests
            case steps.Remove(name):
                return name == self.condition or Presence(name) in tests
        return isinstance(step, steps.ChangeTrack) and any(step.track in test.names for test in tests)

    def _is_brought_by(self, wound: Wound | None) -> bool:
        """Returns whether the rule's condition is one of the wound's effects."""
        return bool(wound and self.condition and any(e.condition == self.condition for e in wound.effects))


def prospects_of(character: Character, state: State, only: Wound | None = None) -> list[Prospect]:
    """Returns the coming rules of the character's wounds and conditions, and the ruleset's checks, soonest first."""
    coming = coming_rules(character, state, Nights().of(character), care_given(state, character))
    wanted = (each for each in coming if only is None or each.wound is only)
    found = (Prospect(state, character, *each) for each in _still_to_run(wanted, state))
    kept = (
        each for each in found if not _is_over_first(each) and (each.name or each.rule.check or each.kills)
    )
    return sorted(kept, key=lambda each: each.due_at)


def deadlines_and_checks(character: Character, state: State) -> list[Prospect]:
    """Returns the prospects that kill, worsen or call for a check, soonest first."""
    return [p for p in prospects_of(character, state) if p.kills or p.worsens or p.rule.check]


def _still_to_run(coming: Iterable[ComingRule], state: State) -> Iterator[ComingRule]:
    """Yields the coming rules, apart from a wound's rules that will not be due before it has healed."""
    left: dict[str, set[Rule]] = {}
    for each in coming:
        if each.wound and each.wound.id not in left:
            left[each.wound.id] = {rule for _, rule in rules_left(each.wound, state.ruleset)}
        if not each.wound or each.rule in left[each.wound.id]:
            yield each


def _is_over_first(prospect: Prospect) -> bool:
    """Returns whether the prospect's condition runs out, or its wound heals, before its rule is due."""
    character, name, wound = prospect.character, prospect.condition, prospect.wound
    if wound:
        return bool(prospect.rule.event and wound.due_at and wound.due_at < prospect.due_at)
    ends = [applied.ends_at for applied in character.marks if applied.name == name]
    if not ends or not all(end and end < prospect.due_at for end in ends):
        return False
    return not any(each.effect.condition == name for each in status_of(character, prospect.state).sources)
