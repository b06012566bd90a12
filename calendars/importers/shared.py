"""What every reader of calendars shares: its result, and its way of saying what is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, ValidationError, model_validator

from calendars.calendar import Calendar, Date
from calendars.errors import BadDate, Unreadable
from rules.problems import dotted, first_problem
from rules.validation import Model
from rules.values import MAX_NAME
from tables.importers.markup import from_html

MAX_MARKED_UP_NAME = 10 * MAX_NAME


@dataclass(frozen=True)
class Reading:
    """A calendar as it was read, for the GM to confirm."""

    calendar: Calendar
    name: str
    today: Date | None = None
    warnings: tuple[str, ...] = ()


def plain(text: str) -> str:
    if len(text) > MAX_MARKED_UP_NAME:
        raise ValueError(f"A name has at most {MAX_NAME} characters.")
    return " ".join(from_html(text).text.split())


Plain = Annotated[str, AfterValidator(plain)]


class Foreign(Model):
    """What we need of another program's file, which may hold numbers as text and text as numbers."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_missing(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value not in (None, "", [])}
        return data


@contextmanager
def blaming(subject: str) -> Iterator[None]:
    """Turns a value that fails validation into an `Unreadable` that says where it was."""
    try:
        yield
    except ValidationError as error:
        problem = first_problem(error)
        where = f", at {dotted(*problem.path)}" if problem.path else ""
        raise Unreadable(f"{subject}{where}: {problem.sentence}") from None


def unsupported(feature: str) -> Unreadable:
    return Unreadable(f"{feature}, which is not supported.")


def checked_today(calendar: Calendar, date: Date, warnings: list[str]) -> Date | None:
    try:
        calendar.check(date)
    except BadDate as fault:
        warnings.append(f"The file's current date does not exist, and is left out. {fault}")
        return None
    return date
