"""The limits on what rules may do in one action, which stop a ruleset that would never finish."""

from dataclasses import dataclass, field
from typing import NoReturn

from rules.dice import formula
from rules.errors import Refused
from rules.notation.rule import Rule

MAX_STEPS = 100_000
MAX_ROLLS = 10_000
MAX_DEPTH = 50
# Steps differ a thousandfold in cost, so their work is limited too. Its unit takes about a microsecond, and is
# counted and not timed, so that every machine allows the same actions.
MAX_WORK = 1_800_000
WORK_OF_STEP = 9
WORK_OF_ROLL = 40
WORK_OF_UPDATE = 8
WORK_OF_CONSEQUENCES = 30
WORK_OF_WOUND = 200
WORK_OF_ADDING = 100
WORK_OF_TABLE = 70
SHORTER = "Let less time pass at once, or change the rule."


class TooManyRules(Refused):
    """The rules would go past one of their limits."""


@dataclass(slots=True)
class Budget:
    """What the rules have done so far in one action or forecast."""

    # A forecast gives up sooner than an action.
    max_firings: int = MAX_STEPS
    max_work: int = field(default_factory=lambda: MAX_WORK)
    firings: int = 0
    # Steps, tests and played rounds.
    steps: int = 0
    rolls: int = 0
    # All work but that of steps and rolls.
    work: int = 0
    depth: int = 0
    # The rule that a refusal names.
    rule: Rule | None = None

    def begin(self, rule: Rule) -> None:
        """Counts a rule that starts to run. The caller lowers `depth` when it has ended."""
        self.rule = rule
        self.firings += 1
        self.depth += 1
        if self.depth > MAX_DEPTH:
            advice = "Give one of them an “if” that ends the loop."
            self._refuse(f"rules would set each other off more than {MAX_DEPTH} deep", advice)
        if self.firings > self.max_firings:
            self._refuse(f"more than {self.max_firings:,} rules would run", SHORTER)

    def count_steps(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS and self.rule:
            self._refuse(f"this would take more than {MAX_STEPS:,} steps, tests and rounds", SHORTER)

    def count_work(self, work: int) -> None:
        self.work += work
        if self.work + WORK_OF_STEP * self.steps + WORK_OF_ROLL * self.rolls > self.max_work and self.rule:
            self._refuse("this would take too long to work out", SHORTER)

    def count_roll(self, dice: str | None) -> None:
        self.rolls += 1
        self.work += len(formula.parse(dice).sides) if dice else 0
        if self.rolls > MAX_ROLLS:
            self._refuse(f"this would make more than {MAX_ROLLS:,} rolls", SHORTER)

    def _refuse(self, what: str, advice: str) -> NoReturn:
        """Raises `TooManyRules`, naming the rule that ran last."""
        raise TooManyRules(f"With the rule “{self.rule}”, {what}. {advice}")
