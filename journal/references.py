"""Keeping dice and later entries pointed at the right character and wound after a fix.

Suppose that a fix moves a hit from Mara to Gus. A wound's id comes from its entry and its character, so the wound
gets a new id, and a later entry that treats it would find nothing. `Move` rewrites such entries, and gives Gus the
dice that were rolled for that wound. A plan of care gives its carer by name, so it is rewritten on a renaming.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import Any

from rules.action_base import Action
from rules.actions.rests import rests_of
from rules.dice.rolls import Roll
from rules.entry_ref import EntryRef
from rules.events import Event, EventKind
from rules.state import Character, State

CHECKS = EventKind.CHECK_PASSED, EventKind.CHECK_FAILED


@dataclass(frozen=True)
class Move:
    """Maps old ids to new when a fix gives its entry to other characters, injuries included. Empty for most fixes."""

    # From each old id to the new one.
    characters: Mapping[str, str] = field(default_factory=dict)
    injuries: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def between(cls, old: Action, new: Action, entry_ref: EntryRef, wounds: int) -> "Move":
        """Pairs the characters whom the action no longer names with those whom it newly names, in order.

        The entry gave none of them more than that many `wounds`.
        """
        gone = [id for id in dict.fromkeys(old.subjects) if id not in new.subjects]
        added = [id for id in dict.fromkeys(new.subjects) if id not in old.subjects]
        characters = dict(zip(gone, added, strict=False))
        injuries: dict[str, str] = {}
        for was, now in characters.items():
            ids = entry_ref.injury_ids(was, wounds), entry_ref.injury_ids(now, wounds)
            injuries.update(zip(*ids, strict=True))
        return cls(characters, injuries)

    def roll(self, roll: Roll) -> Roll:
        """Returns the roll, reassigned to the new character if the fix has swapped the one it was for."""
        moved = self.characters.get(roll.character or "")
        return roll.model_copy(update={"character": moved}) if moved else roll

    def fixed_entry_rolls(self, fixed: Action, rolls: list[Roll]) -> list[Roll]:
        """Returns the fixed entry's old rolls to reuse. A roll for someone it no longer names is freed for anyone."""
        if not (fixed.subjects or hasattr(fixed, "wound")):
            return rolls
        return [
            roll if roll.character in fixed.subjects else roll.model_copy(update={"character": None})
            for roll in map(self.roll, rolls)
        ]

    def later_action(self, recorded: dict[str, Any]) -> dict[str, Any]:
        """Returns a later entry's stored action, pointed at the moved wound or lasting effect if it names one."""
        for name in ("wound", "lasting"):
            if recorded.get(name) in self.injuries:
                recorded = recorded | {name: self.injuries[recorded[name]]}
                if recorded.get("character") in self.characters:
                    recorded["character"] = self.characters[recorded["character"]]
        return recorded

    def later_cure(
        self,
        recorded: dict[str, Any],
        events: list[Event],
        before: State,
        fixed: Callable[[str], Character | None],
    ) -> dict[str, Any]:
        """Returns a later entry's stored action, given to the new character if it was a cure for a moved wound.

        `before` is the state that it was played on, and `fixed` returns a character as they are there with the
        fix. A rest is never moved.
        """
        is_cure = self.characters and recorded["type"] == "event" and recorded.get("characters")
        if not is_cure or recorded["name"] in rests_of(before.ruleset):
            return recorded
        cured = {
            was: now
            for was, now in self.characters.items()
            if self._cured_only_moved(was, events, fixed(now))
            and not self._counts(was, recorded["name"], before)
        }
        return recorded | {
            "characters": list(dict.fromkeys(cured.get(id, id) for id in recorded["characters"]))
        }

    def _cured_only_moved(self, id: str, events: list[Event], receiver: Character | None) -> bool:
        """Returns whether all that a cure did for the character was to moved wounds, of which `receiver` has one."""
        # Those that come before the cure itself are of the time that it took.
        since_cure = dropwhile(
            lambda e: e.kind != EventKind.CALLED_FOR, (e for e in events if e.character == id)
        )
        about = {event.wound for event in since_cure if event.kind != EventKind.CALLED_FOR}
        if not (receiver and about <= self.injuries.keys()):
            return False
        moved = {self.injuries[wound] for wound in about if wound}
        # With the fix, the hit may not wound at all.
        return any(injury.id in moved for injury in receiver.injuries)

    def _counts(self, id: str, cure: str, before: State) -> bool:
        """Returns whether a rule that stays with the character needs the cure several times. No event shows that."""
        wounds = before.characters[id].wounds if id in before.characters else []
        staying = [
            *before.ruleset.own_rules,
            *(r for w in wounds if w.id not in self.injuries for r in w.rules),
        ]
        return any(rule.event == cure and rule.times > 1 for rule in staying)

    def later_rolls(self, recorded: dict[str, Any], events: list[Event], rolls: list[Roll]) -> list[Roll]:
        """Returns a later entry's dice, with those rolled for a moved wound given to its new character."""
        if recorded.get("wound") in self.injuries:
            return [self.roll(roll) for roll in rolls]
        # An action such as passing time rolls for many wounds. A roll names only its character, so the
        # entry's events have to show which wound it was for.
        rolled = [e for e in events if (e.working or e.kind in CHECKS) and e.character in self.characters]
        moved = {event.character for event in rolled if event.wound in self.injuries}
        if not moved:
            return rolls
        # Someone who also rolled for a wound that stays gives up only the moved wound's treatment rolls.
        with_other_rolls = {event.character for event in rolled if event.wound not in self.injuries}
        treatments = [e for e in rolled if e.kind in (EventKind.TREATED, EventKind.TREATMENT_FAILED)]

        def is_for_moved_wound(roll: Roll) -> bool:
            # A character's treatment rolls and treatment events come in the same order.
            event = next((e for e in treatments if e.character == roll.character), None)
            if roll.purpose == "treat" and event:
                treatments.remove(event)
                return event.wound in self.injuries
            return roll.character in moved - with_other_rolls

        return [self.roll(roll) if is_for_moved_wound(roll) else roll for roll in rolls]


def with_carers_renamed(recorded: dict[str, Any], renamed: Mapping[str, str], old: State) -> dict[str, Any]:
    """Returns a later entry's stored action with its carers' new names. `renamed` has those by character id."""
    if not (renamed and recorded.keys() & {"carer", "plans"}):
        return recorded
    names = {id: character.name for id, character in old.characters.items()} | old.retired_party
    # If someone who keeps their name has the same one, a plan with that name now means them.
    staying = {name.casefold() for id, name in names.items() if id not in renamed}
    new_names = {
        names[id].casefold(): name for id, name in renamed.items() if names[id].casefold() not in staying
    }

    def with_new_carer(plan: dict[str, Any]) -> dict[str, Any]:
        name = new_names.get((plan.get("carer") or "").casefold())
        return plan | {"carer": name} if name else plan

    if "plans" in recorded:
        return recorded | {"plans": {id: with_new_carer(plan) for id, plan in recorded["plans"].items()}}
    return with_new_carer(recorded)
