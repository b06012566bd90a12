"""When will the party be fit?"""

from typing import NamedTuple

from healing.dates import Dates
from healing.words import days_in_words
from rules import fitness, odds
from rules.care import care_in_words, is_stalled
from rules.morning import Nights
from rules.odds_timed import Stall, course_of
from rules.state import Character, State
from rules.story import listed


class Verdict(NamedTuple):
    when: str
    detail: str = ""
    # True if time alone will not do it.
    held_up: bool = False


class Patient(NamedTuple):
    character: Character
    verdict: Verdict
    care: str


def patients(state: State, dates: Dates) -> list[Patient]:
    """Those of the living party who are not fit."""
    found = []
    for character in state.party:
        why = _obstacles(state, character)
        if why or fitness.is_mending(character, Nights(), state.settings):
            verdict = (
                Verdict("Not as things stand", "; ".join(why), True)
                if why
                else _dated(state, [character], dates)
            )
            found.append(Patient(character, verdict, care_in_words(character.care)))
    return found


def party_verdict(state: State, unfit: list[Patient], dates: Dates) -> Verdict:
    if not unfit:
        return Verdict("Everyone is fit")
    stuck = [patient.character.name for patient in unfit if patient.verdict.held_up]
    mending = [patient.character for patient in unfit if not patient.verdict.held_up]
    when, detail, _ = _dated(state, mending, dates)
    when = when[0].lower() + when[1:]
    if not stuck:
        return Verdict(f"The party is fit {when}", detail)
    others = f"The others are fit {when}. {detail}" if mending else ""
    who = listed(stuck) if len(stuck) <= 4 else f"{len(stuck)} of the party"
    return Verdict(f"{who} will not be fit as things stand", others, True)


def _obstacles(state: State, character: Character) -> list[str]:
    """Also a wound that has not stalled yet, but will."""
    care = character.care
    return fitness.obstacles(character, Nights(), state.settings) + [
        f"{wound.name} will stall without a carer"
        for wound in character.wounds
        if isinstance(course_of(wound, care, state.now), Stall) and not is_stalled(wound, care)
    ]


def _dated(state: State, characters: list[Character], dates: Dates) -> Verdict:
    band = odds.mended_by(state, characters)
    rolled_for = any(character.recovery_at for character in characters)
    days = band.median - state.day
    if band.nine_in_ten == state.day:
        return Verdict("Later today")
    when = f"In {days_in_words(days)}"
    if band.median < band.nine_in_ten:
        late = dates.short(band.nine_in_ten)
        return Verdict(
            f"{when}, at even odds or better",
            f"Likely by {dates.short(band.median)}; 9 times in 10 by {late}",
        )
    return Verdict(when, f"By {dates.short(band.median)}{', at least 9 times in 10' if rolled_for else ''}")
