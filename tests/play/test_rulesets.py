"""The board, the menu and the phone are drawn from the ruleset."""

import re
from html import unescape
from pathlib import Path

import pytest

from play import cards
from rules.actions.rests import rests_of
from rules.rulesets.reader import read_ruleset
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.play.forms import HTMX
from tests.play.test_warnings import Board

ODD = '''
woundbook = "ruleset"
format = 1
name = "Odd"
hit_tracks = ["体力"]
events = { "<b>tea & cake" = "1 hour", potion = "", "Rast" = "" }
rules = """
on "<b>tea & cake": lower stress by 1, set 体力 to max 体力
on potion: raise 体力 by 2
on rast: set 体力 to max 体力
"""
conditions."毒" = { text = "<i>Slow</i> poison.", stacks = true, effects = "-1 melee" }
conditions."眠" = { unable = true }

[tracks]
"体力" = { max = "sheet" }
wits = { max = 4, start = "max" }
luck = { max = 4, start = "max" }
stress = { max = 5 }
dread = { max = 100 }
debt = {}
'''


def ruleset(name):
    return read_ruleset(
        ODD if name == "odd" else (Path(__file__).parents[1] / f"scenarios/{name}.toml").read_text()
    )


@pytest.fixture
def start(gm):
    def start(name, **sheet):
        game = StoredGame(CampaignFactory(owner=gm, system=ruleset(name)))
        game.add("Ulf", **sheet)
        return game

    return start


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def row(client, game):
    return Board(client, game).html.partition('<li class="row')[2].partition('<div class="acts">')[0]


def menu(client, game):
    return client.get(
        f"{game.campaign.get_absolute_url()}characters/{game.id_of('Ulf')}/menu/", headers=HTMX
    ).text


def tap(client, html, label):
    address = re.search(rf'formaction="([^"]*)"[^>]*>{label}', html)[1]
    return client.post(unescape(address), {"tap": "on"}, headers=HTMX)


@pytest.mark.parametrize(
    ("name", "rests"),
    [
        ("heroic", ("short rest", "long rest")),
        ("grim", ("breather",)),
        ("injuries", ()),
        ("../rules/home_made/staged", ()),
        ("odd", ("<b>tea & cake", "rast")),
    ],
)
def test_rests_are_the_events_that_are_not_cures(name, rests):
    assert rests_of(ruleset(name)) == rests


def test_a_rest_is_one_tap_for_the_party(as_gm, start):
    game = start("grim", numbers={"grit": 6, "flesh": 9})
    game.add("Ada", numbers={"grit": 5, "flesh": 9})
    game.do("damage", character="Ulf", others=["Ada"], amount=2)
    tap(as_gm, Board(as_gm, game).html, "Breather")
    assert (game.track("Ulf", "grit"), game.track("Ada", "grit"), game.state.now) == (6, 5, 600)


def test_a_row_shows_the_main_track_and_those_that_are_not_at_rest(as_gm, start):
    game = start("odd", numbers={"体力": 9})
    assert words(row(as_gm, game)).endswith("Ulf 体力 9 /9")
    game.do("set_numbers", character="Ulf", tracks={"wits": 3, "stress": 2, "dread": 40, "debt": 7})
    assert words(row(as_gm, game)).endswith("体力 9 /9 Wits 3 /4 ●●○○○ stress 2 Dread 40 /100 debt 7")
    assert "Luck 4 /4" in words(as_gm.get(game.link("Ulf")).text)


def test_conditions_show_stacks_and_time_and_explain_themselves(as_gm, start):
    game = start("odd", numbers={"体力": 9})
    game.do("set_condition", character="Ulf", condition="毒", stacks=2, count=3, unit="round")
    game.do("set_condition", character="Ulf", condition="眠")
    for html in (row(as_gm, game), as_gm.get(game.link("Ulf")).text):
        assert (
            "眠 Cannot act. 毒 ×2 for 3 rounds <i>Slow</i> poison. Brings: -1 melee for each stack."
            in words(html)
        )
        assert len(set(re.findall('id="(?:condition|state)-[^"]*"', html))) == 2
    assert re.findall(r'class="chip (\w+)">(.)', row(as_gm, game)) == [("danger", "眠"), ("warn", "毒")]


