"""The base classes of actions, and the field types that tell a form what to offer."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from rules.dice.rolls import Purpose, Roll
from rules.engine.consequences import apply_consequences
from rules.errors import ConfirmNeeded, Refused
from rules.scene import Scene, require_in_play
from rules.state import Character, State, Wound
from rules.time import day_of
from rules.values import MAX_CHARACTERS, Name, Value

MAX_GIVEN_ROLLS = 10_000


@dataclass(frozen=True)
class ChoiceOf:
    """Marks a field whose value is picked from the campaign: one of its characters, wounds or tables."""

    what: str


CharacterId = Annotated[Name, ChoiceOf("character")]
CharacterIds = Annotated[tuple[Name, ...], Field(max_length=MAX_CHARACTERS), ChoiceOf("characters")]
WoundId = Annotated[Name, ChoiceOf("wound")]
LastingId = Annotated[Name, ChoiceOf("lasting")]
Hidden = Annotated[bool, Field(title="Hide from players")]


def party_deaths(scene: Scene) -> list[Character]:
    """Applies the consequences of the action so far, and returns the party members whom it has killed."""
    apply_consequences(scene)
    dead = (each for each in scene.state.roster if each.dead and each.kind == "party")
    return [each for each in dead if not scene.before.characters[each.id].dead]


class Action(Value):
    # What the action is called in a menu, and in "Undo …" with its subject filled in.
    title: ClassVar[str]
    summary: ClassVar[str]
    # The procedure that it belongs to, if any.
    procedure: ClassVar[str | None] = None
    # The rolls that its form can take from real dice.
    purposes: ClassVar[tuple[Purpose, ...]] = ()
    # True if it affects everyone, so that a page sends it with the version that the GM saw.
    needs_version: ClassVar[bool] = False

    type: str
    rolls: tuple[Roll, ...] = Field((), max_length=MAX_GIVEN_ROLLS)
    ask: bool | tuple[Purpose, ...] = False
    confirm: bool | Annotated[tuple[Name, ...], Field(max_length=2 * MAX_CHARACTERS)] = Field(
        False, description="True goes ahead whoever may die. A list of characters accepts only their deaths."
    )
    version: int | None = Field(None, description="Refuses the action if the campaign has changed since.")

    @classmethod
    def is_of_use(cls, state: State) -> bool:
        """Returns whether the campaign's ruleset has this action at all."""
        return state.ruleset.has(cls.procedure)

    def play(self, scene: Scene) -> None:
        """Carries the action out on the scene, or raises `Refused`."""
        raise NotImplementedError

    def require_confirmed(self, warnings: Mapping[str, str]) -> None:
        """Raises `ConfirmNeeded` unless `confirm` covers every one of the warnings."""
        if self.confirm is not True and warnings.keys() - set(self.confirm or ()):
            raise ConfirmNeeded(warnings)

    def require_deaths_confirmed(self, scene: Scene) -> None:
        """Raises `ConfirmNeeded` if the action kills a party member whose death is not confirmed."""
        self.require_confirmed({each.id: f"This would kill {each.name}." for each in party_deaths(scene)})

    @property
    def subjects(self) -> tuple[str, ...]:
        """The ids of the characters that it names, other than as a healer."""
        fields = vars(self)
        return tuple(filter(None, (fields.get("character"), *(fields.get("characters") or ()))))

    @property
    def changes_the_retired(self) -> bool:
        """True if it changes retired characters whom it does not name, so that they have to be loaded."""
        return False

    def limited_to_roster(self, state: State) -> Self:
        """Returns the action with everyone who is not on that state's roster left out of its lists."""
        present = {character.id for character in state.roster}
        update: dict[str, Any] = {}
        for name in self.model_fields_set & {"characters", "retire", "rest_for", "plans", "numbers_for"}:
            listed = getattr(self, name)
            if isinstance(listed, dict):
                update[name] = {id: value for id, value in listed.items() if id in present}
            elif listed:
                update[name] = tuple(id for id in listed if id in present)
        return self.model_copy(update=update)

    def replacing(self, old: "Action") -> Self:
        """Returns this action as it should be played when a fix puts it in place of `old`."""
        return self

    def stated(self, *leaving_out: str) -> dict[str, Any]:
        """Returns the action's own fields that were given a value, less those named."""
        skipped = {*Action.model_fields, *leaving_out}
        return {name: value for name, value in self if name in self.model_fields_set - skipped}

    def recorded(self) -> dict[str, Any]:
        """Returns the fields that the journal keeps. Dice and GM notes are stored elsewhere."""
        left_out = {"rolls", "ask", "version", "gm_notes", *(() if self.confirm else ["confirm"])}
        given = self.model_dump(mode="json", exclude_unset=True, exclude=left_out)
        return {"type": self.type, **given}


class CharacterAction(Action):
    """An action on one character, which says whether it is available for them."""

    character: CharacterId

    @classmethod
    def require_available(cls, state: State, character: Character) -> None:
        """Raises `Refused` if the action is not available for the character, whatever its other fields say."""
        require_in_play(character)

    @classmethod
    def is_available(cls, state: State, character: Character) -> bool:
        """Returns whether a menu should offer the action for the character."""
        with suppress(Refused):
            cls.require_available(state, character)
            return cls.is_of_use(state)
        return False

    def target(self, scene: Scene) -> Character:
        """Returns the action's character, or raises `Refused` if it is not available for them."""
        character = scene.anyone(self.character)
        self.require_available(scene.state, character)
        return character

    def target_on(self, scene: Scene, day: int | None) -> Character:
        """Returns the action's character, as `target` does, but allows one who has died or retired since `day`."""
        character = scene.anyone(self.character)
        if day is None or character.stopped_at is None or day > day_of(character.stopped_at):
            return self.target(scene)
        return character


class WoundAction(Action):
    """An action on one open wound, which says whether it is available for that wound."""

    wound: WoundId

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        """Raises `Refused` if the action is not available for the wound, whatever its other fields say."""

    @classmethod
    def is_available(cls, state: State, patient: Character, wound: Wound) -> bool:
        """Returns whether a menu should offer the action for the wound."""
        with suppress(Refused):
            cls.require_available(state, patient, wound)
            return cls.is_of_use(state) and not patient.retired
        return False

    def target(self, scene: Scene) -> tuple[Character, Wound]:
        """Returns the patient and the action's wound, or raises `Refused` if it is not available for that."""
        patient, wound = scene.wound(self.wound)
        self.require_available(scene.state, patient, wound)
        return patient, wound
