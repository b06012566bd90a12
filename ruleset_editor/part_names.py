"""The names under which a draft's parts are written in its file."""

from collections.abc import Sequence

from rules.words import normalized
from ruleset_editor.kinds import LEVEL
from ruleset_editor.parts import Part


class PartNames:
    """Works out each part's name in the file (`of`, by id). A missing or repeated name goes in `faults`."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.of: dict[str, str] = {}
        self.faults: dict[str, str] = {}
        self._taken: set[tuple[str, str, str]] = set()
        named = [part for part in parts if part.kind.section and not part.removed]
        # Of two with one name, it stays with the part that already had it.
        for part in sorted(named, key=lambda part: part.key is None or part.has_changed("name")):
            is_blank = part.key is None and not part.is_filled
            if not (is_blank or self._claim_name(part, " ".join(part["name"].split()))):
                taken = f"Another {part.kind.noun} has this name."
                missing = "Give it a range." if part.kind is LEVEL else "Give it a name."
                self.faults[part.id] = taken if part.name else missing
        for part in named:
            if part.id in self.faults and part.key:
                self._claim_name(part, part.key)

    def _claim_name(self, part: Part, name: str) -> bool:
        """Gives the part that name unless it is empty or taken, and returns whether it did."""
        place = part.kind.noun, part.owner, normalized(name)
        if is_free := bool(name) and place not in self._taken:
            self._taken.add(place)
            self.of[part.id] = name
        return is_free

    def is_written(self, part: Part) -> bool:
        """Returns whether the file has the part."""
        return not part.kind.section or (part.id in self.of and (not part.owner or part.owner in self.of))
