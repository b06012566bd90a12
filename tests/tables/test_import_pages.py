import re
from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.tables import builtin
from rules.values import MAX_UPLOAD_BYTES
from tables.importers import read_file
from tables.models import WoundTable
from tables.table_sets import published_table, table_set_of
from tests.tables.helpers import BLOG, Editor, Fields, drafted, fire, published, stored

CHAINED = """# Falls

| d4 | Result |
|---|---|
| 1-2 | **Winded.** -1 all actions. Heals in 1 day. |
| 3-4 | Roll on the Breaks table. |

# Breaks

| d2 | Result |
|---|---|
| 1 | **Wrist.** -1 melee. Heals in 3 weeks. |
| 2 | **Ankle.** -5 ft. movement. Heals in 4 weeks. |
"""
SLASHING = """Roll\tWound\tDC\tUntil treated\tUntil healed
1-2\tShallow Cut\t10\tBleeding 1\t-1 Fortitude against infection and contact poison
3-5\tLeg Wound\t15\tBleeding 1, -5 ft. movement\t-5 ft. movement
6-10\tBleeding Wound\t20\tBleeding 2\t-2 all actions
11+\tSevered Arm\t25\tBleeding 3\t-4 all actions
"""


def test_the_preview_shows_its_guesses_and_stores_nothing(bring):
    html, send = bring(text=BLOG.replace("roll a d6 on this", "look here"))
    assert "1d6 is a guess" in html
    assert "Automatic: </span>-5 ft. movement" in html
    assert b"no row covers 7-8" in send("read", {"t0-dice": "1d8"}).content
    assert not stored()


def test_a_pasted_slashing_chart_plays_as_the_built_in(bring, charts):
    bring(text=SLASHING)[1]("publish", {"t0-name": "Blades"})
    for name, chart in ("Ann", "slashing"), ("Bo", "Blades"):
        charts.add(name, max_hp=60)
        for faces in [1, 9], [9, 3], [5, 5], [8, 10]:
            charts.do(
                "damage", {"chart": faces}, character=name, amount=charts[name].tracks["hp"], chart=chart
            )
    ann, bo = ([(w.name, w.kind.dc, w.heals_weekly) for w in charts[name].wounds] for name in ("Ann", "Bo"))
    assert ann == bo
    assert [name for name, *_ in bo] == ["Shallow Cut", "Leg Wound", "Bleeding Wound", "Severed Arm"]
    ann, bo = ((s.bleeding, s.modifiers, s.situational[0].effect) for s in map(charts.status, ("Ann", "Bo")))
    assert ann == bo


def test_columns_can_be_corrected_in_an_upload(bring):
    file = SimpleUploadedFile("Brûlures.csv", "d2;A;B\n1;Léger;Blister\n2;Grave;Char\n".encode("utf-16"))
    send = bring(file=file)[1]
    send("publish", {"t0-column2": "ignore", "t0-column3": "name"})
    send("publish", {"t0-column2": "ignore", "t0-column3": "name"})
    assert [row.name for row in published_table(WoundTable.objects.get().key, 1).table.rows] == [
        "Blister",
        "Char",
    ]
    assert list(stored()) == ["Brûlures"]


POLISH = "Obrażenia\nd2;Name\n1;Złamana ręka\n2;Śmierć\n".encode("cp1250")


@pytest.mark.parametrize(("typed", "name"), [({}, "Obrażenia"), ({"t0-name": "Rany"}, "Rany")])
def test_the_preview_offers_other_encodings_than_its_guess(bring, typed, name):
    html, send = bring(file=SimpleUploadedFile("a.csv", POLISH))
    assert ("is a guess" in html, "Śmierć" in html, "encoding" in Fields(html).values) == (True, False, True)
    assert "is not in Japanese" in send("publish", {"encoding": "cp932"}).text
    send("publish", {"encoding": "cp1250"} | typed)
    table = published_table(WoundTable.objects.get().key, 1).table
    assert (table.name, [row.name for row in table.rows]) == (name, ["Złamana ręka", "Śmierć"])
    assert "encoding" not in Fields(bring(text=BLOG)[0]).values


def test_the_api_takes_an_encoding(api, here):
    body = {"file": b64encode(POLISH).decode(), "encoding": "cp1250", "preview": True}
    [table] = api.post(f"campaigns/{here.campaign_id}/tables", body).json()["tables"]
    assert table["name"] == "Obrażenia"
    assert api.post(f"campaigns/{here.campaign_id}/tables", body | {"encoding": "zip"}).status_code == 422


def test_tables_of_one_file_stay_linked_whatever_they_are_renamed(as_gm, bring, here, charts):
    bring(text=CHAINED)[1]("draft", {"t1-name": "Bones"})
    Editor(as_gm, here.url("edit_table", stored()["Falls"].key)).send("publish")
    assert [linked.table.name for linked in table_set_of(charts.campaign).linked] == ["Bones"]
    charts.add("Gus")
    rolls = [{"purpose": "chart", "total": 3}, {"purpose": "table", "total": 2}]
    charts.do("roll_table", character="Gus", table="Falls", rolls=rolls)
    assert [wound.name for wound in charts["Gus"].wounds] == ["Ankle"]


