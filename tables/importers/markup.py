"""Turns HTML, Markdown and the virtual tabletops' inline codes into plain text."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, cast
from xml.etree.ElementTree import Element, TreeBuilder

from lxml import etree

from tables.importers.limits import MAX_MARKDOWN_MARKS, Unreadable, at_most

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_DEPTH = 200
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
    """Returns the document's root, without comments and without the text of scripts and styles."""
    # A browser breaks the line at a </p> or </br> that closes nothing. This parser would ignore it.
    source = re.sub(r"(?i)</(?:p|br)>", r"\g<0><br>", printable(source))
    tree = _LimitedTree()
    etree.fromstring(f"<body>{source}".encode(), etree.HTMLParser(encoding="utf-8", target=cast(Any, tree)))
    return tree.root


class _LimitedTree(TreeBuilder):
    """Builds the parser's tree. lxml's own takes quadratic time for a tag with very many attributes."""

    def __init__(self) -> None:
        super().__init__()
        # Whatever follows </html> comes as a second document, so both need one root.
        self.depth, self.root = 0, super().start("root", {})

    def close(self) -> Element:
        return self.root

    def start(self, tag: str, attributes: dict[str, str]) -> Element:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable("This HTML is nested too deeply. Copy the table from the page, and paste that.")
        return super().start(tag, dict(attributes))

    def end(self, tag: str) -> Element:
        self.depth -= 1
        element = super().end(tag)
        if tag in ("script", "style", "template"):
            element.clear()
        return element


def text_of_element(element: Element, newline: str = "\n") -> Cell:
    """Returns the text inside an element. `newline` replaces each line break of its source."""
    parts: list[str] = []
    lead, has_words = "", False

    def visit(node: Element) -> None:
        nonlocal lead, has_words
        gap = "\n" if node.tag in LINE_TAGS else " " if node.tag in ("td", "th") else ""
        is_lead = node.tag in BOLD_TAGS and not has_words
        parts.append(gap)
        for child, text in [(None, node.text), *((child, child.tail) for child in node)]:
            if child is not None:
                visit(child)
            if text:
                parts.append(text.replace("\n", newline))
                has_words = has_words or not text.isspace()
        parts.append(gap)
        if is_lead and has_words and not lead:
            lead = _tidy_lines("".join(parts)).partition("\n")[0]

    visit(element)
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
