"""Previewing and saving a fix, which replaces or strikes out an old entry. `journal.replay` works it out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock

from cachetools import TTLCache

from calendars.dates import dates_of
from campaigns.idempotency import without_key
from campaigns.models import Campaign, User
from campaigns.models.ruleset import save_ruleset
from campaigns.secrets import digest
from characters import store as roster
from journal import nights, pending, reveals, revisions, store, writing
from journal.errors import Stale
from journal.models import Change, Entry, Revision
from journal.past import MAX_REACH, Past, rewind
from journal.perform import save_notes
from journal.replay import Answers, Replay, Revised
from journal.snapshots import Snapshot
from journal.writing import Once, Save
from rules.action_base import Action
from rules.actions.ruleset import ChangeRuleset
from rules.dice.rolls import Roll
from rules.differences import deaths, differences
from rules.entry_ref import EntryRef
from rules.rulesets.reader import read_ruleset
from rules.state import State
from rules.tables.table_set import TableSet
from rules.words import count_of, join_names
from tables.table_sets import table_set_of


@dataclass(frozen=True)
class FixRequest:
    """The fix that the GM asks for."""

    entry: Entry
    # None strikes the entry out.
    action: Action | None
    answers: Answers
    # If given, the fix is refused unless the campaign is still at this version.
    version: int | None


@dataclass(frozen=True)
class FixResult:
    """A fix that has been worked out."""

    summary: str
    # What is different now, in sentences. It begins with the `deaths`.
    changes: list[str]
    deaths: list[str]
    state: State
    revised: list[Revised]
    mentions: dict[int, set[str]]
    # The characters whom it changes, as they are now and as they would be.
    before: Snapshot
    after: Snapshot

    @property
    def revision(self) -> Revision:
        """The fixed entry's new revision."""
        return self.revised[0].new

    @property
    def other_changes(self) -> list[str]:
        """The sentences of `changes` that are not about deaths."""
        return self.changes[len(self.deaths) :]

    @property
    def digest(self) -> str:
        """A hash of all that a preview shows."""
        return digest(str([self.changes, self.revision.events]))


# Recent previews, so that accepting one does not work it out again. There is room for one of the largest.
previews: TTLCache[str, FixResult] = TTLCache(
    MAX_REACH + 100, ttl=600, getsizeof=lambda result: 20 + len(result.revised)
)
previews_lock = Lock()


def preview(
    campaign: Campaign,
    entry: Entry,
    action: Action | None,
    charts: Mapping[str, str] = {},
    version: int | None = None,
    past: Past | None = None,
    answers: Mapping[str, Sequence[Roll]] = {},
) -> FixResult:
    """Returns what `apply_fix` would do. It stores nothing and takes no lock. `past` saves rewinding again."""
    fix, table_set = FixRequest(entry, action, Answers(charts, answers), version), table_set_of(campaign)
    with previews_lock:
        previews.expire()
    result = _work_out(campaign, table_set, fix, past)
    with previews_lock:
        previews[_preview_key(campaign, table_set, fix)] = result
    return result


def apply_fix(
    campaign: Campaign,
    author: User,
    entry: Entry,
    action: Action | None,
    charts: Mapping[str, str] = {},
    version: int | None = None,
    previewed: str | None = None,
    once: Once = without_key,
    answers: Mapping[str, Sequence[Roll]] = {},
) -> Change:
    """Saves a fix that replaces the entry's action, or strikes the entry out if `action` is None.

    `charts` and `answers` are as in `Answers`.
    If `previewed` is given, it raises `Stale` unless the result still has that `digest`.
    """
    fix, pending_changes = FixRequest(entry, action, Answers(charts, answers), version), []

    def prepare() -> Save:
        table_set = table_set_of(campaign)
        with previews_lock:
            result = previews.pop(_preview_key(campaign, table_set, fix), None)
        result = result or _work_out(campaign, table_set, fix)
        if previewed not in (None, result.digest):
            raise Stale("The fix no longer does what its preview showed.")
        pending_changes.append(_create_pending_change(campaign, author, result))
        pending.add_revisions(pending_changes[-1], [each.new for each in result.revised])
        # After the revisions, whose memory the rows and the snapshots can then reuse.
        transition = store.Transition(result.before, result.after)
        pending.add_snapshots(pending_changes[-1], transition)
        return partial(_save, campaign, fix, result, transition, pending_changes[-1])

    try:
        made = writing.write(campaign, version, prepare, once).made
    finally:
        pending.discard(campaign, pending_changes)
    return Change.objects.defer("before", "after").get(pk=made)


