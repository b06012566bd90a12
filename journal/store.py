"""Loading a campaign's current state from its rows, and saving what a change has altered."""

from collections.abc import Collection
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

from cachetools import LRUCache
from django.db.models import Q, QuerySet

from campaigns import notifications
from campaigns.compiled import compiled, insert, update
from campaigns.models import Campaign
from campaigns.models.ruleset import save_ruleset
from campaigns.secrets import new_id
from characters import store as roster
from characters.models import Character
from injuries import store as injuries
from journal import signals, write_guard
from journal.errors import Stale
from journal.models import Change
from journal.snapshots import Snapshot
from rules.action_base import Action
from rules.errors import Refused
from rules.state import State
from tables.table_sets import with_tables

CHANGING_FIELDS = ("version", "cache_key", "now", "ruleset_key", "settings")
REFRESHED_FIELDS = (*CHANGING_FIELDS, "archived", "waiting_key", "has_webhook")
# The current state of recently played campaigns, by cache key. States never change, so threads can share them.
cached_states: LRUCache[str, State] = LRUCache(20_000, getsizeof=lambda state: 10 + len(state.characters))
cache_lock = Lock()


def current_state(campaign: Campaign) -> State:
    """Returns the campaign's present state, cached, without past wounds. It refreshes `campaign` if it must load."""
    while True:
        with cache_lock:
            if state := cached_states.get(campaign.cache_key):
                return with_tables(state, campaign)
        state, cache_key = load(campaign), campaign.cache_key
        refresh(campaign)
        if campaign.cache_key == cache_key:
            _cache_state(campaign, state)


def _cache_state(campaign: Campaign, state: State) -> None:
    with cache_lock:
        cached_states[campaign.cache_key] = state


def forget_state(campaign: Campaign) -> None:
    """Drops the cached state, after a fix. That may have rewritten the entries of characters whom it left the same.

    Phones read a character's entries again only when they get a new object for the character.
    """
    with cache_lock:
        cached_states.pop(campaign.cache_key, None)


def load(campaign: Campaign, also: Collection[str] = (), past: Q | None = None) -> State:
    """Loads the roster and `also` those named, with their open wounds and the ended ones that match `past`."""
    return load_rows(campaign, roster.in_play(campaign, also), past)


def ids_needed_by(campaign: Campaign, action: Action) -> list[str]:
    """Returns the ids of the characters to load for the action, even if they have retired."""
    return [*action.subjects, *(roster.retired_ids(campaign) if action.changes_the_retired else ())]


def load_rows(campaign: Campaign, rows: QuerySet[Character], past: Q | None = None) -> State:
    """Loads a state with only those characters, their open wounds and the ended ones that match `past`."""
    characters = roster.load(rows)
    injuries.attach(characters, past)
    return with_tables(roster.state_with(campaign, characters.values()), campaign)


def refresh(campaign: Campaign, lock: bool = False) -> None:
    """Reloads the campaign's fields that change in play. With `lock`, it also locks the campaign's row."""
    rows = _refreshed_values(campaign.pk, lock=lock)
    if not rows:
        raise Campaign.DoesNotExist
    vars(campaign).update(zip(REFRESHED_FIELDS, rows[0], strict=True))


@compiled
def _refreshed_values(id: str, *, lock: bool) -> QuerySet[Campaign, tuple[Any, ...]]:
    campaigns = Campaign.objects.select_for_update(no_key=True) if lock else Campaign.objects.all()
    return campaigns.filter(pk=id).values_list(*REFRESHED_FIELDS)


def require_playable(campaign: Campaign, version: int | None) -> None:
    """Raises `Refused` if the campaign is archived, or `Stale` if `version` is given and is not the latest."""
    if campaign.archived:
        raise Refused("This campaign is archived. Bring it back in its settings to play on.")
    if version is not None and version != campaign.version:
        raise Stale(_stale_message(campaign, version))


def _stale_message(campaign: Campaign, since: int) -> str:
    changes = Change.objects.filter(campaign_id=campaign.pk, status=Change.Status.APPLIED, number__gt=since)
    latest = changes.order_by("-number").values_list("summary", flat=True).first()
    what = f", most recently by {latest}" if latest else ""
    return f"The campaign has changed since you last saw it{what}. Look again before you go on."


@dataclass
class Transition:
    """The snapshots before and after a change, checked and turned into rows before the lock is taken."""

    before: Snapshot
    after: Snapshot
    character_rows: list[dict[str, Any]] = field(init=False)
    injury_rows: tuple[injuries.Rows, ...] = field(init=False)

    def __post_init__(self) -> None:
        write_guard.require_characters(self.before, self.after)
        self.character_rows = roster.rows_to_write(self.after.existing)
        self.injury_rows = injuries.rows_to_write(self.before.existing, self.after.existing)


def save(campaign: Campaign, transition: Transition, entry: str) -> dict[str, int]:
    """Stores the transition as the campaign's next version, and returns the saved characters' row ids.

    `entry` is the id of the entry that is being made, fixed, undone or redone.
    """
    after = transition.after
    gone = [id for id, character in after.characters.items() if character is None]
    row_ids = roster.save(campaign, transition.character_rows)
    absent = roster.mark_absent(campaign, gone)
    for rows in transition.injury_rows:
        rows.save(row_ids, absent)
    if after.ruleset.id != campaign.ruleset_key:
        save_ruleset(campaign.pk, after.ruleset)
    campaign.now, campaign.ruleset_key, campaign.settings = (
        after.now,
        after.ruleset.id,
        after.settings.model_dump(),
    )
    with cache_lock:
        state = cached_states.pop(campaign.cache_key, None)
    campaign.version, campaign.cache_key = campaign.version + 1, new_id()
    if state:
        _cache_state(campaign, after.applied_to(state).without_history())
    update(Campaign, {"id": campaign.pk}, **{name: getattr(campaign, name) for name in CHANGING_FIELDS})
    signals.saved.send(Campaign, campaign=campaign, before=transition.before, after=after, entry=entry)
    notifications.announce(campaign.pk)
    return row_ids


def begin_change(campaign: Campaign, author: str, entry: str, summary: str) -> Change:
    """Records the change that `save` has just made, for undo."""
    end_redo(campaign)
    change = Change(
        campaign_id=campaign.pk, number=campaign.version, author=author, entry=entry, summary=summary
    )
    insert(change)
    return change


def end_redo(campaign: Campaign) -> None:
    """Drops the campaign's undone changes, so that they can no longer be redone."""
    undone = {"campaign": campaign.pk, "status": Change.Status.UNDONE}
    update(Change, undone, status=Change.Status.DROPPED, before="", after="")
