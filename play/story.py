"""A character's story: each of their wounds and lasting effects in order, and how they died or retired."""

from dataclasses import dataclass
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.safestring import SafeString

from calendars.dates import Dates, dates_of
from campaigns.models import Campaign
from campaigns.read_transaction import read_transaction
from characters import store as roster
from characters.models import Character as CharacterRow
from healing.figure import figure_in_order
from injuries import store as injuries
from injuries.store import Outline
from rules.engine.wounds import effects_in_words
from rules.locations import location_beside
from rules.state import LASTING_ID_SUFFIX, Character, Lasting, Wound
from rules.time import day_of
from rules.words import capital, count_of, join_names, with_the

# About twenty sheets of paper. Only a page's injuries are loaded in full.
PER_PAGE = 200


class StoryItem(NamedTuple):
    """A wound with the lasting effect that it left, or a lasting effect alone."""

    number: int
    injury: Wound | Lasting
    lasting: Lasting | None
    date: str
    # Where it is and what dealt it, and how it ended.
    facts: str
    ending: str

    @property
    def css_class(self) -> str:
        return "scar" if self.lasting else "healed" if getattr(self.injury, "ended", None) else "open"

    @property
    def descriptions(self) -> list[str]:
        """The GM's own words about the injury. A table's text is left out, because its rules no longer apply."""
        own = [self.injury] if isinstance(self.injury, Wound) and self.injury.renamed else []
        return [each.text for each in (*own, self.lasting) if each and each.text]

    @property
    def effects(self) -> str:
        return capital(effects_in_words(self.lasting.effects)) if self.lasting else ""


@dataclass(frozen=True)
class Story:
    name: str
    # The counts of all their wounds and lasting effects, and how they died or retired, as sentences.
    summary: str
    fate: str
    page: "Page[Outline]"
    items: list[StoryItem]
    figure: SafeString


def read_story(
    campaign: Campaign, rows: QuerySet[CharacterRow], page: str, with_hidden: bool = False
) -> Story:
    """Returns one page of the story of the one character in `rows`, or raises Http404 if there is none."""
    with read_transaction():
        if not (found := roster.load(rows)):
            raise Http404
        [(row_id, character)] = found.items()
        return story_of(character, row_id, dates_of(campaign), page, with_hidden)


def story_of(character: Character, row_id: int, dates: Dates, page: str, with_hidden: bool = False) -> Story:
    """Returns one page of the character's story. Their injuries are read here, and need not be loaded."""
    visible = Q() if with_hidden else Q(hidden=False)
    wounds = injuries.wounds.outlines(row_id, visible & (injuries.OPEN | injuries.HEALED))
    lasting = injuries.lasting.outlines(row_id, visible)
    left_by_wounds = {wound.id + LASTING_ID_SUFFIX for wound in wounds}
    alone = [each for each in lasting if each.id not in left_by_wounds]
    shown = Paginator(sorted([*wounds, *alone]), PER_PAGE).get_page(page)
    ids = [each.id + suffix for each in shown for suffix in ("", LASTING_ID_SUFFIX)]
    fatal_id = character.death.wound if character.death else None
    if fatal_id and fatal_id + LASTING_ID_SUFFIX in left_by_wounds:
        ids.append(fatal_id)
    which = visible & Q(key__in=ids)
    open_or_healed = which & (injuries.OPEN | injuries.HEALED)
    loaded_wounds = {each.id: each for _, each in injuries.wounds.load([row_id], open_or_healed)}
    loaded_lasting = {each.id: each for _, each in injuries.lasting.load([row_id], which)}
    items = []
    for number, outline in enumerate(shown, shown.start_index()):
        wound = loaded_wounds.get(outline.id)
        injury = wound or loaded_lasting[outline.id]
        left = loaded_lasting.get(outline.id + LASTING_ID_SUFFIX * bool(wound))
        date, ending = (
            capital(dates.long(day_of(outline.began))),
            _ending_in_words(character, wound, left, dates),
        )
        items.append(StoryItem(number, injury, left, date, _location_and_cause(injury), ending))
    counts = [count_of(len(of), noun) for of, noun in ((wounds, "wound"), (lasting, "lasting effect")) if of]
    return Story(
        name=character.name,
        summary=f"{join_names(counts)}." if counts else "Never wounded.",
        fate=_fate_in_words(character, loaded_wounds.get(fatal_id or ""), dates),
        page=shown,
        items=items,
        figure=figure_in_order(character, [(each.number, each.injury, each.css_class) for each in items]),
    )


def _location_and_cause(injury: Wound | Lasting) -> str:
    """Returns where the injury is, unless its name says so, and what dealt it."""
    location = location_beside(injury.name, injury.location)
    facts = [f"{capital(location)}."] if location else []
    return " ".join(facts + [f"Dealt by {injury.cause}."] * bool(injury.cause))


def _ending_in_words(character: Character, wound: Wound | None, left: Lasting | None, dates: Dates) -> str:
    """Returns how a wound ended and what it left, or what kind of lasting effect stands alone."""
    if wound is None:
        return f"A lasting effect ({left.grade})." if left else ""
    if wound.ended_at is None:
        if character.death and character.death.wound == wound.id:
            return "It was fatal."
        return "It never healed." if character.dead else "It has not healed."
    day = day_of(wound.ended_at)
    healed = "Healed" if day == day_of(wound.taken_at) else f"Healed {dates.on(day)}"
    if left is None:
        return f"{healed}."
    return (
        f"{healed}, and left a lasting effect{f': {left.name}' * (left.name != wound.name)} ({left.grade})."
    )


def _fate_in_words(character: Character, fatal: Wound | None, dates: Dates) -> str:
    """Returns how the character died or retired, or "" while they are in play."""
    if character.stopped_at is None:
        return ""
    when, death = dates.on(day_of(character.stopped_at)), character.death
    if not character.dead:
        return f"{character.name} retired {when}."
    if fatal:
        dealer = f", dealt by {fatal.cause}" if fatal.cause else ""
        return f"{character.name} died {when} of {with_the(fatal.name)}{dealer}."
    if death and death.cause:
        return f"{character.name} was killed by {death.cause} {when}."
    return f"{character.name} died {when}{f' {death.how}' if death and death.how else ''}."
