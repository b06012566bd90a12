"""A published table: reading it, its older versions, and its files."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from campaigns.base_forms import OnceForm
from rules.tables import coverage
from tables import draft_store, table_files
from tables.drafts.from_table import draft_of
from tables.scope import TableScope
from tables.views.pages import page, reporting

ROWS_TO_A_PAGE = 100
VERSIONS_TO_A_PAGE = 20


class RestoreForm(OnceForm):
    revision = forms.IntegerField()


def show(
    request: HttpRequest, key: str, number: int | None = None, campaign_id: str | None = None
) -> HttpResponse:
    table_scope = TableScope.open(request, campaign_id)
    published_table, stored = table_scope.published_table(key, number), table_scope.tables[key]
    rows = published_table.table.rows
    odds = coverage.row_odds(published_table.table.dice, [(row.low, row.high) for row in rows])
    versions = stored.versions.defer("content").order_by("-number")
    return page(
        request,
        table_scope,
        "table.html",
        published_table=published_table,
        stored=stored,
        kept=table_scope.keeps(stored),
        rows=Paginator(list(zip(rows, odds, strict=True)), ROWS_TO_A_PAGE).get_page(request.GET.get("page")),
        versions=Paginator(versions, VERSIONS_TO_A_PAGE).get_page(request.GET.get("versions")),
        own_campaigns=[]
        if campaign_id
        else table_scope.user.campaigns.filter(archived=False).order_by("name"),
        once=OnceForm(auto_id=False),
    )


@require_POST
def restore(request: HttpRequest, key: str, number: int, campaign_id: str | None = None) -> HttpResponse:
    table_scope, form = TableScope.open_to_change(request, campaign_id), RestoreForm(request.POST)
    draft = draft_of(table_scope.published_table(key, number).table)

    def write() -> str:
        draft_store.restore(
            table_scope, key, draft, form.cleaned_data["revision"] if form.is_valid() else None
        )
        return key

    with reporting(request):
        form.once(request, write)
        messages.success(request, f"The draft is now version {number}. Publish it to put it back in play.")
    return redirect(table_scope.url("edit_table", key))


def download(
    request: HttpRequest, key: str, number: int, form: str, campaign_id: str | None = None
) -> HttpResponse:
    table_scope = TableScope.open(request, campaign_id)
    if form not in table_files.CONTENT_TYPES:
        raise Http404
    published_table = table_scope.published_table(key, number)
    name = f"{slugify(published_table.table.name, allow_unicode=True) or 'table'}.{form}"
    return HttpResponse(
        table_files.written(table_scope, published_table, form),
        content_type=f"{table_files.CONTENT_TYPES[form]}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
