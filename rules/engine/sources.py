"""What a character's rules come from: the ruleset, a condition or a wound."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rules.condition_words import condition_after
from rules.effects import Effect
from rules.notation.rule import Rule
from rules.notation.rule_list import Rules
from rules.ruleset import Ruleset, conditions_in
from rules.state import Character, Progress, ProgressByRule, Wound


@dataclass(slots=True)
class Source:
    """The rules of the ruleset, a condition, a wound or a row with no wound, together with their progress."""

    rules: Rules
    # The very dictionary that the character or the wound holds. Starting afresh makes a new one.
    progress: ProgressByRule
    condition: str = ""
    wound: Wound | None = None

    @property
    def name(self) -> str:
        return self.wound.name if self.wound else self.condition

    @property
    def about(self) -> str:
        """Words that follow the label of a roll, such as "for Fever" or "while dying"."""
        if self.condition and not self.wound:
            return condition_after(self.condition, "while", "with")
        return f"for {self.name}" if self.name else ""

    def is_current(self, character: Character) -> bool:
        """Returns False if its condition or wound has ended, or has started afresh."""
        return self.progress is (
            self.wound.progress if self.wound else character.progress.get(self.condition)
        )

    def progress_of(self, key: str) -> Progress:
        """Returns the span and counts of the rule with that key."""
        return self.progress.get(key) or self.progress.setdefault(key, Progress())

    def drop_stale_progress(self) -> None:
        """Drops the spans and counts of any rule that it no longer has."""
        for key in self.progress.keys() - {key for key, _ in self.rules.keyed}:
            del self.progress[key]


def lacking(rules: Iterable[Rule], effects: Iterable[Effect], ruleset: Ruleset) -> dict[Rule, set[str]]:
    """Returns each of a row's rules that cannot run in the ruleset, with the tracks and stats that it lacks.

    `rules` and `effects` are those of the row and of its stages, and may bring conditions of their own.
    """
    rules = list(rules)
    conditions = conditions_in(rules, effects)
    return {rule: names for rule in rules if (names := ruleset.lacks(rule, conditions))}


def lacking_in(wound: Wound, ruleset: Ruleset) -> dict[Rule, set[str]]:
    """Returns each of the wound's rules that cannot run in the ruleset, with what it lacks."""
    if _can_all_run(wound.rules, ruleset):
        return {}
    rules = [*wound.rules, *(rule for row in wound.becomes for rule in row.rules)]
    effects = [
        *wound.kind.until_treated,
        *wound.kind.until_healed,
        *(e for r in wound.becomes for e in r.effects),
    ]
    return {rule: names for rule, names in lacking(rules, effects, ruleset).items() if rule in wound.rules}


def runnable_rules(wound: Wound, ruleset: Ruleset) -> Rules:
    """Returns those of the wound's rules that can run in the ruleset. The others are only reminders."""
    left_out = lacking_in(wound, ruleset)
    return Rules(rule for rule in wound.rules if rule not in left_out) if left_out else wound.rules


def source_of(wound: Wound, ruleset: Ruleset) -> Source:
    return Source(runnable_rules(wound, ruleset), wound.progress, wound=wound)


@lru_cache(maxsize=1_024)
def _can_all_run(rules: Rules, ruleset: Ruleset) -> bool:
    return not any(map(ruleset.lacks, rules))
