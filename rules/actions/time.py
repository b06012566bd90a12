"""Actions that let time pass: by a set amount, or to the next thing that happens."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from rules import danger
from rules.action_base import Action, party_deaths
from rules.engine import clock, pace
from rules.engine.morning import Nights
from rules.errors import Refused, require
from rules.events import CONDITION_EVENTS, TOLD_LAST, Event, EventKind, without_repeats
from rules.scene import Scene
from rules.state import Character, Rest, State
from rules.status import status_of
from rules.time import DAY, ROUND, Unit, after, day_of, morning_of
from rules.values import MAX_ADVANCE_DAYS, MAX_CHARACTERS, Name
from rules.visibility import has_hidden, visible_character

Count = Annotated[int, Field(ge=1)]
Travel = Annotated[bool, Field(title="Hard travel")]


class TimeAction(Action):
    """An action that lets time pass. It never kills a party member without a warning."""

    needs_version = True

    def pass_time(
        self, scene: Scene, until: int, nights: Nights, done: Callable[[], bool] = lambda: False
    ) -> None:
        """Runs the clock to `until`, or until `done`, after checking the limit and any confirmation."""
        state = scene.state
        is_short_enough = until - state.now <= MAX_ADVANCE_DAYS * DAY
        require(is_short_enough, f"One advance is at most {MAX_ADVANCE_DAYS:,} days.", "count")
        require(not nights.travel or nights.rest != "full", "A day of hard travel is no day of rest.", "rest")
        is_overnight = day_of(until) > state.day
        require(not nights.travel or is_overnight, "Hard travel is counted in days.", "unit")
        scene.characters(nights.rest_for, "rest_for")
        if self.confirm is not True and not self.skips_death_warning(until - state.now):
            self.require_confirmed(self.warnings(state, until))
        start, event = state.now, scene.emit(EventKind.TIME_PASSED)
        first = len(scene.events)
        clock.run(scene, until, nights, done)
        for character in state.active_party if nights.travel else ():
            if causes := pace.slowed_by(character, state, nights.of(character)):
                hides = has_hidden(character)
                scene.emit(EventKind.SLOWS_PARTY, character, text="; ".join(causes), was_hidden=hides)
        self.require_unannounced_deaths_confirmed(scene)
        scene.events[first:] = _by_patient(state, without_repeats(scene.events[first:]))
        if state.day == day_of(start):
            event.amount = state.now - start
        else:
            # An advance to a morning is a whole number of days, at whatever hour it began.
            event.amount = state.now - (start if state.now % DAY else morning_of(day_of(start)))
            event.day = state.day
            event.text = nights.in_words

    def skips_death_warning(self, seconds: int) -> bool:
        """Returns True for one round from an API client that sent no `confirm`. Pages always send a list."""
        return self.confirm is False and seconds == ROUND

    def require_unannounced_deaths_confirmed(self, scene: Scene) -> None:
        """Raises `ConfirmNeeded` for unconfirmed deaths in the time that has passed, since a forecast can miss one."""
        before, dead = scene.before, party_deaths(scene)
        if self.skips_death_warning(scene.state.now - before.now):
            dead = [each for each in dead if danger.dies_in(before, before.characters[each.id]) != ROUND]
        self.require_confirmed({each.id: f"This would kill {each.name}." for each in dead})

    def warnings(self, state: State, until: int) -> dict[str, str]:
        """Returns what the GM has to confirm before time runs to `until`, by the key that confirms it."""
        return danger.death_warnings(state, until)


def _by_patient(state: State, events: list[Event]) -> list[Event]:
    """Returns the events grouped by patient for reading aloud, with those that the party shares last."""
    # Passing through a level of a track on the way to another is not worth reporting.
    passing = {
        name for track in state.ruleset.tracks.values() for name in track.conditions
    } - state.ruleset.unable
    gained, lost = (
        {(e.character, e.name) for e in events if e.kind == kind and e.name in passing}
        for kind in (EventKind.CONDITION_GAINED, EventKind.CONDITION_LOST)
    )
    both = {
        (id, name)
        for id, name in gained & lost
        if name not in status_of(state.characters[id or ""], state).conditions
    }
    kept = [e for e in events if e.kind not in CONDITION_EVENTS or (e.character, e.name) not in both]
    order = {id: index for index, id in enumerate(state.characters)}
    return sorted(kept, key=lambda e: (e.kind in TOLD_LAST, order.get(e.character or "", -1)))


class Advance(TimeAction):
    title, summary = "Advance", "the advance of {span}"
    type: Literal["advance"] = "advance"
    count: Count = Field(title="How many")
    unit: Unit
    rest: Rest = Field("sleep", title="Nights")
    rest_for: dict[Name, Rest] = Field({}, max_length=MAX_CHARACTERS)
    travel: Travel = False

    def play(self, scene: Scene) -> None:
        until = after(scene.state.now, self.count, self.unit, scene.state.settings.days_per_month)
        self.pass_time(scene, until, Nights(self.rest, self.rest_for, self.travel))


def next_event(state: State) -> int | None:
    """Returns the time that a skip goes to: the next roll, due rule or collapse, or a round before a party death."""
    # Hidden wounds are stopped for only if nothing that players can see is to come.
    visible = [visible_character(character, state) for character in state.living]
    moments = _skip_stops(state, visible) or _skip_stops(state, state.living)
    deaths = filter(None, (danger.dies_in(state, character) for character in state.party))
    moments += [state.now + max(left - ROUND, ROUND) for left in deaths]
    return min(moments, default=None)


def _skip_stops(state: State, characters: list[Character]) -> list[int]:
    """Returns the coming moments at which a skip should stop for these characters."""
    moments = (moment for each in characters for moment in clock.coming_moments(each, state, "skip"))
    return [max(moment, state.now + ROUND) for moment in moments]


class Skip(TimeAction):
    title, summary = "Skip to the next event", "the skip of {span}"
    type: Literal["skip"] = "skip"

    def play(self, scene: Scene) -> None:
        until = next_event(scene.state)
        if until is None:
            raise Refused("Nobody is bleeding, and no roll or rule is due.")
        stops = {EventKind.CONDITION_GAINED, EventKind.LET_GO, EventKind.DIED}
        self.pass_time(scene, until, Nights(), lambda: any(event.kind in stops for event in scene.events))

    def skips_death_warning(self, seconds: int) -> bool:
        """Returns False, because the caller did not choose how much time passes."""
        return False
