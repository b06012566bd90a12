"""The prognosis of each open wound, in sentences for its card."""

from collections.abc import Iterator

from calendars.dates import Dates
from healing import weekly_odds
from healing.rule_sentences import sentences_of
from healing.words import band_in_words, days_in_words, ordinal, percent
from rules.engine.care import is_stalled, nights_to_lapse
from rules.engine.carers import care_given
from rules.engine.coming import rules_that_end
from rules.notation.rule import Rule
from rules.notation.steps import Become, HalveTime, Heal, MoveEnd
from rules.odds import healing_odds
from rules.odds.timed import Ending, Stall, course_of
from rules.procedures.weekly_recovery import recovery_queue
from rules.state import Character, State, Wound
from rules.tables.table import Grade
from rules.time import day_of, span_in_words
from rules.words import capital, join_names

GRADE_WORDS: dict[Grade, str] = {
    "severe": "a severe lasting effect",
    "light": "a light lasting effect",
    "susceptible": "the place susceptible",
}


def heals_when(state: State, character: Character, wound: Wound, dates: Dates) -> str:
    """Returns the most pressing sentence about the wound: how it kills or worsens, or else how it heals."""
    return next(wound_outlook(state, character, wound, dates))


def wound_outlook(
    state: State, character: Character, wound: Wound, dates: Dates, dies_in: int | None = None
) -> Iterator[str]:
    """Yields sentences on how the wound ends and what may happen first, the most pressing first.

    `dies_in` is the seconds that the character has to live, if time would kill them.
    """
    if not character.in_play:
        yield "Still open at death" if character.dead else "Does not heal while out of play"
        return
    pressing, cures, others = sentences_of(state, character, wound)
    yield from pressing
    ending, cured = rules_that_end(wound, state.ruleset), ", or ".join(cures)
    if wound.due_at is not None:
        dies_first = dies_in is not None and state.now + dies_in <= wound.due_at
        yield from _timed_end(state, character, wound, dates, ending, cured, dies_first)
    else:
        if wound.heals_weekly:
            yield _next_weekly_roll(state, character, wound, dates)
        if cured:
            yield f"Heals {cured}"
        if wound.kind.survived:
            yield "Life or death: the GM settles it"
        elif wound.kind.healing.waits_for_the_gm:
            yield "Heals when the GM says"
        elif not (wound.heals_weekly or any(rule.ends_wound for rule in ending)):
            yield "Does not heal by itself"
    yield from others


def _timed_end(
    state: State,
    character: Character,
    wound: Wound,
    dates: Dates,
    ending: list[Rule],
    cured: str,
    dies_first: bool,
) -> Iterator[str]:
    """Yields sentences on when a timed wound heals or stalls, and on how the `ending` rules could change the date."""
    care = care_given(state, character)
    course = course_of(wound, care, state.now)
    if isinstance(course, Stall):
        is_now = is_stalled(wound, care)
        yield (
            "Stalled: it needs a carer"
            if is_now
            else f"Stalls on {dates.short(course.day)} unless it gets a carer"
        )
        yield from [f"Heals {cured}"] * bool(cured)
        return
    assert course
    when = f"in {span_in_words(course.at - state.now)}"
    if wound.kind.healing.ends_on_a_morning:
        days = day_of(course.at) - state.day
        when = "tomorrow" if days == 1 else f"in {days_in_words(days, state.settings.days_per_month)}"
        when += f", on {dates.short(day_of(course.at))}"
    yield f"{'If they live, heals' if dies_first else 'Heals'} {when}{_other_ends(ending, cured)}"


def _other_ends(ending: list[Rule], cured: str) -> str:
    """Returns words to follow a healing date that the `ending` rules could move, such as ", or sooner with surgery"."""
    some = [step for rule in ending if Heal() not in rule.steps for step in rule.all_steps]
    moves = {step.verb for step in some if isinstance(step, MoveEnd)}
    is_sooner = "shorten" in moves or any(isinstance(step, Heal | HalveTime) for step in some)
    words = ""
    if "lengthen" in moves:
        words = ", but that may move" if is_sooner else ", or later"
    elif is_sooner:
        words = ", or sooner"
    if cured:
        words += f" (at once {cured})" if words else f", or sooner {cured}"
    stages = dict.fromkeys(step.row for step in some if isinstance(step, Become))
    return f"{words}, unless it becomes {join_names(stages, 'or')}" if stages else words


