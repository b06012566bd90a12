from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.accounts import User
from campaigns.models.campaign import Campaign
from campaigns.secrets import digest, new_secret

LIFETIME = timedelta(days=7)


def expiry() -> datetime:
    return timezone.now() + LIFETIME


class Invitation(models.Model):
    """A link that works once. Only its digest is kept."""

    class Kind(models.TextChoices):
        SETUP = "setup", "Make the first admin"
        ACCOUNT = "account", "Make an account"
        RESET = "reset", "Set a new password"
        CO_GM = "co_gm", "Join a campaign as a GM"

    kind = models.CharField(max_length=10, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="invitations")
    expires = models.DateTimeField(default=expiry)

    def __str__(self) -> str:
        return self.get_kind_display()

    @classmethod
    def issue(cls, kind: str, user: User | None = None, campaign: Campaign | None = None) -> str:
        """Returns the link's path."""
        secret = new_secret()
        cls.objects.create(kind=kind, digest=digest(secret), user=user, campaign=campaign)
        return reverse("join", args=[secret])