def _preview_key(campaign: Campaign, table_set: TableSet, fix: FixRequest) -> str:
    """Returns a digest of all that a fix's result depends on."""
    tables = [(each.key, each.number) for each in (*table_set.picked, *table_set.linked)]
    choices = sorted(table_set.out_of_play), table_set.for_everyone
    action = fix.action and (fix.action.model_dump_json(exclude_unset=True), repr(fix.action.rolls))
    return digest(str([campaign.cache_key, tables, choices, fix.entry.key, action, fix.answers]))


def _work_out(
    campaign: Campaign, table_set: TableSet, fix: FixRequest, past: Past | None = None
) -> FixResult:
    """Replays the journal with the fix, and returns the result with its differences from the present."""
    needed = store.ids_needed_by(campaign, fix.action) if fix.action else []
    if past is None or past.cache_key != campaign.cache_key or not past.now.characters.keys() >= set(needed):
        past = rewind(campaign, fix.entry, needed)
    store.require_playable(campaign, fix.version)
    replay = Replay(campaign, table_set, past, fix.answers)
    old, new = past.now, replay.run(fix.action)
    ids = [id for id in old.characters | new.characters if old.characters.get(id) != new.characters.get(id)]
    before, after = _differing_snapshot(old, new, ids), _differing_snapshot(new, old, ids)
    changes = differences(old, new, dates_of(campaign).short) + _status_changes(replay.revised[1:])
    if replay.new_rolls:
        changes.append(
            f"Later entries need {count_of(replay.new_rolls, 'more roll')}, which Woundbook makes."
        )
    changes += [f"Players will see {wound}, which is hidden now." for wound in reveals.reveals(before, after)]
    return FixResult(
        summary=f"the fix to {past.revisions[0].summary}",
        changes=changes,
        deaths=deaths(old, new),
        state=new.without_history(),
        revised=replay.revised,
        mentions=replay.mentions,
        before=before,
        after=after,
    )


def _differing_snapshot(state: State, other: State, ids: list[str]) -> Snapshot:
    """Returns a snapshot of those characters, without the past wounds that are the same in `other`."""
    snapshot = Snapshot.of(state, ids)
    for character in snapshot.existing:
        if twin := other.characters.get(character.id):
            theirs = {wound.id: wound for wound in twin.past}
            past = tuple(wound for wound in character.past if wound != theirs.get(wound.id))
            snapshot.characters[character.id] = replace(character, past=past)
    return snapshot


def _status_changes(later: list[Revised]) -> list[str]:
    """Returns sentences on the later entries that are now skipped or apply again, one for each reason."""
    by_reason: dict[str, list[str]] = {}
    for new, old_status in later:
        if new.status != old_status:
            by_reason.setdefault(new.reason, []).append(new.summary)
    sentences = []
    for reason, summaries in by_reason.items():
        count, which = len(summaries), join_names(dict.fromkeys(summaries))
        skipped = "A later entry is" if count == 1 else f"{count} later entries are"
        back = "A skipped entry applies" if count == 1 else f"{count} skipped entries apply"
        sentences.append(f"{skipped} skipped: {which}. {reason}" if reason else f"{back} again: {which}.")
    return sentences


def _create_pending_change(campaign: Campaign, author: User, result: FixResult) -> Change:
    """Stores the fix's change as pending, for its revisions to be added to."""
    return Change.objects.create(
        campaign_id=campaign.pk,
        number=0,
        status=Change.Status.PENDING,
        author=author.username,
        entry=result.revision.entry.key,
        summary=result.summary,
        is_correction=True,
        differences=result.changes,
    )


def _save(
    campaign: Campaign, fix: FixRequest, result: FixResult, transition: store.Transition, change: Change
) -> str:
    """Applies the pending change and stores the new state. It runs with the campaign locked."""
    store.save(campaign, transition, fix.entry.key)
    store.forget_state(campaign)
    pending.apply(campaign, change)
    mentions = result.mentions
    revisions.save_mentions(mentions, roster.row_ids(campaign, set().union(*mentions.values())))
    if isinstance(fix.action, ChangeRuleset):
        # A later entry may have replaced it, and the snapshots in between name it.
        save_ruleset(campaign.pk, read_ruleset(fix.action.text))
    if fix.action:
        nights.save_bookmark(fix.entry, fix.action)
        save_notes(campaign, fix.action, EntryRef(fix.entry.key, fix.entry.number))
    return str(change.pk)
