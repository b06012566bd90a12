"""The editor's buttons. Each sends "verb:row", and changes the draft or what the page shows of it."""

from typing import Any

from campaigns.secrets import new_id
from rules.tables.ranges import read_range
from tables.drafts.draft import Draft, Line
from tables.views.editor_grid import ROWS_TO_A_PAGE, cell_id


def press(draft: Draft, view: dict[str, Any]) -> None:
    verb, *about = (view["do"] or "").split(":")
    match verb, about:
        case "add", []:
            _show(draft, view, draft.add(), "range")
        case "sort", []:
            draft.sort()
        case "page", [number]:
            view["page"] = number
        case "roll", []:
            view.update(seed=new_id(), focus="trial")
        case _, [id, *details] if line := draft.line(id):
            _press_on_line(draft, view, verb, line, details)


def _press_on_line(draft: Draft, view: dict[str, Any], verb: str, line: Line, details: list[str]) -> None:
    is_row = line is not draft.head
    match verb, details:
        case "show", [column]:
            _show(draft, view, line, column)
            view["opened"] = view["opened"] if column == "range" else line.id
        case "keep", [column, seen, chosen]:
            line.settle(column, seen, chosen)
            _show(draft, view, line, column)
        case "open", []:
            view["opened"] = "" if view["opened"] == line.id else line.id
        case "twin", [] if is_row:
            _show(draft, view, draft.add(like=line), "range")
        case "remove", [] if is_row:
            draft.remove(line)
            view["focus"] = f"back-{line.id}" if line.removed else "add-row"
        case "back", []:
            line.removed = False
            _show(draft, view, line, "range")
        case "try", [] if ends := read_range(line["range"]):
            total = next((end for end in ends if end is not None), 1)
            view.update(seed=new_id(), total=total, focus="trial")


def _show(draft: Draft, view: dict[str, Any], line: Line, column: str) -> None:
    view["focus"] = cell_id(line, column)
    if line is not draft.head:
        view["page"] = draft.rows.index(line) // ROWS_TO_A_PAGE + 1
