"""The page that lists a scope's tables, and its buttons: new, copy, use and retire."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.base_forms import OnceForm
from tables import draft_store, links, picks, publish_impact, retiring
from tables.drafts.draft import Draft
from tables.import_forms import SourceForm
from tables.models import WoundTable
from tables.scope import TableScope
from tables.table_sets import USUAL_ROLES
from tables.views.pages import page, reporting

TABLES_TO_A_PAGE = 100
GROUPS = ("In play", "Drafts", "Published", "Built in", "Retired")


class TableListItem(NamedTuple):
    table: WoundTable
    group: str
    owned: bool
    used: bool
    usual: bool
    # Another table from the same source has its name.
    shares_name: bool
    # It is not in play itself, and a table that is leads to it.
    linked: bool


def list_tables(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    scope = TableScope.open(request, campaign_id)
    listed = sorted(_list_items(scope), key=lambda each: GROUPS.index(each.group))
    shown = Paginator(listed, TABLES_TO_A_PAGE).get_page(request.GET.get("page"))
    return page(request, scope, "tables.html", listed=shown, once=OnceForm(auto_id=False), form=SourceForm())


@require_POST
def new_table(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    scope = TableScope.open_to_change(request, campaign_id)
    return _create_and_edit(request, scope, draft_store.blank(scope))


@require_POST
def copy_table(request: HttpRequest, key: str, number: int, campaign_id: str | None = None) -> HttpResponse:
    scope = TableScope.open_to_change(request, campaign_id)
    return _create_and_edit(request, scope, draft_store.copy_of(scope, key, number))


@require_POST
def use_table(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    """Puts a table in play, or takes it out."""
    scope, how = TableScope.open(request, campaign_id), request.POST.get("use")
    before = picks.keys_in_play(scope)
    with reporting(request):
        picks.use(scope, key, picked=how != "no", for_everyone=how == "everyone")
        done = f"{scope.tables[key].name} is {'out of' if how == 'no' else 'in'} play."
        if how == "no" and any(each.key == key for each in scope.table_set().linked):
            done += " Rows of other tables still lead to it."
        messages.success(request, done + publish_impact.describe_play_changes(scope, before, but=[key]))
    return redirect(scope.url())


@require_POST
def retire_table(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    """Retires a table, deletes a draft, or brings a retired table back."""
    scope = TableScope.open_to_change(request, campaign_id)
    with reporting(request):
        if request.POST.get("retired") == "no":
            messages.success(request, _bring_back(scope, key))
        else:
            messages.success(request, _retire(request, scope, key))
    return redirect(scope.url())


def _create_and_edit(request: HttpRequest, scope: TableScope, draft: Draft) -> HttpResponse:
    """Saves a new table with that draft, and redirects to its editor."""
    with reporting(request):
        done = OnceForm().once(request, lambda: draft_store.create(scope, draft).key)
        return redirect(scope.url("edit_table", done.made))
    return redirect(scope.url())


def _bring_back(scope: TableScope, key: str) -> str:
    """Brings a retired table back, and returns the message that says so."""
    table, *others = retiring.bring_back(scope, key)
    along = f", with {publish_impact.names_of(others)}, which it leads to" if others else ""
    return f"{table.name} is back{along}.{' Choose Use to put it in play.' if scope.campaign else ''}"


def _retire(request: HttpRequest, scope: TableScope, key: str) -> str:
    """Retires a table or deletes a draft, and returns the message that says so."""
    before = picks.keys_in_play(scope)
    # A second click finds a draft already gone.
    name = scope.tables[key].name if key in scope.tables else "The draft"
    OnceForm().once(request, lambda: retiring.retire(scope, key))
    if key in scope.tables:
        return f"{name} is retired.{publish_impact.describe_play_changes(scope, before, but=[key])}"
    parents = links.drafts_leading_to(scope, key)
    broken_links = f" Rows led to it in {publish_impact.names_of(parents)}." if parents else ""
    return f"{name} is deleted.{broken_links}"


def _list_items(scope: TableScope) -> Iterator[TableListItem]:
    """Yields an item for each visible table, except retired ones that the scope neither owns nor rolls on."""
    table_set = scope.table_set()
    used, linked = {each.key for each in table_set.picked}, {each.key for each in table_set.linked}
    usual = used & {table_set.find(role).key for role in USUAL_ROLES}
    names = Counter((table.name, table.source) for table in scope.tables.values())
    for key, table in scope.tables.items():
        owned, shares_name = scope.owns(table), names[table.name, table.source] > 1
        if owned or key in used or key in linked or not table.retired:
            group = _heading_for(table, key in used)
            yield TableListItem(table, group, owned, key in used, key in usual, shares_name, key in linked)


def _heading_for(table: WoundTable, used: bool) -> str:
    """Returns the heading that a table is listed under."""
    if used:
        return "In play"
    if table.retired:
        return "Retired"
    if table.source == "built-in":
        return "Built in"
    return "Published" if table.version else "Drafts"
