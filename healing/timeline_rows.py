"""The rows of a timeline: each wound's history and prognosis as bars and points on a line of days."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from calendars.dates import Dates
from healing import weekly_odds
from healing.prognosis import weekly_band, wound_outlook
from rules.engine.carers import care_given
from rules.engine.coming import rules_that_end
from rules.engine.death import current_time_of
from rules.notation.steps import Heal
from rules.odds import healing_odds
from rules.odds.timed import Ending, Stall, course_of
from rules.procedures.weekly_recovery import recovery_queue
from rules.prognosis.prospects import Prospect, prospects_of
from rules.state import LASTING_ID_SUFFIX, Character, Lasting, State, Wound
from rules.time import day_of
from rules.words import count_of

# The last day of a bar that runs off the chart.
FOR_EVER = 10**15
# Lasting effects pile up over the years, so only a character's latest are drawn.
MAX_LASTING_ROWS = 24


class Bar(NamedTuple):
    css_class: str
    first: int
    last: int


class Point(NamedTuple):
    css_class: str
    day: int


Mark = Bar | Point


class TimelineRow(NamedTuple):
    """One row of a timeline. `alt_text` tells a screen reader what only the marks show."""

    name: str
    hidden: bool
    is_open: bool
    caption: str
    alt_text: str
    marks: tuple[Mark, ...]


def timeline_rows(
    state: State, character: Character, dates: Dates, only: Container[str] | None = None
) -> list[TimelineRow]:
    """Returns a row for each open wound (or `only` those ids), and then each healed since day 1, latest first."""
    wounds = [wound for wound in character.wounds if only is None or wound.id in only]
    turns = weekly_odds.turns(state, character) if wounds else {}
    lasting = {each.id: each for each in character.lasting}
    healed = sorted(
        (w for w in character.past if w.ended == "healed" and (w.ended_at or 0) >= 0),
        key=lambda w: -(w.ended_at or 0),
    )
    return [
        *(_open_wound_row(state, character, wound, turns, dates) for wound in wounds),
        *(_healed_wound_row(wound, lasting.get(wound.id + LASTING_ID_SUFFIX), dates) for wound in healed),
    ]


def added_lasting_rows(character: Character, since: int, dates: Dates) -> Iterator[TimelineRow]:
    """Yields a row for each of the latest lasting effects that the GM has added by hand since that day."""
    for lasting in character.lasting[-MAX_LASTING_ROWS:]:
        if not lasting.id.endswith(LASTING_ID_SUFFIX) and (day := day_of(lasting.since)) >= since:
            caption = f"Lasting since {dates.short(day)}: {lasting.grade}"
            yield TimelineRow(lasting.name, lasting.hidden, False, caption, "", (Point("scar", day),))


def _healed_wound_row(wound: Wound, lasting: Lasting | None, dates: Dates) -> TimelineRow:
    day = day_of(wound.ended_at or 0)
    caption = f"Healed on {dates.short(day)}{f'; lasting: {lasting.grade}' if lasting else ''}"
    marks = [*_past_marks(wound, day, "past"), Point("scar" if lasting else "healed", day)]
    return TimelineRow(wound.name, wound.hidden, False, caption, _alt_text(wound, day, dates), tuple(marks))


def _open_wound_row(
    state: State,
    character: Character,
    wound: Wound,
    turns: Mapping[str, healing_odds.WeeklyWoundOdds],
    dates: Dates,
) -> TimelineRow:
    day = day_of(current_time_of(character, state.now))
    caption = ". ".join(wound_outlook(state, character, wound, dates))
    marks = list(_past_marks(wound, day, "open"))
    care = care_given(state, character)
    alt_text, cared_for = _alt_text(wound, day, dates), bool(care.carer)
    prospects = prospects_of(character, state, wound) if wound.rules else []
    if not character.in_play:
        marks.append(Point("died" if character.dead else "paused", day))
    elif turn := turns.get(wound.id):
        caption += f". {weekly_band(state, wound, turn, dates)}"
        marks[:0] = _weekly_marks(turn, day, cared_for)
    elif wound.heals_weekly:
        marks[:0] = [Bar("undated", day, FOR_EVER)]
        if wound is recovery_queue(character)[0]:
            marks.append(Point("roll", day_of(character.recovery_at or 0)))
    elif rules_that_end(wound, state.ruleset):
        marks[:0] = _marks_that_may_move(course_of(wound, care, state.now), prospects, day)
    else:
        course = course_of(wound, care, state.now)
        marks[:0] = _timed_marks(course, day, cared_for, wound.kind.healing.waits_for_the_gm)
        alt_text += " A care check is to come." if isinstance(course, Ending) and course.check else ""
    marks += _rule_marks(prospects)
    return TimelineRow(wound.name, wound.hidden, True, caption, alt_text, tuple(marks))


def _marks_that_may_move(course: Ending | Stall | None, prospects: list[Prospect], today: int) -> list[Mark]:
    """Returns the marks for the future of a wound that a rule could end, or whose end date a rule could move."""
    if isinstance(course, Ending):
        return [Bar("movable", today, day_of(course.at))]
    if course is None and (healing := next((each for each in prospects if Heal() in each.rule.steps), None)):
        return [Bar("movable", today, day_of(healing.due_at))]
    return [*_timed_marks(course, today, cared_for=False, has_an_end=True)]


def _rule_marks(prospects: list[Prospect]) -> Iterator[Mark]:
    """Yields a point for each of a wound's deadlines and next checks, with those that kill on top."""
    for prospect in sorted(prospects, key=lambda each: each.kills):
        day = day_of(prospect.due_at)
        if prospect.kills:
            yield Point("kills", day)
        elif prospect.rule.check:
            yield Point("roll", day)
        elif prospect.worsens:
            yield Point("worsens", day)
        elif prospect.rule.ends_wound:
            yield Point("healed" if Heal() in prospect.rule.steps else "changes", day)


