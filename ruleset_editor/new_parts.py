"""The parts that one tap adds: ready-made tracks, and what a procedure needs."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.procedures import PROCEDURES
from rules.rulesets import builtin
from rules.rulesets.reader import read_toml
from ruleset_editor.draft import RulesetDraft
from ruleset_editor.kinds import STAT, TRACK
from ruleset_editor.parts import Part, read_parts
from tables.drafts.draft import text_hash


class ReadyTrack(NamedTuple):
    """A ready-made track that one button adds, such as stress."""

    label: str
    cells: dict[str, str]
    takes_hits: bool = False


def ready_tracks(draft: RulesetDraft) -> dict[str, ReadyTrack]:
    """Returns the ready-made tracks to offer, by key, apart from any whose name the draft already has."""
    tracks = [part for part in draft.parts if part.kind is TRACK and not part.removed]
    offered = {
        "stress": ReadyTrack("Stress, from 0 to 10", {"name": "stress", "limit": "fixed", "max": "10"})
    }
    first = next((track for track in tracks if track.reference == draft.parts[0]["first_hit"]), None)
    if first and first["limit"]:
        label = f"temporary {first['label'] or first.name}"
        cells = {"name": f"temporary {first.name}", "overflows": first.reference}
        cells |= {"label": label} if first["label"] else {}
        offered["temporary"] = ReadyTrack(label.capitalize(), cells, takes_hits=True)
    offered["pool"] = ReadyTrack("Points on each sheet", {"limit": "sheet"})
    names = {track.name for track in tracks}
    return {key: ready for key, ready in offered.items() if ready.cells.get("name") not in names}


def add_ready_track(draft: RulesetDraft, key: str, id: str) -> None:
    if (ready := ready_tracks(draft).get(key)) and not draft.part(id):
        draft.add(Part(id=id, cells=ready.cells))
        if ready.takes_hits:
            draft.parts[0].cells["first_hit"] = id


def lacking_for(procedure: str, draft: RulesetDraft) -> set[tuple[str, str]]:
    """Returns the noun and name of each track and stat that the procedure needs, and that the draft lacks."""
    needed = {(TRACK.noun, name) for name in PROCEDURES[procedure].tracks}
    needed |= {(STAT.noun, name) for name in PROCEDURES[procedure].stats}
    return needed - {(part.kind.noun, part.name) for part in draft.parts if not part.removed}


def add_what_it_needs(draft: RulesetDraft, procedure: str) -> None:
    """Adds the tracks and stats that the procedure lacks, as a built-in ruleset with that procedure has them."""
    lacking, added = lacking_for(procedure, draft), {}
    for part in _parts_of_game_with(procedure):
        if (part.kind.noun, part.name) in lacking or part.owner in added:
            added[part.id] = id = part.kind.letter + text_hash(f"{part.id} {len(draft.parts)}")
            draft.add(Part(id=id, cells=part.cells, owner=added.get(part.owner, "")))


def _parts_of_game_with(procedure: str) -> Iterator[Part]:
    """Yields the parts of the first built-in ruleset that has the procedure."""
    for ruleset in map(builtin.ruleset, builtin.KEYS):
        if ruleset.has(procedure):
            yield from read_parts(read_toml(ruleset.text))
            return
