"""The body figure: a plate from a surgeon's casebook, with each wound and scar marked and numbered."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from healing.anatomy import Spot, spot_of
from healing.words import compact
from rules.locations import location_in_words
from rules.state import Character, Lasting, Wound
from rules.tables.table import LOCATION

Fan = tuple[tuple[int, int], ...]

# Several injuries in one place fan out from it. Past these, only the list and the numbers grow.
ALONG: Fan = ((0, 0), (0, 13), (0, -13), (0, 26))
ACROSS = ((0, 0), (-13, 13), (13, -13), (12, 17), (-14, -16))
CLOSE: Fan = ((0, 0), (4, 7), (-4, -6))
SHOULDERS, ANKLES, ARMPIT = 60, 300, 30
MARGIN = 84
TOP, HANDS, BOTTOM, LINE = 40, 195, 322, 19


class DrawnInjury(NamedTuple):
    number: int
    name: str
    note: str
    # A CSS class: scar, open, or grave for a wound that still needs treating or settling.
    look: str
    spot: Spot | None


@dataclass
class Callout:
    """The injuries in one place, and the line that leads from them to their numbers in the margin."""

    spot: Spot
    injuries: list[DrawnInjury]
    side: int
    y: int = 0

    @property
    def x(self) -> int:
        return self.side * MARGIN

    @property
    def leader(self) -> str:
        return (
            f"M{self.spot.x + 6 * self.side} {self.spot.y}L{self.x - 12 * self.side} {self.y}h{9 * self.side}"
        )

    @property
    def numbers(self) -> str:
        first, last = self.injuries[0].number, self.injuries[-1].number
        run = str(first) if first == last else f"{first}{',' if last == first + 1 else '–'}{last}"
        return run + "?" * self.spot.either

    @property
    def marks(self) -> list[tuple[int, int, str]]:
        x, y, _ = self.spot
        if not SHOULDERS < y < ANKLES:
            fan = CLOSE
        elif abs(x) > ARMPIT:
            # An arm hangs at a slant.
            fan = tuple((self.side * down // 4, down) for _, down in ALONG)
        else:
            fan = ALONG if x else ACROSS
        return [
            (x + over, y + down, each.look) for (over, down), each in zip(fan, self.injuries, strict=False)
        ]


def figure(character: Character) -> SafeString:
    # Hit locations of their own are the sign of another shape of body.
    is_human = character.location_table in (None, LOCATION)
    injuries = _numbered(character, is_human)
    context = {
        "name": character.name,
        "is_human": is_human,
        "placed": [injury for injury in injuries if injury.spot],
        "unplaced": [injury for injury in injuries if not injury.spot],
        "callouts": _callouts(injuries),
    }
    return compact(render_to_string("healing/figure.html", context))


def _numbered(character: Character, is_human: bool) -> list[DrawnInjury]:
    """From head to foot, so that the numbers of one place run on."""
    both: list[Wound | Lasting] = [*character.wounds, *character.lasting]
    found = [(spot_of(i.location, character.handedness, i.name) if is_human else None, i) for i in both]
    found.sort(key=lambda pair: (pair[0].y, *pair[0]) if pair[0] else (BOTTOM * 2,))
    return [
        DrawnInjury(n, each.name, _note(each, spot), _look(each), spot)
        for n, (spot, each) in enumerate(found, 1)
    ]


def _look(injury: Wound | Lasting) -> str:
    if isinstance(injury, Lasting):
        return "scar"
    return "grave" if not injury.treated or injury.kind.severity == "mortal" else "open"


def _note(injury: Wound | Lasting, spot: Spot | None) -> str:
    if isinstance(injury, Lasting):
        facts = [f"lasting: {injury.grade}"]
    else:
        facts = [injury.kind.severity or "", "" if injury.treated else "untreated"]
    facts = [fact for fact in (location_in_words(injury.location), *facts) if fact not in injury.name.lower()]
    return ", ".join(facts + ["side not known"] * bool(spot and spot.either) + ["hidden"] * injury.hidden)


def _callouts(injuries: list[DrawnInjury]) -> list[Callout]:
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
    """Each number stands beside its place, unless that would crowd another or leave the plate."""
    line = min(LINE, (BOTTOM - TOP) // max(len(callouts) - 1, 1))
    above = TOP - line
    for n, callout in enumerate(callouts):
        lowest = BOTTOM - line * (len(callouts) - 1 - n)
        # Lines from the legs slope down, to pass under the hands.
        wanted = callout.spot.y + (14 if callout.spot.y > HANDS else -8)
        above = callout.y = min(max(wanted, above + line), lowest)
