"""Authentication, parsing, validation and idempotency for the API's requests."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from django.http import Http404, HttpRequest
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic import GetPydanticSchema, TypeAdapter, ValidationError
from pydantic_core import core_schema

from campaigns import access, idempotency
from campaigns.models import Token
from rules.actions import ACTIONS
from rules.errors import Refused
from rules.problems import dotted, problems
from rules.values import small_json


class Forbidden(Exception):
    """The request is beyond its token's limits. The message says which."""


class TokenAuth(HttpBearer):
    """Authenticates a bearer token. It runs before every route, so a token's limits hold for all of them."""

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        """Returns the token, and makes its owner the request's user, so that the pages' access rules apply."""
        if found := access.token(token):
            _require_within_limits(request, found)
            request.user = found.user
        return found


def _require_within_limits(request: HttpRequest, token: Token) -> None:
    """Raises Http404 for another campaign than the token's, and Forbidden for anything else beyond its limits."""
    is_reading = request.method in ("GET", "HEAD")
    if token.campaign_id:
        match request.path.split("/")[2:]:
            case ["campaigns", id, *_]:
                if id != token.campaign_id:
                    raise Http404
            case ["campaigns"] if is_reading:
                pass
            case _:
                raise Forbidden("This token is limited to one campaign.")
    if token.read_only and not is_reading:
        raise Forbidden("This token can only read.")


def token_of(request: HttpRequest) -> Token:
    """Returns the token that `TokenAuth` accepted."""
    token: Token = vars(request)["auth"]
    return token


class LimitedJsonParser(Parser):
    """Refuses a body that has too many values before parsing it."""

    def parse_body(self, request: HttpRequest) -> Any:
        text = request.body.decode(json.detect_encoding(request.body))
        try:
            small_json(text)
        except ValueError as error:
            raise Refused(str(error)) from None
        return json.loads(text)


def strict_json(body: Any) -> GetPydanticSchema:
    """Returns a validator that checks a body as strict JSON. Ninja alone would take "3" or true for a number.

    It takes the place of ninja's, and is built when it is first used: one for any action takes megabytes.
    """
    adapter = cache(lambda: TypeAdapter(body))

    def validate(data: object) -> object:
        try:
            return adapter().validate_json(json.dumps(data), strict=True)
        except ValidationError as error:
            raise Refused(" ".join(_problems(data, error))) from None

    return GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(validate),
        lambda _, json_schema_of: json_schema_of(
            core_schema.no_info_before_validator_function(validate, adapter().core_schema)
        ),
    )


def _problems(data: object, error: ValidationError) -> list[str]:
    """Returns the first problem with each field, named by its path in the body, without pydantic's type names."""
    found: dict[str, str] = {}
    for problem in problems(error)[:20]:
        path: list[str] = []
        within = data
        for step in problem.path:
            if isinstance(within, list) and isinstance(step, int):
                path, within = [*path, str(step)], within[step]
            elif isinstance(within, dict) and (
                step in within or (step is problem.path[-1] and problem.type == "missing")
            ):
                path, within = [*path, str(step)], within.get(step)
        is_type = problem.type.startswith("union_tag")
        message = f"It should be one of {', '.join(ACTIONS)}." if is_type else problem.sentence
        found.setdefault((dotted(*path, "type") if is_type else dotted(*path)) or "body", message)
    return [f"{path}: {message}" for path, message in found.items()][:5]


def once(request: HttpRequest, write: Callable[[], str]) -> idempotency.WriteResult:
    """Calls `write`, unless a request with the same Idempotency-Key header has already been carried out."""
    key = request.headers.get("Idempotency-Key")
    has_body = key and request.method in ("POST", "PUT")
    body = json.dumps(json.loads(request.body or "{}"), sort_keys=True) if has_body else ""
    return idempotency.once(access.account(request), key, f"{request.method} {request.path} {body}", write)
