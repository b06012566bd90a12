"""The database rows of characters and of their players."""

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.secrets import new_id, new_secret
from rules.values import MAX_NAME


class Character(models.Model):
    """One character as they are now. Most fields are those of `rules.state.Character`, and `key` is its `id`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", db_index=False)
    key = models.CharField(max_length=12)
    order = models.PositiveBigIntegerField()
    # True while the entry that added them is undone or struck out. The row stays, for their notes and players.
    absent = models.BooleanField(default=False)
    gm_notes = models.TextField("GM notes", blank=True)

    name = models.CharField(max_length=MAX_NAME)
    kind = models.CharField(max_length=5)
    minor = models.BooleanField()
    handedness = models.CharField(max_length=5)
    location_table = models.CharField(max_length=MAX_NAME, null=True)
    stats = models.JSONField(default=dict)
    tracks = models.JSONField(default=dict)
    maxima = models.JSONField(default=dict)
    unseen = models.JSONField(default=dict)
    dead = models.BooleanField()
    death = models.JSONField(null=True)
    retired = models.BooleanField()
    benched = models.BooleanField(default=False)
    benched_to_heal = models.BooleanField(default=False)
    stopped_at = models.PositiveBigIntegerField(null=True)
    recovery_at = models.PositiveBigIntegerField(null=True)
    care = models.JSONField()
    care_unseen = models.BooleanField(default=False)
    downtime_rest = models.CharField(max_length=5, null=True)
    marks = models.JSONField()
    cleared = models.JSONField()
    progress = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(fields=["campaign"], condition=Q(absent=False, retired=False), name="in_play"),
            models.Index(
                fields=["campaign", "kind", "order"], condition=Q(absent=False, retired=True), name="retired"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_character_to_a_key"),
            models.CheckConstraint(condition=Q(kind__in=["party", "foe"]), name="party_or_foe"),
            models.CheckConstraint(condition=Q(kind="foe") | Q(minor=False), name="only_foes_are_minor"),
        ]

    def __str__(self) -> str:
        return self.name


class PlayerQuerySet(models.QuerySet["Player"]):
    def with_working_link(self) -> "PlayerQuerySet":
        """Returns the players whose campaign still has a GM who could log in and withdraw their links."""
        gms = Campaign.gms.through.objects.filter(campaign=OuterRef("campaign"), user__is_active=True)
        return self.filter(Exists(gms))


class Player(models.Model):
    """Someone who can watch their characters, and perhaps act for them, by a secret link and with no account."""

    class Role(models.TextChoices):
        WATCH = "watch", "Only watches"
        TAKE_PART = "take_part", "Takes part: rolls their dice, and asks you for hits, healing and first aid"
        TRUSTED = "trusted", "Is trusted: takes part, and what they ask for applies at once"

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="players")
    name = models.CharField(max_length=MAX_NAME)
    # Not hashed, so that the GM can show the link again. It opens only these characters.
    secret = models.CharField(max_length=40, unique=True, default=new_secret, editable=False)
    characters = models.ManyToManyField(Character, related_name="players")
    role = models.CharField(max_length=9, choices=Role, default=Role.WATCH)
    requests_made = models.PositiveIntegerField(default=0, editable=False)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("phone", args=[self.secret])
