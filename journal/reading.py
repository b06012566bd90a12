"""Reading the journal's entries, singly or in pages."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns.models import Campaign
from journal import snapshots
from journal.models import Mention, Revision
from rules.events import Event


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

    @cached_property
    def events(self) -> list[Event]:
        return snapshots.read_events(self.revision.events)


@dataclass(frozen=True)
class JournalPage:
    entries: list[JournalEntry]
    # The cursor for the entries before these, if there are any.
    next: int | None


def _current_revisions(campaign: Campaign) -> QuerySet[Revision]:
    """Returns each entry's current revision, newest first, without the large columns that only a fix needs."""
    rows = Revision.objects.filter(entry__campaign_id=campaign.pk, current=True)
    return rows.select_related("entry").defer("before", "spare_rolls", "tables").order_by("-entry__number")


def find_entry(campaign: Campaign, id: str) -> JournalEntry:
    """Returns the entry with that id."""
    return JournalEntry(_current_revisions(campaign).get(entry__key=id))


def page(
    campaign: Campaign, limit: int, cursor: int | None = None, character: int | None = None
) -> JournalPage:
    """Returns up to `limit` entries before `cursor`, newest first. `character`, a row id, keeps only theirs."""
    rows = _current_revisions(campaign)
    if character is not None:
        mentions = Mention.objects.filter(character_id=character).order_by("-number").values("number")
        numbers = mentions if cursor is None else mentions.filter(number__lt=cursor)
        rows = rows.filter(entry__number__in=numbers[: limit + 1])
    elif cursor is not None:
        rows = rows.filter(entry__number__lt=cursor)
    found = list(rows[: limit + 1])
    next_cursor = found[limit - 1].entry.number if len(found) > limit else None
    return JournalPage([JournalEntry(row) for row in found[:limit]], next_cursor)


def replaced_revisions(entries: Collection[JournalEntry]) -> dict[int, list[Revision]]:
    """Returns, by entry's row id, the revisions replaced by fixes that have not been undone, newest first."""
    replaced = Revision.objects.filter(
        entry__in=[entry.revision.entry_id for entry in entries],
        current=False,
        change__status="applied",
        replaced_by__status="applied",
    )
    rows = replaced.select_related("replaced_by", "entry")
    rows = rows.defer("before", "replaced_by__before", "replaced_by__after")
    found: dict[int, list[Revision]] = {}
    for revision in sorted(rows, key=lambda revision: -revision.pk):
        found.setdefault(revision.entry_id, []).append(revision)
    return found
