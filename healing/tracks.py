"""Each wound's story as marks on a line of days. Nothing here knows how wide the page is."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from calendars.dates import Dates
from healing.prognosis import heals_when
from healing.words import band_in_words
from rules.odds import healing_odds
from rules.odds.timed import Ending, Stall, course_of
from rules.procedures.carers import care_given
from rules.procedures.consequences import current_time_of
from rules.state import Character, Lasting, State, Wound
from rules.time import count_of, day_of

# The last day of a span that runs off the chart.
FOR_EVER = 10**15
# What a scar's id adds to that of the wound that left it.
LEFT_BY_WOUND = "s"


class Span(NamedTuple):
    look: str
    first: int
    last: int


class Point(NamedTuple):
    look: str
    day: int


Mark = Span | Point


class Track(NamedTuple):
    """`said` stands beside the marks, and `told` adds what only they show, for a screen reader."""

    name: str
    hidden: bool
    is_open: bool
    said: str
    told: str
    marks: list[Mark]


def tracks_of(
    state: State, character: Character, dates: Dates, only: Container[str] | None = None
) -> list[Track]:
    """Open wounds, or `only` those with these ids, and then healed ones from the latest back."""
    wounds = [wound for wound in character.wounds if only is None or wound.id in only]
    turns, scars = (
        healing_odds.turns(state, character) if wounds else {},
        {scar.id: scar for scar in character.lasting},
    )
    healed = sorted((w for w in character.past if w.ended == "healed"), key=lambda w: -(w.ended_at or 0))
    return [
        *(_open(state, character, wound, turns, dates) for wound in wounds),
        *(_healed(wound, scars.get(wound.id + LEFT_BY_WOUND), dates) for wound in healed),
    ]


def lone_scars(character: Character, since: int, dates: Dates) -> Iterator[Track]:
    """Lasting effects from that day on that the GM has added. One that a wound left is drawn with that wound."""
    for scar in character.lasting:
        if not scar.id.endswith(LEFT_BY_WOUND) and (day := day_of(scar.since)) >= since:
            said = f"Lasting since {dates.short(day)}: {scar.grade}"
            yield Track(scar.name, scar.hidden, False, said, "", [Point("scar", day)])


def _healed(wound: Wound, scar: Lasting | None, dates: Dates) -> Track:
    day = day_of(wound.ended_at or 0)
    said = f"Healed on {dates.short(day)}{f'; lasting: {scar.grade}' if scar else ''}"
    marks = [*_so_far(wound, day, "past"), Point("scar" if scar else "healed", day)]
    return Track(wound.name, wound.hidden, False, said, _told(wound, day, dates), marks)


def _open(
    state: State, character: Character, wound: Wound, turns: Mapping[str, healing_odds.Turn], dates: Dates
) -> Track:
    day = day_of(current_time_of(character, state.now))
    said, marks = heals_when(state, character, wound, dates), list(_so_far(wound, day, "open"))
    care = care_given(state, character)
    told, cared_for = _told(wound, day, dates), bool(care.carer)
    if not character.in_play:
        marks.append(Point("died" if character.dead else "paused", day))
    elif turn := turns.get(wound.id):
        said += f". {band_in_words('healed', turn.band, dates)}"
        marks[:0] = _weekly(turn, day, cared_for)
    else:
        course = course_of(wound, care, state.now)
        marks[:0] = _timed(course, day, cared_for)
        told += " A care check is to come." if isinstance(course, Ending) and course.check else ""
    return Track(wound.name, wound.hidden, True, said, told, marks)


def _so_far(wound: Wound, until: int, look: str) -> Iterator[Mark]:
    taken = day_of(wound.taken_at)
    yield Span(look, taken, until)
    if wound.needs_care:
        yield from (Span("gap", first, last) for first, last in _gaps(wound, until))
    yield from (Span("care", max(first, taken), last) for first, last in wound.tended if last > taken)
    yield Point("hit", taken)


def _gaps(wound: Wound, until: int) -> Iterator[tuple[int, int]]:
    """The runs of nights without a carer since the wound has needed one."""
    day = max(day_of(wound.since), day_of(wound.taken_at))
    for first, last in (*wound.tended, (until, until)):
        if first > day:
            yield day, first
        day = max(day, last)


def _told(wound: Wound, until: int, dates: Dates) -> str:
    told = f"Taken on {dates.short(day_of(wound.taken_at))}."
    cared = sum(last - first for first, last in wound.tended)
    if wound.needs_care:
        missed = sum(last - first for first, last in _gaps(wound, until))
        return f"{told} {count_of(cared, 'night')} in care, and {missed} without."
    return f"{told} {count_of(cared, 'night')} in care." if cared else told


def _weekly(turn: healing_odds.Turn, today: int, cared_for: bool) -> Iterator[Mark]:
    yield Span("ahead", today, turn.soonest)
    yield Span("likely", turn.soonest, turn.band.nine_in_ten)
    if cared_for:
        yield Span("planned", today, turn.band.nine_in_ten)
    yield Point("median", turn.band.median)
    if turn.place == 1:
        yield Point("roll", turn.soonest)


def _timed(course: Ending | Stall | None, today: int, cared_for: bool) -> Iterator[Mark]:
    match course:
        case Ending(at, wound):
            yield Span("ahead", today, day_of(at))
            if cared_for and wound.needs_care:
                yield Span("planned", today, day_of(at))
            yield Point("roll" if course.check else "healed" if None in course.leaves else "scar", day_of(at))
        case Stall(day):
            # The night that ends on `day` is the first that does it no good.
            yield Span("ahead", today, day - 1)
            yield Span("stalled", day - 1, FOR_EVER)
            yield Point("paused", day - 1)
        case None:
            yield Span("unending", today, FOR_EVER)
