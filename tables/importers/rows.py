"""Making a table's rows from a grid's entries."""

from collections.abc import Collection
from dataclasses import dataclass, field

from rules.tables.table import Row
from rules.values import MAX_NAME
from tables.importers.cells import full_text, prose_of, value
from tables.importers.headers import STAGES, ColumnRole
from tables.importers.hints import Doubts
from tables.importers.limits import check_text, quoted
from tables.importers.links import Targets, only_points
from tables.importers.locations import are_places, is_place
from tables.importers.markup import Cell
from tables.importers.names import shortened, split_names
from tables.importers.source_rows import SourceRow
from tables.importers.wound_fields import harm_of, says_nothing_happens

OF_A_WOUND: frozenset[ColumnRole] = frozenset([*STAGES, "dc", "healing"])


@dataclass
class RowMaker:
    roles: Collection[ColumnRole]
    targets: Targets
    warnings: list[str]
    title: str
    doubts: Doubts = field(default_factory=Doubts)

    def rows(self, entries: list[SourceRow]) -> list[Row]:
        leads = split_names([next(iter(prose_of(entry)), Cell()) for entry in entries])
        named = [self._name_and_prose(entry, *lead) for entry, lead in zip(entries, leads, strict=True)]
        bare = OF_A_WOUND.isdisjoint(self.roles) and 2 * sum(bool(prose) for _, prose in named) < len(named)
        places = bare and ("location" in self.roles or are_places(self.title, [name for name, _ in named]))
        return [self._row(entry, *words, places) for entry, words in zip(entries, named, strict=True)]

    def _name_and_prose(self, entry: SourceRow, lead: str, rest: str) -> tuple[str, str]:
        """The prose is what to look for effects in. Where they have columns, the text is only description."""
        name, prose = entry.text("name"), [cell.text for cell in prose_of(entry)]
        has_stages = any(stage in self.roles for stage in STAGES)
        if not name and not (has_stages and "name" in self.roles):
            name, prose[:1] = lead or entry.text("location"), [rest]
        return " ".join(name.split()), entry.text("effects") if has_stages else "\n".join(filter(None, prose))

    def _row(self, entry: SourceRow, name: str, prose: str, places: bool) -> Row:
        then = value(entry, "then") or self.targets.named_in(f"{name}\n{prose}", places)
        is_there = is_place(name) or not (then or says_nothing_happens(name))
        location = value(entry, "location") or (name if places and is_there else "")
        passes_on = then and only_points(name, prose, then) and OF_A_WOUND.isdisjoint(entry.cells)
        return Row(
            low=entry.ends[0],
            high=entry.ends[1],
            name=shortened(name),
            text=self._text(entry, name),
            location=shortened(location) or None,
            then=shortened(then) or None,
            **({} if places or passes_on else harm_of(entry, name, prose, self.doubts)),
        )

    def _text(self, entry: SourceRow, name: str) -> str:
        text = full_text(entry)
        if len(name) > MAX_NAME:
            self.warnings.append(f"The name {quoted(name)} was shortened. The row's text has all of it.")
            text = f"{name}\n{text}" if "name" in entry.cells else text
        elif text == name and "name" not in entry.cells:
            return ""
        check_text(text)
        return text
