"""The calendar that a campaign has chosen."""

from django.db import models

from campaigns.models import Campaign
from rules.values import MAX_NAME


class CampaignCalendar(models.Model):
    """A campaign's calendar. A campaign without one numbers its days."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="calendar")
    name = models.CharField(max_length=MAX_NAME)
    # An `AnchoredCalendar` as JSON. It is text so that it can key the cache of parsed calendars.
    reckoning = models.TextField()
    # The months as the GM typed them, to edit later.
    typed = models.TextField(blank=True)

    class Meta:
        db_table = "healing_campaigncalendar"

    def __str__(self) -> str:
        return self.name
