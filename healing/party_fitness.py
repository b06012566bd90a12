"""When will the party be fit?"""

from typing import NamedTuple

from calendars.dates import Dates
from healing.words import RESTS, capital, days_in_words
from rules.danger import danger_of
from rules.narration import join_names
from rules.odds import healing_odds
from rules.odds.timed import Stall, course_of
from rules.procedures import fitness
from rules.procedures.care import care_in_words, is_stalled
from rules.procedures.carers import Carers
from rules.procedures.morning import Nights
from rules.state import Care, Character, State
from rules.time import count_of

MOST_NAMED = 4


class Verdict(NamedTuple):
    when: str
    detail: str = ""
    # A CSS class: warn if time alone will not do it, and danger if someone is dying.
    tone: str = ""


class Patient(NamedTuple):
    character: Character
    # How they may die before any of the verdict comes true.
    peril: str
    verdict: Verdict
    ailments: str
    care: str
    mending: healing_odds.Mending


def patients(state: State, dates: Dates) -> list[Patient]:
    """Returns those of the living party who are dying or not fit."""
    carers, unfit = Carers(state), []
    for each in state.party:
        if (peril := _peril(state, each)) or not fitness.is_fit(each):
            mending = healing_odds.Mending(state, each)
            verdict = _verdict(state, each, carers.care_given(each), mending, dates)
            unfit.append(Patient(each, peril, verdict, _ailments(each), _care(carers, each), mending))
    return unfit


def party_verdict(state: State, unfit: list[Patient], dates: Dates) -> Verdict:
    if not unfit:
        return Verdict("Everyone is fit")
    dying = [patient for patient in unfit if patient.peril]
    stuck = [patient for patient in unfit if patient.verdict.tone]
    mending = [patient.mending for patient in unfit if not patient.verdict.tone]
    when, detail = _dated(state, mending, dates)
    if dying:
        outcome = f"{_names(stuck)} will not be fit as things stand" if stuck else f"the party is {when}"
        who = f"{_names(dying)} {'is' if len(dying) == 1 else 'are'} dying"
        return Verdict(who, f"The odds here hold only if they survive. Then {outcome}.", "danger")
    if stuck:
        others = f"The others are {when}. {detail}" if mending else ""
        return Verdict(f"{_names(stuck)} will not be fit as things stand", others, "warn")
    return Verdict(f"The party is {when}", detail)


def _names(some: list[Patient]) -> str:
    if len(some) > MOST_NAMED:
        return f"{len(some)} of the party"
    return join_names(patient.character.name for patient in some)


def _peril(state: State, character: Character) -> str:
    danger = danger_of(state, character)
    if danger is None:
        return ""
    if danger.dies_in:
        unless = "unless the treatment works" if danger.help_is_in_time else "without more help"
        return capital(f"{danger.summary} {unless}")
    mortal = [wound.name for wound in character.wounds if wound.kind.survived]
    return f"Dying of {join_names(mortal)}" if mortal else "Dying"


def _care(carers: Carers, character: Character) -> str:
    """The plan that the dates assume, and why its carer is absent if they are."""
    plan, rest = character.care, character.downtime_rest
    words = care_in_words(plan) + (f", {RESTS[rest]}" if rest else "")
    return (
        f"{words}. {carers.absence_in_words(plan.carer, character)}" if carers.absence(plan.carer) else words
    )


def _ailments(character: Character) -> str:
    counts = {
        "open wound": len(character.wounds),
        "fatigue level": character.fatigue,
        "lost hit point": (character.max_hp or 0) - (character.hp or 0),
        "lost Constitution point": character.con_damage,
    }
    return ", ".join(count_of(count, noun) for noun, count in counts.items() if count)


def _verdict(
    state: State, character: Character, care: Care, mending: healing_odds.Mending, dates: Dates
) -> Verdict:
    if why := _obstacles(state, character, care):
        return Verdict("Not fit as things stand", capital("; ".join(why)), "warn")
    when, detail = _dated(state, [mending], dates)
    return Verdict(capital(when), detail)


def _obstacles(state: State, character: Character, care: Care) -> list[str]:
    """Also a wound that has not stalled yet, but will."""
    return fitness.obstacles(state, character, Nights.remembered(character)) + [
        f"{wound.name} will stall without a carer"
        for wound in character.wounds
        if isinstance(course_of(wound, care, state.now), Stall) and not is_stalled(wound, care)
    ]


def _dated(state: State, mending: list[healing_odds.Mending], dates: Dates) -> tuple[str, str]:
    """Words that follow "is", and the dates behind them."""
    band = healing_odds.mended_by(state.day, mending)
    if band.nine_in_ten == state.day:
        return "fit later today", ""
    when = f"fit in {days_in_words(band.median - state.day, state.settings.days_per_month)}"
    by = f"By {dates.short(band.median)}"
    if band.median < band.nine_in_ten:
        return f"likely {when}", f"{by}; 9 times in 10 by {dates.short(band.nine_in_ten)}"
    rolled_for = any(patient.recovery for patient in mending)
    return when, f"{by}, at least 9 times in 10" if rolled_for else by
