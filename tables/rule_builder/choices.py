"""The names that the rule builder offers."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.actions.events import AUTOMATIC, OF_HEALING
from rules.notation import names
from rules.notation.rule import Rule
from rules.notation.steps import Step, Treat
from rules.ruleset import Ruleset
from rules.status import stacking_in

FIRST_AID, TREATMENT = "first aid", "treatment"
A_REST = re.compile(r"\b(?:rest|breather|respite|camp|nap)\b")


@dataclass(frozen=True)
class Choices:
    """What a rule can name. Any other name can still be typed. The library has no `ruleset`."""

    ruleset: Ruleset | None = None
    tables: tuple[str, ...] = ()
    # The rows that a wound can become.
    rows: tuple[str, ...] = ()
    # The events that rules outside the ruleset wait for, such as those of the campaign's tables.
    other_events: tuple[str, ...] = ()
    # The steps of the table's rules.
    steps: tuple[Step, ...] = ()
    # The name of the row or the condition that holds the rules.
    subject: str = ""
    # True if the GM can treat the row's wound with no rule for that.
    is_treatable: bool = False

    @property
    def tracks(self) -> list[str]:
        """Each track, and then the maximum of each that has one."""
        tracks = self.ruleset.tracks.values() if self.ruleset else ()
        return [t.name for t in tracks] + [names.MAX + t.name for t in tracks if t.max is not None]

    @property
    def conditions(self) -> list[str]:
        return sorted(self.ruleset.known_conditions - {"dead"}) if self.ruleset else []

    @property
    def stacking(self) -> tuple[str, ...]:
        """The names of the conditions that stack."""
        return stacking_in(self.ruleset) if self.ruleset else ()

    @property
    def tags(self) -> list[str]:
        return list(self.ruleset.hit_tags) if self.ruleset else []

    @property
    def numbers(self) -> list[str]:
        """The names that are worth comparing with an amount."""
        if not (ruleset := self.ruleset):
            return []
        lost = dict.fromkeys(names.LOST + t.name for name in ruleset.hit_tracks for t in ruleset.chains[name])
        of_hits = ["damage", "overkill", *lost] if lost else []
        return [*self.tracks, *ruleset.stats, *self.stacking, "open wounds", *of_hits]

    @cached_property
    def called_events(self) -> list[str]:
        """The events that the GM calls for."""
        named = self.ruleset.events if self.ruleset else ()
        waited_for = {*self.other_events, *_rules_by_event(self.ruleset)}
        return list(dict.fromkeys([*named, *sorted(waited_for - AUTOMATIC - OF_HEALING)]))

    @property
    def events(self) -> list[str]:
        return list(dict.fromkeys([*self.called_events, *sorted(OF_HEALING), *sorted(AUTOMATIC)]))

    @property
    def treatment(self) -> str:
        """The event that most often treats the ruleset's own rows, of those that the GM calls for.

        One that comes by itself, such as a night's care, could come after the deadline.
        """
        called = set(self.called_events)
        waiting = (
            rule
            for event, rules in _rules_by_event(self.ruleset).items()
            if event in called
            for rule in rules
        )
        counts = Counter(rule.event for rule in waiting if Treat() in rule.all_steps)
        usual = FIRST_AID if FIRST_AID in called else TREATMENT
        return next((event for event, _ in counts.most_common(1)), usual)


# The ruleset editor asks once for each condition.
@lru_cache(maxsize=2)
def _rules_by_event(ruleset: Ruleset | None) -> dict[str, list[Rule]]:
    """Returns the `on` rules of the ruleset and of its tables, by their event."""
    found: dict[str, list[Rule]] = {}
    for rule in (
        [*ruleset.own_rules, *(rule for row in ruleset.rows for rule in row.rules)] if ruleset else ()
    ):
        if rule.event:
            found.setdefault(rule.event, []).append(rule)
    return found
