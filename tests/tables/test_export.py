import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.effects import Effect, modifier
from rules.tables import builtin
from rules.tables.table import Healing, Row, Table, WoundKind
from tables.export import as_csv, as_json, as_markdown
from tables.importers import Unreadable, read_file, read_text

seeded = settings(derandomize=True, deadline=None, max_examples=60)

AWKWARD = [
    "=1+1",
    "-2",
    "@a",
    "'",
    '"',
    "|",
    "*a*",
    "_b_",
    "<b>",
    "&amp;",
    "[[1d4]]",
    "\\",
    ",",
    ";",
    "é",
    "Cut",
    "7",
]
words = st.lists(st.sampled_from(AWKWARD), max_size=3).map(" ".join)
effects = st.lists(
    st.builds(Effect, kind=st.just("note"), text=words.filter(bool))
    | st.builds(modifier, st.just("all_actions"), st.integers(-4, -1)),
    max_size=2,
)
untimed = [Healing(by=by) for by in ("never", "weekly", "gm", "unsure")]
healings = st.sampled_from([*untimed, Healing(by="time", dice="1d10*10", unit="hour")])
wounds = st.builds(
    WoundKind, dc=st.integers(1, 30), until_treated=effects, until_healed=effects, healing=healings
)


@st.composite
def tables(draw, words=words):
    lows = sorted(draw(st.sets(st.integers(-5, 40), min_size=1, max_size=4)))
    rows = [
        Row(low=low, high=low + 1, name=draw(words), text=draw(words), wound=draw(st.none() | wounds))
        for low in lows
    ]
    return Table(
        name=f"Burns {draw(words)}",
        role=draw(st.sampled_from(["chart", "injury", "location", "other"])),
        dice=draw(st.sampled_from(["1d20", "2d10kl1", "d66", "2d4+1d12-1"])) if lows[0] != 1 else "1d6",
        adds_wounds=draw(st.booleans()),
        rows=rows,
    )


def imported(text):
    return [reading.table for reading in read_file(text.encode(), "export")]


@pytest.mark.parametrize("key", builtin.KEYS)
def test_json_holds_all_of_a_built_in(key):
    assert imported(as_json(builtin.table(key))) == [builtin.table(key)]


@seeded
@given(tables(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=20)))
def test_json_imports_back_the_same(table):
    assert imported(as_json(table)) == [table]


@pytest.mark.parametrize("write", [as_csv, as_markdown])
@pytest.mark.parametrize("key", ["slashing", "piercing", "bludgeoning", "location"])
def test_the_charts_survive_a_spreadsheet_or_a_page(write, key):
    assert imported(write(builtin.table(key))) == [builtin.table(key)]


@pytest.mark.parametrize("write", [as_csv, as_markdown])
@seeded
@given(table=tables())
def test_csv_and_markdown_import_back_the_same(write, table):
    assert imported(write(table)) == [table]


def test_the_longest_table_imports_back_from_markdown_with_marks_in_every_row():
    text = "**Ouch**, a *deep* cut. See [the rules] & more."
    rows = [Row(low=n, high=n, name="Cut", text=text) for n in range(1, 1001)]
    [imported] = read_text(as_markdown(Table(name="Cuts", dice="1d1000", rows=rows)))
    assert [row.text for row in imported.table.rows] == [text] * 1000


@pytest.mark.parametrize("write", [as_json, as_csv, as_markdown])
def test_rules_and_stages_import_back_the_same(write):
    rules = [
        "every day: check Endurance; pass 2 times: heal; fail: become Gangrene",
        "on magical healing: heal",
    ]
    wound = WoundKind(until_treated=[modifier("melee", -1)])
    rows = [
        Row(low=1, high=1, name="Cut", text="Dies in 2 days. A long rest ends it.", wound=wound, rules=rules),
        Row(stage=True, name="Gangrene", wound=wound, rules=["after 1d4 days, if untreated: die"]),
        Row(low=2, high=2, name="Jolt", text="No effect", rules=["at once: add dazed for 1 round"]),
    ]
    table = Table(name="Cuts", dice="1d2", rows=rows)
    assert imported(write(table)) == [table]


@seeded
@given(tables())
def test_no_cell_is_a_formula_or_a_date_to_a_spreadsheet(table):
    rows = list(csv.reader(io.StringIO(as_csv(table).removeprefix("\ufeff"))))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t\r"))]
    assert all(" to " in row[0] for row in rows[3:])


def test_json_carries_the_tables_that_rows_lead_to():
    side = Table(name="Hits", dice="1d2", rows=[Row(name="Left")])
    hits = Table(name="Hits", dice="1d2", rows=[Row(high=1, then="t17"), Row(low=2, then="location")])
    first, second = imported(as_json(hits, {"t17": side}))
    assert ([row.then for row in first.rows], second.name) == (["Hits (2)", "location"], "Hits (2)")
    assert "“t17”, which is not in this file" in read_text(as_json(hits))[0].warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"format": 1', '"format": 2', "in format “2”"), ('"dc": 15', '"dc": 0', "row 2 wound dc")],
)
def test_a_newer_or_damaged_export_is_refused(old, new, cause):
    with pytest.raises(Unreadable, match=cause):
        read_text(as_json(builtin.table("slashing")).replace(old, new))
