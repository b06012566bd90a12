"""Actions that add, edit, retire, recall and revive characters."""

import re
from itertools import chain, count
from typing import Annotated, Any, Literal, Self

from pydantic import Field, create_model, model_validator

from rules import tracks
from rules.action_base import Action, CharacterAction, CharacterIds, ChoiceOf
from rules.actions import numbers
from rules.actions.care import remove_retired_carers
from rules.actions.numbers import NumbersByName
from rules.engine.death import restart_time, stop_time
from rules.engine.wounds import require_room_for
from rules.entry_ref import MAX_PER_ENTRY
from rules.errors import require
from rules.events import EventKind
from rules.locations import Handedness
from rules.scene import Scene
from rules.state import Character, Number, Points, Side, State
from rules.status import should_die
from rules.values import MAX_CHARACTERS, MAX_NAME, Name, Note, Value
from rules.words import join_names

SheetIndex = Annotated[int, Field(ge=0, lt=MAX_PER_ENTRY)]
LocationTable = Annotated[Name, ChoiceOf("location_table")]


class Sheet(Value):
    name: Name
    kind: Side = Field("party", title="Side")
    numbers: NumbersByName = Field(
        {}, description="Stats, and the maximum of each track that is on the sheet."
    )
    tracks: NumbersByName = Field({}, description="The values of any tracks that are not at their start.")
    max_hp: Points | None = Field(None, title="Maximum hit points")
    hp: Number | None = Field(None, title="Hit points now")
    con: Number | None = Field(None, title="Constitution")
    fort: Number | None = Field(None, title="Fortitude bonus")
    heal: Number | None = Field(None, title="Heal bonus")
    level: Number | None = None
    minor: bool = Field(
        False, title="Minor foe", description="No rule runs for them, and they die when dropped."
    )
    handedness: Handedness = "right"
    location_table: LocationTable | None = Field(None, title="Hit locations")

    def add_to_roster(self, scene: Scene, index: int, name: str) -> None:
        """Adds a character with this sheet under that name. `index` tells apart the characters that one entry adds."""
        _require_room(scene)
        id, order = scene.entry_ref.id_for(f"character:{index}"), scene.entry_ref.order_for(index)
        character = Character(id, order, name, self.kind, self.minor, self.handedness, self.location_table)
        for given in numbers.sheet_numbers(self):
            numbers.write_on_sheet(character, given, scene.state)
        for track in scene.state.ruleset.sheet_tracks:
            require(track.name in character.maxima, f"{name} needs {track.label}.", f"numbers.{track.name}")
        character.tracks = {}
        tracks.fit_to_ruleset(character, scene.state.ruleset)
        for given in numbers.track_values(self):
            numbers.set_track(character, given, scene.state)
        _require_valid_sheet(scene, character)
        scene.state.characters[character.id] = character
        scene.emit(EventKind.JOINED, character, text="the party" if self.kind == "party" else "the foes")


def _require_room(scene: Scene) -> None:
    """Raises `Refused` if the roster is full."""
    room = len(scene.state.roster) < MAX_CHARACTERS
    require(room, f"A campaign can have at most {MAX_CHARACTERS} characters in play.")


def _require_valid_sheet(scene: Scene, character: Character) -> None:
    """Raises `Refused` unless the character's fields agree with each other and with the ruleset."""
    require(character.kind == "foe" or not character.minor, "Only a foe can be minor.", "minor")
    is_benched_foe = character.benched and character.kind == "foe"
    require(not is_benched_foe, f"{character.name} has to leave the bench first.", "kind")
    if character.location_table:
        table = scene.table(character.location_table)
        require(table.role == "location", f"“{table.name}” is not a location table.", "location_table")
    alive = character.dead or not should_die(character, scene.state)
    require(alive, f"With those numbers {character.name} would be dead.")


class AddCharacter(Sheet, Action):
    title, summary = "Add a character", "adding {who}"
    type: Literal["add_character"] = "add_character"
    count: int = Field(
        1, ge=1, le=MAX_CHARACTERS, title="How many", description="More than one are numbered."
    )
    gm_notes: Note = Field("", title="GM notes", description="Players never see these.")

    def play(self, scene: Scene) -> None:
        stem = self.name[: MAX_NAME - 8]
        pattern = re.compile(rf"{re.escape(stem)} ([0-9]{{1,6}})")
        present = (pattern.fullmatch(character.name) for character in scene.state.roster)
        last = max((int(found[1]) for found in present if found), default=0)
        for index in range(self.count):
            self.add_to_roster(scene, index, f"{stem} {last + index + 1}" if self.count > 1 else self.name)


class AddParty(Action):
    title, summary = "Paste a party", "adding {who}"
    type: Literal["add_party"] = "add_party"
    sheets: tuple[Sheet, ...] = Field(min_length=1, max_length=MAX_CHARACTERS)
    places: tuple[SheetIndex, ...] = Field((), description="Set by a fix: who each sheet was before it.")

    @model_validator(mode="after")
    def has_an_index_for_each(self) -> Self:
        if self.places and not len(set(self.places)) == len(self.places) == len(self.sheets):
            raise ValueError("Each sheet has a place of its own.")
        return self

    def _by_index(self) -> dict[int, Sheet]:
        """Returns the sheets by the index that each character's id is made from."""
        return dict(sorted(zip(self.places or range(len(self.sheets)), self.sheets, strict=True)))

    def play(self, scene: Scene) -> None:
        for index, sheet in self._by_index().items():
            sheet.add_to_roster(scene, index, sheet.name)

    def replacing(self, old: Action) -> Self:
        """Returns the action with each character's id kept: matched by name, or else taken as renamed."""
        if not isinstance(old, AddParty):
            return self
        free = {index: sheet.name for index, sheet in old._by_index().items()}
        unused, named = count(max(free) + 1), []
        for sheet in self.sheets:
            same = next((index for index, name in free.items() if name == sheet.name), None)
            named.append(same)
            if same is not None:
                del free[same]
        others = chain(free, unused)
        return self.model_copy(update={"places": tuple(next(others) if p is None else p for p in named)})


