"""What a plan of care is worth, beside the care that a patient has now."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from calendars.dates import Dates
from healing.prognosis import LEFT
from healing.words import RESTS, capital, percent, weeks_in_words
from rules.checks import recovery_queue
from rules.narration import join_names
from rules.odds import healing_odds
from rules.odds.rest import nights_to_rest
from rules.odds.timed import Ending, course_of
from rules.procedures.carers import Carers
from rules.procedures.morning import Nights
from rules.state import Care, Character, Rest, State, Wound
from rules.time import day_of

MOST_WOUNDS = 6


class Pace(NamedTuple):
    chance: Fraction
    weeks: Fraction


def compare_care(
    state: State, character: Character, plan: Care, rest: Rest | None, dates: Dates
) -> list[str]:
    """A plan that changes nothing is set beside no care at all, to show what the present care is worth."""
    if not character.in_play:
        return []
    carers = Carers(state)
    absent = [carers.absence_in_words(plan.carer, character)] if carers.absence(plan.carer) else []
    before = _with(carers, character, character.care, character.downtime_rest)
    after = _with(carers, character, plan, rest)
    if before == after:
        before = _with(carers, character, Care(), None)
    timed = [line for wound in character.wounds if (line := _timed(state, wound, before, after, dates))]
    if len(timed) > MOST_WOUNDS + 1:
        timed[MOST_WOUNDS:] = [f"And {len(timed) - MOST_WOUNDS} more wounds"]
    return [*absent, *_weekly(state, before, after), *timed, *_rested(state, before, after, dates)]


def _with(carers: Carers, character: Character, plan: Care, rest: Rest | None) -> Character:
    """Returns the character with what that plan really gives. A rest that they would get anyway is left out."""
    given = carers.care_given(replace(character, care=plan))
    care = Care(**{f: getattr(given, f) for f in Care.model_fields}) if given.carer else given.without_carer()
    patient = replace(character, care=care)
    return replace(patient, downtime_rest=None if rest == Nights().of(patient) else rest)


def _names(before: Character, after: Character) -> tuple[str, str]:
    """What to call each of the two."""
    had, has = _parts(before), _parts(after)
    if not had:
        return "alone", f"with {join_names(has)}" if has else "alone"
    if set(had) < set(has) and (before.care.skill == after.care.skill or not before.care.carer):
        return "as now", f"with {join_names(part for part in has if part not in had)} too"
    return "as now", "with this care" if has else "with no care"


def _parts(character: Character) -> list[str]:
    """The carer, each extra and any unusual rest, by name."""
    care, rest = character.care, character.downtime_rest
    extras = care.bed_rest and "bed rest", care.expert and "an expert", care.medicine and "fine medicine"
    return [part for part in (care.carer, *extras, rest and RESTS[rest]) if part]


def _rested(state: State, before: Character, after: Character, dates: Dates) -> Iterator[str]:
    """When fatigue, hit points and Constitution are back, if the plan makes a difference to that."""
    old, new = nights_to_rest(state, before), nights_to_rest(state, after)
    if old != new:
        was, will = (f"rested by {dates.short(state.day + n)}" if n else "never rested" for n in (old, new))
        usual, plan = _names(before, after)
        yield capital(f"{usual}, {was}; {plan}, {will}")


def _weekly(state: State, before: Character, after: Character) -> Iterator[str]:
    old, new = _pace(state, before), _pace(state, after)
    if old is None or new is None:
        return
    usual, plan = _names(before, after)
    count = len(recovery_queue(after))
    first = f"{percent(old.chance)} a week, {weeks_in_words(old.weeks)}"
    if count > 1:
        wounds = "both" if count == 2 else f"all {count}"
        first = f"{percent(old.chance)} at the next roll, {weeks_in_words(old.weeks)} for {wounds} wounds"
    if old != new:
        yield capital(f"{usual}, {first}; {plan}, {percent(new.chance)}, {weeks_in_words(new.weeks)}")
    else:
        yield capital(f"{plan}, {first}")
    if after.care != Care() and not (after.care.carer and after.care.bed_rest):
        yield "A Heal check replaces the weekly save only with both a carer and bed rest"
    elif old == new and before.care == Care() != after.care:
        yield f"That is no better than {after.name}’s own save"


def _pace(state: State, character: Character) -> Pace | None:
    recovery = healing_odds.recovery_of(state, character)
    return Pace(recovery.next_roll().chance, recovery.mean_weeks()) if recovery else None


def _timed(state: State, wound: Wound, before: Character, after: Character, dates: Dates) -> str:
    if not wound.needs_care:
        return ""
    usual, plan = before.care, after.care
    old, new = (course_of(wound, care, state.now) for care in (usual, plan))
    # Rest does nothing for a timed wound, so it is not named.
    was, will = _names(replace(before, downtime_rest=None), replace(after, downtime_rest=None))
    if not isinstance(new, Ending):
        return f"{wound.name}: {will}, it stalls and does not heal"
    if not isinstance(old, Ending):
        healed = f"it heals on {dates.short(day_of(new.at))}"
        return f"{wound.name}: {was}, it stalls; {will}, {healed} and {_risks(new)}"
    if old.leaves == new.leaves:
        why = ", because its care has lapsed" if wound.record.lapsed and wound.kind.healing.care else ""
        return f"{wound.name}: {will}, it {'' if usual == plan else 'still '}{_risks(new)}{why}"
    was_left, left = old.leaves, new.leaves
    changes = [
        f"of leaving {words} goes from {percent(then)} to {percent(now)}"
        for grade, words in LEFT.items()
        if (then := was_left.get(grade, Fraction())) != (now := left.get(grade, Fraction()))
    ]
    # The gravest change is the one that decides it.
    return f"{wound.name}: {will}, the chance {changes[0]}"


def _risks(ending: Ending) -> str:
    leaves = ending.leaves
    risks = [
        words if leaves[grade] == 1 else f"{words} ({percent(leaves[grade])})"
        for grade, words in LEFT.items()
        if grade in leaves
    ]
    return f"{'may leave' if risks and None in leaves else 'leaves'} {join_names(risks or ['nothing'], 'or')}"
