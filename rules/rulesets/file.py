"""The shape of a ruleset's file: its fields as TOML gives them, before rules, effects and names are read."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, model_validator

from rules.notation.rule_list import rule_lines
from rules.tables.table import Role
from rules.values import MAX_POINTS, MAX_ROWS, Label, Name, Note, Value
from rules.words import normalized

FORMAT = 1
MAX_STATS = 50
MAX_TRACKS = 30
MAX_LEVELS = 50
MAX_CONDITIONS = 100
MAX_EVENTS = 100
MAX_TAGS = 20
MAX_TABLES = 100
# These keep the whole file quick to read, and the editor's forms quick to draw.
MAX_LEVELS_IN_ALL = 100
MAX_OWN_RULES = 700
MAX_NOTATION = 250_000
# A rule or an effect takes as long to read as this many more characters.
LENGTH_OF_A_LINE = 10


def _as_text(given: Any) -> Any:
    """Returns a cell as the editor has it: a number as its digits, true as "yes", and a list as its lines."""
    if isinstance(given, bool):
        return "yes" * given
    if isinstance(given, list) and all(isinstance(line, str) for line in given):
        return "\n".join(given)
    return str(given) if isinstance(given, int) and abs(given) < 10**9 else given


def _lower(given: Any) -> Any:
    return normalized(given) if isinstance(given, str) else given


def _with_lower_keys(given: Any) -> Any:
    """Returns a TOML table with its keys in lower case, or raises `ValueError` if that makes two the same."""
    if not isinstance(given, dict):
        return given
    lowered = {_lower(key): value for key, value in given.items()}
    if len(lowered) < len(given):
        twice = next(key for key in map(_lower, given) if lowered.pop(key, None) is None)
        raise ValueError(f"“{twice}” is there twice. Letter case does not matter.")
    return lowered


Cell = Annotated[str, BeforeValidator(_as_text)]
LowerName = Annotated[Name, BeforeValidator(_lower)]
LowerKeys = BeforeValidator(_with_lower_keys)
Whole = Annotated[StrictInt, Field(ge=-MAX_POINTS, le=MAX_POINTS)]


class Section(Value):
    """The base of the file's TOML tables, whose keys may be in any letter case."""

    @model_validator(mode="before")
    @classmethod
    def ignores_case(cls, given: Any) -> Any:
        return _with_lower_keys(given)


class StatSection(Section):
    default: Whole = 0
    label: Label = ""
    min: Whole = -MAX_POINTS
    max: Whole = MAX_POINTS


class TrackSection(Section):
    label: Label = ""
    # A number, or a word that the reader checks.
    max: Cell = ""
    min: Whole = 0
    start: Cell = ""
    overflows: LowerName | None = None
    levels: dict[Name, Cell] = Field({}, max_length=MAX_LEVELS)


class ConditionSection(Section):
    text: Note = ""
    effects: Cell = ""
    stacks: StrictBool = False
    unable: StrictBool = False
    ends_with_fight: StrictBool = False
    rules: Cell = ""


class TableSection(Section):
    dice: Cell
    role: Annotated[Role, BeforeValidator(_lower)] = "other"
    adds_wounds: StrictBool = False
    naturals: StrictBool = False
    rows: list[Annotated[dict[Name, Cell], LowerKeys]] = Field(min_length=1, max_length=MAX_ROWS)


# A stat may be only its default.
ShortStat = Annotated[StatSection, BeforeValidator(lambda s: s if isinstance(s, dict) else {"default": s})]


class RulesetFile(Section):
    woundbook: Literal["ruleset"]
    format: Literal[1]
    name: Name
    about: Note = ""
    stats: Annotated[dict[Name, ShortStat], LowerKeys] = Field({}, max_length=MAX_STATS)
    tracks: Annotated[dict[Name, TrackSection], LowerKeys] = Field({}, max_length=MAX_TRACKS)
    hit_tracks: tuple[LowerName, ...] = Field((), max_length=MAX_TRACKS)
    hit_tags: tuple[LowerName, ...] = Field((), max_length=MAX_TAGS)
    events: Annotated[dict[Name, Cell], LowerKeys] = Field({}, max_length=MAX_EVENTS)
    rules: Cell = ""
    conditions: Annotated[dict[Name, ConditionSection], LowerKeys] = Field({}, max_length=MAX_CONDITIONS)
    tables: dict[Name, TableSection] = Field({}, max_length=MAX_TABLES)
    built_in_tables: tuple[LowerName, ...] = Field((), max_length=MAX_TABLES)
    procedures: tuple[LowerName, ...] = Field((), max_length=MAX_TABLES)
    settings: Annotated[dict[Name, Any], LowerKeys] = Field({}, max_length=MAX_TABLES)

    @model_validator(mode="after")
    def is_quick_to_read(self) -> Self:
        """Refuses a file whose levels, rules or cells are too many in all to read quickly."""
        levels = [effects for track in self.tracks.values() for effects in track.levels.values()]
        if len(levels) > MAX_LEVELS_IN_ALL:
            raise ValueError(f"A ruleset’s tracks have at most {MAX_LEVELS_IN_ALL} levels in all.")
        own = [self.rules, *(each.rules for each in self.conditions.values())]
        if sum(len(rule_lines(text.split("\n"))) for text in own) > MAX_OWN_RULES:
            raise ValueError(f"A ruleset and its conditions have at most {MAX_OWN_RULES:,} rules in all.")
        rows = (row for table in self.tables.values() for row in table.rows)
        cells = [text for row in rows for column, text in row.items() if column not in ("name", "text")]
        texts = [*own, *levels, *cells, *(each.effects for each in self.conditions.values())]
        if sum(len(text) + LENGTH_OF_A_LINE * text.count("\n") for text in texts) > MAX_NOTATION:
            raise ValueError(
                f"A ruleset’s rules, effects and other cells, apart from names and text, have at most {MAX_NOTATION:,} "
                "characters in all. Move some tables to the campaign’s Tables page."
            )
        return self
