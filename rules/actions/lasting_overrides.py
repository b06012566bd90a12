"""Actions with which the GM adds, edits or removes a lasting effect by hand."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from rules.action_base import Action, CharacterAction, Hidden, LastingId
from rules.actions.hits import Cause, PickedLocation
from rules.actions.wound_fields import PastDay, past_morning
from rules.effects import fit_to_location
from rules.engine import wounds
from rules.events import EventKind
from rules.scene import Scene
from rules.state import Lasting
from rules.tables.table import Grade, LastingEffects
from rules.time import day_of
from rules.values import Name, Note


class AddLasting(CharacterAction):
    title, summary = "Add a lasting effect", "the lasting effect given to {who}"
    type: Literal["add_lasting"] = "add_lasting"
    name: Name
    grade: Grade = "light"
    location: PickedLocation | None = Field(None, title="Where")
    cause: Cause = None
    text: Note = Field("", title="Description")
    effects: LastingEffects = ()
    since_day: PastDay | None = Field(None, title="Since")
    hidden: Hidden = False

    def play(self, scene: Scene) -> None:
        character, entry_ref = self.target_on(scene, self.since_day), scene.entry_ref
        now = scene.state.now
        lasting = Lasting(
            id=entry_ref.id_for(f"{character.id}:lasting"),
            order=entry_ref.order_for(0),
            name=self.name,
            grade=self.grade,
            since=now if self.since_day is None else past_morning(self.since_day, now, "since_day"),
            location=self.location,
            text=self.text,
            effects=fit_to_location(self.effects, self.location),
            hidden=self.hidden,
            cause=self.cause,
        )
        is_old = day_of(lasting.since) < day_of(now)
        wounds.add_lasting(scene, character, lasting, EventKind.BACKSTORY if is_old else EventKind.SCARRED)


class EditLasting(Action):
    """Changes only the fields that are given."""

    title, summary = "Edit a lasting effect", "editing {who}’s lasting effect"
    type: Literal["edit_lasting"] = "edit_lasting"
    lasting: LastingId
    name: Name | None = None
    grade: Grade | None = None
    location: PickedLocation | None = Field(None, title="Where")
    cause: Cause = None
    text: Note = Field("", title="Description")
    effects: LastingEffects = ()
    since_day: PastDay | None = Field(None, title="Since")
    hidden: Hidden = False

    def play(self, scene: Scene) -> None:
        character, lasting = scene.lasting(self.lasting)
        changes = self.stated("lasting", "since_day")
        changes |= {"name": self.name or lasting.name, "grade": self.grade or lasting.grade}
        if "effects" in changes:
            changes["effects"] = fit_to_location(self.effects, changes.get("location", lasting.location))
        if self.since_day is not None:
            changes["since"] = past_morning(self.since_day, scene.state.now, "since_day")
        edited = replace(lasting, **changes)
        character.lasting = tuple(edited if other is lasting else other for other in character.lasting)
        effects = wounds.effects_in_words(edited.effects)
        scene.emit(EventKind.WOUND_EDITED, character, edited, text=effects, secret=True)
        if lasting.hidden and not edited.hidden:
            wounds.reveal(scene, character, edited)


class RemoveLasting(Action):
    title, summary = "Remove a lasting effect", "removing {who}’s lasting effect"
    type: Literal["remove_lasting"] = "remove_lasting"
    lasting: LastingId

    def play(self, scene: Scene) -> None:
        character, lasting = scene.lasting(self.lasting)
        character.lasting = tuple(other for other in character.lasting if other is not lasting)
        scene.emit(EventKind.WOUND_REMOVED, character, lasting)
