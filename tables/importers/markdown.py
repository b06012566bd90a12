"""A page of Markdown or pasted prose: its pipe tables, its lists, and the words around them."""

import re
from collections.abc import Iterator
from itertools import groupby

from tables.importers.dice import dice_in
from tables.importers.grid import Grid
from tables.importers.limits import MAX_TABLES, at_most, check_text
from tables.importers.lists import read_lists
from tables.importers.markup import HIDDEN, Cell, from_markdown
from tables.importers.ranges import is_range
from tables.importers.sheets import check_cells, grids_in
from tables.importers.table_filter import for_rolling
from tables.importers.titles import about, title_above

FRONT_MATTER = re.compile(r"\A\s*---\n(?=\w[\w -]*:)(.*?)\n(?:---|\.\.\.)\n", re.S)
SKIPPED = re.compile(r"^```(?:css|metadata)\n.*?(?:^```|\Z)|^%%.*?(?:%%|\Z)|%%[^%\n]*%%", re.S | re.M)
QUOTE = re.compile(r"^(?: {0,3}>(?![\d=]) ?)+")
LAYOUT = re.compile(r"(?:```|\{\{[^{}]*$|\}\}|\\page|\\column|:+$|\^[\w-]+$|\[[^\[\]]+\]: )")
UNDERLINE = re.compile(r"={3,}|-{3,}")
RULE = re.compile(r"[|:+ \t]*[-=][-=|:+ \t]*")
CELL = re.compile(r"((?:\[\[[^\[\]]{0,200}\]\]|\\.|[^|])*)\|")


def has_pipe_table(text: str) -> bool:
    return any("|" in line and RULE.fullmatch(line.lstrip("> ")) for line in text.split("\n"))


def read_page(text: str) -> list[Grid]:
    found = list(_grids(_lines(text), _front_matter_title(text)))
    if not any(piped for piped, _ in found):
        return [grid for _, grid in found]
    # Beside real tables, a numbered list is steps or footnotes unless it has dice.
    return [grid for piped, grid in found if piped or dice_in(f"{grid.title}\n{grid.about}")]


def _grids(lines: list[str], title: str) -> Iterator[tuple[bool, Grid]]:
    """Each grid, and whether it was a pipe table."""
    parts = [(piped, list(run)) for piped, run in _runs(lines)]
    at_most(MAX_TABLES, len(parts) // 2, "tables")
    check_cells([line.split("|") for piped, run in parts if piped for line in run])
    above: list[str] = []
    for piped, run in parts:
        if piped:
            title = title_above(above) or title
            yield from (
                (True, grid) for grid in for_rolling(grids_in(list(_cells(run)), title, about(above)))
            )
        else:
            above = run
            yield from ((False, grid) for grid in read_lists(run, title))


def _front_matter_title(text: str) -> str:
    front = FRONT_MATTER.match(text)
    title = re.search(r"^title: *(.+)", front[1], re.M) if front else None
    return from_markdown(title[1].strip("\"' ")).text if title else ""


def _lines(text: str) -> list[str]:
    """The lines that a reader would see, with every kind of heading written one way."""
    lines: list[str] = []
    for line in HIDDEN.sub("", SKIPPED.sub("", FRONT_MATTER.sub("", text))).split("\n"):
        line = re.sub(r"^\[![\w-]+\][-+]? +(?=\S)", "# ", QUOTE.sub("", line.rstrip()))
        if not UNDERLINE.fullmatch(line):
            lines.append("" if LAYOUT.match(line.lstrip()) else line)
        elif lines and lines[-1][:1].isalpha() and "|" not in lines[-1]:
            lines[-1] = f"# {lines[-1]}"
    return lines


def _runs(lines: list[str]) -> Iterator[tuple[bool, Iterator[str]]]:
    """Alternating runs of the lines of pipe tables, and of other lines."""
    marked: list[tuple[bool, str]] = []
    for has_pipes, group in groupby(lines, lambda line: "|" in line or line.startswith("+-")):
        run = list(group)
        is_table = has_pipes and len(run) > 1 and (has_pipe_table("\n".join(run)) or _has_range_cell(run))
        marked += [(is_table, line) for line in run]
    for is_table, pairs in groupby(marked, lambda pair: pair[0]):
        yield is_table, (line for _, line in pairs)


def _has_range_cell(lines: list[str]) -> bool:
    """With no rule under a header, pipes may be only punctuation in a list."""
    return any(is_range(line.strip("| ").partition("|")[0].strip("* ")) for line in lines)


def _split(line: str) -> list[str]:
    line = line.strip().removeprefix("|")
    closed = line.endswith("|") and not line.endswith("\\|")
    return [cell.replace("\\|", "|").strip() for cell in CELL.findall(line if closed else f"{line} |")]


def _cells(lines: list[str]) -> Iterator[list[Cell]]:
    for line in lines:
        if not RULE.fullmatch(line):
            cells = _split(line)
            check_text(max(cells, key=len, default="").replace("\\", ""))
            yield [from_markdown(cell) for cell in cells]
