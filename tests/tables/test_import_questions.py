"""The preview's questions about how rows end, and how the answered rows then play."""

import re

import pytest

from tables.models import WoundTable
from tables.table_sets import published_table
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.tables.helpers import Fields, stored, table_scope_of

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


def test_a_refused_answer_is_reported_by_its_row(bring):
    send = bring(text="Hurts\n1. Cut: Heals in 2 days.\n2-3. Bruise: It aches.")[1]
    assert "starting with row 2-3, Bruise, in Hurts." in send("publish", {"t0-row1-typed": "3 weks"}).text
