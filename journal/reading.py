"""The journal as it is read: pages of entries, newest first."""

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
    """An entry, as one of its revisions tells it."""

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
class Page:
    lines: list[JournalEntry]
    # The cursor for the entries before these, if there are any.
    next: int | None


def _current(campaign: Campaign) -> QuerySet[Revision]:
    rows = Revision.objects.filter(entry__campaign_id=campaign.pk, current=True)
    return rows.select_related("entry").defer("before", "spare_rolls", "tables").order_by("-entry__number")


def line(campaign: Campaign, key: str) -> JournalEntry:
    return JournalEntry(_current(campaign).get(entry__key=key))


def page(campaign: Campaign, limit: int, cursor: int | None = None, character: int | None = None) -> Page:
    """`character` is a row id."""
    rows = _current(campaign)
    if character is not None:
        mentions = Mention.objects.filter(character_id=character).order_by("-number").values("number")
        numbers = mentions if cursor is None else mentions.filter(number__lt=cursor)
        rows = rows.filter(entry__number__in=numbers[: limit + 1])
    elif cursor is not None:
        rows = rows.filter(entry__number__lt=cursor)
    found = list(rows[: limit + 1])
    return Page(
        [JournalEntry(row) for row in found[:limit]],
        found[limit - 1].entry.number if len(found) > limit else None,
    )


def fixes(lines: Collection[JournalEntry]) -> dict[int, list[Revision]]:
    """By entry id, the revisions that corrections still in force have replaced, newest first."""
    replaced = Revision.objects.filter(
        entry__in=[line.revision.entry_id for line in lines],
        current=False,
        change__status="applied",
        replaced_by__status="applied",
    )
    found: dict[int, list[Revision]] = {}
    for revision in replaced.select_related("replaced_by", "entry").defer(
        "before", "replaced_by__before", "replaced_by__after"
    ):
        found.setdefault(revision.entry_id, []).append(revision)
    return {id: sorted(revisions, key=lambda revision: -revision.pk) for id, revisions in found.items()}
