"""The list of tables, and the buttons on it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.base_forms import OnceForm
from tables import draft_store, picks, publish_impact, retiring
from tables.drafts.draft import Draft
from tables.import_forms import SourceForm
from tables.models import WoundTable
from tables.scope import TableScope
from tables.table_sets import USUAL_ROLES
from tables.views.pages import page, reporting

TABLES_TO_A_PAGE = 100
GROUPS = ("In play", "Drafts", "Published", "Built in", "Retired")


class Listed(NamedTuple):
    table: WoundTable
    group: str
    kept: bool
    used: bool
    usual: bool
    # Another table from the same source has its name.
    has_a_twin: bool
    # It is not in play itself, and a table that is leads to it.
    linked: bool


def tables(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    table_scope = TableScope.open(request, campaign_id)
    listed = sorted(_listed(table_scope), key=lambda each: GROUPS.index(each.group))
    shown = Paginator(listed, TABLES_TO_A_PAGE).get_page(request.GET.get("page"))
    return page(
        request, table_scope, "tables.html", listed=shown, once=OnceForm(auto_id=False), form=SourceForm()
    )


@require_POST
def start(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    table_scope = TableScope.open_to_change(request, campaign_id)
    return _make(request, table_scope, draft_store.blank(table_scope))


@require_POST
def copy(request: HttpRequest, key: str, number: int, campaign_id: str | None = None) -> HttpResponse:
    table_scope = TableScope.open_to_change(request, campaign_id)
    return _make(request, table_scope, draft_store.copy_of(table_scope, key, number))


@require_POST
def use(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    table_scope, how = TableScope.open(request, campaign_id), request.POST.get("use")
    before = picks.keys_in_play(table_scope)
    with reporting(request):
        picks.use(table_scope, key, picked=how != "no", for_everyone=how == "everyone")
        done = f"{table_scope.tables[key].name} is {'out of' if how == 'no' else 'in'} play."
        if how == "no" and any(each.key == key for each in table_scope.table_set().linked):
            done += " Rows of other tables still lead to it."
        messages.success(request, done + publish_impact.side_effects(table_scope, before, but=[key]))
    return redirect(table_scope.url())


@require_POST
def retire(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    table_scope = TableScope.open_to_change(request, campaign_id)
    with reporting(request):
        if request.POST.get("retired") == "no":
            messages.success(request, _bring_back(table_scope, key))
        else:
            messages.success(request, _retire(request, table_scope, key))
    return redirect(table_scope.url())


def _make(request: HttpRequest, table_scope: TableScope, draft: Draft) -> HttpResponse:
    with reporting(request):
        done = OnceForm().once(request, lambda: draft_store.create(table_scope, draft).key)
        return redirect(table_scope.url("edit_table", done.made))
    return redirect(table_scope.url())


def _bring_back(table_scope: TableScope, key: str) -> str:
    table, *others = retiring.bring_back(table_scope, key)
    along = f", with {publish_impact.names_of(others)}, which it leads to" if others else ""
    return f"{table.name} is back{along}.{' Choose Use to put it in play.' if table_scope.campaign else ''}"


def _retire(request: HttpRequest, table_scope: TableScope, key: str) -> str:
    before = picks.keys_in_play(table_scope)
    # A second click finds a draft already gone.
    name = table_scope.tables[key].name if key in table_scope.tables else "The draft"

    def write() -> str:
        retiring.retire(table_scope, key)
        return key

    OnceForm().once(request, write)
    if key in table_scope.tables:
        return f"{name} is retired.{publish_impact.side_effects(table_scope, before, but=[key])}"
    parents = retiring.drafts_leading_to(table_scope, key)
    return f"{name} is deleted." + (
        f" Rows led to it in {publish_impact.names_of(parents)}." if parents else ""
    )


def _listed(table_scope: TableScope) -> Iterator[Listed]:
    table_set = table_scope.table_set()
    used, linked = (
        {each.key for each in published_tables} for published_tables in (table_set.picked, table_set.linked)
    )
    usual = used & {table_set.find(role).key for role in USUAL_ROLES}
    names = Counter((table.name, table.source) for table in table_scope.tables.values())
    for key, table in table_scope.tables.items():
        kept, twin = table_scope.keeps(table), names[table.name, table.source] > 1
        if kept or key in used or key in linked or not table.retired:
            yield Listed(
                table, _group(table, key in used), kept, key in used, key in usual, twin, key in linked
            )


def _group(table: WoundTable, used: bool) -> str:
    if used:
        return "In play"
    if table.retired:
        return "Retired"
    if table.source == "built-in":
        return "Built in"
    return "Published" if table.version else "Drafts"
