"""The action that passes days or weeks of rest and care."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.actions.care import give_care
from rules.actions.time import Count, TimeAction, Travel
from rules.engine import fitness
from rules.engine.carers import care_given
from rules.engine.consequences import end_care
from rules.engine.morning import Nights
from rules.errors import Refused, require
from rules.events import EventKind
from rules.odds.downtime import Wait
from rules.scene import Scene
from rules.state import Care, Rest, State
from rules.time import DAY, Unit, after, morning_of
from rules.values import MAX_ADVANCE_DAYS, MAX_CHARACTERS, Name
from rules.visibility import without_hidden
from rules.words import join_names


class Plan(Care):
    """One patient's downtime. With no `rest` of their own, they rest as their care or the party does."""

    rest: Rest | None = None


class Downtime(TimeAction):
    """Sets everyone's care and lets time pass, as one entry with one undo."""

    title, summary = "Downtime", "the {action.kind_of_time} of {span}"
    type: Literal["downtime"] = "downtime"
    until: Literal["time", "day", "recovery", "fit"] = "time"
    count: Count = 1
    unit: Unit = "week"
    day: Count | None = None
    rest: Rest = "sleep"
    travel: Travel = False
    discharge: bool = Field(False, title="Care ends for whoever is then fit")
    plans: dict[Name, Plan] = Field({}, max_length=MAX_CHARACTERS)

    @model_validator(mode="after")
    def has_its_end(self) -> Self:
        """Raises `ValueError` if `until` needs a day that is missing, or does not suit hard travel."""
        if self.until == "day" and self.day is None:
            raise ValueError("Say which day to advance to.")
        if self.travel and self.until in ("recovery", "fit"):
            raise ValueError("Hard travel is for a set time, or to a date.")
        return self

    @property
    def kind_of_time(self) -> str:
        return "hard travel" if self.travel else "downtime"

    def play(self, scene: Scene) -> None:
        for character in scene.characters(self.plans, "plans"):
            give_care(scene, character, self.plans[character.id])
            character.downtime_rest, character.care_unseen = self.plans[character.id].rest, False
        own_rests = {id: plan.rest for id, plan in self.plans.items() if plan.rest}
        nights = Nights(self.rest, own_rests, self.travel)
        state = scene.state
        wait = None
        if self.until == "time":
            until = after(state.now, self.count, self.unit, state.settings.days_per_month)
            self.pass_time(scene, until, nights)
        elif self.until == "day" and self.day:
            require(self.day > state.day, "That day has already begun. Pick a later one.", "day")
            self.pass_time(scene, morning_of(self.day), nights)
        else:
            wait = Wait(state, nights)
            self._wait(scene, wait)
        self._report_and_discharge(scene, wait)

    def _report_and_discharge(self, scene: Scene, wait: Wait | None) -> None:
        """Reports who is still hurt, and with `discharge` ends the care of those who are fit."""
        state = scene.state
        for character in state.party:
            hides = any(wound.hidden for wound in character.wounds)
            if wait and not character.benched and (stuck := wait.obstacles(character)):
                scene.emit(EventKind.NEVER_FIT, character, text=join_names(stuck), was_hidden=hides)
            elif wounds := fitness.wounds_to_heal(character):
                names = join_names(wound.name for wound in wounds)
                scene.emit(EventKind.STILL_HURT, character, text=names, was_hidden=hides)
        for character in state.party if self.discharge else ():
            # A permanent wound keeps its care, so that stored entries replay as they were played.
            if not character.wounds and fitness.is_fit(character, state):
                if character.care != Care():
                    scene.emit(EventKind.DISCHARGED, character)
                end_care(character)
            elif not (seen := without_hidden(character)).wounds and fitness.is_fit(seen, state):
                character.care_unseen = True

    def _wait(self, scene: Scene, wait: Wait) -> None:
        """Passes time until the next recovery or until everyone is fit, as `until` says."""
        state = scene.state
        # Hidden wounds are waited for only if nothing that players can see is mending.
        shows_mending = wait.is_anyone_mending(visibly=True)
        # Those who die on the way stay in this list, with the wounds that they had recovered from.
        party = state.active_party

        def count_ended() -> int:
            return sum(not (wound.hidden and shows_mending) for each in party for wound in each.past)

        def mending() -> bool:
            return wait.is_anyone_mending(visibly=shows_mending)

        def done() -> bool:
            if state.now % DAY:
                return False
            wait.note_morning()
            return not mending() or (self.until == "recovery" and count_ended() > ended)

        ended = count_ended()
        if not mending():
            stuck = [f"{c.name}: {why}." for c in state.active_party for why in wait.obstacles(c)]
            raise Refused(" ".join(["More time would heal nobody.", *stuck]), "until")
        self.pass_time(scene, morning_of(state.day + MAX_ADVANCE_DAYS), wait.nights, done)

    def warnings(self, state: State, until: int) -> dict[str, str]:
        return super().warnings(state, until) | {
            f"{each.id}:care": f"{each.name} will not be fit without a carer."
            for each in state.active_party
            if self.until == "fit" and any(wound.kind.healing.stalls for wound in each.wounds)
            if not care_given(state, each).carer
        }
