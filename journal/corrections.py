"""Fixing the past: an entry is replaced, the later ones are played again, and the difference is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.db.models import Q

from campaigns.models import Campaign, User
from characters import store as roster
from healing.dates import dates_of
from journal import revisions, secrecy, snapshots, store
from journal.models import Change, Entry, Revision
from journal.perform import save_notes
from journal.replay import Replay
from journal.snapshots import Snapshot
from rules.actions import read_action
from rules.actions.base import Action
from rules.differences import deaths, differences
from rules.errors import Refused
from rules.scene import Stamp
from rules.state import State
from rules.story import listed

MAX_REACH = 5_000


@dataclass(frozen=True)
class Correction:
    # What is different now, in sentences. It begins with the `deaths`.
    changes: list[str]
    deaths: list[str]
    state: State
    replay: Replay
    before: Snapshot
    after: Snapshot

    @property
    def revision(self) -> Revision:
        """The corrected entry as it now reads."""
        return self.replay.revised[0][1]

    @property
    def other_changes(self) -> list[str]:
        return self.changes[len(self.deaths) :]


@dataclass(frozen=True)
class Rewound:
    # The entry's current revision, then those of every later entry that is not undone.
    revisions: list[Revision]
    then: State
    # The present, with every wound that has ended since then.
    now: State


def rewind(campaign: Campaign, entry: Entry, also: tuple[str, ...] = ()) -> Rewound:
    later = Revision.objects.filter(
        entry__campaign=campaign, entry__number__gte=entry.number, entry__undone=False, current=True
    )
    if later[MAX_REACH : MAX_REACH + 1].exists():
        raise Refused(f"A correction reaches at most {MAX_REACH:,} entries back.")
    story = list(later.select_related("entry").order_by("entry__number"))
    if not story or story[0].entry.key != entry.key:
        raise Refused("An entry that has been undone cannot be corrected.")
    befores = [snapshots.read(revision.before) for revision in story]
    # Each character as they stood before the first of these entries that touched them.
    earliest = {id: character for before in reversed(befores) for id, character in before.characters.items()}
    start = replace(befores[0], characters=earliest)
    named = {*earliest, *also, *(id for revision in story for id in read_action(revision.action).subjects)}
    were_open = [wound.id for character in start.present for wound in character.wounds]
    since = Q(key__in=were_open) | Q(order__gte=Stamp(entry.key, entry.number).order_for(0))
    now = store.load(campaign, named, past=Q(ended_at__gte=start.now) & since)
    return Rewound(story, start.laid_over(now), now)


def preview(
    campaign: Campaign,
    entry: Entry,
    action: Action | None,
    charts: Mapping[str, str] = {},
    version: int | None = None,
) -> Correction:
    """What `correct` would do. It stores nothing."""
    with store.locked(campaign, version):
        return _work_out(campaign, entry, action, charts)


def correct(
    campaign: Campaign,
    author: User,
    entry: Entry,
    action: Action | None,
    charts: Mapping[str, str] = {},
    version: int | None = None,
) -> Change:
    """With no `action`, strikes the entry out. `charts` has one for each later hit that now wounds."""
    with store.locked(campaign, version):
        change = _save(campaign, author, _work_out(campaign, entry, action, charts))
        if action:
            save_notes(campaign, action, Stamp(entry.key, entry.number))
        return change


def _work_out(
    campaign: Campaign, entry: Entry, action: Action | None, charts: Mapping[str, str]
) -> Correction:
    rewound = rewind(campaign, entry, action.subjects if action else ())
    replay = Replay(campaign, rewound.then)
    replay.correct(rewound.revisions[0], action)
    for revision in rewound.revisions[1:]:
        replay.again(revision, charts)
    old, new = rewound.now, replay.finish()
    ids = [id for id in old.characters | new.characters if old.characters.get(id) != new.characters.get(id)]
    before, after = Snapshot.of(old, ids), Snapshot.of(new, ids)
    changes = differences(old, new, dates_of(campaign).short) + _knock_ons(replay)
    changes += [f"Players will see {wound}, which is hidden now." for wound in secrecy.reveals(before, after)]
    return Correction(changes, deaths(old, new), new.without_history(), replay, before, after)


def _knock_ons(replay: Replay) -> list[str]:
    """Entries that are skipped for the same reason, or that come back, share a sentence."""
    by_reason: dict[str, list[str]] = {}
    for old, new in replay.revised[1:]:
        if new.status != old.status:
            by_reason.setdefault(new.reason, []).append(new.summary)
    said = []
    for reason, summaries in by_reason.items():
        count, which = len(summaries), listed(dict.fromkeys(summaries))
        skipped = "A later entry is" if count == 1 else f"{count} later entries are"
        back = "A skipped entry applies" if count == 1 else f"{count} skipped entries apply"
        said.append(f"{skipped} skipped: {which}. {reason}" if reason else f"{back} again: {which}.")
    return said


def _save(campaign: Campaign, author: User, correction: Correction) -> Change:
    replay, before, after = correction.replay, correction.before, correction.after
    store.save(campaign, before, after)
    corrected = replay.revised[0][0]
    change = store.begin_change(
        campaign,
        author.username,
        corrected.entry.key,
        f"the fix to {corrected.summary}",
        is_correction=True,
        differences=correction.changes,
        before=snapshots.write(before),
        after=snapshots.write(after),
    )
    Revision.objects.filter(pk__in=[old.pk for old, _ in replay.revised]).update(
        current=False, replaced_by=change
    )
    for _, new in replay.revised:
        new.change, new.replaced_by = change, None
    Revision.objects.bulk_create(new for _, new in replay.revised)
    revisions.save_mentions(replay.mentions, roster.row_ids(campaign, set().union(*replay.mentions.values())))
    return change
