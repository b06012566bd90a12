"""Changes the data in a TOML file, and keeps its comments and layout. Import it late: tomlkit is slow to load."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AbstractTable, InlineTable, Item, Key, Null, SingleKey, Table

Data = dict[str, Any]
Keys = tuple[str, ...]
# A container's entries in order. A comment or a blank line has no key.
Body = list[tuple[Key | None, Item]]

TABLES_HEADING = re.compile(r"^\[tables[.\]]", re.M)


def rewrite(text: str, wanted: Data, renames: Mapping[Keys, str]) -> str:
    """Returns the TOML text changed to hold `wanted`, with the key at each path in `renames` renamed."""
    old, expected = tomllib.loads(text), _renamed(wanted, renames)
    if repr(old) == repr(expected):
        return text
    with suppress(TOMLKitError, ValueError, LookupError):
        edited = _edit_in_place(text, old, wanted, renames)
        if tomllib.loads(edited) == expected:
            return edited
    # tomlkit cannot change every layout of dotted keys in place, so what has changed is laid out afresh.
    changed = {key for key in old | expected if repr(old.get(key)) != repr(expected.get(key))}
    rest = {key: value for key, value in old.items() if key not in changed}
    return _edit_in_place(_edit_in_place(text, old, rest, {}), rest, expected, {})


def split_off_tables(text: str) -> tuple[str, str]:
    """Returns the file's head, and its wound tables if they come last. They are long, and tomlkit reads slowly."""
    if found := TABLES_HEADING.search(text):
        lines = text[: found.start()].split("\n")
        while lines and lines[-1].strip()[:1] in ("", "#"):
            lines.pop()
        head = "\n".join([*lines, ""])
        tail = text[len(head) :]
        with suppress(tomllib.TOMLDecodeError):
            if "tables" not in tomllib.loads(head) and tomllib.loads(tail).keys() == {"tables"}:
                return head, tail
    return text, ""


def _renamed(data: Data, renames: Mapping[Keys, str], path: Keys = ()) -> Data:
    return {
        renames.get((*path, key), key): _renamed(value, renames, (*path, key))
        if isinstance(value, dict)
        else value
        for key, value in data.items()
    }


def _edit_in_place(text: str, old: Data, wanted: Data, renames: Mapping[Keys, str]) -> str:
    document = tomlkit.parse(text if text.endswith("\n") else f"{text}\n")
    # tomlkit's own deleting drops the comment above the next heading, and it cannot rename in place.
    # So both are done last, on its lists of entries, which are all that it prints from.
    with _keeping_comment_on_first_heading(document.body):
        dropped = list(_update(document, old, wanted, ()))
    for body, index in [place for path in dropped for place in _places(document, path)]:
        table = body[index][1]
        assert isinstance(table, Table)
        comments = "".join(item.as_string() for _, item in _take_ending(table))
        body[index] = None, tomlkit.ws(comments if comments.strip() else "")
    for body, index, name in [
        (*at, name) for path, name in renames.items() for at in _places(document, path)
    ]:
        _rename(body, index, name)
    return document.as_string()


@contextmanager
def _keeping_comment_on_first_heading(body: Body) -> Iterator[None]:
    """Takes out the comments above the first heading during an edit, so that no new value comes between the two."""
    headed = (
        n for n, (key, item) in enumerate(body) if key and not key.is_dotted() and isinstance(item, Table)
    )
    start = end = next(headed, 0)
    while start and body[start - 1][0] is None:
        start -= 1
    if start == end:
        yield
        return
    held, first = body[start:end], body[end][1]
    body[start:end], indent = [(None, Null())] * len(held), first.trivia.indent
    yield
    first.trivia.indent = indent
    index = next(n for n, (_, item) in enumerate(body) if item is first)
    body[index:index] = held


def _update(table: Any, old: Data, wanted: Data, path: Keys) -> Iterator[Keys]:
    """Brings the table's values up to date, and yields the path of each inner table that has to go."""
    for key in old.keys() - wanted.keys():
        if isinstance(old[key], dict) and not any(isinstance(t, InlineTable) for t in (table, table[key])):
            yield (*path, key)
        else:
            del table[key]
    for key, value in wanted.items():
        was = old.get(key)
        if repr(was) == repr(value):
            continue
        if isinstance(was, dict) and isinstance(value, dict):
            yield from _update(table[key], was, value, (*path, key))
        elif isinstance(was, list) and isinstance(value, list):
            _update_list(table[key], value)
        else:
            _set(table, key, value)


def _update_list(array: Any, wanted: list[Any]) -> None:
    """Changes a list item by item, so that the comments among its items stay."""
    for index in reversed(range(len(array))):
        if array[index] not in wanted:
            del array[index]
    for index, value in enumerate(wanted):
        if index == len(array) or array[index] != value:
            array.insert(index, value)
    while len(array) > len(wanted):
        del array[-1]


def _set(table: Any, key: str, value: Any) -> None:
    """Sets a value. A new one goes above the comments that end the table, which are about what follows it."""
    if not isinstance(table, Table):
        table[key] = _as_toml_item(value, with_heading=not isinstance(table, InlineTable))
        return
    ending = _take_ending(table)
    table[key] = _as_toml_item(value, with_heading=table.is_super_table())
    _last_body(table).extend(ending)


def _as_toml_item(value: Any, with_heading: bool) -> Any:
    """Returns a value in tomlkit's form: several lines as a multi-line string, a dict as a headed or inline table."""
    if isinstance(value, str) and value.find("\n") > 0:
        # A line break after the opening quotation marks is not part of the text.
        quoted = tomlkit.string(value, multiline=True).as_string()
        return tomlkit.value(f"{quoted[:3]}\n{quoted[3:]}")
    if not isinstance(value, dict):
        return value
    holds_only_tables = bool(value) and all(isinstance(each, dict) for each in value.values())
    table = tomlkit.table(holds_only_tables) if with_heading else tomlkit.inline_table()
    for key, each in value.items():
        table[key] = _as_toml_item(each, with_heading and holds_only_tables and key != "levels")
    return table


def _last_body(table: Table) -> Body:
    """Returns the entries that are printed last: the table's own, or those of its last inner table."""
    key, last = table.value.body[-1] if table.value.body else (None, None)
    return _last_body(last) if key and not key.is_dotted() and isinstance(last, Table) else table.value.body


def _take_ending(table: Table) -> Body:
    """Removes and returns the comments and blank lines that end a table."""
    body, ending = _last_body(table), Body()
    while body and body[-1][0] is None and not isinstance(body[-1][1], Null):
        ending.insert(0, body.pop())
    return ending


def _places(container: Container, path: Keys) -> Iterator[tuple[Body, int]]:
    """Yields the body and index of each entry at that path. There can be several, as a table may be in pieces."""
    for index, (key, item) in enumerate(container.body):
        if key and key.key == path[0]:
            if len(path) == 1:
                yield container.body, index
            elif isinstance(item, AbstractTable):
                yield from _places(item.value, path[1:])


def _rename(body: Body, index: int, name: str) -> None:
    old, item = body[index]
    assert old
    new = SingleKey(name, sep=old.sep)
    new._dotted = old.is_dotted()
    body[index] = new, item
    if isinstance(item, Table):
        item.invalidate_display_name()