def _past_marks(wound: Wound, until: int, css_class: str) -> Iterator[Mark]:
    """Yields the marks from the hit to the day `until`, with the nights in and out of care."""
    taken = day_of(wound.taken_at)
    yield Bar(css_class, taken, until)
    if wound.needs_care:
        yield from (Bar("gap", first, last) for first, last in _untended_runs(wound, until))
    yield from (Bar("care", max(first, taken), last) for first, last in wound.tended if last > taken)
    yield Point("hit", taken)


def _untended_runs(wound: Wound, until: int) -> Iterator[tuple[int, int]]:
    """Yields the first and last day of each run of nights on which the wound needed a carer and had none."""
    day = max(day_of(wound.since), day_of(wound.taken_at))
    for first, last in (*wound.tended, (until, until)):
        if first > day:
            yield day, first
        day = max(day, last)


def _alt_text(wound: Wound, until: int, dates: Dates) -> str:
    """Returns when the wound was taken and how many nights it was cared for, in words."""
    alt_text = f"Taken {dates.on(day_of(wound.taken_at))}."
    cared = sum(last - first for first, last in wound.tended)
    if wound.needs_care:
        missed = sum(last - first for first, last in _untended_runs(wound, until))
        return f"{alt_text} {count_of(cared, 'night')} in care, and {missed} without."
    return f"{alt_text} {count_of(cared, 'night')} in care." if cared else alt_text


def _weekly_marks(turn: healing_odds.WeeklyWoundOdds, today: int, cared_for: bool) -> Iterator[Mark]:
    """Yields the marks for the future of a wound that heals by weekly rolls."""
    yield Bar("ahead", today, turn.soonest)
    yield Bar("likely", turn.soonest, turn.band.nine_in_ten)
    if cared_for:
        yield Bar("planned", today, turn.band.nine_in_ten)
    yield Point("median", turn.band.median)
    if turn.position == 1:
        yield Point("roll", turn.soonest)


def _timed_marks(
    course: Ending | Stall | None, today: int, cared_for: bool, has_an_end: bool
) -> Iterator[Mark]:
    """Yields the marks for the future of a wound that heals on a date, stalls or never heals."""
    match course:
        case Ending(at, wound):
            yield Bar("ahead", today, day_of(at))
            if cared_for and wound.needs_care:
                yield Bar("planned", today, day_of(at))
            yield Point("roll" if course.check else "healed" if None in course.leaves else "scar", day_of(at))
        case Stall(day):
            # The night that ends on `day` is the first that does it no good.
            yield Bar("ahead", today, day - 1)
            yield Bar("stalled", day - 1, FOR_EVER)
            yield Point("paused", day - 1)
        case None:
            yield Bar("undated" if has_an_end else "unending", today, FOR_EVER)
