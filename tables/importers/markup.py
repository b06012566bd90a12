"""Turns HTML, Markdown and the virtual tabletops' inline codes into plain text."""

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from lxml import etree

from tables.importers.limits import MAX_MARKDOWN_MARKS, Unreadable, at_most

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Element = etree._Element

HEADING_TAGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption"}
BOLD_TAGS = {"b", "strong", *HEADING_TAGS}
LINE_TAGS = {"br", "p", "div", "li", "tr", "hr", "blockquote", *HEADING_TAGS}

UNPRINTABLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")
LINE_BREAK = re.compile(r"\r\n|[\r\x0b\x0c\u2028\u2029]")
INLINE_ROLL = re.compile(
    r"\[\[(?:/(?:r|roll|[bps]r|gmr|[a-z]{1,8}roll) |/)?([^\[\]#]{1,200})(?:#[^\[\]]*)?\]\](?:\{([^{}]*)\})?"
)
REFERENCE = re.compile(r"(?:@|&amp;|&)[A-Z][A-Za-z]{1,30}\[([^\[\]]*)\](?:\{([^{}]*)\})?")
WIKI_LINK = re.compile(r"(?<!\\)(!?)\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")
LINK_BY_NAME = re.compile(r"(?<!\\)(!?)\[([^\[\]\\]*)\]\[[^\[\]]*\]|\[\^\w{1,20}\]")
HOMEBREWERY_SPAN = re.compile(r"\{\{[^\s{}]* ([^{}]*)\}\}")
# Obsidian's highlight, and the code of its dice roller.
OBSIDIAN = re.compile(r"(?<!\\)(?:==([^=\n]{1,500})(?<!\\)==|`dice[-+\w]{0,4}: ?([^`|]{1,200})[^`]{0,50}`)")
TIMES_SIGN = re.compile(r"(?<=[\d)])\*(?=[\dd(])|(?<=[a-z])\\?\*(?=[\d(])")
MARKS = "*_`[<&\\~"
ANY_MARK = re.compile(f"[{re.escape(MARKS)}]|{{{{|==")


class Cell(NamedTuple):
    """Plain text. `lead` is the words in bold that it starts with."""

    text: str = ""
    lead: str = ""


def printable(text: str) -> str:
    """Returns the text without control characters, and with every line break as a newline."""
    return UNPRINTABLE.sub("", LINE_BREAK.sub("\n", text)).replace("\xa0", " ")


def check_marks(text: str, most: int = MAX_MARKDOWN_MARKS) -> None:
    """Raises Unreadable for too many characters of markup, whose number sets the cost of parsing it."""
    at_most(most, sum(map(text.count, MARKS)), "marks of Markdown or HTML")


def from_html(source: str) -> Cell:
    """Returns the text of some HTML, with Foundry's inline rolls and links as words."""
    source = INLINE_ROLL.sub(_roll_in_words, source)
    return _html_cell(REFERENCE.sub(lambda found: found[2] or found[1].rpartition(".")[2], source))


def from_markdown(source: str) -> Cell:
    """Returns the text of some inline Markdown, in Obsidian's and Homebrewery's dialects too."""
    if not ANY_MARK.search(source):
        return Cell(_tidy_lines(source))
    source = OBSIDIAN.sub(lambda found: found[1] or found[2], source)
    source = REFERENCE.sub(lambda found: found[2] or found[1], INLINE_ROLL.sub(_roll_unless_link, source))
    source = WIKI_LINK.sub(lambda link: "" if link[1] else link[3] or link[2].lstrip("#"), source)
    source = LINK_BY_NAME.sub(lambda link: "" if link[1] else link[2] or "", source)
    source = TIMES_SIGN.sub(r"\\*", HOMEBREWERY_SPAN.sub(r"\1", source))
    return _html_cell(_markdown_parser().renderInline(source))


def parse_html(source: str) -> Element:
    """Returns the document's root, without comments, scripts and styles."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # A browser breaks the line at a </p> that closes nothing, and reads on past </html>. This parser does not.
    source = printable(source).replace("</p>", "</p><br>").replace("</html>", "")
    root = etree.fromstring(f"<body>{source}".encode(), parser)
    # The parser stops at its limit on depth, and would leave out all that follows.
    if parser.error_log.filter_from_fatals():
        raise Unreadable("This HTML is nested too deeply. Copy the table from the page, and paste that.")
    etree.strip_elements(root, "script", "style", "template", with_tail=False)
    return root


def text_of_element(element: Element, newline: str = "\n") -> Cell:
    """Returns the text inside an element. `newline` replaces each line break of its source."""
    parts: list[str] = []
    bold, lead, has_words = None, "", False
    for event, node in etree.iterwalk(element, ("start", "end")):
        if event == "start" and bold is None and not has_words and node.tag in BOLD_TAGS:
            bold = node
        elif event == "end" and node is bold:
            lead = _tidy_lines("".join(parts)).partition("\n")[0]
        text = (node.text if event == "start" else None if node is element else node.tail) or ""
        has_words = has_words or bool(text.strip())
        gap = "\n" if node.tag in LINE_TAGS else " " if node.tag in ("td", "th") else ""
        parts.append(gap + text.replace("\n", newline))
    return Cell(_tidy_lines("".join(parts)), lead)


def _html_cell(source: str) -> Cell:
    has_markup = "<" in source or "&" in source
    return text_of_element(parse_html(source)) if has_markup else Cell(_tidy_lines(source))


@cache
def _markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": 4}).enable("strikethrough")


def _roll_in_words(roll: re.Match[str]) -> str:
    dice, label = roll[1].strip(), roll[2] or ""
    return label if re.search(r"\d", label) else f"{dice} {label}".strip()


def _roll_unless_link(roll: re.Match[str]) -> str:
    """Returns `[[1d6]]` in words, and leaves a wiki link, which has the same brackets, as it is."""
    return _roll_in_words(roll) if re.match(r"\[\[(?:/|\d*d\d)", roll[0]) else roll[0]


def _tidy_lines(text: str) -> str:
    """Returns printable text with single spaces and no empty lines."""
    lines = (" ".join(line.split()) for line in printable(text).split("\n"))
    return "\n".join(filter(None, lines))
