"""Making revisions, and converting the dice and table versions that they store."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.db.models import F, QuerySet

from campaigns.compiled import insert, prepare_insert
from journal import snapshots, write_guard
from journal.models import Mention, Revision, RevisionSnapshot
from journal.snapshots import Snapshot
from rules.action_base import Action
from rules.dice.rolls import Roll
from rules.game import Result
from rules.tables.table_set import OF_THE_RULESET, PublishedTable
from tables.table_sets import published_table


def record(action: Action, before: Snapshot, result: Result) -> Revision:
    """Returns the unsaved first revision of an entry, from the result of playing its action."""
    revision = Revision(
        summary=result.summary,
        at=before.now,
        action=write_guard.stored_action(action),
        rolls=write_rolls(result.rolls),
        tables=write_tables(result),
        outcome=result.outcome or None,
        events=write_guard.stored_events(result.events),
    )
    revision.before = snapshots.write(before)
    return revision


def revised(old: Revision, changes: Mapping[str, Any], before: str) -> Revision:
    """Returns an unsaved copy of the revision `old`, with the fields in `changes` and the snapshot `before`."""
    kept = {name: getattr(old, name) for name in ("summary", "spare_rolls", "tables", "events")}
    revision = Revision(entry_id=old.entry_id, **kept | dict(changes))
    revision.before = before
    return revision


def prepare_save(*revisions: Revision) -> Callable[[], None]:
    """Encodes new revisions now, and returns a function that stores them with their snapshots."""
    insert_revisions = prepare_insert(*revisions)

    def save() -> None:
        insert_revisions()
        insert(*(RevisionSnapshot(revision_id=each.pk, text=each.before) for each in revisions))

    return save


def with_snapshots(rows: QuerySet[Revision]) -> QuerySet[Revision]:
    """Returns the revisions with each one's snapshot text loaded as `before`."""
    return rows.annotate(before=F("snapshot__text"))  # type: ignore[no-redef]


def write_tables(result: Result) -> dict[str, Any]:
    """Returns the key and version of each table that the action rolled on, by the name it asked for."""
    return {wanted: [found.key, found.number] for wanted, found in result.rolled_on.items()}


def read_rolls(rolls: Iterable[Mapping[str, Any]]) -> list[Roll]:
    return [Roll(**roll) for roll in rolls]


def write_rolls(rolls: Iterable[Roll]) -> list[dict[str, Any]]:
    return [roll.model_dump(mode="json", exclude_defaults=True) for roll in rolls]


def dice_of(revision: Revision) -> list[Roll]:
    """Returns all of the revision's rolls, used and spare."""
    return read_rolls([*revision.rolls, *revision.spare_rolls])


def tables_of(revision: Revision) -> dict[str, PublishedTable | str]:
    """Returns the published tables that the revision rolled on, by the name that it asked for.

    A ruleset's table is only its key, because its version is that of the ruleset on which the entry is played.
    """
    return {
        wanted: key if number == OF_THE_RULESET else published_table(key, number)
        for wanted, (key, number) in revision.tables.items()
    }


def save_mentions(mentions: Mapping[int, Iterable[str]], row_ids: Mapping[str, int]) -> None:
    """Stores which characters each entry is about. `mentions` has their ids by entry number."""
    rows = [
        Mention(character_id=row_ids[id], number=number) for number, ids in mentions.items() for id in ids
    ]
    Mention.objects.bulk_create(rows, ignore_conflicts=True)
