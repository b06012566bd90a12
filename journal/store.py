"""A campaign's present: loading it as a rules value, and saving the difference that a change makes."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache
from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns import notifications
from campaigns.models import Campaign
from campaigns.secrets import new_id
from characters import store as roster
from characters.models import Character
from injuries import store as injuries
from journal import write_guard
from journal.errors import Stale
from journal.models import Change
from journal.snapshots import Snapshot
from rules.errors import Refused
from rules.state import State

# The present of recently played campaigns, by their mark. States never change, so threads can share them.
presents: LRUCache[str, State] = LRUCache(maxsize=20_000, getsizeof=lambda state: 10 + len(state.characters))
presents_lock = Lock()


def present(campaign: Campaign) -> State:
    """Everyone in play, with their open wounds. Moves `campaign` on if a change lands while it reads."""
    while True:
        with presents_lock:
            if state := presents.get(campaign.mark):
                return state
        state, mark = load(campaign), campaign.mark
        refresh(campaign)
        if campaign.mark == mark:
            remember(campaign, state)


def remember(campaign: Campaign, state: State) -> None:
    with presents_lock:
        presents[campaign.mark] = state


def load(campaign: Campaign, also: Collection[str] = (), past: Q | None = None) -> State:
    """Everyone in play and `also` those named, with their open wounds and the `past` ones asked for."""
    return load_rows(campaign, roster.in_play(campaign, also), past)


def load_rows(campaign: Campaign, rows: QuerySet[Character], past: Q | None = None) -> State:
    characters = roster.load(rows)
    injuries.attach(characters, past)
    return roster.state_with(campaign, characters.values())


def refresh(campaign: Campaign, lock: bool = False) -> None:
    """Reads again what a change or archiving can have altered in the campaign's row."""
    campaigns = Campaign.objects.select_for_update(no_key=True) if lock else Campaign.objects.all()
    row = campaigns.values_list("version", "mark", "now", "settings", "archived").get(pk=campaign.pk)
    campaign.version, campaign.mark, campaign.now, campaign.settings, campaign.archived = row


@contextmanager
def locked(campaign: Campaign, version: int | None = None) -> Iterator[None]:
    """Makes writers take turns. `version` is the one that the writer last saw, if that matters."""
    with transaction.atomic():
        refresh(campaign, lock=True)
        require_playable(campaign, version)
        yield


def require_playable(campaign: Campaign, version: int | None) -> None:
    if campaign.archived:
        raise Refused("This campaign is archived. Bring it back in its settings to play on.")
    if version is not None and version != campaign.version:
        raise Stale(_what_changed(campaign, version))


def _what_changed(campaign: Campaign, since: int) -> str:
    changes = Change.objects.filter(campaign_id=campaign.pk, status=Change.Status.APPLIED, number__gt=since)
    latest = changes.order_by("-number").values_list("summary", flat=True).first()
    what = f", most recently by {latest}" if latest else ""
    return f"The campaign has changed since you last saw it{what}. Look again before you go on."


@dataclass(frozen=True)
class Transition:
    """What `save` takes. Making one checks that its result can be read back, so that needs no lock."""

    before: Snapshot
    after: Snapshot

    def __post_init__(self) -> None:
        write_guard.require_characters(self.before, self.after)


def save(campaign: Campaign, transition: Transition) -> dict[str, int]:
    """Makes the tables say `after`, as the next version. Returns the row ids of those whom it saved."""
    before, after = transition.before, transition.after
    gone = [id for id, character in after.characters.items() if character is None]
    row_ids = roster.save(campaign, after.present)
    owners = [*row_ids.values(), *roster.mark_absent(campaign, gone)]
    injuries.save(before.present, {row_ids[c.id]: c for c in after.present}, owners)
    campaign.now, campaign.settings = after.now, after.settings.model_dump()
    with presents_lock:
        presents.pop(campaign.mark, None)
    campaign.version, campaign.mark = campaign.version + 1, new_id()
    Campaign.objects.filter(pk=campaign.pk).update(
        now=campaign.now, settings=campaign.settings, version=campaign.version, mark=campaign.mark
    )
    notifications.announce(campaign.pk)
    return row_ids


def begin_change(campaign: Campaign, author: str, entry: str, summary: str) -> Change:
    """Records the change that `save` has just made. It ends redo."""
    end_redo(campaign)
    return Change.objects.create(
        campaign_id=campaign.pk, number=campaign.version, author=author, entry=entry, summary=summary
    )


def end_redo(campaign: Campaign) -> None:
    undone = Change.objects.filter(campaign_id=campaign.pk, status=Change.Status.UNDONE)
    undone.update(status=Change.Status.DROPPED, before="", after="")
