"""The base of every value that comes from outside, and the limits that such values share."""

import re
from collections.abc import Callable
from typing import Annotated
from unicodedata import category

from pydantic import AfterValidator, BeforeValidator, ConfigDict, StringConstraints

from rules.validation import Model

MAX_NAME = 100
MAX_NOTE = 10_000
MAX_POINTS = 9_999
MAX_ADVANCE_DAYS = 3_660
MAX_CHARACTERS = 500
MAX_OPEN_WOUNDS = 100
MAX_WOUNDS_IN_PLAY = 2_000
MAX_ROWS = 1_000
MAX_DICE = 100
MAX_UPLOAD_BYTES = 5_000_000
MAX_JSON_VALUES = 200_000

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
JSON_STRING = r'"(?:[^"\\]++|\\.)*+"'
# Each value follows a comma or an opening bracket that is outside any string.
TOO_MANY_VALUES = re.compile(rf'(?:(?:[^"\[{{,]++|{JSON_STRING})*+[\[{{,]){{{MAX_JSON_VALUES}}}+')


class Value(Model):
    """An immutable model that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def small_json(text: str) -> str:
    """Returns the text, unless it has too many values to parse: 8 MB of `[],` would take 400 MiB."""
    if TOO_MANY_VALUES.match(text):
        raise ValueError(f"A request holds at most {MAX_JSON_VALUES:,} JSON values.")
    return text


def is_visible(text: str) -> bool:
    """Returns whether the text has a letter, a digit or a sign."""
    return text[:1].isalnum() or any(category(letter)[0] in "LNPS" for letter in text)


def one_line(text: str) -> str:
    """Returns the text. Raises ValueError if it has a control character, or nothing that can be seen."""
    if CONTROL.search(text):
        raise ValueError("Leave out line breaks, tabs and other control characters.")
    if text and not is_visible(text):
        raise ValueError("It needs a letter, a digit or a sign that can be seen.")
    return text


def plain_text(text: str) -> str:
    """Returns the text with plain line breaks. Raises ValueError for a NUL, which Postgres cannot store."""
    if "\x00" in text:
        raise ValueError("Leave out the NUL character.")
    return text.replace("\r\n", "\n")


def tidied(tidy: Callable[[str], str]) -> BeforeValidator:
    """Returns a validator that applies `tidy` before the length is checked, since lower case can be longer."""
    return BeforeValidator(lambda given: tidy(given) if isinstance(given, str) else given)


Label = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME), AfterValidator(one_line)
]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME), AfterValidator(one_line)
]
Note = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=MAX_NOTE), AfterValidator(plain_text)
]
