"""Reading a request, and redirecting one, as every app's views do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect


def is_htmx(request: HttpRequest) -> bool:
    """Returns whether htmx sent the request, and so wants part of a page."""
    return bool(getattr(request, "htmx", False))


def redirect_page(request: HttpRequest, url: str) -> HttpResponse:
    """Returns a redirect of the whole page, also if htmx sent the request."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def parse_number(text: str) -> int | None:
    """Returns the text as a whole number of up to nine digits, or None if it is not one."""
    return int(text) if text.isdecimal() and len(text) < 10 else None
