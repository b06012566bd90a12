"""Finds the line of each key and list item in valid TOML, because the TOML library keeps no positions."""

import re
import tomllib
from collections import Counter, deque
from typing import NamedTuple

from rules.words import normalized

# Keys, and indexes from 0, such as ("tables", "Cuts", "rows", 2, "heals").
Path = tuple[str | int, ...]
TOKEN = re.compile(
    "|".join(
        [
            r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}',
            r"'''(?:[^']++|'(?!''))*+'{3,5}",
            r'"(?:[^"\\]++|\\.)*+"',
            r"'[^']*+'",
            r"#[^\n]*+",
            r"[\w-]++|[\n\S]",
        ]
    ),
    re.S,
)
# In a string of several lines, a line break straight after the quotation marks is not part of the text.
STARTS_BELOW = re.compile(r"""["']{3}\r?\n""")


class Token(NamedTuple):
    text: str
    line: int


class Positions:
    """The line of each key and list item in one TOML text."""

    def __init__(self, text: str) -> None:
        self.tokens: deque[Token] = deque()
        # The first token of each value, and of each table's first mention.
        self.found: dict[Path, Token] = {}
        # The number of tables in each list of them, so far.
        self.lengths: Counter[Path] = Counter()
        line = 1
        for token in TOKEN.findall(text.removeprefix("\ufeff") + "\n"):
            if not token.startswith("#"):
                self.tokens.append(Token(token, line))
            line += token.count("\n")
        self._read_file()

    def line_of(self, path: Path, within: int | None = None) -> int | None:
        """Returns the file's line for `path`, or for its nearest parent. `within` is a line number inside its value."""
        path = tuple(normalized(step) if isinstance(step, str) else step for step in path)
        while path and path not in self.found:
            path = path[:-1]
        if not path:
            return None
        text, line = self.found[path]
        if within is None:
            return line
        if item := self.found.get((*path, within - 1)):
            return item.line
        return line + min(bool(STARTS_BELOW.match(text)) + within - 1, text.count("\n"))

    def _take(self, *texts: str) -> bool:
        """Moves past the next token if it is one of `texts`, and returns whether it was."""
        return bool(self.tokens[0].text in texts and self.tokens.popleft())

    def _read_file(self) -> None:
        table: Path = ()
        while self.tokens:
            if self._take("["):
                is_list, table = self._take("["), self._read_key(())
                if is_list:
                    table = (*table, self.lengths[table])
                    self.lengths[table[:-1]] += 1
                    self.found[table] = self.tokens[0]
            elif not self._take("\n", "]"):
                self._read_value(self._read_key(table))

    def _read_key(self, path: Path) -> Path:
        """Reads a key, which may have dots in it, and returns its path."""
        while True:
            token = self.tokens.popleft()
            [key] = tomllib.loads(f"{token.text} = 0") if token.text[0] in "\"'" else [token.text]
            path = (*path, normalized(key))
            self.found.setdefault(path, token)
            if not self._take("."):
                self._take("=")
                return path
            if path in self.lengths:
                path = (*path, self.lengths[path] - 1)

    def _read_value(self, path: Path) -> None:
        self.found[path], index = self.tokens[0], 0
        is_table = self._take("{")
        if is_table or self._take("["):
            while not self._take("}", "]"):
                if not self._take(",", "\n"):
                    self._read_value(self._read_key(path) if is_table else (*path, index))
                    index += 1
        while self.tokens[0].text not in (",", "]", "}", "\n"):
            self.tokens.popleft()
