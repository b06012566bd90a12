"""The API's routes, its docs page, and its errors, each of which is {"code", "message"}."""

from functools import cached_property
from importlib.metadata import version

from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from api import campaigns, discord, journal, prognosis, recaps, responses, rulesets, stories, tables
from api.requests import Forbidden, LimitedJsonParser, TokenAuth
from rules.errors import Refused, RollNeeded
from rules.problems import dotted

NEED_FIELDS = ("character", "purpose", "dice", "label")


class Api(NinjaAPI):
    """Ninja's API, which builds its OpenAPI document only once: that is slow, and anyone may ask for it."""

    @cached_property
    def _document(self) -> OpenAPISchema:
        return super().get_openapi_schema()

    def get_openapi_schema(self, **_: object) -> OpenAPISchema:
        return self._document


api = Api(
    title="Woundbook",
    version=version("woundbook"),
    description="Make a token on your account page. A write that is sent again with the same "
    "`Idempotency-Key` header is carried out once.",
    urls_namespace="api",
    auth=TokenAuth(),
    parser=LimitedJsonParser(),
    # Swagger would otherwise ask its makers' server for a badge.
    docs=Swagger(settings={"validatorUrl": None}),
)
for module in (campaigns, discord, journal, prognosis, recaps, rulesets, stories, tables):
    api.add_router("", module.router)


def error(status: int, code: str, message: str, **more: object) -> HttpResponse:
    """Returns a JSON error response, with any `more` fields beside its code and message."""
    return responses.json({"code": code, "message": message, **more}, status)


@api.exception_handler(Refused)
def refusal_response(request: HttpRequest, refusal: Refused) -> HttpResponse:
    more: dict[str, object] = {}
    if isinstance(refusal, RollNeeded):
        more["needs"] = [{name: getattr(need, name) for name in NEED_FIELDS} for need in refusal.needs]
    if refusal.entry:
        more["entry"] = refusal.entry
    return error(422 if refusal.code == "invalid" else 409, refusal.code, refusal.message, **more)


@api.exception_handler(AuthenticationError)
def unauthenticated(request: HttpRequest, _: Exception) -> HttpResponse:
    response = error(401, "unauthenticated", "Send a valid token, as “Authorization: Bearer TOKEN”.")
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(Forbidden)
def forbidden(request: HttpRequest, reason: Forbidden) -> HttpResponse:
    return error(403, "forbidden", str(reason))


@csrf_exempt
@api.exception_handler(Http404)
@api.exception_handler(ObjectDoesNotExist)
def not_found(request: HttpRequest, _: Exception | None = None) -> HttpResponse:
    return error(404, "not_found", "There is no such thing, or it is not yours.")


@api.exception_handler(ValidationError)
def invalid_parameters(request: HttpRequest, problems: ValidationError) -> HttpResponse:
    sentences = (f"{dotted(each['loc'][-1])}: {each['msg']}." for each in problems.errors)
    return error(422, "invalid", " ".join(sentences))


@api.exception_handler(HttpError)
def unreadable_body(request: HttpRequest, problem: HttpError) -> HttpResponse:
    # Ninja wraps whatever the parser raises.
    if isinstance(problem.__cause__, Refused):
        return refusal_response(request, problem.__cause__)
    return error(422, "invalid", "The body is not JSON.")


@api.exception_handler(RequestDataTooBig)
def body_too_big(request: HttpRequest, _: Exception) -> HttpResponse:
    return error(422, "invalid", "A request is at most 8 MB.")
