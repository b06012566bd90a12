"""Reading the journal's entries, singly or in pages."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.compiled import compiled
from campaigns.models import Campaign
from journal import snapshots
from journal.models import Change, Mention, Revision
from rules.events import Event
from rules.words import join_names

PAST_EVERY_ENTRY = 2**31 - 1


@dataclass(frozen=True)
class JournalEntry:
    """An entry as it reads in one of its revisions."""

    revision: Revision

    @property
    def id(self) -> str:
        return self.revision.entry.key

    @property
    def status(self) -> str:
        return "undone" if self.revision.entry.undone else self.revision.status

    @property
    def credit(self) -> str:
        """Who asked for it and who rolled, in words. It is empty if the GM did it all."""
        entry = self.revision.entry
        asked = [f"{entry.asked_by} asked."] if entry.asked_by else []
        return " ".join([*asked, f"{join_names(entry.rolled_by)} rolled."] if entry.rolled_by else asked)

    @cached_property
    def events(self) -> list[Event]:
        return snapshots.read_events(self.revision.events)


@dataclass(frozen=True)
class JournalPage:
    entries: list[JournalEntry]
    # The cursor for the entries before these, if there are any.
    next: int | None


def current_revisions(campaign_id: str) -> QuerySet[Revision]:
    """Returns each entry's current revision, newest first, without the large columns that only a fix needs."""
    rows = Revision.objects.filter(entry__campaign_id=campaign_id, current=True)
    return rows.select_related("entry").defer("spare_rolls", "tables").order_by("-entry__number")


def applied_revisions(campaign_id: str) -> QuerySet[Revision]:
    """Returns `current_revisions` without those of entries that are undone, struck out or skipped."""
    return current_revisions(campaign_id).filter(entry__undone=False, status=Revision.Status.APPLIED)


def find_entry(campaign: Campaign, id: str) -> JournalEntry:
    """Returns the entry with that id."""
    return JournalEntry(current_revisions(campaign.pk).get(entry__key=id))


def page(
    campaign: Campaign, limit: int, cursor: int | None = None, character: int | None = None
) -> JournalPage:
    """Returns up to `limit` entries before `cursor`, newest first. `character`, a row id, keeps only theirs."""
    before = PAST_EVERY_ENTRY if cursor is None else cursor
    if character is None:
        found = _revisions_before(campaign.pk, before, limit=limit + 1)
    else:
        found = _revisions_about(campaign.pk, character, before, limit=limit + 1)
    next_cursor = found[limit - 1].entry.number if len(found) > limit else None
    return JournalPage([JournalEntry(row) for row in found[:limit]], next_cursor)


@compiled
def _revisions_before(campaign_id: str, before: int, *, limit: int) -> QuerySet[Revision]:
    return current_revisions(campaign_id).filter(entry__number__lt=before)[:limit]


def _revisions_mentioning(campaign_id: str, character: int, before: int, *, limit: int) -> QuerySet[Revision]:
    mentions = Mention.objects.filter(character_id=character, number__lt=before).order_by("-number")
    return current_revisions(campaign_id).filter(entry__number__in=mentions.values("number")[:limit])


_revisions_about = compiled(_revisions_mentioning)


def applied_events(campaign: Campaign, entry_numbers: range, most: int) -> Iterator[Event]:
    """Yields in order the events of the applied entries in that range, reading only the latest `most` entries."""
    rows = applied_revisions(campaign.pk).filter(
        entry__number__gte=entry_numbers.start, entry__number__lt=entry_numbers.stop
    )
    for events in list(rows.values_list("events", flat=True)[:most])[::-1]:
        yield from snapshots.read_events(events)


def events_by_entry(campaign: Campaign, entry_numbers: Collection[int]) -> dict[int, list[Event]]:
    """Returns each entry's events by its number. Undone, struck and skipped entries are left out."""
    rows = applied_revisions(campaign.pk).filter(entry__number__in=entry_numbers)
    return {
        number: snapshots.read_events(events)
        for number, events in rows.values_list("entry__number", "events")
    }


class BriefEntry(NamedTuple):
    """The few fields of an entry that a player's page needs."""

    id: str
    number: int
    is_applied: bool
    at: int
    # As `snapshots.read_events` reads them.
    events: str


def brief_page(campaign: Campaign, limit: int, cursor: int | None, character: int) -> list[BriefEntry]:
    """Returns up to `limit` of a character's entries before `cursor`, newest first, as `page` does but in brief."""
    rows = _brief_rows(campaign.pk, character, PAST_EVERY_ENTRY if cursor is None else cursor, limit=limit)
    return [
        BriefEntry(id, number, status == Revision.Status.APPLIED and not undone, at, events)
        for id, number, status, undone, at, events in rows
    ]


@compiled
def _brief_rows(campaign_id: str, character: int, before: int, *, limit: int) -> QuerySet[Revision, Any]:
    rows = _revisions_mentioning(campaign_id, character, before, limit=limit)
    return rows.values_list("entry__key", "entry__number", "status", "entry__undone", "at", "events")


def replaced_revisions(entries: Collection[JournalEntry]) -> dict[int, list[Revision]]:
    """Returns, by entry's row id, the revisions replaced by fixes that have not been undone, newest first."""
    replaced = Revision.objects.filter(
        entry__in=[entry.revision.entry_id for entry in entries],
        current=False,
        change__status=Change.Status.APPLIED,
        replaced_by__status=Change.Status.APPLIED,
    )
    rows = replaced.select_related("replaced_by", "entry")
    rows = rows.defer("replaced_by__before", "replaced_by__after")
    found: dict[int, list[Revision]] = {}
    for revision in sorted(rows, key=lambda revision: -revision.pk):
        found.setdefault(revision.entry_id, []).append(revision)
    return found