# The sheet's fields, each of them optional. The values of tracks are left to `set_numbers`.
SHEET_CHANGES: dict[str, Any] = {
    name: (field.rebuild_annotation() | None, Field(None, title=field.title))
    for name, field in Sheet.model_fields.items()
    if name not in ("hp", "tracks")
}
SheetChanges = create_model("SheetChanges", __base__=Value, **SHEET_CHANGES)


class EditCharacter(SheetChanges, CharacterAction):
    """Changes only the fields that are given."""

    title, summary = "Edit the sheet", "editing {who}"
    type: Literal["edit_character"] = "edit_character"

    @model_validator(mode="after")
    def empties_nothing(self) -> Self:
        for field, value in self.stated("location_table").items():
            if value is None:
                raise ValueError(f"{label_of(field).capitalize()} cannot be empty.")
        return self

    @classmethod
    def require_available(cls, state: State, character: Character) -> None:
        """Never refuses: the dead and the retired can be edited too."""

    def play(self, scene: Scene) -> None:
        character = self.target(scene)
        stated = self.stated("character", "numbers", *numbers.SHEET_FIELDS)
        changes = {field: value for field, value in stated.items() if value != getattr(character, field)}
        words = [
            f"{label_of(field)} {_value_in_words(scene, field, value)}" for field, value in changes.items()
        ]
        words += filter(
            None, (numbers.write_on_sheet(character, n, scene.state) for n in numbers.sheet_numbers(self))
        )
        if words:
            scene.emit(EventKind.EDITED, character, text=", ".join(words))
        for field, value in changes.items():
            setattr(character, field, value)
        if changes.get("kind") == "party":
            scene.emit(EventKind.JOINED, character, text="the party")
        _require_valid_sheet(scene, character)
        self.require_deaths_confirmed(scene)


def label_of(field: str) -> str:
    """Returns a sheet field's name as it reads within a sentence."""
    return (Sheet.model_fields[field].title or field).lower()


def _value_in_words(scene: Scene, field: str, value: object) -> str:
    """Returns a sheet field's value in words."""
    if field == "location_table":
        return scene.table(str(value)).name if value else "as usual"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


class Retire(Action):
    title, summary = "Retire", "taking {who} out"
    type: Literal["retire"] = "retire"
    characters: CharacterIds = Field(min_length=1)

    def play(self, scene: Scene) -> None:
        for id in dict.fromkeys(self.characters):
            character = scene.anyone(id, "characters")
            require(not character.retired, f"{character.name} is already retired.", "characters")
            character.retired, character.benched, character.benched_to_heal = True, False, False
            stop_time(character, scene.state.now)
            scene.emit(EventKind.RETIRED, character)
        remove_retired_carers(scene, self.characters)


class Recall(CharacterAction):
    title, summary = "Bring back into play", "bringing {who} back"
    type: Literal["recall"] = "recall"

    @classmethod
    def require_available(cls, state: State, character: Character) -> None:
        require(character.retired, f"{character.name} is not retired.", "character")

    def play(self, scene: Scene) -> None:
        character = self.target(scene)
        _require_room(scene)
        require_room_for(scene, len(character.wounds))
        character.retired = False
        # The ruleset may have changed while they were away.
        for track in () if character.dead else scene.state.ruleset.sheet_tracks:
            sentence = f"{character.name} has no maximum {track.label} yet. Edit their sheet first."
            require(track.name in character.maxima, sentence, "character")
        tracks.fit_to_ruleset(character, scene.state.ruleset)
        restart_time(character, scene.state.now)
        scene.emit(EventKind.RECALLED, character)
        self.require_deaths_confirmed(scene)


class Revive(CharacterAction):
    title, summary = "Revive", "reviving {who}"
    type: Literal["revive"] = "revive"
    tracks: NumbersByName = Field({}, description="With none given, each track on the sheet is at least 1.")
    hp: Number | None = Field(None, title="Hit points")

    @classmethod
    def require_available(cls, state: State, character: Character) -> None:
        require(character.dead, f"{character.name} is not dead.", "character")

    def play(self, scene: Scene) -> None:
        character = self.target(scene)
        state, given = scene.state, numbers.track_values(self)
        character.dead, character.death = False, None
        tracks.fit_to_ruleset(character, state.ruleset)
        for procedure in state.ruleset.procedures:
            procedure.on_revive(character)
        for track in () if given else state.ruleset.sheet_tracks:
            if track.start == "max":
                tracks.set_value(character, track, max(tracks.value_of(character, track), 1))
        told = [numbers.set_track(character, each, state) for each in given] or state.ruleset.sheet_tracks
        _require_valid_sheet(scene, character)
        restart_time(character, state.now)
        amounts = [track.in_words(character.visible(track.name)) for track in told]
        scene.emit(EventKind.REVIVED, character, text=join_names(amounts) if amounts else "")
