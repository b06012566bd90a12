"""What every page about tables shares."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from injuries.tables.bookcase import Bookcase
from rules.errors import Refused


def page(request: HttpRequest, bookcase: Bookcase, template: str, **context: object) -> HttpResponse:
    return render(
        request, f"injuries/{template}", {"bookcase": bookcase, "campaign": bookcase.campaign} | context
    )


@contextmanager
def reporting(request: HttpRequest) -> Iterator[None]:
    """A refusal becomes a message on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, refusal.message)
