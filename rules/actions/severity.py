"""The severity system's actions: the injury check, pushing, and settling a mortal wound."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.actions.base import CharacterAction, CharacterIds, ChoiceOf, Hidden, WoundAction
from rules.errors import Refused, require
from rules.events import EventKind
from rules.locations import Location, by_hand, location_in_words
from rules.procedures import hits, wounds
from rules.procedures.consequences import die
from rules.scene import Scene, require_able, require_in_play
from rules.state import Bonus, Character, State, Wound
from rules.values import Name, Value
from rules.words import join_names

COMPLETE_VICTORY = 2
PUSH_HOLDS = 4

# A d10 shows its 10 as 0.
Face = Annotated[int, Field(ge=0, le=12), AfterValidator(lambda face: face or 10)]
PickedLocation = Annotated[Location, ChoiceOf("location")]


class Melee(Value):
    own: Face = Field(title="Their melee die")
    opponent: Face | None = Field(None, title="The winner’s die")
    margin: int = Field(0, ge=0, le=99, title="Won by")
    use: Literal["own", "opponent"] = Field("own", title="Location from")

    @model_validator(mode="after")
    def only_a_complete_victory_chooses(self) -> Self:
        if self.use == "opponent" and self.margin < COMPLETE_VICTORY:
            raise ValueError(f"Only a winner by {COMPLETE_VICTORY} or more may use their own die.")
        if self.use == "opponent" and self.opponent is None:
            raise ValueError("Give the face of the winner’s die.")
        return self


class HitAction(CharacterAction):
    """An action that may wound one character, or several alike."""

    others: CharacterIds = Field((), title="Also hits")
    hidden: Hidden = False

    @property
    def subjects(self) -> tuple[str, ...]:
        return self.character, *self.others

    def limited_to_roster(self, state: State) -> Self:
        living = {character.id for character in state.living}
        first, *others = [id for id in self.subjects if id in living] or self.subjects
        return self.model_copy(update={"character": first, "others": tuple(others)})

    def targets(self, scene: Scene) -> list[Character]:
        """Returns everyone who is hit. The first has to be in play, and other dead are left out."""
        self.target(scene)
        return scene.characters(self.subjects, "others")


class InjuryCheck(HitAction):
    title, summary = "Hit", "hit on {who}"
    system = "severity"
    purposes = ("injury", "location", "duration")
    type: Literal["injury"] = "injury"
    modifier: Bonus = 0
    location: PickedLocation | None = Field(None, title="Where")
    melee: Melee | None = None
    name: Name | None = Field(None, title="Call the wound")

    @model_validator(mode="after")
    def has_one_location(self) -> Self:
        if self.location and self.melee:
            raise ValueError("Give either a location or the melee dice, not both.")
        return self

    def play(self, scene: Scene) -> None:
        face = getattr(self.melee, self.melee.use) if self.melee else None
        for character in self.targets(scene):
            location = self.location and _location_on(scene, character, self.location)
            hit = hits.Hit(character, self.modifier, location, face, self.name, self.hidden)
            hits.roll_on(scene, scene.table("injury"), hit)


def _location_on(scene: Scene, character: Character, location: str) -> str:
    """Returns the location as it is on this character's body, or raises `Refused` if they have none such."""
    locations = hits.locations_on(hits.location_table(scene, character), character)
    location = by_hand(location, character.handedness)
    if locations and location not in locations:
        known = join_names(map(location_in_words, locations))
        raise Refused(f"{character.name} has no {location_in_words(location)}, only {known}.", "location")
    return location


class RollTable(HitAction):
    title, summary = "Roll on a table", "the roll for {who}"
    purposes = ("table", "location", "duration", "death_save")
    type: Literal["roll_table"] = "roll_table"
    table: Annotated[Name, ChoiceOf("table")]
    modifier: Bonus = 0
    location: PickedLocation | None = Field(None, title="Where")

    def play(self, scene: Scene) -> None:
        table = scene.table(self.table)
        for character in self.targets(scene):
            location = self.location and by_hand(self.location, character.handedness)
            hits.roll_on(scene, table, hits.Hit(character, self.modifier, location, hidden=self.hidden))


class Push(WoundAction):
    title, summary = "Push through", "{who}’s push"
    purposes = ("push", "duration")
    type: Literal["push"] = "push"
    hidden: bool = Field(False, title="If it worsens, hide it from players")

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        require(wound.if_pushed, f"{wound.name} is not a wound that can be pushed through.", "wound")
        require(not wound.pushed, f"{wound.name} is already pushed.", "wound")
        require_able(state, patient, "wound")

    def play(self, scene: Scene) -> None:
        character, wound = self.target(scene)
        rolled = scene.roll(character, "push", "1d6", f"push (holds on {PUSH_HOLDS} or more)")
        if rolled.total >= PUSH_HOLDS:
            wound.pushed = True
            scene.emit(EventKind.PUSHED, character, wound, working=(rolled.working,))
        else:
            wound.hidden |= self.hidden
            wounds.become(scene, EventKind.WORSENED, character, wound, wound.if_pushed, rolled.working)


class SettleMortal(WoundAction):
    title, summary = "Settle a mortal wound", "settling {who}’s mortal wound"
    purposes = ("duration",)
    type: Literal["settle_mortal"] = "settle_mortal"
    survives: bool = Field(title="They survive")

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        require_in_play(patient, "wound")
        require(wound.if_survived, f"{wound.name} is not a mortal wound.", "wound")

    def play(self, scene: Scene) -> None:
        character, wound = self.target(scene)
        if self.survives:
            wounds.become(scene, EventKind.SURVIVED, character, wound, wound.if_survived)
        else:
            die(scene, character, f"Of {wound.name}")
