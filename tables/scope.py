"""Which tables an account sees from the library or from one campaign, and which of them it may change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, F, Q, Sum
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns import access
from campaigns.models import Campaign, User
from rules.errors import Refused
from rules.rulesets import builtin as builtin_rulesets
from rules.settings import Settings
from rules.state import State
from rules.tables.table_set import PublishedTable, TableSet
from tables import ruleset_tables, table_sets
from tables.models import WoundTable

# A campaign's file has room for this much of its own, and as much again of the library's.
MAX_KEPT = 1_000
MAX_KEPT_BYTES = 20_000_000


@dataclass
class TableScope:
    """The library or one campaign, as an account sees it: its own tables, the built-ins and the published library."""

    user: User
    campaign: Campaign | None = None

    @classmethod
    def open(cls, request: HttpRequest, campaign_id: str | None) -> "TableScope":
        """Returns the scope of a campaign that the user runs, or with no id, the library's."""
        return cls(access.account(request), access.campaign(request, campaign_id) if campaign_id else None)

    @classmethod
    def open_to_change(cls, request: HttpRequest, campaign_id: str | None) -> "TableScope":
        """Returns the scope as `open` does, but only to a user who may change its tables."""
        scope = cls.open(request, campaign_id)
        if not scope.editable:
            raise PermissionDenied
        return scope

    @property
    def campaign_id(self) -> str | None:
        return self.campaign.pk if self.campaign else None

    @property
    def editable(self) -> bool:
        return bool(self.campaign) or self.user.is_superuser

    @cached_property
    def tables(self) -> dict[str, WoundTable]:
        """Every visible table by key, without its draft. The built-ins and the ruleset's are never saved."""
        visible = Q(campaign=None, version__gt=0) | (Q(campaign=self.campaign) if self.editable else Q())
        stored = WoundTable.objects.filter(visible).defer("draft")
        by_name = sorted(stored, key=lambda table: (table.name.casefold(), table.key))
        own = ruleset_tables.rows(self.campaign.ruleset) if self.campaign else {}
        return own | table_sets.built_in_rows() | {table.key: table for table in by_name}

    def clear_cache(self) -> None:
        """Clears the cached `tables`."""
        vars(self).pop("tables", None)

    def owns(self, table: WoundTable) -> bool:
        """Returns whether a table is one of the scope's own, which the user may change."""
        return self.editable and table.source == ("campaign" if self.campaign else "library")

    def names(self) -> set[str]:
        """Returns the case-folded names that a new table here should not take."""
        return {t.name.casefold() for t in self.tables.values() if self.owns(t) and not t.retired}

    def get_owned(self, key: str) -> WoundTable:
        """Returns one of the scope's own tables with its draft, or raises Http404."""
        return get_object_or_404(WoundTable, key=key, campaign=self.campaign)

    def published_table(self, key: str, number: int | None = None) -> PublishedTable:
        """Returns that published version of a visible table, or its latest, or raises Http404."""
        latest = self.tables[key].version if key in self.tables else 0
        if not 1 <= (number := latest if number is None else number) <= latest:
            raise Http404
        if self.campaign and self.tables[key].source == "ruleset":
            return ruleset_tables.published(self.campaign.ruleset)[key]
        return table_sets.published_table(key, number)

    def table_set(self) -> TableSet:
        return table_sets.table_set_of(self.campaign) if self.campaign else TableSet(())

    def empty_state(self) -> State:
        """Returns the campaign's state with no characters, or for the library, one that tracks everything."""
        return (
            self.campaign.empty_state()
            if self.campaign
            else State(builtin_rulesets.ruleset(builtin_rulesets.FOR_THE_LIBRARY), Settings())
        )

    def url(self, view: str = "", *args: object) -> str:
        """Returns the address of a page in this scope, by default its list of tables."""
        here = [self.campaign.pk] if self.campaign else []
        return reverse(view or ("campaign_tables" if here else "library"), args=[*here, *args])

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Holds the scope's write lock, so that two tables published at once cannot form a loop.

        Refuses a change that takes the scope's own tables past a limit, or further past it.
        """
        library = WoundTable.objects.filter(campaign=None).order_by("key")
        rows = Campaign.objects.filter(pk=self.campaign.pk) if self.campaign else library
        with transaction.atomic():
            list(rows.select_for_update(no_key=True).values_list("pk"))
            count, size = self._count_and_size()
            self.clear_cache()
            try:
                yield
            finally:
                self.clear_cache()
            new_count, new_size = self._count_and_size()
            whose = "A campaign" if self.campaign else "The library"
            if new_count > max(count, MAX_KEPT):
                raise Refused(f"{whose} holds at most {MAX_KEPT:,} tables. Reuse one, or delete a draft.")
            if new_size > max(size, MAX_KEPT_BYTES):
                most = f"{MAX_KEPT_BYTES // 10**6} MB"
                raise Refused(f"{whose} holds at most {most} of tables. Shorten one, or delete a draft.")

    def _count_and_size(self) -> tuple[int, int]:
        """Returns how many tables the scope owns, and their bytes."""
        size = Sum(F("draft_bytes") + F("published_bytes"), default=0)
        held = WoundTable.objects.filter(campaign=self.campaign).aggregate(count=Count("key"), size=size)
        return held["count"], held["size"]
