"""What a rule's names, amounts and tests are worth for one character."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from rules import tracks
from rules.dice.formula import parse
from rules.dice.rolls import Purpose, Roll
from rules.engine.hit import Hit
from rules.notation.amounts import OPERATORS, Amount, Presence, Span, Term, Test, within_limit
from rules.ruleset import Ruleset
from rules.scene import Scene
from rules.state import Character, State, Wound
from rules.status import status_of
from rules.time import DAY, SHORT_UNITS, Unit, after
from rules.values import MAX_ADVANCE_DAYS, MAX_POINTS
from rules.words import capital


class Total(NamedTuple):
    """An amount's value, with a line of working if it had dice."""

    value: int
    working: tuple[str, ...] = ()


class SpanEnd(NamedTuple):
    """When a span ends. `in_days` is True for a span of days or more, which ends on a morning."""

    at: int
    in_days: bool
    working: tuple[str, ...] = ()


@dataclass(slots=True)
class Values:
    """Evaluates a rule's names, amounts and tests for one character. `wound`, in each method, is the rule's own."""

    character: Character
    ruleset: Ruleset
    # Each condition that the character has, with its stacks. It is 1 for one that does not stack.
    conditions: dict[str, int]
    # The hit that is setting rules off.
    hit: Hit | None = None

    @classmethod
    def of(cls, character: Character, state: State, hit: Hit | None = None) -> Self:
        return cls(character, state.ruleset, status_of(character, state).all_stacks, hit)

    def name(self, name: str, wound: Wound | None) -> int:
        """Returns the value of a name in a rule: a track, a stat, a condition's stacks, a fact of the hit and so on."""
        if (meaning := self.ruleset.meanings.get(name)) is None:
            return self.conditions.get(name, 0)
        kind, subject = meaning
        match kind:
            case "track":
                return tracks.value_of(self.character, self.ruleset.tracks[subject])
            case "stat":
                return tracks.stat_of(self.character, self.ruleset.stats[subject])
            case "max":
                highest = tracks.max_of(self.character, self.ruleset.tracks[subject])
                return MAX_POINTS if highest is None else highest
            case "lost":
                return self.hit.lost.get(subject, 0) if self.hit else 0
            case "hours":
                return self.ruleset.hours_of(subject)
            case "tag":
                return bool(self.hit and subject in self.hit.tags)
        return self._built_in_value(name, wound)

    def _built_in_value(self, name: str, wound: Wound | None) -> int:
        """Returns the value of a name that every ruleset has, such as `treated` or `damage`."""
        match name:
            case "treated" | "untreated":
                return bool(wound and wound.treated == (name == "treated"))
            case "open wounds":
                return len(self.character.wounds)
            case "foe":
                return self.character.kind == "foe"
        return 0 if self.hit is None else self.hit.amount if name == "damage" else self.hit.overkill

    def of_term(self, term: Term, wound: Wound | None) -> int:
        """Returns what a term's names or number are worth, before it is scaled."""
        value = self.name(term.name, wound) if term.name else term.number
        return value * self.name(term.factor, wound) if term.factor else value

    def amount(self, amount: Amount, wound: Wound | None, faces: tuple[int, ...] = ()) -> int:
        """Returns the amount's value, if its dice show those faces."""
        if amount.constant is not None:
            return amount.constant
        if amount.bare_name:
            return within_limit(self.name(amount.bare_name, wound))
        total = 0
        for term in amount.terms:
            value = self.of_term(term, wound)
            if term.dice:
                formula = parse(term.dice)
                value, faces = formula.total(faces), faces[len(formula.sides) :]
            total += term.scaled(value)
        return within_limit(total)

    def holds(self, test: Test, wound: Wound | None) -> bool:
        if isinstance(test, Presence):
            return bool(self.name(test.name, wound)) != test.negated
        return OPERATORS[test.operator](self.amount(test.left, wound), self.amount(test.right, wound))

    def all_hold(self, tests: tuple[Test, ...], wound: Wound | None) -> bool:
        return not tests or all(self.holds(test, wound) for test in tests)

    def total(self, amount: Amount, wound: Wound | None, roll: Roll, label: str) -> Total:
        """Returns the amount's value with that roll of its dice."""
        if roll.total is not None:
            return Total(within_limit(roll.total), (f"{capital(label)}: a total of {roll.total}",))
        value, faces = self.amount(amount, wound, roll.faces or ()), ", ".join(map(str, roll.faces or ()))
        return Total(value, (f"{capital(label)}: {amount} ({faces}) = {value}",))

    def rolled(
        self, scene: Scene, amount: Amount, wound: Wound | None, purpose: Purpose, label: str
    ) -> Total:
        """Returns the amount's value, and rolls its dice if it has any."""
        if not amount.dice:
            return Total(self.amount(amount, wound))
        scene.budget.count_roll(amount.dice)
        return self.total(amount, wound, scene.request(self.character, purpose, amount.dice, label), label)

    def span_end(self, scene: Scene, span: Span, wound: Wound | None, label: str) -> SpanEnd:
        """Returns when the span ends if it starts now, and rolls its dice if it has any."""
        now, month = scene.state.now, scene.state.settings.days_per_month
        if span.amount.constant is not None:
            return _end_of(now, span.amount.constant, span.unit, month)
        count, working = self.rolled(scene, span.amount, wound, "duration", f"{span.unit}s {label}")
        return _end_of(now, count, span.unit, month)._replace(working=working)


# Everyone's daily rules start their next span at the same moment.
@lru_cache(maxsize=64)
def _end_of(now: int, count: int, unit: Unit, days_per_month: int) -> SpanEnd:
    """Returns when a span from `now` ends."""
    in_days = unit not in SHORT_UNITS
    return SpanEnd(min(after(now, max(count, 1), unit, days_per_month), latest_end(now, in_days)), in_days)


def latest_end(now: int, in_days: bool) -> int:
    """Returns when the longest span that starts now would end."""
    return (now - now % DAY if in_days else now) + MAX_ADVANCE_DAYS * DAY
