"""What the editor's buttons do to a draft."""

import re
from typing import Any

from rules.procedures import PROCEDURES
from ruleset_editor import new_parts
from ruleset_editor.draft import RulesetDraft
from ruleset_editor.kinds import BY_LETTER, LEVEL, TRACK
from ruleset_editor.parts import Part
from tables.views.editor_grid import cell_id

NEW_ID = re.compile(r"[a-z][a-f0-9]{11}")


def press_button(draft: RulesetDraft, ui: dict[str, Any]) -> None:
    """Applies the button in `ui["do"]`, such as "remove:ID". Add sends the new part's id, so a resend adds nothing."""
    match (ui["do"] or "").split(":"):
        case ["add", id, detail] if NEW_ID.fullmatch(id):
            _add(draft, id, detail)
            ui.update(opened=id, focus=f"name-{id}")
        case ["needs", procedure] if procedure in PROCEDURES:
            new_parts.add_what_it_needs(draft, procedure)
        case ["keep", id, column, seen, chosen] if line := draft.line(id):
            line.resolve_clash(column, seen, chosen)
            ui.update(opened=id, focus=cell_id(line, column))
        case ["show", id, column] if line := draft.line(id):
            ui.update(opened=id, focus=cell_id(line, column))
        case ["remove", id] if (part := draft.part(id)) and part.kind.section:
            draft.remove(part)
            ui.update(
                opened=part.owner, focus=f"back-{id}" if part.removed else f"add-{part.kind.noun}{part.owner}"
            )
        case ["back", id] if part := draft.part(id):
            part.removed = False
            ui.update(opened=id, focus=cell_id(part, "name"))


def _add(draft: RulesetDraft, id: str, detail: str) -> None:
    """Adds a part of the kind that its id says. `detail` is a level's track, or a ready-made track's key."""
    kind = BY_LETTER.get(id[0])
    if kind is LEVEL:
        if (track := draft.part(detail)) and track.kind is TRACK:
            draft.add(Part(id=id, owner=track.id))
    elif kind is TRACK and detail:
        new_parts.add_ready_track(draft, detail, id)
    elif kind and kind.section:
        draft.add(Part(id=id))
