"""The healing timeline: a line of words and a strip of SVG for each wound, all on one scale.

The words are HTML, so that they wrap on a phone and a screen reader has them. The strips use percentages,
so that they stretch while their marks keep their size.
"""

from collections.abc import Container, Iterable

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from calendars.dates import Dates
from healing.scale import MOST_PAST, Scale
from healing.ticks import ticks_on, today_on
from healing.tracks import Mark, Point, Span, Track, lone_scars, tracks_of
from healing.words import compact
from rules.state import Character, State

SHAPES = {
    "hit": "M0-7V7",
    "healed": "M-4.5 0a4.5 4.5 0 109 0 4.5 4.5 0 10-9 0",
    "roll": "M0-6 6 0 0 6-6 0z",
    "median": "M0-8l-4-6h8z",
    "scar": "M-6 5 6-5M-6 0l5 5M-2.5-2.5l5 5M1-5l5 5",
    "paused": "M-2-6V6M2-6V6",
    "died": "M0-8V8M-5-3H5",
}
UNDER_THE_BAR = frozenset({"care", "gap", "planned"})
KEY = {
    "open": "open so far",
    "ahead": "still to go",
    "likely": "heals in this time, 9 times in 10",
    "median": "even odds by here",
    "roll": "roll or care check",
    "care": "nights in care",
    "planned": "care to come",
    "gap": "no carer",
    "stalled": "stalled",
    "unending": "no end",
    "healed": "healed",
    "scar": "lasting effect",
    "died": "died",
}


def timeline(
    state: State, characters: Iterable[Character], dates: Dates, only: Container[str] | None = None
) -> SafeString:
    """Draws the wounds that the characters were loaded with. `only` picks among the open ones, by id."""
    patients = [(character, tracks_of(state, character, dates, only)) for character in characters]
    days = [day for _, tracks in patients for track in tracks for mark in track.marks for day in _days(mark)]
    if not days:
        return SafeString("")
    scale = Scale.fitting(days, state.day)
    for character, tracks in patients:
        tracks += lone_scars(character, scale.first, dates)
    looks = {mark.look for _, tracks in patients for track in tracks for mark in track.marks}
    context = {
        "patients": [(c.name, [(t, _strip(t, scale)) for t in tracks]) for c, tracks in patients if tracks],
        "several": len(patients) > 1,
        "today": today_on(scale, dates),
        "date": dates.short(state.day),
        "squeezed": scale.past == MOST_PAST,
        "ticks": ticks_on(scale, dates).items(),
        "key": [(_sample(look), words) for look, words in KEY.items() if look in looks],
    }
    return compact(render_to_string("healing/timeline.html", context))


def _days(mark: Mark) -> tuple[int, ...]:
    return (mark.first, mark.last) if isinstance(mark, Span) else (mark.day,)


def _strip(track: Track, scale: Scale) -> SafeString:
    """Spans go under points. No text from the game gets in here."""
    today = scale.x(scale.today)
    spans = (_line(m.look, scale.x(m.first), scale.x(m.last)) for m in track.marks if isinstance(m, Span))
    shown = (mark for mark in track.marks if isinstance(mark, Point) and mark.day <= scale.last)
    points = (_shape(point.look, scale.x(point.day)) for point in shown)
    return SafeString(
        f'<line class="now" x1="{today:g}%" x2="{today:g}%" y2="100%"/>'
        f'<svg y="50%">{"".join(spans)}{"".join(points)}</svg>'
    )


def _line(look: str, start: float, end: float) -> str:
    drop = ' y1="9" y2="9"' if look in UNDER_THE_BAR else ""
    return f'<line class="{look}" x1="{start:g}%" x2="{end:g}%"{drop}/>' if end > start else ""


def _shape(look: str, x: float) -> str:
    return f'<svg x="{x:g}%"><path class="{look}" d="{SHAPES[look]}"/></svg>'


def _sample(look: str) -> SafeString:
    return SafeString(_shape(look, 50) if look in SHAPES else f'<line class="{look}" x2="100%"/>')
