"""Reads a ruleset's file as parts, whose cells hold what the forms show. A wrong value is read like any other."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import Field

from rules.cells.columns import YES
from rules.errors import require
from rules.notation.rule_list import rule_lines
from rules.rulesets import file
from rules.words import normalized
from ruleset_editor.kinds import (
    BY_LETTER,
    EVENT,
    GAME,
    LEVEL,
    PROCEDURE,
    SECTIONS,
    STAT,
    TRACK,
    Kind,
    procedure_column,
)
from tables.drafts.draft import Line, text_hash

GAME_ID, PROCEDURES_ID = "game", "procedures"
# More than a ruleset can have, which leaves room for removed parts, and few enough to draw quickly.
MAX_PARTS, MAX_OF_A_KIND, MAX_RULES = 500, 150, 2 * file.MAX_OWN_RULES
TOO_MANY = "It has more parts or rules than a ruleset can have."
# The cell that holds the value of a part that the file gives as one value, as in `toughness = 10`.
ONLY_CELL = {STAT.noun: "default", EVENT.noun: "time", LEVEL.noun: "effects"}


class Part(Line):
    """A track, a level, a stat, an event or a condition; or the one part for the game, or for its procedures."""

    # Its key in the file, and its cells as the file has them. A part that the forms added has neither.
    key: str | None = None
    original: dict[str, str] = Field(default_factory=dict)
    # The id of a level's track.
    owner: str = ""

    @property
    def kind(self) -> Kind:
        return BY_LETTER[self.id[0]]

    @property
    def name(self) -> str:
        """Its name, normalized as rules refer to it."""
        return normalized(self["name"])

    @property
    def reference(self) -> str:
        """The value by which other parts' cells refer to it. Renaming the part does not change it."""
        return self.id if self.key is None else normalized(self.key)

    def has_changed(self, *columns: str) -> bool:
        return any(self[column].strip() != self.original.get(column, "").strip() for column in columns)


def key_in(table: Mapping[str, Any], name: str) -> str:
    """Returns the TOML table's key that matches `name` in any letter case, or else `name`."""
    return next((key for key in table if normalized(key) == name), name)


def normalized_names_in(data: Mapping[str, Any], field: str) -> list[str]:
    """Returns the names in one of the file's lists."""
    return [normalized(name) for name in _text_at(data, field).split("\n") if name.strip()]


def read_parts(data: Mapping[str, Any], known: Iterable[Part] = ()) -> list[Part]:
    """Returns the parts of a file's data, or raises `Refused`. A part named like a `known` one keeps that one's id."""
    return _Reader(data, known).parts()


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(str, value))
    return YES * value if isinstance(value, bool) else str(value)


def _text_at(table: Mapping[str, Any], name: str) -> str:
    return _as_text(table.get(key_in(table, name), "")).strip("\n")


class _Reader:
    def __init__(self, data: Mapping[str, Any], known: Iterable[Part]) -> None:
        self.data = data
        self.known = {(part.kind.noun, part.owner, part.name): part.id for part in known}
        self.taken = set(self.known.values())
        self.hit_tracks = normalized_names_in(data, "hit_tracks")

    def parts(self) -> list[Part]:
        game = {column: _text_at(self.data, column) for column in GAME.fields}
        game["first_hit"] = next(iter(self.hit_tracks), "")
        procedures = dict.fromkeys(map(procedure_column, normalized_names_in(self.data, "procedures")), YES)
        procedures = {column: procedures.get(column, "") for column in PROCEDURE.fields}
        found = [Part(id=GAME_ID, cells=game), Part(id=PROCEDURES_ID, cells=procedures)]
        for kind in SECTIONS:
            for part in self._read_section(kind, self.data):
                require(len(found) < MAX_PARTS, TOO_MANY)
                found.append(part)
        require(sum(len(rule_lines(part["rules"].split("\n"))) for part in found) <= MAX_RULES, TOO_MANY)
        for part in found:
            part.cells = {column: text for column, text in part.cells.items() if text}
            part.original = dict(part.cells)
        return found

    def _read_section(self, kind: Kind, holder: Mapping[str, Any], owner: str = "") -> Iterator[Part]:
        section = holder.get(key_in(holder, kind.section), {})
        require(isinstance(section, dict), f"Its {kind.section} have to be listed by name.")
        require(len(section) <= MAX_OF_A_KIND, TOO_MANY)
        for key, entry in section.items():
            if not isinstance(entry, dict) and kind.noun in ONLY_CELL:
                entry = {ONLY_CELL[kind.noun]: entry}
            require(isinstance(entry, dict), f"Each {kind.noun} needs a heading: [{kind.section}.name]")
            cells = {column: _text_at(entry, column) for column in kind.fields} | {"name": key}
            cells |= self._track_cells(cells) if kind is TRACK else {}
            part = Part(id=self._id_for(kind, owner, key), cells=cells, key=key, owner=owner)
            yield part
            if kind is TRACK:
                yield from self._read_section(LEVEL, entry, part.id)

    def _track_cells(self, cells: Mapping[str, str]) -> dict[str, str]:
        """Returns the cells that a track's form shows differently from the file, such as its kind of maximum."""
        on_sheet = normalized(cells["max"]) == "sheet"
        return {
            "limit": "sheet" if on_sheet else "fixed" * bool(cells["max"]),
            "max": "" if on_sheet else cells["max"],
            "overflows": normalized(cells["overflows"]),
            "is_hit": YES * (normalized(cells["name"]) in self.hit_tracks[1:]),
        }

    def _id_for(self, kind: Kind, owner: str, key: str) -> str:
        """Returns a part's known id, or else a hash of its name, so that all pages agree before the first save."""
        if known := self.known.pop((kind.noun, owner, normalized(key)), None):
            return known
        id = kind.letter + text_hash(owner + normalized(key))
        while id in self.taken:
            id = kind.letter + text_hash(id)
        self.taken.add(id)
        return id
