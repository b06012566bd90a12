"""What a morning brings: the day's travel, the night's rest and its events, and the end of timed wounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from rules.engine import care
from rules.engine.carers import Carers
from rules.engine.runner import runner_of
from rules.engine.wound_steps import end_timer
from rules.events import EventKind
from rules.scene import Scene
from rules.state import Care, Character, Rest, State, Wound
from rules.status import status_of

# The events of a night, by its rest. `care` follows them if there was a carer.
NIGHT_EVENTS: dict[Rest, tuple[str, ...]] = {
    "none": ("night", "no sleep"),
    "sleep": ("night", "sleep"),
    "full": ("night", "sleep", "full rest"),
}
# The event that comes before those, for whoever has spent the day on a forced march.
HARD_TRAVEL = "hard travel"
# Every event that a night can have, whatever its rest and care.
NIGHTLY = frozenset({"care", *(name for each in NIGHT_EVENTS.values() for name in each)})


def night_events(care: Care, rest: Rest) -> tuple[str, ...]:
    """Returns in order the events of a night with that care and rest."""
    return (*NIGHT_EVENTS[rest], "care") if care.carer else NIGHT_EVENTS[rest]


@dataclass(frozen=True)
class Nights:
    """How everyone spends the nights of an advance."""

    rest: Rest = "sleep"
    rest_for: Mapping[str, Rest] = field(default_factory=dict)
    # True if the party spends the days between them in hard travel.
    travel: bool = False

    @classmethod
    def remembered(cls, character: Character) -> Self:
        """Returns nights with the character's rest from their last downtime, which healing dates and odds assume."""
        return cls(rest_for={character.id: character.downtime_rest} if character.downtime_rest else {})

    def of(self, character: Character) -> Rest:
        """Returns how that character rests. The benched sleep as usual, whatever the party does."""
        usual = "sleep" if character.benched else self.rest
        return self.rest_for.get(character.id) or ("full" if character.care.bed_rest else usual)

    def marching(self, state: State) -> set[str]:
        """Returns the ids of those who travel hard today. Anyone who rests all day or cannot act is carried."""
        party = state.active_party if self.travel else ()
        return {each.id for each in party if self.of(each) != "full" and status_of(each, state).able}

    @property
    def in_words(self) -> str:
        """How the party spends the time, or "" if that is as usual."""
        rest = {"none": "no rest", "full": "full days of rest"}.get(self.rest)
        return ", ".join(filter(None, [HARD_TRAVEL * self.travel, rest]))


def is_rested(character: Character, state: State) -> bool:
    """Returns whether a night's rest has nothing to end or to give back, leaving wounds and rules aside."""
    return not any(applied.passing for applied in character.marks) and all(
        procedure.is_rested(character, state.settings) for procedure in state.ruleset.procedures
    )


def morning(scene: Scene, characters: list[Character], nights: Nights, carers: Carers) -> None:
    """Plays one morning: rest, the night's events, timed wounds, and then the procedures' last steps."""
    ruleset, day = scene.state.ruleset, scene.state.day
    # Before anyone rests: a carer who comes round this morning has missed the night.
    given = {character.id: carers.care_given(character) for character in characters}
    resting = [(character, nights.of(character)) for character in characters]
    marching = nights.marching(scene.state)
    staying = [each for each in resting if each[0].id not in marching] if marching else resting
    for procedure in ruleset.procedures:
        procedure.rest(scene, staying)
        if marching:
            procedure.travel(scene, [(each, rest) for each, rest in resting if each.id in marching])
    for character, rest in resting:
        has_rules, has_fight_effects = bool(ruleset.own_rules), False
        for wound in character.wounds:
            has_rules, has_fight_effects = has_rules or bool(wound.rules), has_fight_effects or wound.pushed
        if has_rules:
            _play_night_events(scene, character, rest, given[character.id], character.id in marching)
        for applied in character.marks:
            has_fight_effects = has_fight_effects or applied.passing
        if has_fight_effects:
            end_fight_effects(scene, character)
    for character in characters:
        if character.wounds and not character.dead:
            _count_nights(scene, character, given[character.id], day)
    for procedure in ruleset.procedures:
        procedure.end_morning(scene, characters, given)


def _play_night_events(
    scene: Scene, character: Character, rest: Rest, given: Care, has_marched: bool
) -> None:
    runner = runner_of(scene, character)
    if scene.state.ruleset.procedures:
        runner.update()
    for event in (HARD_TRAVEL,) * has_marched + night_events(given, rest):
        runner.trigger(event)


def _count_nights(scene: Scene, character: Character, given: Care, day: int) -> None:
    """Records the night for each of the character's wounds."""
    if given.carer:
        care.record_tending(character.wounds, day)
    for wound in character.wounds:
        if wound.due_at is not None:
            _count_timed_night(scene, character, wound, given)


def end_fight_effects(scene: Scene, character: Character) -> None:
    """Ends what lasts only until the fight is over, or the next morning."""
    marks = tuple(applied for applied in character.marks if not applied.passing) if character.marks else ()
    pushed = [wound for wound in character.wounds if wound.pushed]
    if character.dead or not (pushed or len(marks) < len(character.marks)):
        return
    character.marks = marks
    scene.mark_changed(character)
    for wound in pushed:
        wound.pushed = False
        scene.emit(EventKind.PUSH_ENDED, character, wound)
    runner_of(scene, character).update()


def _count_timed_night(scene: Scene, character: Character, wound: Wound, given: Care) -> None:
    """Records a night for a timed wound, and heals the wound if it is due."""
    state, had_lapsed, due_at = scene.state, wound.record.lapsed, wound.due_at
    care.record_night(wound, given)
    if wound.record.lapsed and not had_lapsed:
        scene.emit(EventKind.LAPSED, character, wound, day=state.day)
    if wound.due_at != due_at:
        scene.tally(EventKind.STALLED, character, wound, 1)
    if wound.due_at is not None and wound.due_at <= state.now and character.has_open(wound):
        end_timer(runner_of(scene, character), wound)
