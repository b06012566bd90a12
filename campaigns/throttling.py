from typing import Any

from django.http import HttpRequest

from campaigns.models.accounts import folded
from rules.values import MAX_NAME


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Log-in ignores letter case, so the count of failures has to as well."""
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return folded(name)[:MAX_NAME]
