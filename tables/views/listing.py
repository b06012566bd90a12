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
from rules.tables.table_set import USUAL_ROLES, TableSet
from tables import draft_store, links, picks, publish_impact, retiring, ruleset_tables, shortfalls
from tables.drafts.draft import Draft
from tables.import_forms import SourceForm
from tables.models import WoundTable
from tables.scope import TableScope
from tables.views.pages import page, reporting

TABLES_TO_A_PAGE = 100
GROUPS = ("In play", "Drafts", "The ruleset’s, out of play", "Published", "Built in", "Retired")


class TableListItem(NamedTuple):
    table: WoundTable
    group: str
    owned: bool
    used: bool
    usual: bool
    # Another table from the same source has its name.
    shares_name: bool
    # It is not in play itself, but a table in play leads to it.
    linked: bool
    # The ruleset's rules roll on it by name.
    rolled_by_rules: bool
    # It is the ruleset's, and a copy is in play in its place.
    replaced: bool
    can_stop: bool
    # What it needs and the campaign lacks.
    note: str = ""


def list_tables(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    scope = TableScope.open(request, campaign_id)
    listed = sorted(_list_items(scope), key=lambda each: GROUPS.index(each.group))
    shown = Paginator(listed, TABLES_TO_A_PAGE).get_page(request.GET.get("page"))
    charts = 0
    if campaign := scope.campaign:
        table_set, ruleset = scope.table_set(), campaign.ruleset
        charts = len(table_set.with_role("chart"))
        shown.object_list = [
            each._replace(note=shortfalls.table_note(each.table, ruleset, table_set)) for each in shown
        ]
    once = OnceForm(auto_id=False)
    return page(request, scope, "tables.html", listed=shown, charts=charts, once=once, form=SourceForm())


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
        if how == "alone":
            picks.use_alone(scope, key)
            done = f"{scope.tables[key].name} is the only damage chart in play."
        else:
            picks.use(scope, key, picked=how != "no", for_everyone=how == "everyone")
            done = (
                _out_of_play_message(scope, key) if how == "no" else f"{scope.tables[key].name} is in play."
            )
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


def _out_of_play_message(scope: TableScope, key: str) -> str:
    """Returns the message that a table is out of play, with what still rolls on it."""
    table, table_set = scope.tables[key], scope.table_set()
    done = f"{table.name} is out of play."
    if any(key in scope.tables[each.key].leads_to for each in (*table_set.in_play, *table_set.linked)):
        return f"{done} Rows of other tables still lead to it."
    if key in _rolled_by_rules(scope, table_set):
        return f"{done} The ruleset’s rules that name it still roll on it."
    return done


def _rolled_by_rules(scope: TableScope, table_set: TableSet) -> set[str]:
    """Returns the keys of the tables that the ruleset's rules roll on by name."""
    names = ruleset_tables.rolled_names(scope.empty_state().ruleset) - {*USUAL_ROLES}
    return {table_set.find(name).key for name in names if table_set.has(name)}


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
    used, linked = {each.key for each in table_set.in_play}, {each.key for each in table_set.linked}
    usual = used & {table_set.find(role).key for role in USUAL_ROLES}
    rolled, defaults = _rolled_by_rules(scope, table_set), scope.empty_state().ruleset.built_in_tables
    names = Counter((table.name, table.source) for table in scope.tables.values())
    for key, table in scope.tables.items():
        owned, shares_name = scope.owns(table), names[table.name, table.source] > 1
        if owned or key in used or key in linked or not table.retired:
            is_fallback = key in usual and key in defaults
            is_fixed = key in rolled and table.source == "ruleset" and table.role == "other"
            yield TableListItem(
                table,
                _heading_for(table, key in used),
                owned=owned,
                used=key in used,
                usual=key in usual,
                shares_name=shares_name,
                linked=key in linked,
                rolled_by_rules=key in rolled,
                replaced=key in table_set.replacements,
                can_stop=not (is_fallback or is_fixed),
            )


def _heading_for(table: WoundTable, used: bool) -> str:
    """Returns the heading that a table is listed under."""
    if used:
        return "In play"
    if table.retired:
        return "Retired"
    if table.source == "built-in":
        return "Built in"
    if table.source == "ruleset":
        return "The ruleset’s, out of play"
    return "Published" if table.version else "Drafts"
