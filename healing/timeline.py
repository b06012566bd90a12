"""The healing timeline: a line of words and a strip of SVG for each wound, all on one scale.

The words are HTML, so that they wrap on a phone and a screen reader has them. The strips use percentages,
so that they stretch while their marks keep their size.
"""

from collections.abc import Container, Iterable

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from calendars.dates import Dates
from healing.axis import MAX_PAST_SHARE, Scale, ticks_on, today_tick
from healing.tracks import Bar, Mark, Point, Track, added_lasting_tracks, tracks_of
from healing.words import without_indents
from rules.state import Character, State

SYMBOLS = {
    "hit": "M0-7V7",
    "healed": "M-4.5 0a4.5 4.5 0 109 0 4.5 4.5 0 10-9 0",
    "roll": "M0-6 6 0 0 6-6 0z",
    "median": "M0-8l-4-6h8z",
    "scar": "M-6 5 6-5M-6 0l5 5M-2.5-2.5l5 5M1-5l5 5",
    "paused": "M-2-6V6M2-6V6",
    "died": "M0-8V8M-5-3H5",
}
UNDER_THE_BAR = frozenset({"care", "gap", "planned"})
LEGEND = {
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
    """Returns the HTML of a timeline of the characters' loaded wounds. `only` limits the open ones, by id."""
    patients = [(character, tracks_of(state, character, dates, only)) for character in characters]
    days = [day for _, tracks in patients for track in tracks for mark in track.marks for day in _days(mark)]
    if not days:
        return SafeString("")
    scale = Scale.fitting(days, state.day)
    for character, tracks in patients:
        tracks += added_lasting_tracks(character, scale.first, dates)
    classes = {mark.css_class for _, tracks in patients for track in tracks for mark in track.marks}
    context = {
        "patients": [(c.name, [(t, _strip(t, scale)) for t in tracks]) for c, tracks in patients if tracks],
        "several": len(patients) > 1,
        "today": today_tick(scale, dates),
        "date": dates.short(state.day),
        "squeezed": scale.past == MAX_PAST_SHARE,
        "ticks": ticks_on(scale, dates).items(),
        "legend": [
            (_legend_sample(css_class), words) for css_class, words in LEGEND.items() if css_class in classes
        ],
    }
    return without_indents(render_to_string("healing/timeline.html", context))


def _days(mark: Mark) -> tuple[int, ...]:
    return (mark.first, mark.last) if isinstance(mark, Bar) else (mark.day,)


def _strip(track: Track, scale: Scale) -> SafeString:
    """Returns the SVG of one track, with points drawn over bars. It holds no user text, so nothing is escaped."""
    today = scale.x(scale.today)
    bars = (_line(m.css_class, scale.x(m.first), scale.x(m.last)) for m in track.marks if isinstance(m, Bar))
    shown = (mark for mark in track.marks if isinstance(mark, Point) and mark.day <= scale.last)
    points = (_symbol(point.css_class, scale.x(point.day)) for point in shown)
    return SafeString(
        f'<line class="now" x1="{today:g}%" x2="{today:g}%" y2="100%"/>'
        f'<svg y="50%">{"".join(bars)}{"".join(points)}</svg>'
    )


def _line(css_class: str, start: float, end: float) -> str:
    """Returns the SVG of a bar between two positions."""
    drop = ' y1="9" y2="9"' if css_class in UNDER_THE_BAR else ""
    return f'<line class="{css_class}" x1="{start:g}%" x2="{end:g}%"{drop}/>' if end > start else ""


def _symbol(css_class: str, x: float) -> str:
    """Returns the SVG of a point's symbol at that position."""
    return f'<svg x="{x:g}%"><path class="{css_class}" d="{SYMBOLS[css_class]}"/></svg>'


def _legend_sample(css_class: str) -> SafeString:
    return SafeString(
        _symbol(css_class, 50) if css_class in SYMBOLS else f'<line class="{css_class}" x2="100%"/>'
    )
