"""Error responses that come from no view: Woundbook's own page, or under /api/ the API's JSON."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from api.app import error
from config.outages import is_outage

TOO_LARGE = "A request is at most 8 MB, and a table or a calendar at most 5 MB."
AGAIN = "Send it again with the same Idempotency-Key, and it will count once."
# For each error page's status: the status, code and message that the API gives instead.
API_ERRORS = {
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


def error_response(request: HttpRequest, status: int) -> HttpResponse:
    """Returns the error page or JSON. It shows no account, because looking one up would need the database."""
    if request.path.startswith("/api/"):
        response = error(*API_ERRORS[status])
    else:
        response = HttpResponse(render_to_string(f"{status}.html"), status=status)
    # With its length, a client knows that it has the whole response while the connection is still open.
    response["Content-Length"] = len(response.content)
    if status == 503:
        response["Retry-After"] = "5"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """Returns 503 if the exception being handled is an outage, or else 500."""
    return error_response(request, 503 if is_outage(sys.exception()) else 500)
