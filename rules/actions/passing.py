"""Letting time pass: by a set amount, to the next thing that happens, or through downtime."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules import clock, fitness, forecast
from rules.actions.aid import give_care
from rules.actions.base import Action, require
from rules.errors import ConfirmNeeded, Refused
from rules.events import Kind
from rules.morning import Nights
from rules.scene import Scene
from rules.state import Care, Rest, State
from rules.story import listed
from rules.time import DAY, ROUND, Unit, after, day_of, morning_of
from rules.values import MAX_ADVANCE_DAYS, MAX_CHARACTERS, Name

RESTED = {Kind.RESTED_HP: 1, Kind.RESTED_CON: 2, Kind.RESTED_FATIGUE: 3}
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
    clock.run(scene, until, nights, done)
    # What became of the wounds is the news, so the nights' rest goes last.
    scene.events.sort(key=lambda each: RESTED.get(each.kind, 0))
    if state.day == day_of(start):
        event.amount = state.now - start
    else:
        # An advance to a morning is a whole number of days, at whatever hour it began.
        event.amount = state.now - (start if state.now % DAY else morning_of(day_of(start)))
        event.day = state.day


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


class Plan(Care):
    """One patient's downtime. With no `rest` of their own, they rest as their care or the party does."""

    rest: Rest | None = None


class Downtime(Action):
    """Sets everyone's care and advances, as one entry with one undo."""

    title, summary = "Downtime", "the downtime of {span}"
    type: Literal["downtime"] = "downtime"
    until: Literal["time", "day", "recovery", "fit"] = "time"
    count: Count = 1
    unit: Unit = "week"
    day: Count | None = None
    rest: Rest = "sleep"
    plans: dict[Name, Plan] = Field({}, max_length=MAX_CHARACTERS)

    @model_validator(mode="after")
    def has_its_day(self) -> Self:
        if self.until == "day" and self.day is None:
            raise ValueError("Say which day to advance to.")
        return self

    def play(self, scene: Scene) -> None:
        for character in scene.characters(self.plans, "plans"):
            give_care(scene, character, self.plans[character.id])
            character.downtime_rest = self.plans[character.id].rest
        nights = Nights(self.rest, {id: plan.rest for id, plan in self.plans.items() if plan.rest})
        state = scene.state
        if self.until == "time":
            until = after(state.now, self.count, self.unit, state.settings.days_per_month)
            pass_time(scene, until, nights, self.confirm)
        elif self.until == "day" and self.day:
            require(self.day > state.day, "That day has already begun. Pick a later one.", "day")
            pass_time(scene, morning_of(self.day), nights, self.confirm)
        else:
            self._wait(scene, nights)

    def _wait(self, scene: Scene, nights: Nights) -> None:
        state = scene.state
        ended = sum(len(character.past) for character in state.party)

        def mending() -> bool:
            return any(fitness.is_mending(character, nights, state.settings) for character in state.party)

        def recovered() -> bool:
            return sum(len(c.past) for c in state.characters.values() if c.id in party) > ended

        def done() -> bool:
            return state.now % DAY == 0 and (not mending() or (self.until == "recovery" and recovered()))

        party = {character.id for character in state.party}
        if not mending():
            stuck = [
                f"{c.name}: {why}."
                for c in state.party
                for why in fitness.obstacles(c, nights, state.settings)
            ]
            raise Refused(" ".join(["More time would heal nobody.", *stuck]), "until")
        pass_time(scene, morning_of(state.day + MAX_ADVANCE_DAYS), nights, self.confirm, done)
        for character in state.party:
            if found := fitness.obstacles(character, nights, state.settings):
                scene.tell(Kind.NEVER_FIT, character, text=listed(found))