def test_a_table_that_needs_settling_opens_in_the_editor(as_gm, bring):
    page = Editor(as_gm, bring(text=CHAINED)[1]("publish", {"t1-wanted": None}).url)
    assert page.fault("then_2") == "There is no table “Breaks” here."
    assert [(name, table.version) for name, table in stored().items()] == [("Falls", 0)]


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"t0-dice": "2d"}, "not a dice formula"), ({"t0-name": ""}, "required"), ({"t0-wanted": None}, "Tick")],
)
def test_a_bad_correction_is_explained_and_kept(bring, changes, words):
    html = bring(text=BLOG)[1]("publish", changes | {"t0-role": "injury"}).content.decode()
    assert (words in html, Fields(html).values["t0-role"], stored()) == (True, "injury", {})


def test_what_cannot_be_read_is_explained_and_kept(bring):
    html, _ = bring(text="Only some thoughts on wounds")
    assert ("No table to roll on" in html, Fields(html).values["text"]) == (
        True,
        "Only some thoughts on wounds",
    )
    assert "limit of 5 MB" in bring(file=SimpleUploadedFile("big.csv", b"1" * (MAX_UPLOAD_BYTES + 1)))[0]
    assert "Either paste" in bring()[0]


@pytest.mark.parametrize("key", builtin.KEYS)
def test_a_json_export_imports_back_the_same(as_gm, bring, here, key):
    exported = as_gm.get(here.url("export_table", key, builtin.NEWEST[key], "json")).content
    bring(file=SimpleUploadedFile("table.json", exported))[1]("publish")
    assert published_table(WoundTable.objects.get().key, 1).table == builtin.table(key)


@pytest.mark.parametrize(("form", "tables"), [("json", 2), ("csv", 1), ("md", 1)])
def test_an_export_names_the_tables_that_it_leads_to(as_gm, here, form, tables):
    key = published(here, fire('Fire "é"', then=drafted(here, fire("Smoke"))))
    answer = as_gm.get(here.url("export_table", key, 1, form))
    assert answer["Content-Disposition"] == f"attachment; filename*=utf-8''fire-%C3%A9.{form}"
    readings = read_file(answer.content, "table")
    assert (len(readings), readings[0].table.rows[1].then) == (tables, "Smoke")


def test_an_export_imported_beside_its_table_is_offered_another_name(as_gm, bring, here):
    exported = as_gm.get(here.url("export_table", published(here, fire()), 1, "json")).content
    html, send = bring(file=SimpleUploadedFile("fire.json", exported))
    assert "You already have a table named Fire" in html
    send("publish")
    assert sorted(stored()) == ["Fire", "Fire (2)"]


def test_the_preview_of_several_tables_shows_every_row(bring):
    rows = "".join(f"{n},Cut {n},1 day\n" for n in range(1, 101))
    assert (
        bring(text="".join(f"{name}\nd100,Name,Heals\n{rows}\n" for name in "ABC"))[0].count("Cut 100") == 3
    )


def test_a_preview_cuts_the_longest_tables_first_and_imports_them_whole(bring, monkeypatch):
    monkeypatch.setattr("tables.views.importing.MOST_ROWS_OF_A_FILE", 6)
    monkeypatch.setattr("tables.views.importing.MOST_FIELDS", 6)
    tables = {"Long": 9, "Short": 2}
    rows = (
        f"{name}\nRoll,Name,Heals\n" + "".join(f"{n},Cut {n},1 day\n" for n in range(1, size + 1))
        for name, size in tables.items()
    )
    html, send = bring(text="\n".join(rows))
    assert re.findall(r'"name">Cut (\d)', html) == list("123412")
    assert ("5 more rows are imported too" in html, "t0-dice" in html, "t1-dice" in html) == (
        True,
        True,
        False,
    )
    send("publish")
    assert {name: len(published_table(table.key, 1).table.rows) for name, table in stored().items()} == tables


def test_other_dice_and_columns_read_no_row_twice(bring, monkeypatch):
    send, read = bring(text="d2,A,B\n1,Light,Blister\n2,Grave,Char")[1], []
    monkeypatch.setattr("tables.importers.rows.check_row_text", read.append)
    html = send("read", {"t0-column2": "text", "t0-column3": "name", "t0-dice": "1d4"}).text
    assert (read, "no row covers 3-4" in html, '"more" open' in html) == (
        ["A: Light", "A: Grave"],
        True,
        True,
    )


def test_a_pasted_table_is_offered_for_hits_and_one_that_it_leads_to_is_not(bring):
    bring(text=CHAINED)[1]("publish")
    assert {name: table.role for name, table in stored().items()} == {"Falls": "chart", "Breaks": "other"}
