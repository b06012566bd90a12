"""The types of the state's fields, with their bounds."""

from typing import Annotated, Literal

from pydantic import Field

from rules.sharing import Shared
from rules.tables.table import Row, WoundKind
from rules.time import ROUND
from rules.values import MAX_NAME, MAX_NOTE, MAX_POINTS

Side = Literal["party", "foe"]
Rest = Literal["none", "sleep", "full"]
# How many times over a night gives back what a procedure says that sleep does.
REST_MULTIPLIER: dict[Rest, int] = {"none": 0, "sleep": 1, "full": 2}
Bonus = Annotated[int, Field(ge=-99, le=99)]
Points = Annotated[int, Field(ge=1, le=MAX_POINTS)]
Number = Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS)]
Tally = Annotated[int, Field(ge=0, le=10**9)]
DayNumber = Annotated[int, Field(ge=1, le=10**10)]
Second = Annotated[int, Field(ge=0, le=10**15, multiple_of=ROUND)]
# Negative in a character's backstory.
PastSecond = Annotated[int, Field(ge=-(10**15), le=10**15, multiple_of=ROUND)]
Id = Annotated[str, Field(pattern="^[0-9a-f]{12}$")]
# Unlike `Name` and `Note`, these also fit text that the rules have put together. Postgres cannot store a NUL.
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
InjuryName = Annotated[Text, Field(min_length=1, max_length=MAX_NAME)]
Description = Annotated[Text, Field(max_length=MAX_NOTE)]
Phrase = Annotated[Description, Field(min_length=1)]
MAX_NUMBERS = 100
# By the name of a stat or a track.
Numbers = Annotated[dict[InjuryName, Number], Field(max_length=MAX_NUMBERS)]
Amounts = Annotated[dict[InjuryName, Tally], Field(max_length=MAX_NUMBERS)]
KINDS = Shared(WoundKind)
SharedKind = Annotated[WoundKind, KINDS]
SharedRow = Annotated[Row, Shared(Row)]
