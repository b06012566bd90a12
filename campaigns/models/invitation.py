"""Invitations: links that work once, to make an account, set a password or join a campaign."""

from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.accounts import User
from campaigns.models.campaign import Campaign
from campaigns.secrets import digest, new_secret

LIFETIME = timedelta(days=7)


def expiry() -> datetime:
    """Returns when an invitation that is made now expires."""
    return timezone.now() + LIFETIME


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        """Returns the invitations that are neither used nor expired."""
        return self.filter(used_by=None, expires__gt=timezone.now())


class Invitation(models.Model):
    """A link that works once. Only its digest is kept."""

    class Kind(models.TextChoices):
        SETUP = "setup", "Make the first admin"
        ACCOUNT = "account", "Make an account"
        RESET = "reset", "Set a new password"
        CO_GM = "co_gm", "Join a campaign as a GM"

    kind = models.CharField(max_length=10, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="reset_links")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="invitations")
    expires = models.DateTimeField(default=expiry)
    # Null if the command line made it.
    made_by = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    # A used link is kept until it expires, so that its form still works if it is sent twice.
    used_by = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def made(self) -> datetime:
        return self.expires - LIFETIME

    @classmethod
    def issue(cls, kind: str, secret: str = "", **fields: User | Campaign | None) -> str:
        """Creates an invitation and returns its path. A link to set a password replaces the account's older one."""
        secret = secret or new_secret()
        cls.objects.filter(expires__lte=timezone.now()).delete()
        if kind == cls.Kind.RESET:
            cls.objects.filter(kind=kind, user=fields["user"]).delete()
        cls.objects.create(kind=kind, digest=digest(secret), **fields)
        return reverse("join", args=[secret])
