"""Validates what a calendar file holds, and words its errors for the GM."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, ValidationError, model_validator

from calendars.errors import BadCalendar
from rules.problems import dotted, first_problem
from rules.validation import Model
from rules.values import MAX_NAME
from tables.importers.markup import from_html


def strip_html(text: str) -> str:
    """Returns a name on one line, without its HTML."""
    if len(text) > 10 * MAX_NAME:
        raise ValueError(f"A name has at most {MAX_NAME} characters.")
    return " ".join(from_html(text).text.split())


PlainText = Annotated[str, AfterValidator(strip_html)]


class FileModel(Model):
    """A part of another program's file, which may hold numbers as text and text as numbers."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_blank_values(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value not in (None, "", [])}
        return data


@contextmanager
def validating(subject: str) -> Iterator[None]:
    """Turns a pydantic error into a BadCalendar that names the subject and the field."""
    try:
        yield
    except ValidationError as error:
        problem = first_problem(error)
        where = f", at {dotted(*problem.path)}" if problem.path else ""
        raise BadCalendar(f"{subject}{where}: {problem.sentence}") from None


def unsupported(feature: str) -> BadCalendar:
    """Returns the error for a feature that Woundbook's calendars lack."""
    return BadCalendar(f"{feature}, which is not supported.")
