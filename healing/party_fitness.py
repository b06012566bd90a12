"""The Healing page's verdict on when the party, and each of its members, will be fit."""

from typing import NamedTuple

from calendars.dates import Dates
from healing.words import RESTS, days_in_words
from rules.danger import Danger, danger_of
from rules.engine import fitness
from rules.engine.care import care_in_words, is_stalled
from rules.engine.carers import Carers, care_given
from rules.engine.coming import rules_that_end
from rules.engine.morning import Nights
from rules.odds import healing_odds
from rules.odds.downtime import obstacles_after
from rules.odds.timed import Stall, course_of
from rules.state import Care, Character, State
from rules.tracks import starts_full
from rules.words import amount_of, capital, count_of, join_names

MAX_NAMED = 4


class Verdict(NamedTuple):
    """A headline on when someone will be fit, and the dates or reasons behind it."""

    when: str
    detail: str = ""
    # A CSS class: warn if time alone will not do it, and danger if someone is dying.
    tone: str = ""


class UnfitCharacter(NamedTuple):
    character: Character
    # How time could kill them, in words. Empty if it cannot.
    danger: str
    # False if the danger is only a distant risk.
    is_dying: bool
    verdict: Verdict
    ailments: str
    care: str
    mending: healing_odds.Mending


def patients(state: State, dates: Dates) -> list[UnfitCharacter]:
    """Returns the living party members who are dying or not fit."""
    carers, unfit = Carers(state), []
    for each in state.party:
        if (danger := danger_of(state, each)) or not fitness.is_fit(each, state):
            mending = healing_odds.Mending(state, each)
            verdict = _own_verdict(state, each, carers.care_given(each), mending, dates)
            unfit.append(
                UnfitCharacter(
                    each,
                    _danger_in_words(danger, each) if danger else "",
                    bool(danger and danger.is_grave),
                    verdict,
                    _ailments(state, each),
                    _care_plan_in_words(carers, each),
                    mending,
                )
            )
    return unfit


def verdict_of(state: State, character: Character, dates: Dates) -> Verdict:
    """Returns when the character will be fit, or why they will not be."""
    return _own_verdict(
        state, character, care_given(state, character), healing_odds.Mending(state, character), dates
    )


def party_verdict(state: State, unfit: list[UnfitCharacter], dates: Dates) -> Verdict:
    """Returns when the whole party will be fit, or who is dying or will not get better."""
    if not unfit:
        return Verdict("Everyone is fit")
    dying = [patient for patient in unfit if patient.is_dying]
    stuck = [patient for patient in unfit if patient.verdict.tone]
    mending = [patient.mending for patient in unfit if not patient.verdict.tone]
    when, detail = _when_fit(state, mending, dates)
    if dying:
        outcome = (
            f"{_names_or_count(stuck)} will not be fit as things stand" if stuck else f"the party is {when}"
        )
        who = f"{_names_or_count(dying)} {'is' if len(dying) == 1 else 'are'} dying"
        return Verdict(who, f"The odds here hold only if they survive. Then {outcome}.", "danger")
    if at_risk := [patient for patient in unfit if patient.danger]:
        detail = f"{detail}. ".lstrip(". ") + f"{_names_or_count(at_risk)} could die first"
    if stuck:
        others = f"The others are {when}. {detail}" if mending else ""
        return Verdict(f"{_names_or_count(stuck)} will not be fit as things stand", others, "warn")
    return Verdict(f"The party is {when}", detail)


def _names_or_count(some: list[UnfitCharacter]) -> str:
    """Returns their names, or their number if there are many."""
    if len(some) > MAX_NAMED:
        return f"{len(some)} of the party"
    return join_names(patient.character.name for patient in some)


def _danger_in_words(danger: Danger, character: Character) -> str:
    """Returns how the character is dying, or could die."""
    if danger.is_unforeseen:
        return capital(danger.summary)
    if danger.dies_in:
        unless = "unless the treatment works" if danger.help_is_in_time else "without more help"
        return capital(f"{danger.summary} {unless}")
    mortal = [wound.name for wound in character.wounds if wound.kind.survived]
    return f"Dying of {join_names(mortal)}" if mortal else "Dying"


def _care_plan_in_words(carers: Carers, character: Character) -> str:
    """Returns the character's plan of care, and why its carer is absent if they are."""
    plan, rest = character.care, character.downtime_rest
    words = care_in_words(plan) + (f", {RESTS[rest]}" if rest else "")
    return (
        f"{words}. {carers.absence_in_words(plan.carer, character)}" if carers.absence(plan.carer) else words
    )


def _ailments(state: State, character: Character) -> str:
    """Returns what keeps the character from being fit, as in "2 open wounds, 3 hit points lost, 1 fatigue"."""
    losses = ((state.ruleset.tracks[name], lost) for name, lost in fitness.harm(character, state).items())
    words = [amount_of(lost, track.label) + " lost" * starts_full(track) for track, lost in losses]
    wounds = len(fitness.wounds_to_heal(character))
    return ", ".join([count_of(wounds, "open wound")] * bool(wounds) + words)


def _own_verdict(
    state: State, character: Character, care: Care, mending: healing_odds.Mending, dates: Dates
) -> Verdict:
    """Returns the result of `verdict_of`, for a caller that already has the care given and the healing odds."""
    if why := _obstacles(state, character, care, mending):
        return Verdict("Not fit as things stand", capital("; ".join(why)), "warn")
    when, detail = _when_fit(state, [mending], dates)
    return Verdict(capital(when), detail)


def _obstacles(state: State, character: Character, care: Care, mending: healing_odds.Mending) -> list[str]:
    """Returns the reasons why time alone will not make them fit, including wounds that will stall."""
    nights = Nights.remembered(character)
    if trial := mending.trial:
        return obstacles_after(trial.state, trial.patient, nights)
    return fitness.obstacles(state, character, nights) + [
        f"{wound.name} will stall without a carer"
        for wound in character.wounds
        if isinstance(course_of(wound, care, state.now), Stall) and not is_stalled(wound, care)
        if not rules_that_end(wound, state.ruleset)
    ]


def _when_fit(state: State, mending: list[healing_odds.Mending], dates: Dates) -> tuple[str, str]:
    """Returns when all the patients will be fit, as in "likely fit in 3 weeks", and a sentence with the dates."""
    if not all(patient.is_known for patient in mending):
        earliest = max(patient.earliest for patient in mending)
        bound = f"Not before {dates.short(earliest)}. " if earliest > state.day else ""
        return "mending, with no date yet", f"{bound}It depends on rolls and rules still to come"
    band = healing_odds.mended_by(state.day, mending)
    if band.nine_in_ten == state.day:
        return "fit later today", ""
    when = f"fit in {days_in_words(band.median - state.day, state.settings.days_per_month)}"
    by = f"By {dates.short(band.median)}"
    if band.median < band.nine_in_ten:
        return f"likely {when}", f"{by}; 9 times in 10 by {dates.short(band.nine_in_ten)}"
    rolled_for = any(patient.recovery for patient in mending)
    return when, f"{by}, at least 9 times in 10" if rolled_for else by
