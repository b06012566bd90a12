"""Which tables an account sees from the library or from one campaign, and which of them it may change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns import access
from campaigns.models import Campaign, User
from injuries import shelves
from injuries.models import WoundTable
from injuries.reading.collection import unused
from rules import builtin
from rules.settings import Settings
from rules.shelf import Edition, Shelf
from rules.state import State


@dataclass
class Bookcase:
    """The built-ins and the published library, with the tables kept here: the campaign's, or the library's."""

    user: User
    campaign: Campaign | None = None

    @classmethod
    def open(cls, request: HttpRequest, campaign_id: str | None) -> "Bookcase":
        return cls(access.account(request), access.campaign(request, campaign_id) if campaign_id else None)

    @classmethod
    def open_to_change(cls, request: HttpRequest, campaign_id: str | None) -> "Bookcase":
        bookcase = cls.open(request, campaign_id)
        if not bookcase.editable:
            raise PermissionDenied
        return bookcase

    @property
    def campaign_id(self) -> str | None:
        return self.campaign.pk if self.campaign else None

    @property
    def editable(self) -> bool:
        return bool(self.campaign) or self.user.is_superuser

    @cached_property
    def tables(self) -> dict[str, WoundTable]:
        """By key, and without their drafts. The built-ins are here as rows that are never saved."""
        seen = Q(campaign=None, version__gt=0) | (Q(campaign=self.campaign) if self.editable else Q())
        stored = sorted(
            WoundTable.objects.filter(seen).defer("draft"), key=lambda t: (t.name.casefold(), t.key)
        )
        return {table.key: table for table in (*map(_built_in, builtin.KEYS), *stored)}

    def keeps(self, table: WoundTable) -> bool:
        return self.editable and table.campaign_id == self.campaign_id and table.source != "built-in"

    def free_name(self, name: str) -> str:
        """The name, with a number after it if a table that is kept here has it."""
        taken = {
            table.name.casefold() for table in self.tables.values() if self.keeps(table) and not table.retired
        }
        return unused(name, taken)

    def own(self, key: str) -> WoundTable:
        """A table that is kept here, with its draft."""
        return get_object_or_404(WoundTable, key=key, campaign=self.campaign)

    def edition(self, key: str, number: int | None = None) -> Edition:
        """That published version, or the latest."""
        latest = self.tables[key].version if key in self.tables else 0
        if not 1 <= (number := latest if number is None else number) <= latest:
            raise Http404
        return shelves.edition(key, number)

    def shelf(self) -> Shelf:
        return shelves.shelf_of(self.campaign) if self.campaign else Shelf(())

    def empty_state(self) -> State:
        """For the library, a game that tracks everything."""
        return self.campaign.empty_state() if self.campaign else State("charts", Settings())

    def url(self, view: str = "", *args: object) -> str:
        here = [self.campaign.pk] if self.campaign else []
        return reverse(view or ("campaign_tables" if here else "library"), args=[*here, *args])

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Makes writers take turns, so that two tables published at once cannot close a loop."""
        library = WoundTable.objects.filter(campaign=None).order_by("key")
        rows = Campaign.objects.filter(pk=self.campaign.pk) if self.campaign else library
        with transaction.atomic():
            list(rows.select_for_update(no_key=True).values_list("pk"))
            vars(self).pop("tables", None)
            try:
                yield
            finally:
                vars(self).pop("tables", None)


def _built_in(key: str) -> WoundTable:
    table = builtin.table(key)
    facts = {"name": table.name, "role": table.role, "dice": table.dice, "version": builtin.NEWEST[key]}
    return WoundTable(key=key, changed=False, leads_to=sorted(shelves.links_of(table)), **facts)