def test_a_condition_that_a_wound_keeps_shows_no_time_left(as_gm, start):
    game = start("injuries")
    game.do("set_condition", character="Ulf", condition="feverish", count=3, unit="round")
    game.do("add_wound", character="Ulf", like={"table": "Criticals", "row": "Fever"})
    assert "feverish From Fever." in words(row(as_gm, game))


@pytest.mark.parametrize(
    ("hours", "notice"),
    [
        (4, "Ulf dies of the Opened belly in 4 hours unless treated. Surgery 2 hours"),
        (1, "Ulf dies of the Opened belly in 1 hour unless treated, and surgery would end too late."),
    ],
)
def test_a_deadline_comes_with_what_would_help_in_time(as_gm, start, hours, notice):
    game = start("injuries")
    game.do("roll_table", {"chart": [5, 1], "duration": hours}, character="Ulf", table="Criticals")
    needs = Board(as_gm, game).section("needs")
    assert (words(needs), "need danger" in needs) == (f"Needs you Skip to the next event {notice}", True)
    assert "Surgery" in menu(as_gm, game).partition("<h3>Opened belly")[2]


def test_a_conditions_deadline_names_the_condition(as_gm, gm):
    text = ruleset("injuries").text + '[conditions.poisoned]\nrules = "after 2 hours: die"'
    game = StoredGame(CampaignFactory(owner=gm, system=read_ruleset(text)))
    game.add("Ulf")
    game.do("set_condition", character="Ulf", condition="poisoned")
    assert "Ulf is poisoned, and dies in 2 hours." in Board(as_gm, game).section("needs")


def test_a_fever_that_might_kill_in_days_is_calm_everywhere(as_gm, start):
    game = start("injuries")
    game.do("add_wound", character="Ulf", like={"table": "Criticals", "row": "Fever"})
    game.add("Ada")
    board, phone = Board(as_gm, game), as_gm.get(game.link("Ulf", "Ada")).text
    assert "Ulf could die in 4 days, at the worst. Fever. Endurance check tomorrow" in words(
        board.section("needs")
    )
    assert "Could die in 4 days, at the worst." in phone
    for html in (board.section("needs"), row(as_gm, game), phone.partition("<body>")[2]):
        assert not re.search("danger|urgent|time-left|dying", html)


def test_the_board_says_when_it_cannot_foresee(as_gm, start):
    game = start("injuries")
    game.do("add_wound", character="Ulf", name="Fit", rules=["every round: check Grit; fail 9999 times: die"])
    assert "Woundbook cannot foresee whether Ulf will live." in Board(as_gm, game).section("needs")


def test_death_saves_need_no_ruling_and_next_round_says_whom_it_may_kill(as_gm, start):
    game = start("heroic", max_hp=9)
    game.do("damage", {"table": 3}, character="Ulf", amount=9)
    game.do("set_numbers", character="Ulf", tracks={"failures": 2})
    board = Board(as_gm, game)
    assert board.button("next-round")[1] == "Next round: may kill Ulf"
    assert ("Heal hp" in board.section("needs"), "Survives" in board.html) == (True, False)


def test_a_death_notice_names_no_check_that_would_come_after_the_death(as_gm, start):
    game = start("heroic", max_hp=9)
    game.do(
        "add_wound", character="Ulf", name="Dirty cut", rules=["after 2 days: check Grit; fail: add sick"]
    )
    assert "Grit" in words(Board(as_gm, game).section("needs"))
    game.do("damage", {"table": 3}, character="Ulf", amount=9)
    needs = words(Board(as_gm, game).section("needs"))
    assert ("could die in 2 rounds" in needs, "Grit" in needs) == (True, False)


def test_a_dying_that_no_rule_settles_asks_the_gm(as_gm, start):
    game = start("injuries")
    game.do("set_condition", character="Ulf", condition="dying")
    assert "Ulf is dying. Survives Dies" in words(Board(as_gm, game).section("needs"))


