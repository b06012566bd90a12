"""The body figure: an SVG drawing with each wound and lasting effect marked and numbered."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.rendering import render_compact
from healing.anatomy import Spot, spot_of
from rules.locations import location_in_words
from rules.state import Character, Lasting, Wound
from rules.tables.table import LOCATION

Offsets = tuple[tuple[int, int], ...]

# Several injuries at one spot are drawn at these offsets from it. Any more are only numbered and listed.
ALONG: Offsets = ((0, 0), (0, 13), (0, -13), (0, 26))
ACROSS = ((0, 0), (-13, 13), (13, -13), (12, 17), (-14, -16))
CLOSE: Offsets = ((0, 0), (4, 7), (-4, -6))
# Coordinates in the drawing.
SHOULDERS, ANKLES, ARMPIT = 60, 300, 30
MARGIN = 84
# The characters that fit across a margin, and the lines that fit down it.
LONGEST_LINE, MARGIN_LINES = 10, 20
TOP, HANDS, BOTTOM, LINE_HEIGHT = 40, 195, 322, 19


class DrawnInjury(NamedTuple):
    number: int
    name: str
    caption: str
    # One of scar, healed, open, or grave for a wound that still needs treating or settling.
    css_class: str
    spot: Spot | None


@dataclass
class Callout:
    """The injuries at one spot, with a line from them to their numbers in the margin."""

    spot: Spot
    injuries: list[DrawnInjury]
    # -1 for the left margin, and 1 for the right.
    side: int
    y: int = 0
    # The height and the text of each line of its label.
    lines: tuple[tuple[int, str], ...] = ()

    @property
    def x(self) -> int:
        return self.side * MARGIN

    @property
    def leader(self) -> str:
        """The SVG path of the line from the spot to the margin."""
        x, y, _ = self.spot
        return f"M{x + 6 * self.side} {y}L{self.x - 12 * self.side} {self.y}h{9 * self.side}"

    def label(self, most_lines: int) -> list[str]:
        """Returns the lines of its label, such as "2–4" or "1,5". A question mark means that the side is not known."""
        numbers = [injury.number for injury in self.injuries]
        is_run = numbers[-1] - numbers[0] == len(numbers) - 1 > 1
        text = f"{numbers[0]}–{numbers[-1]}" if is_run else ", ".join(map(str, numbers))
        lines = wrap(text + "?" * self.spot.either, LONGEST_LINE, max_lines=most_lines, placeholder="…")
        return [line.replace(" ", "") for line in lines]

    @property
    def marks(self) -> list[tuple[int, int, str]]:
        """The position and CSS class of each injury's symbol."""
        x, y, _ = self.spot
        if not SHOULDERS < y < ANKLES:
            offsets = CLOSE
        elif abs(x) > ARMPIT:
            # An arm hangs at a slant.
            offsets = tuple((self.side * down // 4, down) for _, down in ALONG)
        else:
            offsets = ALONG if x else ACROSS
        # Where there is no room for all, healed wounds give way.
        injuries = sorted(self.injuries, key=lambda injury: injury.css_class == "healed")
        drawn = zip(offsets, injuries, strict=False)
        return [(x + over, y + down, injury.css_class) for (over, down), injury in drawn]


def figure(character: Character) -> SafeString:
    """Returns the HTML of the character's body figure and its list of injuries."""
    return _render_figure(character.name, _is_human(character), tuple(_numbered_injuries(character)))


def has_marks(character: Character) -> bool:
    """Returns whether any of the character's open wounds or lasting effects has a place on the figure."""
    return any(injury.spot for injury in _numbered_injuries(character))


def figure_in_order(character: Character, marked: list[tuple[int, Wound | Lasting, str]]) -> SafeString:
    """Returns the HTML of the figure without its list. `marked` gives each injury's number and CSS class."""
    drawn = [
        DrawnInjury(n, each.name, "", css_class, _spot(character, each)) for n, each, css_class in marked
    ]
    drawn.sort(key=lambda injury: _head_to_foot(injury.spot))
    context = {"callouts": _callouts(drawn), "classes": {injury.css_class for injury in drawn if injury.spot}}
    return render_compact("healing/figure.html#alone", context) if _is_human(character) else SafeString()


def _is_human(character: Character) -> bool:
    """Returns False if the character has their own table of hit locations, and so may not be shaped like a human."""
    return character.location_table in (None, LOCATION)


def _spot(character: Character, injury: Wound | Lasting) -> Spot | None:
    return spot_of(injury.location, character.handedness, injury.name) if _is_human(character) else None


def _head_to_foot(spot: Spot | None) -> tuple[int, ...]:
    """Returns a key that sorts spots from head to foot, with None last."""
    return (spot.y, *spot) if spot else (BOTTOM * 2,)


# Most changes leave a figure as it was.
@lru_cache(maxsize=128)
def _render_figure(name: str, is_human: bool, injuries: tuple[DrawnInjury, ...]) -> SafeString:
    context = {
        "name": name,
        "is_human": is_human,
        "on_figure": [injury for injury in injuries if injury.spot],
        "off_figure": [injury for injury in injuries if not injury.spot],
        "callouts": _callouts(list(injuries)),
    }
    return render_compact("healing/figure.html", context)


def _numbered_injuries(character: Character) -> list[DrawnInjury]:
    """Returns the injuries numbered from head to foot, so that those at one spot have consecutive numbers."""
    both: list[Wound | Lasting] = [*character.wounds, *character.lasting]
    found = [(_spot(character, injury), injury) for injury in both]
    found.sort(key=lambda pair: _head_to_foot(pair[0]))
    return [
        DrawnInjury(n, each.name, _caption(each, spot), _css_class(each), spot)
        for n, (spot, each) in enumerate(found, 1)
    ]


def _css_class(injury: Wound | Lasting) -> str:
    if isinstance(injury, Lasting):
        return "scar"
    return "grave" if not injury.treated or injury.kind.severity == "mortal" else "open"


def _caption(injury: Wound | Lasting, spot: Spot | None) -> str:
    """Returns the facts listed after an injury's name, leaving out those that the name already says."""
    if isinstance(injury, Lasting):
        facts = [f"lasting: {injury.grade}"]
    else:
        facts = [injury.kind.severity or "", "" if injury.treated else "untreated"]
    facts, name = [location_in_words(injury.location), *facts], injury.name.lower()
    facts = [fact for fact in facts if fact and not re.search(rf"\b{re.escape(fact)}\b", name)]
    return ", ".join(facts + ["side not known"] * bool(spot and spot.either) + ["hidden"] * injury.hidden)


def _callouts(injuries: list[DrawnInjury]) -> list[Callout]:
    """Groups the injuries by spot, and gives each group a position in the left or the right margin."""
    margins: dict[int, list[Callout]] = {-1: [], 1: []}
    for spot, group in groupby(injuries, key=lambda injury: injury.spot):
        here = list(group)
        if spot and spot.either:
            for side, callouts in margins.items():
                callouts.append(Callout(spot._replace(x=spot.x * side), here, side))
        elif spot:
            side = (spot.x > 0) - (spot.x < 0) or min(margins, key=lambda side: len(margins[side]))
            margins[side].append(Callout(spot, here, side))
    for callouts in margins.values():
        _space_out(callouts)
    return margins[-1] + margins[1]


def _space_out(callouts: list[Callout]) -> None:
    """Sets each callout's height: level with its spot, unless it would overlap another or leave the drawing."""
    labels = [callout.label(min(4, MARGIN_LINES // len(callouts)) or 1) for callout in callouts]
    to_place = sum(map(len, labels))
    line = min(LINE_HEIGHT, (BOTTOM - TOP) // max(to_place - 1, 1))
    above = TOP - line
    for callout, label in zip(callouts, labels, strict=True):
        lowest = BOTTOM - line * (to_place - 1)
        # Lines from the legs slope down, to pass under the hands.
        wanted = callout.spot.y + (14 if callout.spot.y > HANDS else -8)
        callout.y = min(max(wanted, above + line), lowest)
        callout.lines = tuple((callout.y + n * line, text) for n, text in enumerate(label))
        above, to_place = callout.lines[-1][0], to_place - len(label)
