"""Actions that only write in the journal: starting a game night, and a note."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.action_base import Action
from rules.errors import Refused
from rules.events import EventKind
from rules.scene import Scene
from rules.values import Label, Note

MAX_NIGHT = 99_999


def date_in_words(date: datetime.date) -> str:
    """Returns a real date, such as "2 January 2027"."""
    return f"{date.day} {date:%B} {date.year}"


class StartNight(Action):
    """Later entries belong to this game night, until the next one starts. No game time passes."""

    title, summary = "Start a game night", "the start of game night {action.number}"
    type: Literal["start_night"] = "start_night"
    name: Label = Field("", title="Title")
    number: Annotated[int, Field(ge=0, le=MAX_NIGHT)] | None = None
    date: datetime.date | None = Field(None, title="Played on")

    def or_else(self, number: int | None, date: datetime.date | None) -> Self:
        """Returns a copy of the action, with `number` and `date` filled in where it has none of its own."""
        number = number if self.number is None else self.number
        return self.model_copy(update={"number": number, "date": self.date or date})

    def replacing(self, old: Action) -> Self:
        return self.or_else(old.number, old.date) if isinstance(old, StartNight) else self

    def play(self, scene: Scene) -> None:
        if self.number is None or self.date is None:
            raise Refused("Give the game night’s number and date.")
        scene.emit(EventKind.NIGHT_STARTED, amount=self.number, name=self.name, text=date_in_words(self.date))


class WriteNote(Action):
    title, summary = "Write a note", "the note"
    type: Literal["note"] = "note"
    text: Annotated[Note, Field(min_length=1)] = Field(title="Note")
    shared: bool = Field(
        False, title="Share with the players", description="It goes to every phone, and into the recap."
    )

    def play(self, scene: Scene) -> None:
        scene.emit(EventKind.SHARED_NOTE if self.shared else EventKind.PRIVATE_NOTE, text=self.text)
