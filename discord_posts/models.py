"""The rows of a campaign's webhook, of the changes that it has yet to catch up with, and of its messages."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign


class Kind(models.TextChoices):
    """What the GM can choose to post."""

    WOUNDS = "wounds"
    RECOVERIES = "recoveries"
    SCARS = "scars"
    DEATHS = "deaths"
    RECAPS = "recaps"


class WebhookQuerySet(models.QuerySet["Webhook"]):
    def in_use(self) -> "WebhookQuerySet":
        """Leaves out the webhooks of deleted campaigns, whose rows are removed later."""
        return self.filter(campaign__status=Campaign.Status.WHOLE)


class Webhook(models.Model):
    """A campaign's Discord webhook: its address, what it posts, and any failure or wait."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # A secret: whoever has it can post in the channel.
    url = models.TextField()
    # Each choice of kinds, as [the first entry's number, kinds]. An entry keeps the choice that it was made under.
    choices = models.JSONField(default=list)

    # Nothing is sent before this, because of a rate limit or a failure.
    wait_until = models.DateTimeField(default=timezone.now)
    # How many requests in a row have failed, and why the last one did.
    failures = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True)
    # True if trying again cannot help until the GM has done something.
    stopped = models.BooleanField(default=False)
    # What became of the last message that Discord refused while the webhook itself worked.
    refusal = models.TextField(blank=True)

    objects = WebhookQuerySet.as_manager()

    def __str__(self) -> str:
        return f"The webhook of {self.campaign_id}"

    @property
    def first_entry(self) -> int:
        """The number of the first entry that can be posted."""
        return int(self.choices[0][0])

    @property
    def kinds(self) -> list[str]:
        """The kinds of news that are chosen now."""
        return list(self.choices[-1][1])

    def kinds_for(self, entry_number: int) -> list[str]:
        """Returns the kinds that were chosen when that entry was made."""
        return next((kinds for first, kinds in reversed(self.choices) if first <= entry_number), [])


class UnreadChange(models.Model):
    """A journal change that the worker has yet to draft messages for. It is stored in the change's transaction."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # The id of the entry that was made, fixed, undone or redone. Any later one may have been played again.
    entry = models.CharField(max_length=12)
    # If the change renamed, hid or revealed something, the number of the first entry whose message may quote it.
    reworded_from = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return self.entry


class Message(models.Model):
    """One message in the channel, with the text that it should have and the text that was sent."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="messages", db_index=False)
    # The number of its entry, which for a recap is the one that started the night. A test has 0.
    number = models.PositiveIntegerField()
    is_recap = models.BooleanField(default=False)
    part = models.PositiveSmallIntegerField()
    # Either is empty for no message.
    wanted = models.TextField(blank=True)
    sent = models.TextField(blank=True)
    discord_id = models.CharField(max_length=40, blank=True)
    # Since when `wanted` has differed from `sent`.
    pending_since = models.DateTimeField(null=True)
    # True once it no longer follows its entry: someone deleted it in Discord, say, or it is in an earlier channel.
    abandoned = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["webhook", "number", "is_recap", "part"], name="one_message_to_a_part"
            )
        ]
        indexes = [
            models.Index(
                fields=["webhook"], condition=Q(pending_since__isnull=False), name="pending_messages"
            )
        ]

    def __str__(self) -> str:
        return self.wanted


class RecapPost(models.Model):
    """A game night's recap that is in the channel, or will be."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="recaps", db_index=False)
    # The number of the entry that started the night.
    number = models.PositiveIntegerField()
    # When it is next worked out.
    due = models.DateTimeField(null=True)
    # From when it may be posted, even if the next night has not started.
    release_at = models.DateTimeField(null=True)
    # A hash of what it told when it was last worked out.
    digest = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "number"], name="one_post_to_a_recap")]

    def __str__(self) -> str:
        return f"The recap from entry {self.number}"