def test_a_cure_is_offered_only_while_it_would_do_something(as_gm, start):
    game = start("injuries")
    game.do("add_wound", character="Ulf", name="Bite", rules=["on leeching, if untreated: treat"])
    tap(as_gm, row(as_gm, game), "Leeching")
    assert game["Ulf"].wounds[0].treated
    assert "Leeching" not in menu(as_gm, game)


def test_a_cure_says_how_many_wounds_it_reaches(as_gm, start):
    game = start("injuries")
    game.do("add_wound", character="Ulf", name="Bite", rules=["on leeching, if untreated: treat"])
    assert "wounds" not in words(row(as_gm, game)).partition("Leeching")[2][:20]
    game.do("add_wound", character="Ulf", name="Sting", rules=["on leeching, if untreated: treat"])
    assert words(row(as_gm, game)).count("Leeching for 2 wounds") == 2


def test_a_conditions_cure_is_in_its_characters_menu(as_gm, start):
    game = start("grim", numbers={"grit": 6, "flesh": 9})
    game.do("set_condition", character="Ulf", condition="gushing", stacks=2)
    assert "Bandage" in Board(as_gm, game).section("needs")
    tap(as_gm, menu(as_gm, game), "Bandage")
    assert game.status("Ulf").stacks == {"gushing": 1}


def test_a_rule_with_a_track_that_the_campaign_lacks_is_a_reminder(as_gm, start):
    game = start("injuries")
    game.do("add_wound", character="Ulf", name="Sore", rules=["every day: lower sanity by 1"])
    reminder = "Every day, they lose 1 sanity. Do this by hand: the campaign has no sanity."
    assert reminder in as_gm.get(f"{game.campaign.get_absolute_url()}characters/{game.id_of('Ulf')}/").text


def test_the_board_offers_nothing_of_a_procedure_that_is_off(as_gm, start):
    game = start("grim", numbers={"grit": 6, "flesh": 9})
    game.do(
        "add_wound", character="Ulf", name="Gash", dc=10, until_treated=[{"kind": "bleeding", "amount": 1}]
    )
    html = Board(as_gm, game).html + menu(as_gm, game)
    assert not re.search("Tire|[Ff]atigue|Triage|[Pp]ressure|Draw or|hit points", html)
    assert "Count Gash as treated" in html


def test_the_board_and_a_phone_share_one_forecast(as_gm, start, monkeypatch):
    game, forecasts, danger_of = start("heroic", max_hp=9), [], cards.danger_of
    game.do("damage", {"table": 3}, character="Ulf", amount=9)
    monkeypatch.setattr(cards, "danger_of", lambda *given: forecasts.append(given) or danger_of(*given))
    for html in (Board(as_gm, game).html, as_gm.get(game.link("Ulf")).text):
        assert "could die in 2 rounds" in html.lower()
    assert len(forecasts) == 1


def test_needs_you_leaves_out_everyones_routine_check_and_names_what_drains_the_dying(as_gm, gm):
    text = """
        woundbook = "ruleset"
        format = 1
        name = "Grim"
        rules = '''
        on sleep: check Endurance; pass: raise grit by 1
        when grit = 0: die
        '''
        tracks.grit = { max = 9, start = "max" }
        conditions.gashed.rules = "every round: lower grit by 2"
    """
    game = StoredGame(CampaignFactory(owner=gm, system=read_ruleset(text)))
    game.add("Ulf")
    assert not Board(as_gm, game).section("needs")
    game.do("set_condition", character="Ulf", condition="gashed")
    needs = Board(as_gm, game).section("needs")
    assert "Gashed. Lowers grit by 2" in needs
    assert "Endurance" not in needs


def test_needs_you_offers_the_dying_no_cure_of_a_wound_that_is_not_killing_them(as_gm, gm):
    game = StoredGame(CampaignFactory(owner=gm, system="fifth"))
    game.add("Mara", max_hp=20)
    game.do("damage", character="Mara", amount=20, rolls=[{"purpose": "chart", "faces": [55]}])
    needs = Board(as_gm, game).section("needs")
    assert (game["Mara"].wounds[0].name, "Stabilise" in needs) == ("Shaken nerve", True)
    assert not re.search("Long rest|restoration", needs)
