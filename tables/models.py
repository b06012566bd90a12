"""Wound tables, their published versions, and which ones each campaign uses."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.secrets import new_id
from rules.tables import builtin
from rules.tables.table import Table
from rules.tables.table_set import is_of_a_ruleset
from rules.values import MAX_NAME


class WoundTable(models.Model):
    """A table of the library, or of one campaign."""

    key = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    # The number of its latest published version, or 0.
    version = models.PositiveIntegerField(default=0)
    retired = models.BooleanField(default=False)

    # JSON kept as text, because a draft holds whatever was typed and jsonb refuses some of that.
    draft = models.TextField()
    revision = models.PositiveIntegerField(default=0)
    changed = models.BooleanField(default=True)

    # For lists and links: as last published or, until then, as drafted.
    name = models.CharField(max_length=MAX_NAME)
    role = models.CharField(max_length=10)
    dice = models.CharField(max_length=MAX_NAME)
    leads_to = models.JSONField(default=list)
    # `Table.features` of its latest published version.
    features = models.JSONField(default=list)

    # The sizes of its draft and of that version, which count towards the table scope's limit.
    draft_bytes = models.PositiveIntegerField(default=0)
    published_bytes = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "injuries_woundtable"
        constraints = [
            models.CheckConstraint(
                condition=Q(retired=False) | Q(version__gt=0), name="only_a_published_table_retires"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def describing(cls, key: str, version: int, table: Table) -> "WoundTable":
        """Returns an instance that describes a built-in table or a ruleset's. It is never saved."""
        links = sorted({row.then for row in table.rows if row.then})
        heading = {
            "name": table.name,
            "role": table.role,
            "dice": table.dice,
            "features": sorted(table.features),
        }
        return cls(key=key, version=version, changed=False, leads_to=links, **heading)

    @property
    def source(self) -> str:
        """Where it is kept: "built-in", "ruleset", "library" or "campaign"."""
        if self.key in builtin.KEYS:
            return "built-in"
        if is_of_a_ruleset(self.key):
            return "ruleset"
        return "campaign" if self.campaign_id else "library"

    @property
    def slot(self) -> tuple[str, str]:
        """A key shared by tables that cannot be in play together, which are damage charts of the same name."""
        return self.role, self.name.casefold() if self.role == "chart" else self.key


class TableVersion(models.Model):
    """A published version of a table. Journal entries replay on it, so it never changes."""

    table = models.ForeignKey(WoundTable, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    content = models.TextField()
    author = models.CharField(max_length=MAX_NAME)
    published = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "injuries_tableversion"
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_version_to_a_number")]

    def __str__(self) -> str:
        return f"version {self.number}"


class TablePick(models.Model):
    """A campaign's choice about a table. With no picks, it uses its ruleset's tables and built-ins."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=12)
    # Null for a built-in or a ruleset's table, which is in a file.
    table = models.ForeignKey(WoundTable, models.CASCADE, null=True, related_name="+")
    # "injury" or "location", if it replaces that built-in for every character.
    # "nothing" puts a ruleset's table out of play.
    usual_for = models.CharField(max_length=10, blank=True)

    class Meta:
        db_table = "injuries_tablepick"
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_pick_of_a_table"),
            models.CheckConstraint(condition=Q(table=None) | Q(table=F("key")), name="a_pick_has_one_key"),
        ]

    def __str__(self) -> str:
        return self.key


class TableSetCacheKey(models.Model):
    """A value that changes with a campaign's picks and published tables, so that its cached table set is reloaded.

    The one with no campaign changes with the library's tables.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, null=True, related_name="+")
    value = models.CharField(max_length=12, default=new_id, db_column="mark")

    class Meta:
        db_table = "injuries_tablesmark"

    def __str__(self) -> str:
        return self.value
