"""Writes the parts of a draft back into its file. Only what has changed is written."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from rules.errors import Refused
from rules.procedures import PROCEDURES
from rules.words import normalized
from ruleset_editor.kinds import EVENT, GAME, LEVEL, SECTIONS, STAT, TRACK, Kind, procedure_column
from ruleset_editor.part_names import PartNames
from ruleset_editor.parts import ONLY_CELL, Part, key_in, normalized_names_in

Data = dict[str, Any]
# Cells that are not one field of their part in the file.
WRITTEN_APART = ("limit", "is_hit", "first_hit")


class Composer:
    """Applies the differences between the parts and their originals to `source`, the file that they were read from."""

    def __init__(self, source: str, parts: Sequence[Part]) -> None:
        self.source, self.names = source, PartNames(parts)
        self.game, self.procedures = parts[:2]
        self.parts: defaultdict[tuple[str, str], list[Part]] = defaultdict(list)
        for part in parts:
            self.parts[part.kind.noun, part.owner].append(part)
        self.tracks = self.parts[TRACK.noun, ""]
        self.renames: dict[tuple[str, ...], str] = {}

    def text(self) -> str:
        """Returns the file's text with the parts' changes written into it."""
        from ruleset_editor.toml_editing import rewrite, split_off_tables

        head, tables = split_off_tables(self.source)
        data = tomllib.loads(head)
        self._write_cells(self.game, data)
        self._write_hit_tracks(data)
        self._write_procedures(data)
        for kind in SECTIONS:
            self._write_section(kind, data, ())
        try:
            return rewrite(head, data, self.renames) + tables
        except (ValueError, RecursionError):
            raise Refused(
                "The forms cannot change this file as it is. Mend its mistakes under Text."
            ) from None

    def _write_section(self, kind: Kind, holder: Data, path: tuple[str, ...], owner: str = "") -> None:
        """Adds, updates and removes the entries of one kind of part in `holder`, and notes those to be renamed."""
        heading = key_in(holder, kind.section)
        section, path = dict(holder.get(heading, {})), (*path, heading)
        for part in self.parts[kind.noun, owner]:
            # Under its old key or its id until all is written, so that two parts can swap names.
            key = part.id if part.key is None else part.key
            if part.id not in self.names.of:
                section.pop(key, None)
                continue
            section[key] = self._entry(part, section.get(key))
            if kind is TRACK:
                self._write_section(LEVEL, section[key], (*path, key), part.id)
            if self.names.of[part.id] != key:
                self.renames[*path, key] = self.names.of[part.id]
        if section:
            holder[heading] = section
        elif holder.get(heading):
            del holder[heading]

    def _entry(self, part: Part, old: Any) -> Any:
        """Returns the part's value in the file, which is `old` with the part's changes."""
        only = ONLY_CELL.get(part.kind.noun, "")
        entry = old if isinstance(old, dict) else {} if old is None else {only: old}
        self._write_cells(part, entry)
        if part.kind in (EVENT, LEVEL):
            return old if old is not None and not part.has_changed(only) else entry.get(only, "")
        is_short = part.kind is STAT and not isinstance(old, dict) and entry.keys() <= {only}
        return entry.get(only, 0) if is_short else entry

    def _write_cells(self, part: Part, table: Data) -> None:
        """Writes the part's changed cells into its TOML table."""
        for column, field in part.kind.fields.items():
            if column in WRITTEN_APART or (column == "name" and part.kind is not GAME):
                continue
            key, text = key_in(table, column), part[column].strip()
            if column == "max" and part.kind is TRACK:
                if part.has_changed("limit", "max"):
                    _put(
                        table, key, {"sheet": "sheet", "fixed": _number_or_text(text)}.get(part["limit"], "")
                    )
            elif field.type == "track":
                if normalized(name := self._track_name(text)) != part.original.get(column, ""):
                    _put(table, key, name)
            elif part.has_changed(column):
                _put(table, key, _file_value(field.type, text, table.get(key)))

    @cached_property
    def _track_names(self) -> dict[str, str]:
        return {track.reference: self.names.of.get(track.id, "") for track in self.tracks}

    def _track_name(self, reference: str) -> str:
        """Returns the present name of a track that a cell has chosen: "" if removed, and `reference` if unknown."""
        return self._track_names.get(reference, reference)

    def _write_hit_tracks(self, data: Data) -> None:
        old = normalized_names_in(data, "hit_tracks")
        unticked = {track.reference for track in self.tracks if not track["is_hit"]}
        others = [name for name in old[1:] if name not in unticked]
        others += [track.reference for track in self.tracks if track["is_hit"]]
        chosen = [self.game["first_hit"], *others] if self.game["first_hit"] else []
        names = list(dict.fromkeys(normalized(name) for name in map(self._track_name, chosen) if name))
        if names != old:
            _put(data, key_in(data, "hit_tracks"), names)

    def _write_procedures(self, data: Data) -> None:
        old = normalized_names_in(data, "procedures")
        chosen = [name for name in PROCEDURES if self.procedures[procedure_column(name)]]
        names = [name for name in old if name in chosen or name not in PROCEDURES]
        names += [name for name in chosen if name not in old]
        if names != old:
            _put(data, key_in(data, "procedures"), names)


def _put(table: Data, key: str, value: Any) -> None:
    """Sets a field, or leaves it out if it is empty."""
    if value in ("", []):
        table.pop(key, None)
    else:
        table[key] = value


def _number_or_text(text: str) -> int | str:
    """Returns the number that was typed. Anything else stays text, so that reading the file reports the mistake."""
    text = text.replace("−", "-")
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,9}", text) else text


def _file_value(type: str, text: str, old: Any) -> Any:
    """Returns a cell's text as the file's value."""
    if type == "tick":
        return bool(text) or ""
    if type == "number":
        return _number_or_text(text)
    if type == "list" or (type == "rules" and isinstance(old, list)):
        items = re.split(r"[\n,;]" if type == "list" else r"\n", text)
        return [item.strip() for item in items if item.strip()]
    return f"{text}\n" if type == "rules" and "\n" in text else text
