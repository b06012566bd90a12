"""What every request to the API goes through."""

import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from ninja.security import HttpBearer
from pydantic import BeforeValidator, TypeAdapter, ValidationError

from campaigns import access, receipts
from campaigns.models import User
from rules.errors import Refused
from rules.values import message_of


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        """The token's holder becomes the request's user, so the pages' access rules apply as they are."""
        if user := access.token_holder(token):
            request.user = user
        return user


def strictly(body: Any) -> BeforeValidator:
    """Ninja would take "3" or true for a number. A body is checked as the JSON that it is."""
    adapter = TypeAdapter(body)

    def validate(data: object) -> object:
        try:
            return adapter.validate_json(json.dumps(data), strict=True)
        except ValidationError as error:
            problems = (
                f"{'.'.join(map(str, e['loc'])) or 'body'}: {message_of(e)}" for e in error.errors()[:5]
            )
            raise Refused(" ".join(problems)) from None

    return BeforeValidator(validate)


def once(request: HttpRequest, write: Callable[[], str]) -> receipts.Done:
    """Honours the Idempotency-Key header."""
    key = request.headers.get("Idempotency-Key")
    body = (
        json.dumps(json.loads(request.body or "{}"), sort_keys=True)
        if key and request.method == "POST"
        else ""
    )
    return receipts.once(access.account(request), key, f"{request.method} {request.path} {body}", write)
