"""The healing timeline: a line of words and a strip of SVG for each wound, all on one scale.

The words are HTML, so that they wrap on a phone and a screen reader has them. The strips use percentages,
so that they stretch while their marks keep their size.
"""

from collections.abc import Container, Iterable
from functools import lru_cache

from django.utils.safestring import SafeString

from calendars.dates import Dates
from campaigns.rendering import render_compact
from healing.axis import MAX_PAST_SHARE, Scale, ticks_on, today_tick
from healing.timeline_rows import Bar, Mark, Point, TimelineRow, added_lasting_rows, timeline_rows
from healing.words import days_in_words
from rules.state import Character, State

SYMBOLS = {
    "hit": "M0-13V13",
    "healed": "M-6 0a6 6 0 1012 0 6 6 0 10-12 0",
    "roll": "M0-8 8 0 0 8-8 0z",
    "median": "M0-9l-4-6h8z",
    "scar": "M-6 5 6-5M-6 0l5 5M-2.5-2.5l5 5M1-5l5 5",
    "paused": "M-2-6V6M2-6V6",
    "died": "M0-8V8M-5-3H5",
    "kills": "M-2.5-10h5v5h5v5h-5v10h-5V0h-5v-5h5z",
    "worsens": "M0-9 9 7H-9z",
    "changes": "M-6-8 8 0-6 8z",
}
UNDER_THE_BAR = frozenset({"care", "gap", "planned"})
# What a bar says on itself, where it has the room.
LABELS = {
    "open": "{span} so far",
    "past": "{span}",
    "ahead": "{span} to go",
    "movable": "due in {span}",
    "likely": "heals in here, 9 times in 10",
    "stalled": "stalled",
    "undated": "no date",
    "unending": "no end",
}
LEGEND = {
    "kills": "could kill",
    "worsens": "gets worse",
    "changes": "next stage",
    "roll": "roll or check",
    "median": "even odds by here",
    "care": "nights in care",
    "planned": "care to come",
    "gap": "no carer",
    "healed": "healed",
    "scar": "lasting effect",
    "died": "died",
}


def timeline(
    state: State, characters: Iterable[Character], dates: Dates, only: Container[str] | None = None
) -> SafeString:
    """Returns the HTML of a timeline of the characters' loaded wounds. `only` limits the open ones, by id."""
    patients = [(character, timeline_rows(state, character, dates, only)) for character in characters]
    days = [day for _, rows in patients for row in rows for mark in row.marks for day in _days_of_mark(mark)]
    if not days:
        return SafeString("")
    scale = Scale.fitting(days, state.day)
    for character, rows in patients:
        rows += added_lasting_rows(character, scale.first, dates)
    drawn = tuple(
        (character.name, tuple((row, _row_svg(row, scale, state)) for row in rows))
        for character, rows in patients
        if rows
    )
    classes = {mark.css_class for _, rows in patients for row in rows for mark in row.marks}
    context = {
        "patients": drawn,
        "several": len(patients) > 1,
        "today": today_tick(scale, dates),
        "date": dates.short(state.day),
        "squeezed": scale.past == MAX_PAST_SHARE,
        "ticks": tuple((layout, tuple(ticks)) for layout, ticks in ticks_on(scale, dates).items()),
        "legend": tuple(
            (_legend_symbol_svg(name), words) for name, words in LEGEND.items() if name in classes
        ),
    }
    return _render(**context)


@lru_cache(maxsize=128)
def _render(**context: object) -> SafeString:
    """Returns the timeline's HTML. It is cached, because most changes leave the context as it was."""
    return render_compact("healing/timeline.html", context)


def _days_of_mark(mark: Mark) -> tuple[int, ...]:
    return (mark.first, mark.last) if isinstance(mark, Bar) else (mark.day,)


def _row_svg(row: TimelineRow, scale: Scale, state: State) -> SafeString:
    """Returns the SVG of one row, with points drawn over bars. It holds no user text, so nothing is escaped."""
    today = scale.x(scale.today)
    bars = (_bar_svg(m.css_class, scale.x(m.first), scale.x(m.last)) for m in row.marks if isinstance(m, Bar))
    labels = (_bar_label_svg(mark, scale, state) for mark in row.marks if isinstance(mark, Bar))
    shown = (mark for mark in row.marks if isinstance(mark, Point) and scale.first <= mark.day <= scale.last)
    points = (_symbol_svg(point.css_class, scale.x(point.day)) for point in shown)
    return SafeString(
        f'<line class="now" x1="{today:g}%" x2="{today:g}%" y2="100%"/>'
        f'<svg y="50%">{"".join(bars)}{"".join(labels)}{"".join(points)}</svg>'
    )


def _bar_svg(css_class: str, start: float, end: float) -> str:
    """Returns the SVG of a bar between two positions."""
    drop = ' y1="14" y2="14"' if css_class in UNDER_THE_BAR else ""
    return f'<line class="{css_class}" x1="{start:g}%" x2="{end:g}%"{drop}/>' if end > start else ""


def _bar_label_svg(bar: Bar, scale: Scale, state: State) -> str:
    """Returns the SVG of a bar's label. The text is embedded HTML, so that CSS can hide a label that does not fit."""
    start, end = scale.x(bar.first), scale.x(bar.last)
    if bar.css_class not in LABELS or end <= start:
        return ""
    span = days_in_words(bar.last - bar.first, state.settings.days_per_month)
    return (
        f'<foreignObject x="{start:g}%" y="-10" width="{end - start:.1f}%" height="20">'
        f'<div class="on-{bar.css_class}"><i>{LABELS[bar.css_class].format(span=span)}</i></div></foreignObject>'
    )


def _symbol_svg(css_class: str, x: float) -> str:
    """Returns the SVG of a point's symbol at that position."""
    return f'<svg x="{x:g}%"><path class="{css_class}" d="{SYMBOLS[css_class]}"/></svg>'


def _legend_symbol_svg(css_class: str) -> SafeString:
    return SafeString(
        _symbol_svg(css_class, 50) if css_class in SYMBOLS else f'<line class="{css_class}" x2="100%"/>'
    )
