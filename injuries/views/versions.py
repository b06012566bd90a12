"""A published table: reading it, its older versions, and its files."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from campaigns.fields import OnceForm
from injuries.drafts.writing import draft_of
from injuries.tables import drafting, files
from injuries.tables.bookcase import Bookcase
from injuries.views.pages import page, reporting
from rules import coverage

ROWS_TO_A_PAGE = 100
VERSIONS_TO_A_PAGE = 20


class RestoreForm(OnceForm):
    revision = forms.IntegerField()


def show(
    request: HttpRequest, key: str, number: int | None = None, campaign_id: str | None = None
) -> HttpResponse:
    bookcase = Bookcase.open(request, campaign_id)
    edition, stored = bookcase.edition(key, number), bookcase.tables[key]
    rows = edition.table.rows
    odds = coverage.row_odds(edition.table.dice, [(row.low, row.high) for row in rows])
    versions = stored.versions.defer("content").order_by("-number")
    return page(
        request,
        bookcase,
        "table.html",
        edition=edition,
        stored=stored,
        kept=bookcase.keeps(stored),
        rows=Paginator(list(zip(rows, odds, strict=True)), ROWS_TO_A_PAGE).get_page(request.GET.get("page")),
        versions=Paginator(versions, VERSIONS_TO_A_PAGE).get_page(request.GET.get("versions")),
        own_campaigns=[] if campaign_id else bookcase.user.campaigns.filter(archived=False).order_by("name"),
        once=OnceForm(auto_id=False),
    )


@require_POST
def restore(request: HttpRequest, key: str, number: int, campaign_id: str | None = None) -> HttpResponse:
    bookcase, form = Bookcase.open_to_change(request, campaign_id), RestoreForm(request.POST)
    draft = draft_of(bookcase.edition(key, number).table)

    def write() -> str:
        drafting.restore(bookcase, key, draft, form.cleaned_data["revision"] if form.is_valid() else None)
        return key

    with reporting(request):
        form.once(request, write)
        messages.success(request, f"The draft is now version {number}. Publish it to put it back in play.")
    return redirect(bookcase.url("edit_table", key))


def download(
    request: HttpRequest, key: str, number: int, form: str, campaign_id: str | None = None
) -> HttpResponse:
    bookcase = Bookcase.open(request, campaign_id)
    if form not in files.CONTENT_TYPES:
        raise Http404
    edition = bookcase.edition(key, number)
    name = f"{slugify(edition.table.name, allow_unicode=True) or 'table'}.{form}"
    return HttpResponse(
        files.written(bookcase, edition, form),
        content_type=f"{files.CONTENT_TYPES[form]}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
