"""Game nights and shared notes. Both are entries, and a `Bookmark` finds each without reading the journal."""

import datetime
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.compiled import compiled
from campaigns.models import Campaign
from journal.models import Bookmark, Entry, Revision
from journal.reading import PAST_EVERY_ENTRY
from rules.action_base import Action
from rules.actions.nights import MAX_NIGHT, StartNight, WriteNote, date_in_words

NIGHT, SHARED_NOTE = Bookmark.Kind.NIGHT, Bookmark.Kind.SHARED_NOTE
# What the entry's present action has to be, because a fix may have changed it since it was bookmarked.
ACTION_IS: dict[Bookmark.Kind, dict[str, object]] = {
    NIGHT: {"entry__revisions__action__type": "start_night"},
    SHARED_NOTE: {"entry__revisions__action__shared": True},
}


@dataclass(frozen=True)
class Night:
    """A game night. It has every entry from the one that started it up to the start of the next."""

    # Its entry's id and number. Players see only the id, because the number counts hidden entries too.
    id: str
    entry_number: int
    # The game time at which it began.
    at: int
    number: int
    name: str
    date: datetime.date

    @property
    def heading(self) -> str:
        return f"Game night {self.number}" + (f": {self.name}" if self.name else "")

    @property
    def date_in_words(self) -> str:
        return date_in_words(self.date)


class SharedNote(NamedTuple):
    # Its entry's id.
    id: str
    at: int
    text: str


def save_bookmark(entry: Entry, action: Action) -> None:
    """Bookmarks the entry if its action starts a game night or shares a note."""
    is_night = isinstance(action, StartNight)
    if is_night or (isinstance(action, WriteNote) and action.shared):
        kind = NIGHT if is_night else SHARED_NOTE
        Bookmark.objects.get_or_create(
            campaign_id=entry.campaign_id, kind=kind, number=entry.number, entry=entry
        )


def _bookmarked(campaign_id: str, kind: Bookmark.Kind, **which: object) -> QuerySet[Any, Any]:
    """Returns the id, number, game time and action of each applied entry with that kind of bookmark, newest first."""
    rows = Bookmark.objects.filter(
        campaign_id=campaign_id,
        kind=kind,
        entry__undone=False,
        entry__revisions__current=True,
        entry__revisions__status=Revision.Status.APPLIED,
        **ACTION_IS[kind],
        **which,
    )
    columns = "entry__key", "number", "entry__revisions__at", "entry__revisions__action"
    return rows.order_by("-number").values_list(*columns)


def _night_from_row(id: str, entry_number: int, at: int, action: dict[str, Any]) -> Night:
    date = datetime.date.fromisoformat(action["date"])
    return Night(id, entry_number, at, action["number"], action.get("name", ""), date)


def _first_night(rows: QuerySet[Any, Any]) -> Night | None:
    return next((_night_from_row(*row) for row in rows[:1]), None)


def latest(campaign: Campaign) -> Night | None:
    return _first_night(_bookmarked(campaign.pk, NIGHT))


def find(campaign: Campaign, id: str) -> Night | None:
    return _first_night(_bookmarked(campaign.pk, NIGHT, entry__campaign_id=campaign.pk, entry__key=id))


def of_entry(campaign: Campaign, entry_number: int) -> Night | None:
    """Returns the game night that the entry belongs to, or None if it is from before the first."""
    return _first_night(_bookmarked(campaign.pk, NIGHT, number__lte=entry_number))


def before(campaign: Campaign, night: Night) -> Night | None:
    return of_entry(campaign, night.entry_number - 1)


def after(campaign: Campaign, night: Night) -> Night | None:
    return _first_night(_bookmarked(campaign.pk, NIGHT, number__gt=night.entry_number).reverse())


def page(campaign: Campaign, limit: int, cursor: int | None = None) -> tuple[list[Night], int | None]:
    """Returns up to `limit` game nights before `cursor`, newest first, and the cursor of any that are left."""
    which = {} if cursor is None else {"number__lt": cursor}
    found = [_night_from_row(*row) for row in _bookmarked(campaign.pk, NIGHT, **which)[: limit + 1]]
    return found[:limit], found[limit - 1].entry_number if len(found) > limit else None


def next_number(campaign: Campaign) -> int:
    """Returns the number that the next game night gets, unless the GM gives another."""
    night = latest(campaign)
    return min(night.number + 1, MAX_NIGHT) if night else campaign.first_night


def completed(campaign: Campaign, action: Action) -> Action:
    """Returns the action, with the next number and today's date if it starts a game night without them."""
    if isinstance(action, StartNight):
        return action.or_else(next_number(campaign), timezone.localdate())
    return action


def shared_notes(campaign: Campaign, most: int, entry_numbers: range | None = None) -> list[SharedNote]:
    """Returns the latest shared notes, newest first: of those entries, or of the whole journal."""
    numbers = entry_numbers or range(PAST_EVERY_ENTRY)
    rows = _shared_notes(campaign.pk, numbers.start, numbers.stop, most=most)
    return [SharedNote(id, at, action["text"]) for id, _, at, action in rows]


@compiled
def _shared_notes(campaign_id: str, start: int, stop: int, *, most: int) -> QuerySet[Any, Any]:
    return _bookmarked(campaign_id, SHARED_NOTE, number__gte=start, number__lt=stop)[:most]
