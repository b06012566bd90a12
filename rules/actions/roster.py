"""Actions that add, edit, retire, recall and revive characters."""

import re
from itertools import chain, count
from typing import Annotated, Any, Literal, Self

from pydantic import Field, create_model, model_validator

from rules.actions.aid import remove_retired_carers
from rules.actions.base import Action, CharacterAction, CharacterIds, ChoiceOf, HitPoints
from rules.errors import require
from rules.events import EventKind
from rules.locations import Handedness
from rules.procedures.consequences import restart_time, stop_time
from rules.procedures.wounds import require_room_for
from rules.scene import MAX_PER_ENTRY, Scene
from rules.state import Bonus, Character, Points, Score, Side, State
from rules.status import death_point, should_die
from rules.values import MAX_CHARACTERS, MAX_NAME, Name, Note, Value
from rules.words import count_of

SheetIndex = Annotated[int, Field(ge=0, lt=MAX_PER_ENTRY)]
LocationTable = Annotated[Name, ChoiceOf("location_table")]


class Sheet(Value):
    name: Name
    kind: Side = Field("party", title="Side")
    max_hp: Points | None = Field(None, title="Maximum hit points")
    hp: HitPoints | None = Field(None, title="Hit points now", description="Leave empty for the maximum.")
    con: Score = Field(10, title="Constitution")
    fort: Bonus = Field(0, title="Fortitude bonus")
    heal: Bonus = Field(0, title="Heal bonus")
    level: Score = 1
    minor: bool = Field(False, title="Minor foe", description="Takes no wounds, and dies at 0 hit points.")
    handedness: Handedness = "right"
    location_table: LocationTable | None = Field(None, title="Hit locations")

    def add_to_roster(self, scene: Scene, index: int, name: str) -> None:
        """Adds a character with this sheet under that name. `index` tells apart those of one entry."""
        _require_room(scene)
        sheet: dict[str, Any] = {field: getattr(self, field) for field in Sheet.model_fields} | {"name": name}
        id, order = scene.entry_ref.id_for(f"character:{index}"), scene.entry_ref.order_for(index)
        character = Character(id, order, **sheet)
        character.hp = self.max_hp if self.hp is None else self.hp
        _require_valid_sheet(scene, character)
        scene.state.characters[character.id] = character
        scene.emit(EventKind.JOINED, character, text="the party" if self.kind == "party" else "the foes")


def _require_room(scene: Scene) -> None:
    """Raises `Refused` if the roster is full."""
    room = len(scene.state.roster) < MAX_CHARACTERS
    require(room, f"A campaign can have at most {MAX_CHARACTERS} characters in play.")


def _require_valid_sheet(scene: Scene, character: Character) -> None:
    """Raises `Refused` unless the character's fields agree with each other and with the system."""
    require(character.kind == "foe" or not character.minor, "Only a foe can be minor.", "minor")
    if character.location_table:
        table = scene.table(character.location_table)
        require(table.role == "location", f"“{table.name}” is not a location table.", "location_table")
    if scene.state.system == "severity":
        require(character.hp is None and character.max_hp is None, "This system has no hit points.", "max_hp")
        return
    require(character.max_hp, f"{character.name} needs hit points in this system.", "max_hp")
    require((character.hp or 0) <= (character.max_hp or 0), "Hit points cannot be above the maximum.", "hp")
    alive = character.dead or not should_die(character, scene.state.settings)
    require(alive, f"With those numbers {character.name} would be dead.", "hp")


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


# The sheet's fields, each of them optional. Present hit points are left to `set_numbers`.
SHEET_CHANGES: dict[str, Any] = {
    name: (field.rebuild_annotation() | None, Field(None, title=field.title))
    for name, field in Sheet.model_fields.items()
    if name != "hp"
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
        changes = {
            f: value for f, value in self.stated("character").items() if value != getattr(character, f)
        }
        words = ", ".join(f"{label_of(f)} {_value_in_words(scene, f, value)}" for f, value in changes.items())
        if changes:
            scene.emit(EventKind.EDITED, character, text=words)
        if (max_hp := changes.get("max_hp")) and character.hp is not None:
            # Someone who was unhurt stays unhurt.
            character.hp = max_hp if character.hp == character.max_hp else min(character.hp, max_hp)
        for field, value in changes.items():
            setattr(character, field, value)
        _require_valid_sheet(scene, character)


def label_of(field: str) -> str:
    """Returns a sheet field's name as it reads within a sentence."""
    title = Sheet.model_fields[field].title or field
    return title if field in ("con", "fort", "heal") else title.lower()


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
            character.retired = True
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
        restart_time(character, scene.state.now)
        scene.emit(EventKind.RECALLED, character)
        self.require_deaths_confirmed(scene)


class Revive(CharacterAction):
    title, summary = "Revive", "reviving {who}"
    type: Literal["revive"] = "revive"
    hp: HitPoints | None = Field(None, title="Hit points", description="Leave empty for at least 1.")

    @classmethod
    def require_available(cls, state: State, character: Character) -> None:
        require(character.dead, f"{character.name} is not dead.", "character")

    def play(self, scene: Scene) -> None:
        character = self.target(scene)
        character.dead = False
        character.con_damage = min(character.con_damage, character.con - 1)
        if character.hp is not None:
            character.hp = max(character.hp, 1) if self.hp is None else self.hp
            floor = death_point(character, scene.state.settings)
            require(character.hp > floor, f"{character.name} dies at {floor} hit points.", "hp")
        _require_valid_sheet(scene, character)
        restart_time(character, scene.state.now)
        hit_points = "" if character.hp is None else count_of(character.hp, "hit point")
        scene.emit(EventKind.REVIVED, character, text=hit_points)
