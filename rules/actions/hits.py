"""Hits, healing, and rolls on a table."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules import tracks
from rules.action_base import CharacterAction, CharacterIds, ChoiceOf, Hidden
from rules.actions.numbers import track_named
from rules.engine import table_rolls
from rules.engine.hit import Hit, TableRoll
from rules.engine.hits import take_hit
from rules.engine.runner import runner_of
from rules.errors import Refused, require
from rules.events import EventKind
from rules.locations import Location, by_hand, location_in_words
from rules.rulesets.file import MAX_TAGS, LowerName
from rules.scene import Scene
from rules.state import Character, Number, Points, State
from rules.values import Name, Value
from rules.words import join_names

COMPLETE_VICTORY = 2

# A d10 shows its 10 as 0.
Face = Annotated[int, Field(ge=0, le=12), AfterValidator(lambda face: face or 10)]
PickedLocation = Annotated[Location, ChoiceOf("location")]
Cause = Annotated[Annotated[Name, ChoiceOf("cause")] | None, Field(title="Dealt by")]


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
    cause: Cause = None

    @property
    def subjects(self) -> tuple[str, ...]:
        return self.character, *self.others

    def limited_to_roster(self, state: State) -> Self:
        living = {character.id for character in state.living}
        first, *others = [id for id in self.subjects if id in living] or self.subjects
        return self.model_copy(update={"character": first, "others": tuple(others)})

    def targets(self, scene: Scene) -> list[Character]:
        """Returns everyone who is hit. `character` has to be in play, and any dead among `others` are left out."""
        self.target(scene)
        return scene.characters(self.subjects, "others")


class RulesetHit(HitAction):
    """A hit, which sets off the ruleset's procedures and rules."""

    chart: Annotated[Name, ChoiceOf("chart")] | None = Field(None, title="Damage type")
    tags: Annotated[tuple[LowerName, ...], Field(max_length=MAX_TAGS), ChoiceOf("tags")] = ()
    modifier: Number = 0

    def check_chart_and_tags(self, scene: Scene) -> None:
        """Raises `Refused` unless the campaign has the chart and the tags that the hit names."""
        known = scene.state.ruleset.hit_tags
        for tag in self.tags:
            choice = f" It can be {join_names(known, 'or')}." if known else ""
            require(tag in known, f"A hit here cannot be “{tag}”.{choice}", "tags")
        if self.chart is not None:
            try:
                table = scene.table(self.chart)
            except Refused as refusal:
                raise Refused(refusal.message, "chart") from None
            require(table.role == "chart", f"“{table.name}” is not a damage chart.", "chart")


class Damage(RulesetHit):
    title, summary = "Hit", "hit on {who}"
    purposes = ("chart", "death_save", "location", "duration")
    type: Literal["damage"] = "damage"
    amount: Points = Field(title="Damage")
    track: Annotated[LowerName, ChoiceOf("hit_track")] | None = Field(None, title="Taken from")
    no_wound: bool = Field(False, description="It is taken in full and rolls no wound, as with poison.")

    @classmethod
    def is_of_use(cls, state: State) -> bool:
        return bool(state.ruleset.hit_tracks)

    def play(self, scene: Scene) -> None:
        self.check_chart_and_tags(scene)
        known = scene.state.ruleset.hit_tracks
        track = self.track or known[0]
        require(track in known, f"A hit here lowers {join_names(known, 'or')}.", "track")
        for character in self.targets(scene):
            roll = TableRoll(character, self.modifier, hidden=self.hidden, cause=self.cause)
            take_hit(scene, Hit(roll, self.amount, track, self.chart, self.tags, self.no_wound))


class InjuryCheck(RulesetHit):
    """A hit with no amount."""

    title, summary = "Hit", "hit on {who}"
    purposes = ("injury", "chart", "location", "duration")
    type: Literal["injury"] = "injury"
    location: PickedLocation | None = Field(None, title="Where")
    melee: Melee | None = None
    name: Name | None = Field(None, title="Call the wound")

    @model_validator(mode="after")
    def has_one_location(self) -> Self:
        if self.location and self.melee:
            raise ValueError("Give either a location or the melee dice, not both.")
        return self

    @classmethod
    def is_of_use(cls, state: State) -> bool:
        return not state.ruleset.hit_tracks

    def play(self, scene: Scene) -> None:
        self.check_chart_and_tags(scene)
        face = getattr(self.melee, self.melee.use) if self.melee else None
        for character in self.targets(scene):
            location = self.location and _location_on(scene, character, self.location)
            roll = TableRoll(character, self.modifier, location, face, self.name, self.hidden, self.cause)
            take_hit(scene, Hit(roll, chart=self.chart, tags=self.tags))


def _location_on(scene: Scene, character: Character, location: str) -> str:
    """Returns the location with its side set by the character's handedness, or raises `Refused` if they lack it."""
    locations = table_rolls.locations_on(table_rolls.location_table(scene, character), character)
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
    modifier: Number = 0
    location: PickedLocation | None = Field(None, title="Where")

    def play(self, scene: Scene) -> None:
        table = scene.table(self.table)
        for character in self.targets(scene):
            location = self.location and by_hand(self.location, character.handedness)
            roll = TableRoll(character, self.modifier, location, hidden=self.hidden, cause=self.cause)
            table_rolls.roll_on(runner_of(scene, character), table, roll)


class Heal(CharacterAction):
    title, summary = "Heal", "healing {who}"
    type: Literal["heal"] = "heal"
    amount: Points
    track: Annotated[LowerName, ChoiceOf("healed_track")] | None = Field(None, title="Restores")
    magical: bool = False

    @classmethod
    def is_of_use(cls, state: State) -> bool:
        return state.ruleset.healed_track is not None

    def play(self, scene: Scene) -> None:
        character, ruleset = self.target(scene), scene.state.ruleset
        track = track_named(self.track, scene.state, "track") if self.track else ruleset.healed_track
        assert track
        points = tracks.set_value(character, track, tracks.value_of(character, track) + self.amount)
        scene.emit(
            EventKind.HEALED_HP,
            character,
            amount=points,
            total=character.tracks[track.name],
            track=track.label,
        )
        for procedure in ruleset.procedures:
            procedure.after_healing(scene, character, self.magical)
        runner = runner_of(scene, character)
        runner.update()
        for event in ("healing", "magical healing") if self.magical else ("healing",):
            runner.trigger(event)
