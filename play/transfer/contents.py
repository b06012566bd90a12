"""What a campaign's file holds. It is made of rules values, not rows, so that it outlives migrations."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from healing.calendars import Reckoning
from rules.settings import Settings, System
from rules.state import Character, State
from rules.tables import Table
from rules.time import ROUND
from rules.values import MAX_CHARACTERS, MAX_ROWS, MAX_UPLOAD_BYTES, Name, Note, Value

MAX_FILE_BYTES = 100_000_000
MAX_LOG = 500_000
# With the retired, who pile up over the years.
MAX_EVER = 100_000
# Far above what a campaign can make now, because the first release set no limit.
MAX_TABLES = 20_000
MAX_DRAFT_ROWS = 20 * MAX_ROWS
MAX_PLAYERS = 1_000

Id = Annotated[str, StringConstraints(pattern="^[0-9a-f]{12}$")]
# Postgres cannot store a NUL.
Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
Second = Annotated[int, Field(ge=0, le=10**15, multiple_of=ROUND)]
Cells = dict[str, str]


class DraftCells(Value):
    """A table as it is typed in the editor."""

    head: Cells
    rows: list[Cells] = Field(max_length=MAX_DRAFT_ROWS, fail_fast=True)


class FiledTable(Value):
    """`key` is what rows, picks and characters call it, within the file."""

    key: Id
    published: Table | None = None
    draft: DraftCells | None = None
    retired: bool = False


class Pick(Value):
    key: Name
    usual_for: Literal["", "injury", "location"] = ""


class FiledCalendar(Value):
    name: Name
    reckoning: Reckoning
    typed: Text = Field("", max_length=MAX_UPLOAD_BYTES)


class FiledPlayer(Value):
    """Without their link: an upload makes a new one."""

    name: Name
    characters: list[Id] = Field([], max_length=MAX_CHARACTERS)


@dataclass(frozen=True, slots=True)
class Logged:
    when: Text
    text: Text
    working: tuple[Text, ...] = ()
    status: Literal["applied", "undone", "struck", "skipped"] = "applied"
    # True if it tells of a hidden wound.
    secret: bool = False


class CampaignFile(Value):
    woundbook: Literal["campaign"]
    # Raise this when a value changes its meaning, and teach `reading` the older ones.
    format: Literal[1]
    name: Name
    system: System
    settings: Settings
    now: Second = Field(le=10**14)
    ask_for_dice: bool = False
    players_see_party: bool = False
    calendar: FiledCalendar | None = None
    # In roster order, with the retired, and with their past wounds.
    characters: list[Character] = Field([], max_length=MAX_EVER, fail_fast=True)
    gm_notes: dict[Id, Note] = {}
    players: list[FiledPlayer] = Field([], max_length=MAX_PLAYERS, fail_fast=True)
    tables: list[FiledTable] = Field([], max_length=MAX_TABLES, fail_fast=True)
    picks: list[Pick] = Field([], max_length=2 * MAX_TABLES, fail_fast=True)
    # Oldest first.
    log: list[Logged] = Field([], max_length=MAX_LOG, fail_fast=True)

    @property
    def state(self) -> State:
        return State(self.system, self.settings, self.now, {c.id: c for c in self.characters})
