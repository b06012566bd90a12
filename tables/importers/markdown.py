"""Reads a page of Markdown or pasted prose: its pipe tables, its lists, and the words around them."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from tables.importers.columns import roll_tables
from tables.importers.dice import dice_in
from tables.importers.grid import Grid, grids_in
from tables.importers.limits import MAX_TABLES, at_most, check_cell_count, check_row_text
from tables.importers.lists import prose_above, read_lists, title_above
from tables.importers.markup import Cell, from_markdown
from tables.importers.ranges import is_range

FRONT_MATTER = re.compile(r"\A\s*---\n(?=\w[\w -]*:)(.*?)\n(?:---|\.\.\.)\n", re.S)
SKIPPED = re.compile(r"^```(?:css|metadata)\n.*?(?:^```|\Z)|^%%.*?(?:%%|\Z)|%%[^%\n]*%%", re.S | re.M)
# Markdown's comments and style blocks. Left unclosed, one hides the rest, as it does in a browser.
HIDDEN = re.compile(r"(?<!\\)(?:<!--.*?(?:-->|\Z)|<(style|script)\b[^<>]*>.*?(?:</\1\s*>|\Z))", re.S | re.I)
QUOTE = re.compile(r"^(?: {0,3}>(?![\d=]) ?)+")
LAYOUT = re.compile(r"(?:```|\{\{[^{}]*$|\}\}|\\page|\\column|:+$|\^[\w-]+$|\[[^\[\]]+\]: )")
UNDERLINE = re.compile(r"={3,}|-{3,}")
RULE = re.compile(r"[|:+ \t]*[-=][-=|:+ \t]*")
CELL = re.compile(r"((?:\[\[[^\[\]]{0,200}\]\]|\\.|[^|])*)\|")


def has_pipe_table(text: str) -> bool:
    return any("|" in line and RULE.fullmatch(line.lstrip("> ")) for line in text.split("\n"))


def read_page(text: str) -> list[Grid]:
    runs = [(piped, [line for _, line in run]) for piped, run in groupby(_tagged_lines(text), itemgetter(0))]
    at_most(MAX_TABLES, len(runs) // 2, "tables")
    check_cell_count([line.split("|") for piped, run in runs if piped for line in run])
    found: list[tuple[bool, Grid]] = []
    title, above = _front_matter_title(text), list[str]()
    for piped, run in runs:
        if piped:
            title = title_above(above) or title
            rows = [_split_row(line) for line in run if not RULE.fullmatch(line)]
            found += [(True, grid) for grid in roll_tables(grids_in(rows, title, prose_above(above)))]
        else:
            above = run
            found += [(False, grid) for grid in read_lists(run, title)]
    # Beside pipe tables, a numbered list is steps or footnotes unless it has dice.
    only_lists = not any(piped for piped, _ in found)
    return [grid for piped, grid in found if piped or only_lists or dice_in(f"{grid.title}\n{grid.about}")]


def _front_matter_title(text: str) -> str:
    front = FRONT_MATTER.match(text)
    title = re.search(r"^title: *(.+)", front[1], re.M) if front else None
    return from_markdown(title[1].strip("\"' ")).text if title else ""


def _visible_lines(text: str) -> list[str]:
    """Returns the lines that a reader would see, with every kind of heading written with #."""
    lines: list[str] = []
    for line in HIDDEN.sub("", SKIPPED.sub("", FRONT_MATTER.sub("", text))).split("\n"):
        line = re.sub(r"^\[![\w-]+\][-+]? +(?=\S)", "# ", QUOTE.sub("", line.rstrip()))
        if not UNDERLINE.fullmatch(line):
            lines.append("" if LAYOUT.match(line.lstrip()) else line)
        elif lines and lines[-1][:1].isalpha() and "|" not in lines[-1]:
            lines[-1] = f"# {lines[-1]}"
    return lines


def _tagged_lines(text: str) -> Iterator[tuple[bool, str]]:
    """Yields each visible line, after whether it is part of a pipe table."""
    for has_pipes, group in groupby(_visible_lines(text), lambda line: "|" in line or line.startswith("+-")):
        run = list(group)
        # With no rule under a header and no cell of ranges, pipes are only punctuation in a list.
        starts = (line.strip("| ").partition("|")[0].strip("* ") for line in run)
        is_table = (
            has_pipes and len(run) > 1 and (has_pipe_table("\n".join(run)) or any(map(is_range, starts)))
        )
        yield from ((is_table, line) for line in run)


def _split_row(line: str) -> list[Cell]:
    """Returns the cells of one line of a pipe table."""
    line = line.strip().removeprefix("|")
    closed = line.endswith("|") and not line.endswith("\\|")
    cells = [cell.replace("\\|", "|").strip() for cell in CELL.findall(line if closed else f"{line} |")]
    check_row_text(max(cells, key=len, default="").replace("\\", ""))
    return [from_markdown(cell) for cell in cells]
