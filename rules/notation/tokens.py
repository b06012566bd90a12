"""Splits a rule into tokens, and says where in it a mistake is."""

import re
from textwrap import shorten
from typing import NamedTuple, NoReturn

from rules.notation.names import DICE

WORD_LETTER = r"""(?:(?!!=)[^\s"“”(),;:.+*×/=<>≤≥≠−–-])"""
TOKEN = re.compile(
    rf"""(?P<quoted>"(?:[^"\\]|\\.)*"|“[^“”"]*[”"])
    |(?P<dice>{DICE}(?!{WORD_LETTER}))
    |(?P<number>[0-9]+(?!{WORD_LETTER}))
    |(?P<word>{WORD_LETTER}+)
    |(?P<sign>[<>!]=|\S)""",
    re.I | re.X,
)
# Phones and word processors put these in place of what was typed.
SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-", "×": "*"}
MOST_QUOTED = 120


class BadRule(ValueError):
    """A rule cannot be read. `line` and `column` count from 1."""

    def __init__(self, rule: str, line: int, column: int, advice: str) -> None:
        rest = rule[column - 1 :].strip()
        place = f"at “{shorten(rest, 24, placeholder='…').strip('…') or rest[:24]}”" if rest else "at its end"
        shown = rule if len(rule) <= MOST_QUOTED else f"{rule[:MOST_QUOTED]}…"
        self.line, self.column, self.advice = line, column, advice
        # The message without its line number, for a caller that numbers the lines of a whole file.
        self.detail = f"“{shown}”, {place} (column {column}). {advice}"
        super().__init__(f"Line {line}: {self.detail}")


class Token(NamedTuple):
    # One of the groups of `TOKEN`, or "end".
    kind: str
    text: str
    start: int
    # What keywords and signs are compared with. It is "" for quoted words, which are never either.
    key: str


class Tokens:
    """A rule's tokens, and how far they have been read."""

    def __init__(self, rule: str, line: int) -> None:
        self.rule, self.line, self.index = rule, line, 0
        self.tokens = [_token(found) for found in TOKEN.finditer(rule.removesuffix("."))]
        self.tokens.append(Token("end", "", len(rule), ""))

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    def peek(self, ahead: int) -> Token:
        """Returns the token that is `ahead` places after the next one, without moving."""
        return self.tokens[min(self.index + ahead, len(self.tokens) - 1)]

    def pop(self) -> Token:
        self.index += 1
        return self.tokens[self.index - 1]

    def take(self, words: str) -> bool:
        """Moves past those words or signs if they come next, and returns whether they did."""
        if not words.startswith(self.tokens[self.index].key):
            return False
        wanted = words.split()
        if [token.key for token in self.tokens[self.index : self.index + len(wanted)]] != wanted:
            return False
        self.index += len(wanted)
        return True

    def expect(self, words: str, advice: str) -> None:
        """Moves past those words or signs, or fails with the advice."""
        if not self.take(words):
            self.fail(advice)

    def fail(self, advice: str, at: Token | None = None) -> NoReturn:
        """Raises `BadRule` at that token, or at the next one."""
        token = at or self.next
        if token.kind == "sign" and token.key in '"“”':
            advice = 'Close the quotation marks, as in: say "It leaves a scar."'
        raise BadRule(self.rule, self.line, token.start + 1, advice)


def _token(found: re.Match[str]) -> Token:
    kind, text = str(found.lastgroup), found[0]
    if kind == "quoted":
        words = re.sub(r'\\(["\\])', r"\1", text[1:-1]) if text[0] == '"' else text[1:-1]
        return Token(kind, words, found.start(), "")
    return Token(kind, text, found.start(), SIGNS.get(text, text.lower()))
