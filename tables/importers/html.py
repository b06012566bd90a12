"""The source of a web page, with its tables and numbered lists written as Markdown's."""

import re

from tables.importers.markup import HIDDEN

# HTML inside the cells of a sheet or of a pipe table starts no line.
IS_SOURCE = re.compile(r"\A\s*<[a-z!]|^[ \t]*<(?:table|ol)\b", re.I | re.M)
BLOCK = re.compile(r"(<(table|ol)\b[^<>]*>.*?(?:</\2\s*>|\Z))", re.I | re.S)
HEADING = re.compile(r"<(?:h[1-6]|caption)\b[^<>]*>\s*", re.I)
LINE_END = re.compile(r"</(?:h[1-6]|caption|p|div|li)\s*>|<br\b[^<>]*>", re.I)
PARAGRAPH = re.compile(r"[ \t]{0,80}<(?:p|div)\b[^<>]*>", re.I)


def as_markdown(text: str) -> str:
    """Any other text comes back as it is."""
    if not IS_SOURCE.search(text):
        return text
    first, *rest = BLOCK.split(HIDDEN.sub("", text))
    parts = [_prose(first)]
    for block, tag, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        line = " ".join(block.split())
        parts += [_table(line) if tag.lower() == "table" else _list(line), _prose(after)]
    return "\n\n".join(parts)


def _prose(source: str) -> str:
    """The lines of a pipe table keep their tags, which break lines inside a cell."""
    return "\n".join(
        line if "|" in line else PARAGRAPH.sub("", LINE_END.sub("\n", HEADING.sub("\n# ", line)))
        for line in source.split("\n")
    )


def _table(source: str) -> str:
    caption, *rows = _split(source, "tr")
    lines = [" | ".join(["", *_split(row.replace("|", r"\|"), "t[dh]")[1:], ""]).strip() for row in rows]
    return "\n".join([_prose(caption), "|-|-|", *lines])


def _list(source: str) -> str:
    return "\n".join(f"{n}. {item}" for n, item in enumerate(_split(source, "li")[1:], 1))


def _split(source: str, tag: str) -> list[str]:
    return [part.strip() for part in re.split(rf"(?i)<{tag}\b[^<>]*>", source)]
