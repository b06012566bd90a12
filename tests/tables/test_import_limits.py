import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import formula
from tables.importers import COLUMN_ROLES, Unreadable, read_file, read_text, summary

seeded = settings(derandomize=True, deadline=None, max_examples=150)


def numbered(count, line):
    return "\n".join(line.format(n) for n in range(1, count + 1))


@pytest.mark.parametrize(
    "line", ["{},Cut", "{}. Cut", "| {} | Cut |", "!import-table-item --T --Cut {} --1 --"]
)
def test_the_most_rows(line):
    assert len(read_text(numbered(1000, line))[0].table.rows) == 1000
    with pytest.raises(Unreadable, match="at most 1,000 rows"):
        read_text(numbered(1001, line))


def export_of(effects):
    rows = [{"low": n, "high": n, "at_once": effects} for n in range(1, 1001)]
    return json.dumps({"format": 1, "tables": [{"name": "A", "dice": "d1000", "rows": rows}]}).encode()


REFUSED = {
    "limit of 5 MB": b"1,Cut\n" * 1_000_000,
    "at most 100 dice": b"101d6,Name\n101-606,Cut",
    "at most 10,000 characters": b"1,Cut\n2," + b"ow " * 4000,
    "too much to import": numbered(60, "{}\t" + "a," * 4000).encode(),
    "1,000 rows of 250 characters": numbered(1000, "{}. Cut: " + "it hurts " * 530).encode(),
    "Import it in parts": numbered(9, "{}, 11, 12, 13, 14, 15, 16, 17\t" + "it hurts " * 1000).encode(),
    "at most 15,000 marks": numbered(500, "{}. Cut: " + "*a* [b " * 30).encode(),
    "at most 500,000 commas and brackets": b"[{}" + b",[]" * 1_000_000 + b"]",
    "at most 20,000 entries": b"{}\n" * 400_000,
    "rows in all its tables": json.dumps([{"results": [{}] * 1000}] * 100).encode(),
    "row 1 at_once 1": json.dumps(
        {"format": 1, "tables": [{"name": "A", "dice": "d6", "rows": [{"at_once": [0] * 400}] * 1000}]}
    ).encode(),
    "HTML is nested too deeply": b"<div>" * 1000 + b"<ol><li>Cut<li>Gash</ol>",
    "at most 100 columns": b"<table><tr><td colspan=99999>1<td>Cut</table>",
    "at most 100,000 cells": b"<table><tr><td rowspan=9999 colspan=99>a" + b"<tr>" * 9999,
    "at most 20,000 filled cells": numbered(1000, "{}" + ",a" * 20).encode(),
    "at most 150,000 characters of rules": numbered(200, "{}\ton x: set hp to 1" + "+1" * 400).encode(),
    "150,000 characters of rules, and": json.dumps(
        {"format": 1, "tables": [{"rows": [{"rules": ["on x: set hp to 1" + "+1" * 400]}]}] * 200}
    ).encode(),
    "tables come to more than": b"<table><tr><td rowspan=9999>" + b"a" * 9000 + b"<tr>" * 9999,
    "at most 20,000 backslash escapes": numbered(500, "{}. Cut: " + r"\* " * 41).encode(),
    "at most 40,000 marks": json.dumps({"results": [{"text": "<b>a</b>" * 60}] * 1000}).encode(),
    "empty": b" \n",
    "No table to roll on": b"Dear diary, nothing happened.",
    "a PDF": b"%PDF-1.7",
    "broken at line 2": b'{"name": "Fire",\n"results": [}',
    "broken at line 1": b'// Fire\n{"results": [{"range": [\n1,\n2\n]}]}',
    "nested too deeply": b"[" * 100_000,
    "holds no table": b'{"name": "Fire"}',
    "too far apart": b"-900000,Cut\n900000,Gash",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read_file(REFUSED[cause], "table.txt")


def test_the_stated_length_can_be_imported():
    text = "A cut across the forearm, deep enough to need stitches. " + "It aches in the cold " * 9 + "too."
    assert len(text) >= 249
    assert len(read_text(numbered(1000, "{}\t" + text))[0].table.rows) == 1000


def test_an_export_is_read_however_many_effects_it_has():
    [imported] = read_file(export_of([{"kind": "death"}] * 50), "a.json")
    assert sum(len(row.at_once) for row in imported.table.rows) == 50_000


def test_characters_that_cannot_be_stored_are_dropped():
    text = '{"name": "A\\u0000\\ud800", "results": [{"range": [1, 2], "text": "Cut\\udfff&#0;"}]}'
    assert read_text(text)[0].table.name == "A"
    assert read_text("1,C\x00ut\ud800\n2,Gash")[0].table.rows[0].name == "Cut"


PIECES = [
    *'\n\n\n\t,;|"*#:.-+ ()0\x00\ud800²',
    *[
        "\n1",
        "\n2-3",
        "\n11+",
        "\n|-|-|\n",
        "d6",
        "0d0",
        "Name",
        "DC",
        "Weight",
        "Min",
        "Max",
        "Then",
        "Heals",
    ],
    *[
        "Until treated",
        "Lasting",
        "Fire",
        "Cold",
        "Bleeding 2",
        "weekly",
        "note: ",
        '+0 "x"',
        "Head",
        "1-Mar",
    ],
    *[
        "<table>",
        "<tr>",
        "<td>",
        "<ol>",
        "<li>",
        " for 2 rounds",
        "==",
        "<b>",
        "[[",
        "]]",
        "!import-table-item",
        " --",
        "roll on ",
        "death",
    ],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)
cells = st.lists(st.sampled_from(PIECES), max_size=2).map("".join)
sheets = st.lists(st.lists(cells, max_size=5).map("\t".join), max_size=6).map("\n".join)
KEYS = ["name", "results", "range", "text", "formula", "items", "weight", "_id", "format", "tables", "rows"]
values = st.recursive(
    st.none() | st.integers() | st.floats() | cells,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)
results = st.fixed_dictionaries({"range": st.just([1, 2]) | values, "text": texts | values})
tables = st.fixed_dictionaries({"results": st.lists(results, max_size=3), "formula": values, "name": values})


def assert_usable(readings):
    assert json.dumps(summary(readings), ensure_ascii=False).encode()
    for reading in readings:
        assert formula.parse(reading.table.dice).pools
        assert reading.table.model_validate_json(reading.table.model_dump_json()) == reading.table


@seeded
@given(texts | sheets | (values | tables).map(json.dumps))
def test_any_text_gives_tables_or_a_clear_error(text):
    with suppress(Unreadable):
        assert_usable(read_text(text))


@seeded
@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"1,Cut\n2,"]), st.binary(), st.text())
def test_any_file_gives_tables_or_a_clear_error(start, data, name):
    with suppress(Unreadable):
        assert_usable(read_file(start + data, name))


@seeded
@given(st.lists(st.sampled_from(list(COLUMN_ROLES)), min_size=3, max_size=3), st.none() | cells)
def test_any_correction_gives_a_table_or_a_clear_error(roles, dice):
    [reading] = read_text("1-2,Cut,12\n3,Bleeding 2,\n4+,,weekly")
    with suppress(Unreadable):
        assert reading.reread(dice, roles).table.rows
