"""Full addresses for links that other people will open."""

from django.conf import settings
from django.http import HttpRequest


def for_player(request: HttpRequest, path: str) -> str:
    """Returns a player's full link. With `--lan` a phone can reach it, even though the GM is on localhost."""
    base = settings.PUBLIC_URL or settings.LAN_URL
    return base + path if base else request.build_absolute_uri(path)


def for_account(request: HttpRequest, path: str) -> str:
    """Returns a full link to a page that needs an account, at an address where logging in is allowed."""
    base = settings.PUBLIC_URL or (settings.LAN_URL if settings.LAN_LOGIN else "")
    return base + path if base else request.build_absolute_uri(path)
