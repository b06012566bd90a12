"""Letting time pass: by a set amount, or to the next thing that happens."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from rules import clock, forecast
from rules.actions.base import Action, require
from rules.errors import ConfirmNeeded, Refused
from rules.events import Event, Kind
from rules.morning import Nights
from rules.scene import Scene
from rules.state import Rest, State
from rules.story import listed
from rules.time import DAY, ROUND, Unit, after, day_of, morning_of
from rules.values import MAX_ADVANCE_DAYS, MAX_CHARACTERS, Name

Count = Annotated[int, Field(ge=1)]


def pass_time(
    scene: Scene, until: int, nights: Nights, confirmed: bool, done: Callable[[], bool] = lambda: False
) -> None:
    state = scene.state
    require(
        until - state.now <= MAX_ADVANCE_DAYS * DAY,
        f"One advance is at most {MAX_ADVANCE_DAYS:,} days.",
        "count",
    )
    scene.characters(nights.rest_for, "rest_for")
    if not confirmed:
        forecast.warn_of_deaths(state, until)
    start, event = state.now, scene.tell(Kind.TIME_PASSED)
    first = len(scene.events)
    clock.run(scene, until, nights, done)
    scene.events[first:] = _by_patient(state, scene.events[first:])
    if state.day == day_of(start):
        event.amount = state.now - start
    else:
        # An advance to a morning is a whole number of days, at whatever hour it began.
        event.amount = state.now - (start if state.now % DAY else morning_of(day_of(start)))
        event.day = state.day
        event.text = {"none": "no rest", "full": "full days of rest"}.get(nights.rest, "")


def _by_patient(state: State, events: list[Event]) -> list[Event]:
    """A report to read aloud: each patient's news together, and what everyone slept off last."""
    # Passing through 0 hit points on the way up is no news.
    gained, lost = (
        {e.character for e in events if (e.kind, e.name) == (kind, "disabled")}
        for kind in (Kind.CONDITION_GAINED, Kind.CONDITION_LOST)
    )
    news = [e for e in events if e.name != "disabled" or e.character not in gained & lost]
    order = {id: place for place, id in enumerate(state.characters)}
    return sorted(news, key=lambda e: (e.kind == Kind.RESTED_FATIGUE, order.get(e.character or "", -1)))


class Advance(Action):
    title, summary = "Advance", "the advance of {span}"
    type: Literal["advance"] = "advance"
    count: Count = Field(title="How many")
    unit: Unit
    rest: Rest = Field("sleep", title="Nights")
    rest_for: dict[Name, Rest] = Field({}, max_length=MAX_CHARACTERS)

    def play(self, scene: Scene) -> None:
        until = after(scene.state.now, self.count, self.unit, scene.state.settings.days_per_month)
        pass_time(scene, until, Nights(self.rest, self.rest_for), self.confirm)


def next_event(state: State) -> int | None:
    """When someone next rolls, loses a wound or drops. It stops a round short of a death in the party."""
    moments = [m for c in state.living for m in clock.turning_points(c, state.now, state.settings)]
    if not moments:
        moments = [m for c in state.living for m in clock.moments_of(c, state.now, state.settings)]
    deaths = filter(None, (forecast.dies_in(state, character) for character in state.party))
    moments += [state.now + max(left - ROUND, ROUND) for left in deaths]
    return min(moments, default=None)


class Skip(Action):
    title, summary = "Skip to the next event", "the skip of {span}"
    type: Literal["skip"] = "skip"

    def play(self, scene: Scene) -> None:
        state = scene.state
        until = next_event(state)
        if until is None:
            raise Refused("Nobody is bleeding, in shock or waiting for a roll.")
        doomed = [c.name for c in state.party if forecast.dies_in(state, c) == ROUND]
        if doomed and not self.confirm:
            raise ConfirmNeeded(f"{listed(doomed)} could die in the very next round.")
        news = {Kind.CONDITION_GAINED, Kind.LET_GO, Kind.DIED}
        pass_time(scene, until, Nights(), self.confirm, lambda: any(e.kind in news for e in scene.events))
