"""What every page about tables shares."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.errors import Refused
from tables.scope import TableScope


def page(request: HttpRequest, table_scope: TableScope, template: str, **context: object) -> HttpResponse:
    return render(
        request,
        f"tables/{template}",
        {"table_scope": table_scope, "campaign": table_scope.campaign} | context,
    )


@contextmanager
def reporting(request: HttpRequest) -> Iterator[None]:
    """A refusal becomes a message on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, refusal.message)
