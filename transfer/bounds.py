"""The bounds of each part of a character. The rules keep to these by themselves, so their values state none."""

from typing import Annotated

from pydantic import ConfigDict, Field, StringConstraints

from rules.state import Bonus, Points, Score
from rules.validation import Model
from rules.values import MAX_NAME, MAX_NOTE, MAX_OPEN_WOUNDS, MAX_POINTS, MAX_ROWS, Name
from transfer.file_format import Id, Second, Text

Count = Annotated[int, Field(ge=0, le=10**9)]
Day = Annotated[int, Field(ge=1, le=10**10)]
Words = Annotated[Text, Field(max_length=MAX_NOTE)]
Phrase = Annotated[Text, Field(min_length=1, max_length=MAX_NOTE)]


class Bounds(Model):
    model_config = ConfigDict(from_attributes=True)


class RecordBounds(Bounds):
    nights: Count
    untended_run: Count
    skill: Bonus | None
    bed_rest: Count
    expert: Count
    medicine: Count


class JobBounds(Bounds):
    since: Second


class InjuryBounds(Bounds):
    name: Text = Field(min_length=1, max_length=MAX_NAME)
    text: Words
    location: Phrase | None
    since: Second


class WoundBounds(InjuryBounds):
    id: Id
    taken_at: Second
    becomes: tuple[object, ...] = Field(max_length=MAX_ROWS)
    pressure: JobBounds | None
    treatment: JobBounds | None
    due_at: Second | None
    record: RecordBounds
    tended: tuple[tuple[Day, Day], ...]
    con_drained: Count
    ended_at: Second | None


class LastingBounds(InjuryBounds):
    id: Annotated[str, StringConstraints(pattern="^[0-9a-f]{12}s?$")]


class MarkBounds(Bounds):
    name: Phrase
    since: Second
    wound: Id | None


class CharacterBounds(Bounds):
    id: Id
    name: Name
    max_hp: Points | None
    hp: int | None = Field(ge=-(10**9), le=MAX_POINTS)
    con: Score
    con_damage: int = Field(ge=0, le=2 * MAX_POINTS)
    con_unseen: Count
    fort: Bonus
    heal: Bonus
    level: Score
    fatigue: int = Field(ge=0, le=7)
    fatigue_unseen: int = Field(ge=0, le=7)
    stopped_at: Second | None
    recovery_at: Second | None
    marks: tuple[MarkBounds, ...]
    cleared: tuple[Phrase, ...]
    wounds: list[WoundBounds] = Field(max_length=MAX_OPEN_WOUNDS)
    lasting: tuple[LastingBounds, ...]
