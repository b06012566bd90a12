"""The journal entries that came with an uploaded campaign."""

from django.db import models

from campaigns.models import Campaign


class EarlierEntry(models.Model):
    """A journal entry from before the campaign was uploaded. Only its words are left, so it cannot be undone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="earlier_entries", db_index=False)
    number = models.PositiveIntegerField()
    when = models.TextField()
    text = models.TextField()
    working = models.JSONField()
    status = models.CharField(max_length=7)
    # True if it tells of a hidden wound.
    secret = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "earlier entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_earlier_entry_to_a_number")
        ]

    def __str__(self) -> str:
        return self.text
