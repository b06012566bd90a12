"""The contents of a campaign's file. It holds the rules' values and not rows, so migrations do not affect it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import Field

from calendars.calendar import AnchoredCalendar
from characters.models import Player
from rules.actions.nights import MAX_NIGHT
from rules.actions.ruleset import RulesetText
from rules.ruleset import Ruleset
from rules.rulesets import builtin
from rules.rulesets.builtin import BuiltInKey
from rules.rulesets.reader import read_ruleset
from rules.settings import Settings
from rules.state import Character, Id, Second, Text, Wound
from rules.tables.table import Table
from rules.values import MAX_UPLOAD_BYTES, Name, Value
from transfer.spool import Spool

MAX_FILE_BYTES = 100_000_000
MAX_LOG = 500_000
# Characters, including the retired, who pile up over the years.
MAX_ROSTER = 500_000
# Players, and tables. It is far more than a campaign can be given, because the first release set no limit.
MAX_FILED = 10_000

Cells = dict[str, str]


class DraftCells(Value):
    """A table as it is typed in the editor."""

    head: Cells
    rows: list[Cells]


class FiledTable(Value):
    """A wound table. `key` is what rows, picks and characters call it within the file."""

    key: Id
    published: Table | None = None
    draft: DraftCells | None = None
    retired: bool = False


class Pick(Value):
    """A table that the campaign uses, and whether it is the default for injuries or for locations.

    One of the ruleset's tables that is usual for "nothing" is out of play.
    """

    key: Name
    usual_for: Literal["", "injury", "location", "nothing"] = ""


class FiledCalendar(Value):
    name: Name
    reckoning: AnchoredCalendar
    typed: Text = Field("", max_length=MAX_UPLOAD_BYTES)


class FiledPlayer(Value):
    """A player, without their link: an upload makes a new one."""

    name: Name
    characters: list[Id] = []
    role: Player.Role = Player.Role.WATCH


@dataclass(frozen=True)
class Logged:
    """A journal entry, as words only."""

    when: Text
    text: Text
    working: tuple[Text, ...] = ()
    status: Literal["applied", "undone", "struck", "skipped"] = "applied"
    # True if it tells of a hidden wound.
    secret: bool = False


class Heading(Value):
    """Everything in a file except its long lists."""

    woundbook: Literal["campaign"]
    # Raise this when a value changes its meaning, and teach `reading` the older ones.
    format: Literal[1, 2]
    name: Name
    system: BuiltInKey | Literal["custom"]
    # Its file. Format 1 has none, and its `system` says which it is.
    ruleset: RulesetText | None = None
    settings: Settings
    now: Second = Field(le=10**14)
    ask_for_dice: bool = False
    players_roll: bool = False
    players_see_party: bool = False
    next_night: int = Field(1, ge=1, le=MAX_NIGHT)
    calendar: FiledCalendar | None = None
    picks: list[Pick] = Field([], max_length=2 * MAX_FILED)

    def read_ruleset(self) -> Ruleset:
        """Returns the campaign's ruleset, or raises `BadRuleset`."""
        is_built_in = self.ruleset is None and self.system in builtin.KEYS
        return builtin.ruleset(self.system) if is_built_in else read_ruleset(self.ruleset or "")


@dataclass
class Lists:
    """A file's long lists. In the file, a character's past wounds are its `past`, and `gm_notes` is an object."""

    # In roster order, with the retired.
    characters: Spool[Character] = field(default_factory=Spool)
    # Every character's past wounds, in the same order.
    past: Spool[Wound] = field(default_factory=Spool)
    # By character, the `order` of each of their past wounds.
    past_orders: dict[str, list[int]] = field(default_factory=dict)
    gm_notes: Spool[tuple[str, str]] = field(default_factory=Spool)
    players: Spool[FiledPlayer] = field(default_factory=Spool)
    tables: Spool[FiledTable] = field(default_factory=Spool)
    # Oldest first.
    log: Spool[Logged] = field(default_factory=Spool)


class CampaignFile(NamedTuple):
    heading: Heading
    lists: Lists
