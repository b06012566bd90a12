"""Comparing a plan of care with the care that a patient has now."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from calendars.dates import Dates
from healing.party_fitness import verdict_of
from healing.prognosis import GRADE_WORDS
from healing.words import RESTS, percent, weeks_in_words
from rules.engine.carers import Carers
from rules.engine.coming import rules_that_end
from rules.engine.fitness import is_fit
from rules.engine.morning import NIGHTLY, Nights, night_events
from rules.engine.reach import Reach
from rules.odds import healing_odds
from rules.odds.interference import changes_fitness
from rules.odds.rest import nights_to_rest
from rules.odds.timed import Ending, course_of
from rules.procedures.weekly_recovery import recovery_queue
from rules.prognosis.rows import rule_phrase
from rules.state import Care, Character, Rest, State, Wound
from rules.time import day_of
from rules.words import capital, join_names

MAX_WOUNDS_LISTED = 6


class WeeklyOdds(NamedTuple):
    """The chance of the next weekly roll, and the mean weeks until every weekly wound has healed."""

    chance: Fraction
    weeks: Fraction


def compare_care(
    state: State, character: Character, plan: Care, rest: Rest | None, dates: Dates
) -> list[str]:
    """Returns sentences on how the plan would change the patient's healing.

    A plan that changes nothing is compared with no care at all, to show what the present care is worth.
    """
    if not character.in_play:
        return []
    carers = Carers(state)
    absent = [carers.absence_in_words(plan.carer, character)] if carers.absence(plan.carer) else []
    before = _under_plan(carers, character, character.care, character.downtime_rest)
    after = _under_plan(carers, character, plan, rest)
    if before == after:
        before = _under_plan(carers, character, Care(), None)
    in_care = (w for w in character.wounds if w.needs_care and not rules_that_end(w, state.ruleset))
    timed = [_compare_timed(state, wound, before, after, dates) for wound in in_care]
    follows_rules = changes_fitness(Reach(state, character, NIGHTLY, after.care))
    if len(timed) > MAX_WOUNDS_LISTED + 1:
        timed[MAX_WOUNDS_LISTED:] = [f"And {len(timed) - MAX_WOUNDS_LISTED} more wounds"]
    return [
        *absent,
        *_compare_weekly(state, before, after),
        *timed,
        *(_compare_with_rules if follows_rules else _compare_rest)(state, before, after, dates),
    ]


def _under_plan(carers: Carers, character: Character, plan: Care, rest: Rest | None) -> Character:
    """Returns a copy of the character with the care that the plan would really give, and `rest` if it is unusual."""
    given = carers.care_given(replace(character, care=plan))
    care = Care(**{f: getattr(given, f) for f in Care.model_fields}) if given.carer else given.without_carer()
    patient = replace(character, care=care)
    return replace(patient, downtime_rest=None if rest == Nights().of(patient) else rest)


def _care_labels(before: Character, after: Character) -> tuple[str, str]:
    """Returns a label for the care before and after, such as "as now" and "with bed rest too"."""
    had, has = _care_parts(before), _care_parts(after)
    if not had:
        return "alone", f"with {join_names(has)}" if has else "alone"
    if set(had) < set(has) and (before.care.skill == after.care.skill or not before.care.carer):
        return "as now", f"with {join_names(part for part in has if part not in had)} too"
    return "as now", "with this care" if has else "with no care"


def _care_parts(character: Character) -> list[str]:
    """Returns the names of the character's carer, of each extra and of any unusual rest."""
    care, rest = character.care, character.downtime_rest
    extras = care.bed_rest and "bed rest", care.expert and "an expert", care.medicine and "fine medicine"
    return [part for part in (care.carer, *extras, rest and RESTS[rest]) if part]


def _compare_rest(state: State, before: Character, after: Character, dates: Dates) -> Iterator[str]:
    """Yields a sentence on when the tracks are restored before and after, if the dates differ."""
    old, new = nights_to_rest(state, before), nights_to_rest(state, after)
    if old != new:
        was, will = (f"rested by {dates.short(state.day + n)}" if n else "never rested" for n in (old, new))
        usual, plan = _care_labels(before, after)
        yield capital(f"{usual}, {was}; {plan}, {will}")


def _compare_with_rules(state: State, before: Character, after: Character, dates: Dates) -> Iterator[str]:
    """Yields sentences on when the patient is fit, if that changes, and on wound rules that the new care sets off."""
    old, new = (verdict_of(state, each, dates) for each in (before, after))
    usual, plan = _care_labels(before, after)
    if old != new and not is_fit(after, state):
        was, will = (verdict.when.lower() for verdict in (old, new))
        yield capital(f"{usual}, {was}; {plan}, {will}")
    had, has = (set(night_events(each.care, Nights.remembered(each).of(each))) for each in (before, after))
    added = [
        (w, rule)
        for w in after.wounds
        for rule in rules_that_end(w, state.ruleset)
        if rule.event in has - had
    ]
    for wound, rule in added[:MAX_WOUNDS_LISTED]:
        yield f"{wound.name}: {rule_phrase(rule)}"


def _compare_weekly(state: State, before: Character, after: Character) -> Iterator[str]:
    """Yields sentences that compare the odds of the weekly rolls before and after."""
    old, new = _weekly_odds(state, before), _weekly_odds(state, after)
    if old is None or new is None:
        return
    usual, plan = _care_labels(before, after)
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


def _weekly_odds(state: State, character: Character) -> WeeklyOdds | None:
    recovery = healing_odds.recovery_of(state, character)
    return WeeklyOdds(recovery.next_roll().chance, recovery.mean_weeks()) if recovery else None


def _compare_timed(state: State, wound: Wound, before: Character, after: Character, dates: Dates) -> str:
    """Returns a sentence that compares how a timed wound ends before and after."""
    usual, plan = before.care, after.care
    old, new = (course_of(wound, care, state.now) for care in (usual, plan))
    # Rest does nothing for a timed wound, so it is not named.
    was, will = _care_labels(replace(before, downtime_rest=None), replace(after, downtime_rest=None))
    if not isinstance(new, Ending):
        return f"{wound.name}: {will}, it stalls and does not heal"
    if not isinstance(old, Ending):
        healed = f"it heals on {dates.short(day_of(new.at))}"
        return f"{wound.name}: {was}, it stalls; {will}, {healed} and {_may_leave(new)}"
    if old.leaves == new.leaves:
        why = ", because its care has lapsed" if wound.record.lapsed and wound.kind.healing.care else ""
        return f"{wound.name}: {will}, it {'' if usual == plan else 'still '}{_may_leave(new)}{why}"
    was_left, left = old.leaves, new.leaves
    changes = [
        f"of leaving {words} goes from {percent(then)} to {percent(now)}"
        for grade, words in GRADE_WORDS.items()
        if (then := was_left.get(grade, Fraction())) != (now := left.get(grade, Fraction()))
    ]
    # Only the change to the worst grade is told.
    return f"{wound.name}: {will}, the chance {changes[0]}"


def _may_leave(ending: Ending) -> str:
    """Returns the lasting effects that a wound can leave, as in "may leave a light lasting effect (45%)"."""
    leaves = ending.leaves
    risks = [
        words if leaves[grade] == 1 else f"{words} ({percent(leaves[grade])})"
        for grade, words in GRADE_WORDS.items()
        if grade in leaves
    ]
    return f"{'may leave' if risks and None in leaves else 'leaves'} {join_names(risks or ['nothing'], 'or')}"
