"""Actions that let time pass: by a set amount, or to the next thing that happens."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from rules import danger
from rules.actions.base import Action
from rules.errors import Refused, require
from rules.events import Event, EventKind
from rules.procedures import clock
from rules.procedures.morning import Nights
from rules.scene import Scene
from rules.state import Character, Rest, State
from rules.status import shock_of
from rules.time import DAY, MINUTE, ROUND, Unit, after, day_of, morning_of, next_interval_end
from rules.values import MAX_ADVANCE_DAYS, MAX_CHARACTERS, Name
from rules.visibility import without_hidden

Count = Annotated[int, Field(ge=1)]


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
        scene.characters(nights.rest_for, "rest_for")
        asks = not self.counts_as_confirmed(until - state.now)
        if asks:
            self.require_confirmed(self.warnings(state, until))
        start, event = state.now, scene.emit(EventKind.TIME_PASSED)
        first = len(scene.events)
        clock.run(scene, until, nights, done, limited=True)
        if asks:
            # The forecast assumes ordinary sleep, and looks only so far ahead.
            self.require_deaths_confirmed(scene)
        scene.events[first:] = _by_patient(state, scene.events[first:])
        if state.day == day_of(start):
            event.amount = state.now - start
        else:
            # An advance to a morning is a whole number of days, at whatever hour it began.
            event.amount = state.now - (start if state.now % DAY else morning_of(day_of(start)))
            event.day = state.day
            event.text = {"none": "no rest", "full": "full days of rest"}.get(nights.rest, "")

    def counts_as_confirmed(self, seconds: int) -> bool:
        """Returns whether to skip the death warnings.

        A program may pass one round without `confirm`. Pages send a list, so they are always asked.
        """
        return self.confirm is True or (self.confirm is False and seconds == ROUND)

    def warnings(self, state: State, until: int) -> dict[str, str]:
        """Returns what the GM has to confirm before time runs to `until`, by the key that confirms it."""
        return danger.death_warnings(state, until)


def _by_patient(state: State, events: list[Event]) -> list[Event]:
    """Returns the events grouped by patient for reading aloud, with fatigue slept off last."""
    # Passing through 0 hit points on the way up is not worth reporting.
    gained, lost = (
        {e.character for e in events if (e.kind, e.name) == (kind, "disabled")}
        for kind in (EventKind.CONDITION_GAINED, EventKind.CONDITION_LOST)
    )
    kept = [e for e in events if e.name != "disabled" or e.character not in gained & lost]
    order = {id: index for index, id in enumerate(state.characters)}
    return sorted(kept, key=lambda e: (e.kind == EventKind.RESTED_FATIGUE, order.get(e.character or "", -1)))


class Advance(TimeAction):
    title, summary = "Advance", "the advance of {span}"
    type: Literal["advance"] = "advance"
    count: Count = Field(title="How many")
    unit: Unit
    rest: Rest = Field("sleep", title="Nights")
    rest_for: dict[Name, Rest] = Field({}, max_length=MAX_CHARACTERS)

    def play(self, scene: Scene) -> None:
        until = after(scene.state.now, self.count, self.unit, scene.state.settings.days_per_month)
        self.pass_time(scene, until, Nights(self.rest, self.rest_for))


def next_event(state: State) -> int | None:
    """Returns when someone next rolls, loses a wound or collapses, but a round before a death in the party."""
    # Hidden wounds are stopped for only if nothing that players can see is to come.
    moments = _moments(state, list(map(without_hidden, state.living))) or _moments(state, state.living)
    deaths = filter(None, (danger.dies_in(state, character) for character in state.party))
    moments += [state.now + max(left - ROUND, ROUND) for left in deaths]
    return min(moments, default=None)


def _moments(state: State, characters: list[Character]) -> list[int]:
    """Returns the coming moments at which a skip should stop for these characters."""
    moments = [m for c in characters for m in clock.coming_moments(c, state.now, state.settings)]
    # With no ten-minute save to stop for, shock would otherwise run all its course in one skip.
    for character in characters:
        if character.hp is not None and all(wound.treated for wound in character.wounds):
            moments += [
                next_interval_end(state.now, shock.since, MINUTE) for shock in [shock_of(character)] if shock
            ]
    return moments


class Skip(TimeAction):
    title, summary = "Skip to the next event", "the skip of {span}"
    type: Literal["skip"] = "skip"

    def play(self, scene: Scene) -> None:
        until = next_event(scene.state)
        if until is None:
            raise Refused("Nobody is bleeding, in shock or waiting for a roll.")
        stops = {EventKind.CONDITION_GAINED, EventKind.LET_GO, EventKind.DIED}
        self.pass_time(scene, until, Nights(), lambda: any(event.kind in stops for event in scene.events))

    def counts_as_confirmed(self, seconds: int) -> bool:
        return self.confirm is True
