"""The query of a route that returns a long list one page at a time."""

from typing import Annotated

from ninja import Schema
from pydantic import BeforeValidator, Field


class Paging(Schema):
    limit: Annotated[int, BeforeValidator(lambda given: 50 if given == "" else given)] = Field(
        50, ge=1, le=200
    )
    cursor: Annotated[int | None, BeforeValidator(lambda given: given or None)] = Field(None, ge=1, lt=10**9)
