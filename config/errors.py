"""Errors that no view answers for: the product's own page, or under /api/ the API's own JSON."""

import sys
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from api.app import error
from config.outages import is_outage

TOO_LARGE = "A request is at most 8 MB, and a table or a calendar at most 5 MB."
AGAIN = "Send it again with the same Idempotency-Key, and it will count once."
# By a page's status, what the API says in its place.
IN_THE_API = {
    400: (
        400,
        "invalid",
        "The request is malformed, or names a host that this Woundbook does not answer to (see WOUNDBOOK_URL).",
    ),
    403: (403, "forbidden", "That is not open to you from here."),
    405: (405, "method_not_allowed", "This address takes only the methods in the Allow header."),
    408: (408, "timeout", "The body stopped arriving. Nothing was stored."),
    413: (422, "invalid", TOO_LARGE),
    500: (500, "error", f"Something went wrong. {AGAIN}"),
    503: (503, "unavailable", f"Woundbook cannot reach or write to its database. {AGAIN}"),
}


def answer(request: HttpRequest, status: int) -> HttpResponse:
    """Drawn without the request, because looking up its account would need the database."""
    if request.path.startswith("/api/"):
        response = error(*IN_THE_API[status])
    else:
        response = HttpResponse(render_to_string(f"{status}.html"), status=status)
    # With its length, a client knows that it has the whole answer while the connection is still open.
    response["Content-Length"] = len(response.content)
    if status == 503:
        response["Retry-After"] = "5"
    return response


def failure(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles whatever a view or a middleware has raised."""
    return answer(request, 503 if is_outage(sys.exception()) else 500)


class OwnErrors:
    """Refuses a body that `config.request_buffer` could not take, and replaces Django's and ninja's bare errors."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if refusal := request.META.get("asgi.scope", {}).get("refusal"):
            return answer(request, refusal)
        response = self.get_response(request)
        status, is_json = response.status_code, "json" in response.get("Content-Type", "")
        if status == 405 or (status in IN_THE_API and request.path.startswith("/api/") and not is_json):
            own = answer(request, status)
            if "Allow" in response:
                own["Allow"] = response["Allow"]
            return own
        return response
