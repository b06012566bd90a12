from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.fields import in_place

Handler = Callable[[HttpRequest], HttpResponse]


def never_cache(get_response: Handler) -> Handler:
    """Every page is private, unless it says otherwise."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


class PlayersOnlyOnLan:
    """With `--lan`, other devices get players' pages and nothing that takes a password or a token."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        closed = (
            settings.LAN_URL and not settings.LAN_LOGIN and not request.path.startswith(("/p/", "/static/"))
        )
        if closed and not ip_address(request.META["REMOTE_ADDR"]).is_loopback:
            return render(request, "players_only.html", status=403)
        return self.get_response(request)


class LoginRequired(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, *view: Any) -> Any:
        # The API asks for a token of its own.
        return None if request.path.startswith("/api/") else super().process_view(request, *view)

    def handle_no_permission(self, request: HttpRequest, view: Any) -> Any:
        # htmx would follow a redirect, and put the log-in page in place of what the GM has typed.
        if in_place(request):
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view)
