"""The campaign model."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.accounts import User
from campaigns.models.ruleset import load_ruleset, ruleset_name
from campaigns.secrets import new_id, new_secret
from rules.ruleset import Ruleset
from rules.rulesets import builtin
from rules.settings import Settings
from rules.state import State
from rules.stored import Stored
from rules.time import day_of
from rules.values import MAX_NAME


class WholeCampaigns(models.Manager["Campaign"]):
    """Leaves out campaigns that are being uploaded or deleted."""

    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(status=Campaign.Status.WHOLE)


class Campaign(models.Model):
    class Status(models.TextChoices):
        """Whether all of the campaign's rows are there. Nobody sees it while it is being uploaded or deleted."""

        UPLOADING = "uploading"
        WHOLE = "whole"
        DELETING = "deleting"

    CUSTOM = "custom"

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    # The key of the built-in ruleset that it began with, or `CUSTOM`.
    system = models.CharField(max_length=20)
    # An account that owns campaigns cannot be deleted from under them.
    owner = models.ForeignKey(User, models.PROTECT, related_name="+")
    gms = models.ManyToManyField(User, related_name="campaigns", help_text="The owner and every co-GM.")
    created = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=9, choices=Status, default=Status.WHOLE, editable=False)
    archived = models.BooleanField(default=False)
    ask_for_dice = models.BooleanField(
        "ask me for dice",
        default=False,
        help_text="Every action stops for its rolls, so that you can use real dice.",
    )
    players_see_party = models.BooleanField(
        "players see the party",
        default=False,
        help_text="Each phone also shows a summary of the rest of the party.",
    )
    players_roll = models.BooleanField(
        "players roll their own dice",
        default=False,
        help_text="An action waits for the rolls of the players who take part, which they make on their phones.",
    )
    # New whenever a waiting action or a player changes.
    waiting_key = models.CharField(max_length=12, default=new_id, editable=False)
    # The number of its first game night. An uploaded campaign goes on from where its file left off.
    first_night = models.PositiveIntegerField(default=1, editable=False)
    # Whether it posts to Discord. It is kept here so that an action needs no query to find out.
    has_webhook = models.BooleanField(default=False, editable=False)

    # Only the journal changes these.
    ruleset_key = models.CharField(max_length=24, blank=True, editable=False)
    settings = models.JSONField()
    now = models.PositiveBigIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)
    # New with each version, and never the same twice, even after a rollback or a restore.
    cache_key = models.CharField(max_length=12, default=new_id, editable=False, db_column="mark")
    # The server's dice derive from this, so it is never shown.
    seed = models.CharField(max_length=40, default=new_secret, editable=False)

    objects = WholeCampaigns()
    with_partial = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("board", args=[self.id])

    @property
    def day(self) -> int:
        return day_of(self.now)

    def is_owned_by(self, user: User) -> bool:
        """Returns whether that GM has the owner's rights. Every GM does once the owner's account is closed."""
        return self.owner_id == user.pk or not self.owner.is_active

    def lock(self) -> None:
        """Makes other writers to this campaign wait until the present transaction ends."""
        Campaign.objects.select_for_update(no_key=True).filter(pk=self.pk).first()

    def renew_waiting_key(self) -> None:
        """Stores a new `waiting_key`, which invalidates whatever is cached of its waiting actions and players."""
        self.waiting_key = new_id()
        Campaign.objects.filter(pk=self.pk).update(waiting_key=self.waiting_key)

    @property
    def ruleset(self) -> Ruleset:
        return self.ruleset_with(self.ruleset_key)

    @property
    def game_name(self) -> str:
        """The name of its ruleset as it is now."""
        return (
            ruleset_name(self.pk, self.ruleset_key)
            if self.ruleset_key
            else builtin.headings()[self.system].name
        )

    def ruleset_with(self, id: str) -> Ruleset:
        """Returns the version of its ruleset that has that id."""
        return load_ruleset(self.pk, id) if id else builtin.of_format_1(self.system)

    def empty_state(self) -> State:
        """Returns the campaign's ruleset, settings and time as a rules state with no characters."""
        return State(self.ruleset, Stored(Settings).load(self.settings), self.now)
