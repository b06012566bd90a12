"""The list of tables, and the buttons on it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.fields import OnceForm
from injuries.drafts.draft import Draft
from injuries.forms import SourceForm
from injuries.models import WoundTable
from injuries.shelves import USUAL_ROLES
from injuries.tables import drafting, picks, reach, retiring
from injuries.tables.bookcase import Bookcase
from injuries.views.pages import page, reporting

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
    bookcase = Bookcase.open(request, campaign_id)
    listed = sorted(_listed(bookcase), key=lambda each: GROUPS.index(each.group))
    shown = Paginator(listed, TABLES_TO_A_PAGE).get_page(request.GET.get("page"))
    return page(
        request, bookcase, "tables.html", listed=shown, once=OnceForm(auto_id=False), form=SourceForm()
    )


@require_POST
def start(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    bookcase = Bookcase.open_to_change(request, campaign_id)
    return _make(request, bookcase, drafting.blank(bookcase))


@require_POST
def copy(request: HttpRequest, key: str, number: int, campaign_id: str | None = None) -> HttpResponse:
    bookcase = Bookcase.open_to_change(request, campaign_id)
    return _make(request, bookcase, drafting.copy_of(bookcase, key, number))


@require_POST
def use(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    bookcase, how = Bookcase.open(request, campaign_id), request.POST.get("use")
    before = picks.keys_in_play(bookcase)
    with reporting(request):
        picks.use(bookcase, key, picked=how != "no", for_everyone=how == "everyone")
        done = f"{bookcase.tables[key].name} is {'out of' if how == 'no' else 'in'} play."
        if how == "no" and any(each.key == key for each in bookcase.shelf().linked):
            done += " Rows of other tables still lead to it."
        messages.success(request, done + reach.side_effects(bookcase, before, but=[key]))
    return redirect(bookcase.url())


@require_POST
def retire(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    bookcase = Bookcase.open_to_change(request, campaign_id)
    with reporting(request):
        if request.POST.get("retired") == "no":
            messages.success(request, _bring_back(bookcase, key))
        else:
            messages.success(request, _retire(request, bookcase, key))
    return redirect(bookcase.url())


def _make(request: HttpRequest, bookcase: Bookcase, draft: Draft) -> HttpResponse:
    with reporting(request):
        done = OnceForm().once(request, lambda: drafting.create(bookcase, draft).key)
        return redirect(bookcase.url("edit_table", done.made))
    return redirect(bookcase.url())


def _bring_back(bookcase: Bookcase, key: str) -> str:
    table, *others = retiring.bring_back(bookcase, key)
    along = f", with {reach.names_of(others)}, which it leads to" if others else ""
    return f"{table.name} is back{along}.{' Choose Use to put it in play.' if bookcase.campaign else ''}"


def _retire(request: HttpRequest, bookcase: Bookcase, key: str) -> str:
    before = picks.keys_in_play(bookcase)
    # A second click finds a draft already gone.
    name = bookcase.tables[key].name if key in bookcase.tables else "The draft"

    def write() -> str:
        retiring.retire(bookcase, key)
        return key

    OnceForm().once(request, write)
    if key in bookcase.tables:
        return f"{name} is retired.{reach.side_effects(bookcase, before, but=[key])}"
    parents = retiring.drafts_leading_to(bookcase, key)
    return f"{name} is deleted." + (f" Rows led to it in {reach.names_of(parents)}." if parents else "")


def _listed(bookcase: Bookcase) -> Iterator[Listed]:
    shelf = bookcase.shelf()
    used, linked = ({each.key for each in editions} for editions in (shelf.picked, shelf.linked))
    usual = used & {shelf.find(role).key for role in USUAL_ROLES}
    names = Counter((table.name, table.source) for table in bookcase.tables.values())
    for key, table in bookcase.tables.items():
        kept, twin = bookcase.keeps(table), names[table.name, table.source] > 1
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
