"""The campaign as the journal recorded it, from one entry up to the present."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.read_transaction import read_transaction
from journal import snapshots, store
from journal.models import Entry, Revision
from journal.snapshots import Snapshot
from rules.errors import Refused
from rules.scene import EntryRef
from rules.state import Character, State

MAX_REACH = 5_000


@dataclass(frozen=True)
class Past:
    # The campaign's mark when this was read.
    mark: str
    # The entry's current revision, then those of every later entry that is not undone.
    revisions: list[Revision]
    # The characters whom each of those revisions touched.
    touched: list[list[str]]
    then: State
    # The present, with every wound that has ended since then.
    now: State

    def steps(self) -> Iterator[tuple[Revision, Snapshot]]:
        """Yields each revision with how it left those whom it touched, and in `past` the wounds that it ended.

        Only the state before an entry is stored, so the state after it comes from the next entry that
        touches each character. Snapshots are read as they are needed, and then let go of,
        to keep few in memory. So a `Past` can be stepped through only once.
        """
        turns: dict[str, deque[int]] = defaultdict(deque)
        for place, ids in enumerate(self.touched):
            for id in ids:
                turns[id].append(place)
        read: dict[int, Snapshot] = {len(self.revisions): Snapshot.of(self.now, list(turns))}

        def before(place: int) -> Snapshot:
            if place not in read:
                read[place] = snapshots.read(self.revisions[place].before)
            return read[place]

        for place, revision in enumerate(self.revisions):
            left = {}
            for id, was in before(place).characters.items():
                turns[id].popleft()
                next_turn = turns[id][0] if turns[id] else len(self.revisions)
                left[id] = self._with_ended(was, before(next_turn).characters[id])
            del read[place]
            yield revision, replace(before(place + 1), characters=left)
            revision.before = ""

    def _with_ended(self, was: Character | None, now: Character | None) -> Character | None:
        if now is None:
            return None
        ended = {wound.id for wound in (was.wounds if was else ())} - {wound.id for wound in now.wounds}
        past = tuple(w for w in self.now.characters[now.id].past if w.id in ended) if ended else ()
        return now if past == now.past else replace(now, past=past)

    @property
    def entry_ref(self) -> EntryRef:
        entry = self.revisions[0].entry
        return EntryRef(entry.key, entry.number)


def rewind(campaign: Campaign, entry: Entry, also: Collection[str] = ()) -> Past:
    """Reads the journal from that entry on, without a lock. `also` names retired characters to load."""
    later = Revision.objects.filter(
        entry__campaign=campaign, entry__number__gte=entry.number, entry__undone=False, current=True
    )
    with read_transaction():
        store.refresh(campaign)
        if later[MAX_REACH : MAX_REACH + 1].exists():
            raise Refused(f"A correction reaches at most {MAX_REACH:,} entries back.")
        # Sorted here, because the database would copy every snapshot to sort them.
        story = sorted(later.select_related("entry").iterator(200), key=lambda each: each.entry.number)
        if not story or story[0].entry.key != entry.key:
            raise Refused("An entry that has been undone cannot be corrected.")
        touched = [snapshots.ids_in(revision.before) for revision in story]
        start = _start(story, touched)
        named = {*start.characters, *also, *(id for revision in story for id in named_in(revision.action))}
        were_open = [wound.id for character in start.present for wound in character.wounds]
        since = Q(key__in=were_open) | Q(order__gte=EntryRef(entry.key, entry.number).order_for(0))
        now = store.load(campaign, named, past=Q(ended_at__gte=start.now) & since)
    return Past(campaign.mark, story, touched, start.laid_over(now), now)


def _start(story: list[Revision], touched: list[list[str]]) -> Snapshot:
    """Returns each character as they stood before the first of these entries that touched them."""
    earliest: dict[str, Character | None] = {}
    for revision, ids in zip(story, touched, strict=True):
        if any(id not in earliest for id in ids):
            for id, character in snapshots.read(revision.before).characters.items():
                earliest.setdefault(id, character)
    return replace(snapshots.read(story[0].before), characters=earliest)


def named_in(action: Mapping[str, Any]) -> list[str]:
    """Returns the characters whom a recorded action names."""
    ids = [action.get("character"), action.get("healer"), *action.get("others", ())]
    return [id for id in (*ids, *(action.get("characters") or ())) if id]
