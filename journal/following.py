"""What follows a fix: dice and later actions go with a moved hit, and care plans with a renamed carer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.actions.base import Action
from rules.dice.rolls import Roll
from rules.events import Event, EventKind
from rules.scene import EntryRef
from rules.state import State


@dataclass(frozen=True)
class Move:
    """From old ids to new ones."""

    characters: Mapping[str, str] = field(default_factory=dict)
    injuries: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def between(cls, old: Action, new: Action, entry_ref: EntryRef) -> "Move":
        """Pairs those whom the action no longer names with those whom it newly names, in order."""
        gone = [id for id in dict.fromkeys(old.subjects) if id not in new.subjects]
        come = [id for id in dict.fromkeys(new.subjects) if id not in old.subjects]
        characters = dict(zip(gone, come, strict=False))
        injuries: dict[str, str] = {}
        for was, now in characters.items():
            injuries.update(zip(entry_ref.injury_ids(was), entry_ref.injury_ids(now), strict=True))
        return cls(characters, injuries)

    def roll(self, roll: Roll) -> Roll:
        moved = self.characters.get(roll.character or "")
        return roll.model_copy(update={"character": moved}) if moved else roll

    def dice_for(self, fixed: Action, rolls: list[Roll]) -> list[Roll]:
        """The corrected entry's own dice. Those of someone whom it no longer names go to whoever needs them."""
        if not (fixed.subjects or hasattr(fixed, "wound")):
            return rolls
        return [
            roll if roll.character in fixed.subjects else roll.model_copy(update={"character": None})
            for roll in map(self.roll, rolls)
        ]

    def action(self, recorded: dict[str, Any]) -> dict[str, Any]:
        """A later action as the journal keeps it, pointing at the moved wound or lasting effect."""
        for name in ("wound", "lasting"):
            if recorded.get(name) in self.injuries:
                recorded = recorded | {name: self.injuries[recorded[name]]}
                if recorded.get("character") in self.characters:
                    recorded["character"] = self.characters[recorded["character"]]
        return recorded

    def rolls(self, recorded: dict[str, Any], events: list[Event], rolls: list[Roll]) -> list[Roll]:
        """A later entry's dice, with those that were rolled for a moved wound given to its new bearer."""
        if recorded.get("wound") in self.injuries:
            return [self.roll(roll) for roll in rolls]
        # A roll names its character and not its wound, so the events have to tell what it was for.
        rolled = [event for event in events if event.working and event.character in self.characters]
        moved = {event.character for event in rolled if event.wound in self.injuries}
        if not moved:
            return rolls
        # Someone who also rolled for a wound that stays gives up only the moved wound's treatment rolls.
        also_others = {event.character for event in rolled if event.wound not in self.injuries}
        treatments = [
            event for event in rolled if event.kind in (EventKind.TREATED, EventKind.TREATMENT_FAILED)
        ]

        def follows(roll: Roll) -> bool:
            event = next((e for e in treatments if e.character == roll.character), None)
            if roll.purpose == "treat" and event:
                treatments.remove(event)
                return event.wound in self.injuries
            return roll.character in moved - also_others

        return [self.roll(roll) if follows(roll) else roll for roll in rolls]


def with_carers_renamed(recorded: dict[str, Any], renamed: Mapping[str, str], old: State) -> dict[str, Any]:
    """Returns a later action with its carers under their new names. `renamed` has those by character id."""
    if not (renamed and recorded.keys() & {"carer", "plans"}):
        return recorded
    names = {id: character.name for id, character in old.characters.items()} | old.retired_party
    # A name that someone else also has still means them.
    staying = {name.casefold() for id, name in names.items() if id not in renamed}
    new_names = {
        names[id].casefold(): name for id, name in renamed.items() if names[id].casefold() not in staying
    }

    def follow(plan: dict[str, Any]) -> dict[str, Any]:
        name = new_names.get((plan.get("carer") or "").casefold())
        return plan | {"carer": name} if name else plan

    if "plans" in recorded:
        return recorded | {"plans": {id: follow(plan) for id, plan in recorded["plans"].items()}}
    return follow(recorded)
