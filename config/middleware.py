"""Woundbook's own middleware."""

import sys
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.requests import is_htmx
from config.errors import API_ERRORS, error_response

Handler = Callable[[HttpRequest], HttpResponse]

# A page is copied about seven times as it is rendered.
MAX_ESCAPED_BYTES = 20_000_000
# Python 3.11 takes 240 bytes to decode each "%22" of a field. Forms for long texts are multipart, and have none.
MAX_PERCENT_SIGNS = 500_000
PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, Last-Event-ID",
    # Some browsers ask for this before a public site may call a GM's own machine.
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
}


def never_cache(get_response: Handler) -> Handler:
    """Marks a response as private and not to be stored, unless it has a Cache-Control header."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def cross_origin_with_token(get_response: Handler) -> Handler:
    """Lets a page on any site call the API with a token. Browsers do not accept "*" for a request with cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            return get_response(request)
        asked_for = request.META.get("HTTP_ACCESS_CONTROL_REQUEST_HEADERS", "").lower().split(",")
        if request.method == "OPTIONS" and "authorization" in map(str.strip, asked_for):
            response = HttpResponse(status=204, headers=PREFLIGHT_HEADERS)
        elif request.META.get("HTTP_AUTHORIZATION", "").lower().startswith("bearer "):
            response = get_response(request)
        else:
            return get_response(request)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return middleware


def replace_errors(get_response: Handler) -> Handler:
    """Sends Woundbook's error response for a refused body, and in place of Django's and ninja's bare errors."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if refusal := request.META.get("asgi.scope", {}).get("refusal"):
            return error_response(request, refusal)
        response = get_response(request)
        status, is_json = response.status_code, "json" in response.get("Content-Type", "")
        if status == 405 or (status in API_ERRORS and request.path.startswith("/api/") and not is_json):
            replacement = error_response(request, status)
            if "Allow" in response:
                replacement["Allow"] = response["Allow"]
            return replacement
        return response

    return middleware


def limit_form_text(get_response: Handler) -> Handler:
    """Refuses a form that would take too much memory to read or to show again, as 8 MB of quotation marks would."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_form = request.method == "POST" and not request.path.startswith("/api/")
        if _is_too_long_to_decode(request) or (is_form and _is_too_long_to_show(request)):
            return error_response(request, 413)
        return get_response(request)

    return middleware


def _is_too_long_to_decode(request: HttpRequest) -> bool:
    """Returns whether a field of a URL-encoded form has too many percent escapes to decode in memory."""
    if request.content_type != "application/x-www-form-urlencoded":
        return False
    fields = request.body.split(b"&", settings.DATA_UPLOAD_MAX_NUMBER_FIELDS)
    return any(field.count(b"%") > MAX_PERCENT_SIGNS for field in fields)


def _is_too_long_to_show(request: HttpRequest) -> bool:
    """Returns whether the form's text would take too much memory once it is escaped as HTML."""
    typed = "".join(text for _, texts in request.POST.lists() for text in texts)
    escaped_length = len(typed) + 5 * sum(map(typed.count, "<>&'\""))
    # Python holds every character of a text at the width of its widest.
    bytes_each = sys.getsizeof(typed) // max(len(typed), 1_000) or 1
    return escaped_length * bytes_each > MAX_ESCAPED_BYTES


def players_only_on_lan(get_response: Handler) -> Handler:
    """With `--lan`, lets other devices open only players' pages and static files, unless `--lan-login` is given."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_for_players = request.path.startswith(("/p/", "/static/"))
        is_closed = settings.LAN_URL and not settings.LAN_LOGIN and not is_for_players
        if is_closed and not ip_address(request.META["REMOTE_ADDR"]).is_loopback:
            return render(request, "players_only.html", status=403)
        return get_response(request)

    return middleware


class LoginRequired(LoginRequiredMiddleware):
    """Requires a log-in, except in the API. An htmx request without one gets 401."""

    def process_view(self, request: HttpRequest, *view: Any) -> Any:
        # The API asks for a token of its own.
        return None if request.path.startswith("/api/") else super().process_view(request, *view)

    def handle_no_permission(self, request: HttpRequest, view: Any) -> Any:
        # htmx would follow a redirect, and put the log-in page in place of what the GM has typed.
        if is_htmx(request):
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view)
