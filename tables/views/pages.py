"""Helpers that the views of tables share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.errors import Refused
from tables.scope import TableScope


def page(request: HttpRequest, scope: TableScope, template: str, **context: object) -> HttpResponse:
    """Renders a template of `tables/`, with the table scope and its campaign."""
    return render(request, f"tables/{template}", {"table_scope": scope, "campaign": scope.campaign} | context)


@contextmanager
def reporting(request: HttpRequest) -> Iterator[None]:
    """Catches a refusal, and shows it as a message on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, refusal.message)
