"""The row of an action that is waiting for someone."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.secrets import new_id, new_secret
from characters.models import Player
from rules.values import MAX_NAME


class WaitingAction(models.Model):
    """An action, with the rolls made for it so far. What it still needs is never stored: see `waiting.progress`."""

    class Status(models.TextChoices):
        # A player has asked for it, and the GM has not answered.
        REQUESTED = "requested"
        # It lands as soon as it needs nothing more.
        ACCEPTED = "accepted"
        LANDED = "landed"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    class Asks(models.TextChoices):
        """Who is asked for dice. Woundbook makes the other rolls."""

        NOBODY = "nobody"
        PLAYERS = "players"
        # The GM is asked for each roll that no player makes.
        EVERYONE = "everyone"

    OPEN = (Status.REQUESTED, Status.ACCEPTED)

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waiting_actions")
    status = models.CharField(max_length=9, choices=Status)
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)
    # Its place in the order of accepted actions.
    accepted = models.DateTimeField(default=timezone.now)
    # Counts its updates, so that two at once cannot overwrite each other.
    updates = models.PositiveIntegerField(default=0)

    # For a request: who made it, and the id of the character with whom they act.
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="requests")
    character = models.CharField(max_length=12, blank=True)
    # A request's is shown to its player. Any other is for the GM alone.
    summary = models.TextField()
    # The name of the GM who entered or approved it. A trusted player's request has none.
    gm = models.CharField(max_length=MAX_NAME, blank=True)
    # True if the GM approved something other than what was asked.
    was_changed = models.BooleanField(default=False)

    # See `waiting.stored` for these three.
    action = models.JSONField()
    typed_rolls = models.JSONField(default=list)
    answers = models.JSONField(default=list)
    asks = models.CharField(max_length=8, choices=Asks, default=Asks.NOBODY)
    # Woundbook's rolls derive from this, so they stay the same while the campaign moves on.
    seed = models.CharField(max_length=40, default=new_secret, editable=False)
    # The game time when it was accepted or, once it is finished, when that happened.
    at = models.PositiveBigIntegerField(default=0)
    # The id of the entry that it made.
    entry = models.CharField(max_length=12, blank=True)

    class Meta:
        ordering = ["created", "id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(player__isnull=False) | ~Q(gm=""), name="a_player_or_a_gm_wants_it"
            )
        ]

    def __str__(self) -> str:
        return self.summary

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def asked_by(self) -> str:
        """The name of the player whose request it is, or ""."""
        return self.player.name if self.player else ""


def who_is_asked(gm_rolls: bool, players_roll: bool) -> str:
    """Returns a waiting action's `asks`, from whether the GM uses real dice and whether the players do."""
    if gm_rolls:
        return WaitingAction.Asks.EVERYONE
    return WaitingAction.Asks.PLAYERS if players_roll else WaitingAction.Asks.NOBODY
