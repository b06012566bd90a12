"""Turning HTML, Markdown and the tabletop tools' inline codes into plain text."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from tables.importers.limits import MAX_MARKDOWN_MARKS, at_most

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


class Cell(NamedTuple):
    text: str = ""
    # The words in bold that the text starts with.
    lead: str = ""


UNPRINTABLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")
LINE_BREAK = re.compile(r"\r\n|[\r\x0b\x0c\u2028\u2029]")
# Left unclosed, each of these hides the rest, as it does in a browser.
HIDDEN = re.compile(r"(?<!\\)(?:<!--.*?(?:-->|\Z)|<(style|script)\b[^<>]*>.*?(?:</\1\s*>|\Z))", re.S | re.I)
TAG = re.compile(r"</?[a-z][a-z0-9-]{0,30}(?:[\s/][^<>]*)?>", re.I)
BREAK_TAG = re.compile(r"</?(?:br|p|div|li|tr|h[1-6]|hr|blockquote)\b[^<>]*>", re.I)
CELL_TAG = re.compile(r"</t[dh]>", re.I)
BOLD_LEAD = re.compile(r"(?:\s|<(?:p|div|span|em|i|u)\b[^<>]*>){0,20}<(strong|b|h[1-6])\b[^<>]*>", re.I)
INLINE_ROLL = re.compile(
    r"\[\[(?:/(?:r|roll|[bps]r|gmr|[a-z]{1,8}roll) |/)?([^\[\]#]{1,200})(?:#[^\[\]]*)?\]\](?:\{([^{}]*)\})?"
)
REFERENCE = re.compile(r"(?:@|&amp;|&)[A-Z][A-Za-z]{1,30}\[([^\[\]]*)\](?:\{([^{}]*)\})?")
WIKI_LINK = re.compile(r"(?<!\\)(!?)\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")
LINK_BY_NAME = re.compile(r"(?<!\\)(!?)\[([^\[\]\\]*)\]\[[^\[\]]*\]|\[\^\w{1,20}\]")
BREW_SPAN = re.compile(r"\{\{[^\s{}]* ([^{}]*)\}\}")
# Obsidian's highlight, and the code of its dice roller.
OBSIDIAN = re.compile(r"(?<!\\)(?:==([^=\n]{1,500})(?<!\\)==|`dice[-+\w]{0,4}: ?([^`|]{1,200})[^`]{0,50}`)")
TIMES = re.compile(r"(?<=[\d)])\*(?=[\dd(])|(?<=[a-z])\\?\*(?=[\d(])")
MARKS = "*_`[<&\\~"
MARKED = re.compile(f"[{re.escape(MARKS)}]|{{{{|==")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", LINE_BREAK.sub("\n", text)).replace("\xa0", " ")


def check_marks(text: str, most: int = MAX_MARKDOWN_MARKS) -> None:
    """Parsing Markdown is the slowest step of reading, and its cost follows the number of these."""
    at_most(most, sum(map(text.count, MARKS)), "marks of Markdown or HTML")


def from_html(source: str) -> Cell:
    source = INLINE_ROLL.sub(_roll_in_words, HIDDEN.sub("", source))
    source = REFERENCE.sub(lambda found: found[2] or found[1].rpartition(".")[2], source)
    return _cell(source)


def _cell(source: str) -> Cell:
    lead = ""
    if bold := BOLD_LEAD.match(source):
        lead = _words(re.split(f"(?i)</{bold[1]}>", source[bold.end() :], maxsplit=1)[0]).partition("\n")[0]
    return Cell(_words(source), lead)


def from_markdown(source: str) -> Cell:
    if not MARKED.search(source):
        return Cell(_tidy(source))
    source = OBSIDIAN.sub(lambda found: found[1] or found[2], source)
    source = REFERENCE.sub(lambda found: found[2] or found[1], INLINE_ROLL.sub(_only_dice, source))
    source = WIKI_LINK.sub(lambda link: "" if link[1] else link[3] or link[2].lstrip("#"), source)
    source = LINK_BY_NAME.sub(lambda link: "" if link[1] else link[2] or "", source)
    source = TIMES.sub(r"\\*", BREW_SPAN.sub(r"\1", source))
    return _cell(_markdown().renderInline(HIDDEN.sub("", source)))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": 4}).enable("strikethrough")


def _roll_in_words(roll: re.Match[str]) -> str:
    dice, label = roll[1].strip(), roll[2] or ""
    return label if re.search(r"\d", label) else f"{dice} {label}".strip()


def _only_dice(roll: re.Match[str]) -> str:
    """In Markdown, the same brackets may hold a link to a page."""
    return _roll_in_words(roll) if re.match(r"\[\[(?:/|\d*d\d)", roll[0]) else roll[0]


def _words(source: str) -> str:
    text = TAG.sub("", BREAK_TAG.sub("\n", CELL_TAG.sub(" ", source)))
    # Python refuses to turn thousands of digits into a number.
    return _tidy(html.unescape(re.sub(r"&#(?=\d{9})", "&amp;#", text)))


def _tidy(text: str) -> str:
    lines = (" ".join(line.split()) for line in printable(text).split("\n"))
    return "\n".join(filter(None, lines))
