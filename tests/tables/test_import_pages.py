import re
from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.tables import builtin
from rules.values import MAX_UPLOAD_BYTES
from tables.importers import read_file
from tables.models import WoundTable
from tables.table_sets import published_table, table_set_of
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.tables.helpers import BLOG, Editor, Fields, drafted, fire, published, table_scope_of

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


@pytest.fixture
def here(charts):
    return table_scope_of(charts)


@pytest.fixture
def bring(as_gm, here):
    """Answers with the preview's page, and a function that sends it back with changes."""

    def bring(**source):
        html = as_gm.post(here.url("import_tables"), source).content.decode()
        return html, lambda do, changes={}: as_gm.post(
            here.url("preview_tables"), Fields(html).sent(changes) | {"do": do}
        )

    return bring


def stored():
    return {table.name: table for table in WoundTable.objects.all()}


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


UNSURE = """Hurts

Ann wrote these.

1. Torn shoulder: -1 melee.
2. Split kneecap: A surgeon could replace it, and you would need 21 days.
3. Cut throat: Save, or die in 1d4 rounds.
4. Bruise: Heals in 2 days.
"""


def endings():
    rows = published_table(WoundTable.objects.get().key, 1).table.rows
    return [(row.wound and str(row.wound.healing), *row.rules.lines, *map(str, row.at_once)) for row in rows][
        :3
    ]


def test_a_deadline_is_shown_and_not_offered_as_a_healing_time(bring):
    html, _ = bring(text="1. Gored: You die in 1d6 rounds unless treated.\n2. Bruise: Heals in 2 days.")
    assert ('value="1 week"' in html, 'value="1d6 rounds"' in html) == (True, False)
    assert '<span class="chip">After 1d6 rounds' in html


def test_the_preview_asks_first_and_shows_each_text_once(bring):
    html, _ = bring(text=UNSURE)
    assert (
        html.index("these 3 rows end")
        < html.index("Split kneecap")
        < html.index("Bruise")
        < html.index("Ann wrote")
    )
    assert html.partition("What each column holds")[0].count("A surgeon could") == 1
    assert ('value="21 days"' in html, 'value="Dies in 1d4 rounds unless treated"' in html) == (True, True)


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({}, [("unsure",)] * 3),
        ({"rest": "Permanent", "t0-row1": "21 days"}, [("never",), ("21 days",), ("never",)]),
        (
            {"t0-row0": "No wound", "t0-row1": "GM says", "t0-row2": "Dies"},
            [(None, "-1 melee"), ("when the GM says",), (None, "death")],
        ),
        (
            {
                "rest": "A night’s sleep",
                "t0-row1-typed": "d4 weeks or surgery",
                "t0-row2": "Dies in 1d4 rounds unless treated",
            },
            [
                ("never", "on sleep: heal"),
                ("1d4 weeks", "on surgery: heal"),
                ("when the GM says", "after 1d4 rounds, if untreated: die", "on treatment: treat"),
            ],
        ),
    ],
)
def test_answers_settle_unsure_rows(bring, answers, expected):
    bring(text=UNSURE)[1]("publish", answers)
    assert endings() == expected


@pytest.mark.parametrize(
    ("field", "typed"), [("t0-row0-typed", "soonish"), ("rest-typed", "dies in 9999 years")]
)
def test_an_answer_that_cannot_be_read_is_explained_and_kept(bring, field, typed):
    html = bring(text=UNSURE)[1]("publish", {field: typed, "t0-row1": "21 days"}).text
    assert ("Write a time such as" in html, Fields(html).values[field], stored()) == (True, typed, {})
    assert 'value="21 days" checked' in html


LUNG = """1. Lung: Lethal within an hour if not treated; otherwise you wheeze for three weeks.
2. Rot: You may die within a week unless it is cured by magic.
3. Spleen: You die in 1d4 days without surgery."""
IN_AN_HOUR = "Dies in 1 hour unless treated"


def offered(html, field):
    return re.findall(f'name="t0-{field}" value="([^"]*)"', html)


def test_a_deadline_is_asked_about_apart_from_the_healing(bring):
    html, _ = bring(text=LUNG)
    assert [offered(html, f"row{n}-death") for n in range(3)] == [
        [IN_AN_HOUR, "Not lethal"],
        ["Dies in 1 week without magical healing", "Not lethal"],
        [],
    ]
    assert offered(html, "row0")[0] == "3 weeks"
    for n, contrary in enumerate([{"1 hour"}, {"1 week"}, {"1d4 days", "No wound"}]):
        assert contrary.isdisjoint(offered(html, f"row{n}"))


def test_no_wound_for_all_the_rest_spares_a_row_with_a_deadline(bring):
    bring(text=LUNG)[1]("publish", {"rest": "No wound"})
    assert endings()[2] == ("unsure", "after 1d4 days, if untreated: die", "on surgery: treat")


@pytest.mark.parametrize("tapped", ["t0-row0", "t0-row0-death"])
def test_a_tapped_and_a_typed_answer_add_up_and_are_previewed(bring, tapped):
    send, answers = bring(text=LUNG)[1], {tapped: IN_AN_HOUR, "t0-row0-typed": "3 weeks"}
    assert "3 weeks; kills in 1 hour unless treated</b>" in send("read", answers).text
    send("publish", answers)
    assert endings()[0] == ("3 weeks", "after 1 hour, if untreated: die", "on treatment: treat")


