"""Rebuilding a campaign's past states from the journal, without running any rule.

A revision stores only the characters whom its entry touched, as they were before it. Everything else follows:

- Just before an entry, a character was as the first snapshot of them from that entry on shows.
- Just after an entry, they were as the next snapshot of them shows.
- If there is no such snapshot, nothing has touched them since, and they were as they are now.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.read_transaction import read_transaction
from journal import snapshots, store
from journal.models import Entry, Revision
from journal.revisions import with_snapshots
from journal.snapshots import Snapshot
from rules.entry_ref import EntryRef, entry_number_of
from rules.errors import Refused
from rules.state import Character, State, Wound
from rules.state.copying import copy_with

MAX_REACH = 5_000


@dataclass(frozen=True)
class Past:
    """The journal from one entry to the present, with the states at both ends."""

    campaign: Campaign
    # The campaign's cache key when this was read.
    cache_key: str
    # The entry's current revision, then those of every later entry that is not undone.
    revisions: list[Revision]
    # The ids of the characters whom each of those revisions touched.
    touched: list[list[str]]
    # The state just before the first of them.
    then: State
    # The present, with every wound that has ended since then.
    now: State

    def steps(self) -> Iterator[tuple[Revision, Snapshot]]:
        """Yields each revision with a snapshot of whom it touched, just after it. Their `past` has the wounds it ended.

        To save memory, it drops each revision but the first once it has been used, so it can be called only once.
        """
        to_come, end = dict(enumerate(self.revisions)), len(self.revisions)
        del self.revisions[1:]
        # For each character, the indexes of the entries still to come that touch them.
        entries_of: dict[str, deque[int]] = defaultdict(deque)
        for index, ids in enumerate(self.touched):
            for id in ids:
                entries_of[id].append(index)
        # The snapshots that have been read ahead. The present stands in for the one after the last entry.
        read: dict[int, Snapshot] = {end: Snapshot.of(self.now, list(entries_of))}

        def before(index: int) -> Snapshot:
            if index not in read:
                read[index] = snapshots.read(to_come[index].before, self.campaign)
            return read[index]

        for index in range(end):
            after = {}
            for id, was in before(index).characters.items():
                entries_of[id].popleft()
                now = before(entries_of[id][0] if entries_of[id] else end).characters[id]
                after[id] = self._with_ended_wounds(to_come[index], was, now)
            del read[index]
            # The clock and the settings after an entry are those before the next.
            yield to_come.pop(index), replace(before(index + 1), characters=after)

    def _with_ended_wounds(
        self, revision: Revision, was: Character | None, now: Character | None
    ) -> Character | None:
        """Returns `now` with the wounds that the revision's entry ended in its `past`. Snapshots leave those out."""
        if now is None:
            return None
        # A rule can end a wound in the very entry that opened it.
        ended = {wound.id for wound in (was.wounds if was else ())} | self._ended_ids_by_entry[
            revision.entry.number
        ]
        ended -= {wound.id for wound in now.wounds}
        found = (self._ended_wounds.get((now.id, id)) for id in ended)
        past = tuple(sorted(filter(None, found), key=lambda wound: wound.order))
        return now if past == now.past else copy_with(now, past=past)

    @cached_property
    def _ended_wounds(self) -> dict[tuple[str, str], Wound]:
        """The wounds that have ended, by their character's id and their own."""
        return {(c.id, wound.id): wound for c in self.now.characters.values() for wound in c.past}

    @cached_property
    def _ended_ids_by_entry(self) -> dict[int, set[str]]:
        """The ids of the wounds that have ended, by the number of the entry that opened each."""
        found = defaultdict(set)
        for character in self.now.characters.values():
            for wound in character.past:
                found[entry_number_of(wound.order)].add(wound.id)
        return found

    @property
    def entry_ref(self) -> EntryRef:
        """The id and the number of the first entry."""
        entry = self.revisions[0].entry
        return EntryRef(entry.key, entry.number)


def rewind(campaign: Campaign, entry: Entry, also: Collection[str] = ()) -> Past:
    """Returns the journal from that entry on, read without a lock. `also` names retired characters to load."""
    later = Revision.objects.filter(
        entry__campaign=campaign, entry__number__gte=entry.number, entry__undone=False, current=True
    )
    with read_transaction():
        store.refresh(campaign)
        if later[MAX_REACH : MAX_REACH + 1].exists():
            raise Refused(f"A fix reaches at most {MAX_REACH:,} entries back.")
        # Sorted here, because the database would copy every snapshot to sort them.
        found = with_snapshots(later).select_related("entry").iterator(200)
        rows = sorted(found, key=lambda each: each.entry.number)
        if not rows or rows[0].entry.key != entry.key:
            raise Refused("An entry that has been undone cannot be fixed.")
        touched = [snapshots.ids_in(revision.before) for revision in rows]
        start = _earliest_snapshot(campaign, rows, touched)
        named = {*start.characters, *also, *(id for revision in rows for id in named_in(revision.action))}
        now = store.load(campaign, named, past=ended_since(start, EntryRef(entry.key, entry.number), rows))
    return Past(campaign, campaign.cache_key, rows, touched, start.applied_to(now), now)


def _earliest_snapshot(campaign: Campaign, rows: list[Revision], touched: list[list[str]]) -> Snapshot:
    """Returns each character as they were before the first of these entries that touched them."""
    earliest: dict[str, Character | None] = {}
    for revision, ids in zip(rows, touched, strict=True):
        if any(id not in earliest for id in ids):
            for id, character in snapshots.read(revision.before, campaign).characters.items():
                earliest.setdefault(id, character)
    return replace(snapshots.read(rows[0].before, campaign), characters=earliest)


def ended_since(start: Snapshot, first: EntryRef, revisions: Iterable[Revision]) -> Q:
    """Returns a filter for the wounds that those revisions have ended. `start` is from just before the `first`."""
    was_open_or_is_new = Q(key__in=start.open_wound_ids) | Q(order__gte=first.order_for(0))
    # The time lets the database use an index.
    return Q(ended_at__gte=start.now) & was_open_or_is_new | _added_as_healed(revisions)


def _added_as_healed(revisions: Iterable[Revision]) -> Q:
    """Returns a filter for the wounds that these revisions added as already healed. It may be empty: join with `|`."""
    ids = [
        EntryRef(each.entry.key, each.entry.number).wound_id(each.action["character"], 0)
        for each in revisions
        if each.action.get("healed_day") is not None
    ]
    return Q(key__in=ids) if ids else Q()


def named_in(action: Mapping[str, Any]) -> list[str]:
    """Returns the ids of the characters whom a stored action names."""
    ids = [action.get("character"), action.get("healer"), *action.get("others", ())]
    return [id for id in (*ids, *(action.get("characters") or ())) if id]
