"""The columns that a pasted party can have in a ruleset, and the headers that name them."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from rules import tracks
from rules.state import State
from rules.words import capital

# The columns that every ruleset has, each with its spellings from the best.
OWN_COLUMNS = {
    "name": ("charactername", "character", "name", "pc", "hero"),
    "handedness": ("handedness", "hand", "handed"),
    "kind": ("side", "kind"),
}
STAT_ENDINGS = ("", "bonus", "save", "skill", "score")
SYNONYMS = {"level": ("lvl", "lv"), "heal": ("medicine",)}
SHORTEST_ABBREVIATION = 3


class Column(NamedTuple):
    """A field of a sheet, and for `numbers` and `tracks` the name within it."""

    field: str
    name: str = ""


NAME = Column("name")


def plain(title: str) -> str:
    """Returns a header's letters and digits in lower case, for comparing. One that has neither stays as it is."""
    return "".join(filter(str.isalnum, normalize("NFKC", title).lower())) or title


def _initials(title: str) -> str:
    """Returns the first letters of a title of several words, or else ""."""
    words = title.lower().split()
    return "".join(word[0] for word in words) if len(words) > 1 else ""


class Columns:
    """The columns that a pasted party can have in one ruleset, and the ways to spell their headers."""

    def __init__(self, state: State) -> None:
        ruleset = self.ruleset = state.ruleset
        self.maxima = [Column("numbers", track.name) for track in ruleset.sheet_tracks]
        self.stats = [Column("numbers", name) for name in ruleset.stats]
        self.values = [Column("tracks", track.name) for track in tracks.in_use(state)]
        self.all = [NAME, *self.maxima, *self.stats, *self.values, Column("handedness"), Column("kind")]
        # Each spelling's column, and its rank. Of two columns with one spelling, the first has it.
        self.spellings: dict[str, tuple[int, Column]] = {}
        for rank, (spelling, column) in enumerate(self._spellings()):
            self.spellings.setdefault(spelling, (rank, column))
        self.spellings.pop("", None)

    def title_of(self, column: Column) -> str:
        """Returns the header that is written for the column."""
        name = column.name.replace("_", " ") or {"kind": "side"}.get(column.field, column.field)
        return f"Max {name}" if column in self.maxima else capital(name)

    def label_of(self, column: Column) -> str:
        """Returns the label of the column's stat or track, for use within a sentence."""
        return (self.ruleset.stats.get(column.name) or self.ruleset.tracks[column.name]).label

    @property
    def without_header(self) -> list[Column | None]:
        """The columns of a paste that has no header. If a sheet needs no numbers, it has only names."""
        current = (Column("tracks", column.name) for column in self.maxima)
        return [NAME, *self.maxima, *self.stats, *current] if self.maxima else [NAME]

    def _spellings(self) -> Iterator[tuple[str, Column]]:
        """Yields each way to write a header with its column, the exact ones first."""
        yield from ((spelling, NAME) for spelling in OWN_COLUMNS["name"])
        yield from ((plain(self.title_of(column)), column) for column in self.all)
        yield from ((each, Column(field)) for field, found in OWN_COLUMNS.items() for each in found)
        for column in (*self.maxima, *self.stats, *self.values):
            for word in (plain(column.name), plain(self.label_of(column))):
                yield from ((spelling, column) for spelling in self._header_variants(column, word))
        yield from (("max", column) for column in self.maxima[:1])
        for column in (
            *self.stats,
            *(each for each in self.values if self.ruleset.tracks[each.name].is_on_sheet),
        ):
            label = self.label_of(column)
            short = (plain(label)[:length] for length in range(SHORTEST_ABBREVIATION, len(plain(label))))
            words = (_initials(label), *SYNONYMS.get(column.name, ()), *short)
            yield from ((word, column) for word in words)
            yield from (
                (spelling, column) for spelling in self._header_variants(column, plain(label.split()[0]))
            )

    def _header_variants(self, column: Column, word: str) -> tuple[str, ...]:
        """Returns the headers for the column that are built on `word`, such as "maxhp" and "hpmax" on "hp"."""
        if column in self.maxima:
            return f"max{word}", f"{word}max", f"maximum{word}"
        if column in self.stats:
            return tuple(word + ending for ending in STAT_ENDINGS)
        return word, f"current{word}", f"{word}now"

    def _find(self, title: str) -> tuple[int, Column] | None:
        """Returns the rank and the column of a header. Words may spell out a track's name, as "Hit points" does."""
        found = self.spellings.get(plain(title))
        if not found and (column := Column("tracks", _initials(title))) in self.values:
            return len(self.spellings) ** 2, column
        return found

    def named(self, title: str) -> Column | None:
        """Returns the column that the header names, or None."""
        found = self._find(title)
        return found[1] if found else None

    def under(self, titles: list[str]) -> list[Column | None]:
        """Returns the column under each header. Of two headers for one column, the better spelling wins."""
        columns: list[Column | None] = [None] * len(titles)
        matches = [(found, index) for index, title in enumerate(titles) if (found := self._find(title))]
        taken = set()
        for (_, column), index in sorted(matches):
            if column not in taken:
                taken.add(column)
                columns[index] = column
        return columns
