"""Loads and saves the draft of a campaign's ruleset."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.db import transaction

from campaigns.models import Campaign
from rules.errors import require
from rules.rulesets.reader import TOO_LARGE
from ruleset_editor.draft import RulesetDraft
from ruleset_editor.models import StoredDraft

# Room for a few copies of the longest file: the draft's, its source, and those of a clash.
MAX_BYTES = 6_000_000
CHANGED_MEANWHILE = "The draft has changed since you opened this page. Look at it again first."

T = TypeVar("T")


class Loaded(NamedTuple):
    """A draft with its revision number, which is 0 if it has never been saved."""

    draft: RulesetDraft
    revision: int


def load(campaign: Campaign) -> Loaded:
    """Returns the campaign's draft. One with no changes of its own is brought up to the published ruleset."""
    stored = StoredDraft.objects.filter(campaign=campaign).first()
    if stored is None:
        return Loaded(RulesetDraft.of(campaign.ruleset), 0)
    draft = RulesetDraft.model_validate_json(stored.content)
    if draft.base != campaign.ruleset.id:
        # It may have been published since the campaign was loaded.
        campaign.refresh_from_db()
    if draft.base != campaign.ruleset.id and not all(
        map(draft.differs_from, (campaign.ruleset_with(draft.base), campaign.ruleset))
    ):
        draft = RulesetDraft.of(campaign.ruleset, draft)
    return Loaded(draft, stored.revision)


def save(campaign: Campaign, draft: RulesetDraft, seen: int) -> bool:
    """Stores the draft and returns True, unless another has been stored since revision `seen`."""
    content = draft.model_dump_json(exclude_defaults=True)
    require(len(content.encode()) <= MAX_BYTES, f"The draft would be too long. {TOO_LARGE}")
    with transaction.atomic():
        if not seen:
            return StoredDraft.objects.get_or_create(campaign=campaign, defaults={"content": content})[1]
        rows = StoredDraft.objects.filter(campaign=campaign, revision=seen)
        return bool(rows.update(content=content, revision=seen + 1))


def change(campaign: Campaign, apply: Callable[[RulesetDraft], T]) -> T:
    """Calls `apply` on the draft and saves that. No lock is held, so it starts again if another save gets in first."""
    while True:
        draft, revision = load(campaign)
        before = draft.model_copy(deep=True)
        result = apply(draft)
        if draft == before or save(campaign, draft, revision):
            return result


def replace(campaign: Campaign, seen: int, text: str | None = None) -> None:
    """Replaces the draft with the published ruleset, or with that text. Refuses if it has changed since `seen`."""
    earlier, revision = load(campaign)
    draft = RulesetDraft.of(campaign.ruleset, earlier)
    if text is not None:
        draft.replace_file(text)
    require(revision == seen and save(campaign, draft, seen), CHANGED_MEANWHILE)


def rebase(campaign: Campaign, seen: int, merged: str) -> None:
    """Gives the draft that text, which has the published ruleset's changes too. Refuses as `replace` does."""
    draft, revision = load(campaign)
    draft.rebase(campaign.ruleset, merged)
    require(revision == seen and save(campaign, draft, seen), CHANGED_MEANWHILE)
