"""The journal's rows: entries, their revisions, and the changes that undo takes back."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign
from characters.models import Character
from rules.values import MAX_NAME


class Change(models.Model):
    """What one undo takes back: a new entry, or a fix with all the revisions that it made."""

    class Status(models.TextChoices):
        APPLIED = "applied"
        UNDONE = "undone"
        # Undone, and can no longer be redone because another change has followed.
        DROPPED = "dropped"
        # A fix whose revisions are still being written. See `journal.pending`.
        PENDING = "pending"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="changes", db_index=False)
    # The campaign's version once this was made.
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=7, choices=Status, default=Status.APPLIED)
    # The id of the entry that it made or fixed.
    entry = models.CharField(max_length=12)
    is_correction = models.BooleanField(default=False)
    summary = models.TextField()
    # What a fix changed, in sentences.
    differences = models.JSONField(default=list)
    # A name and not a link, so that the journal outlives the account.
    author = models.CharField(max_length=MAX_NAME)
    at = models.DateTimeField(default=timezone.now)
    # Snapshots of what it touched. A new entry's `before` is in its revision, and its `after` is taken on undo.
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "status", "number"], name="next_to_undo_or_redo")]

    def __str__(self) -> str:
        return self.summary


class Entry(models.Model):
    """One action in the journal. Its contents are in its current revision."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    key = models.CharField(max_length=12)
    number = models.PositiveIntegerField()
    undone = models.BooleanField(default=False)
    # Names and not links, so that the journal outlives a player's link. Both are empty if the GM did it all.
    asked_by = models.CharField(max_length=MAX_NAME, blank=True)
    rolled_by = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_entry_to_a_key"),
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_to_a_number"),
        ]

    def __str__(self) -> str:
        return self.key


class Revision(models.Model):
    """One version of an entry: its action, dice and events. Only `current` and `replaced_by` ever change."""

    class Status(models.TextChoices):
        APPLIED = "applied"
        STRUCK = "struck"
        SKIPPED = "skipped"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="revisions")
    change = models.ForeignKey(Change, models.CASCADE, related_name="revisions")
    current = models.BooleanField(default=True)
    replaced_by = models.ForeignKey(Change, models.CASCADE, null=True, blank=True, related_name="replaced")

    status = models.CharField(max_length=7, choices=Status, default=Status.APPLIED)
    # Why a skipped entry no longer applies.
    reason = models.TextField(blank=True)
    summary = models.TextField()
    # The game time at which it began.
    at = models.PositiveBigIntegerField()
    action = models.JSONField()
    rolls = models.JSONField()
    # Dice from an earlier revision that this one had no use for. A later one may.
    spare_rolls = models.JSONField(default=list)
    # The [key, version] of each table that it rolled on, by the name that the action asked for.
    tables = models.JSONField()
    outcome = models.JSONField(null=True)
    # JSON, kept as text because pydantic reads that fastest. See `journal.snapshots`.
    events = models.TextField()
    # The text of its `RevisionSnapshot`. It is not a column, so only a new revision or `with_snapshots` has it.
    before: str

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry"], condition=Q(current=True), name="one_current_revision")
        ]

    def __str__(self) -> str:
        return self.summary


class RevisionSnapshot(models.Model):
    """The characters whom a revision touched, as they were before it.

    It has its own table so that revisions' rows are small: a fix updates thousands of those under the lock.
    """

    revision = models.OneToOneField(Revision, models.CASCADE, related_name="snapshot")
    text = models.TextField()

    def __str__(self) -> str:
        return f"before {self.revision_id}"


class Mention(models.Model):
    """Records that an entry is about a character, or was before a fix."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    # The entry's number, which with this index pages one character's story without sorting it.
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "number"], name="one_mention_to_an_entry")
        ]

    def __str__(self) -> str:
        return f"{self.character_id} in {self.number}"


class Bookmark(models.Model):
    """Records that an entry starts a game night or is a shared note, or was so before a fix."""

    class Kind(models.TextChoices):
        NIGHT = "night"
        SHARED_NOTE = "shared_note"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=11, choices=Kind)
    # The entry's number, so that the index has each kind in order.
    number = models.PositiveIntegerField()
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "kind", "number"], name="one_bookmark_of_a_kind")
        ]

    def __str__(self) -> str:
        return f"{self.kind} at {self.number}"
