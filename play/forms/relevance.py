"""What means something in a campaign's ruleset and tables, so that a form asks for nothing else."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from rules.dice.rolls import Purpose
from rules.engine.table_rolls import PURPOSE_OF_ROLE
from rules.errors import Refused
from rules.notation.amounts import Amount
from rules.notation.rule import Rule
from rules.notation.steps import LookUp, RollOn, Step, Trigger
from rules.state import Character, State
from rules.tables.table_set import PublishedTable, TableSet

# The rolls that a table's row can lead to, each of which is one of a table's `features`.
FURTHER_ROLLS: tuple[Purpose, ...] = ("death_save", "location", "duration")


class Relevance:
    """Tells which form fields and dice boxes would have any effect in a campaign."""

    def __init__(self, state: State, table_set: TableSet) -> None:
        self.state, self.ruleset, self.table_set = state, state.ruleset, table_set

    def procedure_reads(self, field: str) -> bool:
        """Returns whether one of the ruleset's procedures uses the form field of that name."""
        return any(field in each.form_fields(self.state.settings) for each in self.ruleset.procedures)

    def hears(self, *events: str) -> bool:
        """Returns whether a rule of the ruleset, a table in play or an open wound waits for one of the events."""
        return any(
            event in self.ruleset.own_events
            or f"on {event}" in self.table_set.features
            or event in self._events_of_wounds
            for event in events
        )

    @cached_property
    def _events_of_wounds(self) -> set[str]:
        wounds = (wound for character in self.state.living for wound in character.wounds)
        return {event for wound in wounds for event in wound.rules.by_event}

    # Rest and care

    @cached_property
    def _procedure_restores(self) -> bool:
        """Whether one of the ruleset's procedures restores a track with rest."""
        return any(each.restores(self.state.settings) for each in self.ruleset.procedures)

    @cached_property
    def rest_matters(self) -> bool:
        """Whether it makes a difference how a night is spent."""
        return self._procedure_restores or self.hears("sleep", "no sleep", "full rest")

    @property
    def magic_matters(self) -> bool:
        """Whether it makes a difference that healing is magical."""
        return self.hears("magical healing") or self.procedure_reads("magical")

    def care_fields(self, patient: Character | None) -> set[str]:
        """Returns the parts of a care plan that could do the patient some good."""
        # An injury check's wounds end with a care check, so their care can be planned before they are taken.
        has_care_check = self.has_injury_check or not patient or any(w.needs_care for w in patient.wounds)
        has_skill = has_care_check or self.procedure_reads("skill")
        matters = {
            "carer": has_skill or self.hears("care"),
            "skill": has_skill,
            "bed_rest": has_skill or self._procedure_restores or self.hears("full rest"),
            "expert": has_care_check,
            "medicine": has_care_check,
            "rest": self.rest_matters,
        }
        return {name for name, does in matters.items() if does}

    @cached_property
    def has_injury_check(self) -> bool:
        return bool(self.table_set.with_role("injury"))

    # Hits

    @cached_property
    def _hit_rules(self) -> list[Rule]:
        """The ruleset's rules that a hit can set off, directly or through the events that they trigger."""
        events, found = {"hit"}, None
        while True:
            rules = [rule for rule in self.ruleset.own_rules if rule.event in events or rule.watched]
            if rules == found:
                return rules
            found = rules
            events |= {step.event for step in _steps_of(rules) if isinstance(step, Trigger)}

    @cached_property
    def _tables_rolled_by_procedures(self) -> list[str | None]:
        return [table for each in self.ruleset.procedures for table in each.tables_on_hit]

    @cached_property
    def hit_has_modifier(self) -> bool:
        """Whether a hit can roll on a chart or a procedure's table, and so takes a modifier and a wound's name."""
        return self.ruleset.uses_charts or bool(self._tables_rolled_by_procedures)

    @cached_property
    def hit_can_wound(self) -> bool:
        steps = _steps_of(self._hit_rules)
        return self.hit_has_modifier or any(isinstance(step, RollOn | LookUp) for step in steps)

    @cached_property
    def hit_purposes(self) -> list[Purpose]:
        """The purposes of the rolls that a hit can call for, with those of its tables first."""
        steps = _steps_of(self._hit_rules)
        rolled = self._find_tables(
            [*self._tables_rolled_by_procedures, *(s.table for s in steps if isinstance(s, RollOn))]
        )
        looked_up = self._find_tables(step.table for step in steps if isinstance(step, LookUp))
        purposes = [PURPOSE_OF_ROLE[table.role] for table in rolled]
        purposes += self.further_rolls({each for table in (*rolled, *looked_up) for each in table.features})
        # Dice that are typed in advance go to the first check, so it must not be one that has none.
        checks = [rule.check for rule in self._hit_rules if rule.check]
        if checks and all(check.test for check in checks):
            purposes.append("check")
        if any(isinstance(part, Amount) and part.dice for step in steps for part in vars(step).values()):
            purposes.append("amount")
        return list(dict.fromkeys(purposes))

    def further_rolls(self, features: Iterable[str]) -> list[Purpose]:
        """Returns the purposes of the rolls that follow from tables with those features."""
        # Without a procedure to roll it, a death save is a check that the table makes.
        unrolled = () if self.procedure_reads("roll_death_save") else ("death_save",)
        return [purpose for purpose in FURTHER_ROLLS if purpose in features and purpose not in unrolled]

    def _find_tables(self, names: Iterable[str | None]) -> list[PublishedTable]:
        """Returns those of the named tables that the campaign has. None stands for every chart."""
        found = []
        for name in dict.fromkeys(names):
            with suppress(Refused):
                found += [self.table_set.find(name)] if name else self.table_set.with_role("chart")
        return found


def _steps_of(rules: Iterable[Rule]) -> list[Step]:
    return [step for rule in rules for step in rule.all_steps]