def _next_weekly_roll(state: State, character: Character, wound: Wound, dates: Dates) -> str:
    """Returns the date and odds of the wound's next weekly roll, or its position in the queue for one."""
    position = [other.id for other in recovery_queue(character)].index(wound.id) + 1
    if position > 1:
        return f"{ordinal(position)} in line for weekly rolls"
    if not (roll := weekly_odds.next_roll(state, character)):
        return f"Next roll on {dates.short(day_of(character.recovery_at or 0))}"
    day, chance, needs = roll
    return f"Next roll on {dates.short(day)}{f', needs {needs}' if needs else ''} ({percent(chance)})"


def wound_prognoses(
    state: State, character: Character, dates: Dates, dies_in: int | None = None
) -> dict[str, list[str]]:
    """Returns sentences for each open wound, by its id: when it heals, and then its odds."""
    turns, found = weekly_odds.turns(state, character), {}
    for wound in character.wounds:
        found[wound.id] = list(wound_outlook(state, character, wound, dates, dies_in))
        if wound.id in turns:
            found[wound.id] += _weekly_odds_in_words(state, wound, turns[wound.id], dates)
        elif character.in_play:
            found[wound.id] += _timed_odds_in_words(state, character, wound, dates)
    return found


def _weekly_odds_in_words(
    state: State, wound: Wound, turn: healing_odds.WeeklyWoundOdds, dates: Dates
) -> Iterator[str]:
    """Yields sentences on when a weekly wound is likely to heal, and what it will leave."""
    if turn.position > 1:
        yield f"{capital(percent(turn.chance))} a week once its turn comes"
    if turn.position == 1 and turn.chance == 1:
        yield "That roll cannot fail"
    else:
        yield weekly_band(state, wound, turn, dates)
    yield from _lasting_without_odds(state, wound)


def weekly_band(state: State, wound: Wound, turn: healing_odds.WeeklyWoundOdds, dates: Dates) -> str:
    """Returns a sentence on when weekly rolls are likely to heal the wound, qualified if a rule could end it first."""
    words = band_in_words("healed", turn.band, dates)
    return f"{words}, if it is left to weekly rolls" if rules_that_end(wound, state.ruleset) else words


def _lasting_without_odds(state: State, wound: Wound) -> Iterator[str]:
    """Yields a sentence that names the lasting effects that the wound could leave, if there are any."""
    kind, ending = wound.kind, rules_that_end(wound, state.ruleset)
    grades = {kind.leaves, *(band.leaves for band in kind.healing.care)}
    if left := [words for grade, words in GRADE_WORDS.items() if grade in grades]:
        may_change = any(isinstance(step, Become) for rule in ending for step in rule.all_steps)
        yield f"{'May' if may_change or len(grades) > 1 else 'Will'} leave {join_names(left, 'or')}"


def _timed_odds_in_words(state: State, character: Character, wound: Wound, dates: Dates) -> Iterator[str]:
    """Yields sentences on what a timed wound may leave, and on its care check."""
    if wound.rules and (wound.due_at is None or rules_that_end(wound, state.ruleset)):
        # A rule could end it without its care check, or change the nights that count towards that.
        yield from _lasting_without_odds(state, wound)
        return
    care = care_given(state, character)
    course = course_of(wound, care, state.now)
    if isinstance(course, Ending):
        yield from _lasting_odds_in_words(course)
    elif wound.due_at is not None and wound.kind.healing.ends_on_a_morning:
        yield f"With a carer from today, it heals on {dates.short(day_of(wound.due_at))}"
    if not wound.kind.healing.care:
        return
    if wound.record.lapsed:
        yield "No care check: a weekly checkup was missed"
    elif nights := nights_to_lapse(wound, care, state.now):
        yield f"Loses its care check on {dates.short(state.day + nights)} unless it gets a carer"
    elif isinstance(course, Ending) and (check := course.check):
        helps = f", with {join_names(check.advantages)}" if check.advantages else ""
        yield f"Care check at {check.skill:+}{helps}"
    else:
        yield "No care check unless it gets a carer"


def _lasting_odds_in_words(ending: Ending) -> Iterator[str]:
    """Yields the chance of each grade of lasting effect, in words."""
    leaves = ending.leaves
    for grade, words in GRADE_WORDS.items():
        if chance := leaves.get(grade):
            yield f"Will leave {words}" if chance == 1 else f"{capital(percent(chance))} to leave {words}"
    if leaves.get(None) == 1 and ending.wound.kind.healing.care:
        yield "Will leave nothing"