@pytest.mark.parametrize(
    ("field", "tapped", "typed"),
    [("", "1 week", "3 weeks"), ("-death", "Dies at once", "3 weeks"), ("-death", "Not lethal", "dies")],
)
def test_answers_that_disagree_are_refused(bring, field, tapped, typed):
    html = bring(text=LUNG)[1]("publish", {f"t0-row0{field}": tapped, "t0-row0-typed": typed}).text
    assert (f"“{tapped}” and “{typed}” cannot both hold" in html, stored()) == (True, {})
    assert ("Only what is typed" in offered(html, "row0")) == (not field)


@pytest.mark.parametrize(("unless", "event"), [("you get surgery", "surgery"), ("treated", "treatment")])
def test_an_event_saves_from_an_imported_deadline(bring, charts, unless, event):
    bring(text=f"Hurts\n1. Gut: You die in 2 days unless {unless}. It heals in a month.\n2. Miss")[1](
        "publish"
    )
    for name in "Ann", "Bo":
        charts.add(name)
        charts.do("roll_table", character=name, table="Hurts", rolls=[{"purpose": "chart", "total": 1}])
    charts.do("event", name=event, characters=["Ann"])
    charts.do("advance", count=3, unit="day", confirm=True)
    assert (charts["Ann"].dead, charts["Bo"].dead) == (False, True)


def test_rows_stay_unsure_in_their_table_and_in_the_api(as_gm, api, here):
    [table] = api.post(f"campaigns/{here.campaign_id}/tables", {"text": UNSURE}).json()["tables"]
    read = api.get(f"campaigns/{here.campaign_id}/tables/{table['key']}").json()
    assert (
        [row["unsure"] for row in table["rows"]]
        == [row["unsure"] for row in read["rows"]]
        == [True, True, True, False]
    )
    assert table["left_out"] == ["Ann wrote these."]
    assert "3 rows are unsure" in as_gm.get(here.url("table", table["key"])).text


def test_imported_endings_play(bring, charts):
    rows = [
        "Limp: -5 ft. Any magical healing ends it.",
        "Gut: You die in 2 days unless treated. It heals in a month.",
    ]
    bring(text=f"Hurts (d3)\n1. {rows[0]}\n2. {rows[1]}\n3. Jolt: You are stunned for 1 round.")[1]("publish")
    for name, total in ("Ann", 1), ("Bo", 2), ("Cy", 3):
        charts.add(name)
        charts.do(
            "roll_table", character=name, table="Hurts (d3)", rolls=[{"purpose": "chart", "total": total}]
        )
    assert ("stunned" in charts.status("Cy").conditions, charts["Cy"].wounds) == (True, [])
    charts.do("event", name="magical healing")
    charts.do("advance", count=2, unit="day", confirm=True)
    assert (charts["Ann"].wounds, charts["Bo"].dead, "stunned" in charts.status("Cy").conditions) == (
        [],
        True,
        False,
    )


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


RESTS = "Hurts\n1. Sprain: -1 melee until you finish a long rest.\n2. Ache: It lasts until you rest.\n3. Cut\n4. Gash"


@pytest.mark.parametrize(
    ("system", "offered"),
    [
        ("fifth", ["Short rest", "Long rest", "Magical healing", "Regeneration"]),
        ("d66", ["Rest", "First aid"]),
        ("dismemberment", ["A night’s sleep", "Magical healing", "First aid"]),
        ("charts", ["A night’s sleep", "Magical healing"]),
    ],
)
def test_the_answers_are_the_games_own_rests_and_cures(as_gm, gm, system, offered):
    scope = table_scope_of(StoredGame(CampaignFactory(owner=gm, system=system)))
    html = as_gm.post(scope.url("import_tables"), {"text": UNSURE}).text
    assert re.findall(r'name="rest" value="([^"]*)"', html)[1:-3] == offered


@pytest.mark.parametrize(("system", "answer"), [("d66", "Rest"), ("dismemberment", "A night’s sleep")])
def test_the_games_own_rest_heals_an_imported_wound(as_gm, gm, system, answer):
    game = StoredGame(CampaignFactory(owner=gm, system=system))
    scope = table_scope_of(game)
    fields = Fields(as_gm.post(scope.url("import_tables"), {"text": RESTS}).text)
    as_gm.post(scope.url("preview_tables"), fields.sent({"rest": answer}) | {"do": "publish"})
    game.add("Ann", numbers={track.name: 5 for track in game.state.ruleset.sheet_tracks})
    for total in 1, 2, 3:
        game.do("roll_table", character="Ann", table="Hurts", rolls=[{"purpose": "chart", "total": total}])
    assert len(game["Ann"].wounds) == 3
    game.do("advance", count=1, unit="day")
    assert game["Ann"].wounds == []


def test_a_row_may_name_one_of_the_games_own_events(api, charts):
    events = 'name = "Charts"\nevents = { breather = "10 minutes", "laying on of hands" = "" }'
    charts.do("change_ruleset", text=charts.state.ruleset.text.replace('name = "Charts"', events))
    text = "1. Cut: -1 melee until a short rest.\n2. Rot: Only a Laying on of Hands cures it."
    [table] = api.post(f"campaigns/{charts.campaign.pk}/tables", {"text": text}).json()["tables"]
    assert [row["rules"] for row in table["rows"]] == [
        ["on breather: heal", "on sleep: heal"],
        ['on "laying on of hands": heal'],
    ]


def test_a_pasted_table_is_offered_for_hits_and_one_that_it_leads_to_is_not(bring):
    bring(text=CHAINED)[1]("publish")
    assert {name: table.role for name, table in stored().items()} == {"Falls": "chart", "Breaks": "other"}


def test_a_refused_answer_is_reported_by_its_row(bring):
    send = bring(text="Hurts\n1. Cut: Heals in 2 days.\n2-3. Bruise: It aches.")[1]
    assert "starting with row 2-3, Bruise, in Hurts." in send("publish", {"t0-row1-typed": "3 weks"}).text
