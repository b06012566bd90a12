"""What a recap tells, and what it keeps back."""

import random

import pytest
from markdown_it import MarkdownIt

from campaigns.models import Campaign
from journal import fixes, nights, undo
from recaps.markdown import as_markdown
from recaps.recap import recap_of
from rules.rulesets import builtin
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.strategies import new_sheet, play_at_random

THREE_DAYS = {"by": "time", "dice": "3", "unit": "day"}


@pytest.fixture
def game(charts):
    for name in ("Mara", "Gus"):
        charts.add(name, max_hp=100)
    charts.do("start_night", name="The mill", date="2027-01-02")
    return charts


def told(game, night=None):
    return dict(recap_of(game.campaign, night or nights.latest(game.campaign)).sections)


def wound(game, who, name, **fields):
    return game.do("add_wound", character=who, name=name, **{"healing": THREE_DAYS} | fields)


def test_a_night_is_told_in_a_few_lines(game):
    game.add("Ogre", kind="foe", max_hp=77)
    game.add("Kit")
    for who, amount, cause in (
        ("Mara", 5, None),
        ("Mara", 7, "a fall"),
        ("Gus", 2, "a rat"),
        ("Ogre", 31, None),
    ):
        game.do("damage", character=who, amount=amount, cause=cause)
    wound(game, "Gus", "Burn", cause="a torch")
    game.do("heal_wound", wound="Gus#1", leaves="light")
    for name, cause in ("Sprain", None), ("Bite", "the ogre"), ("Bite", "the ogre"):
        wound(game, "Mara", name, cause=cause)
    game.do("note", text="The miller lied.")
    game.do("note", text="The mill burned.\nNobody saw who lit it.", shared=True)
    game.do("advance", unit="day", count=1)
    game.do("set_condition", character="Kit", condition="dead")
    game.do("retire", characters=["Ogre"])
    assert as_markdown(recap_of(game.campaign, nights.latest(game.campaign))).split("\n\n") == [
        "## Game night 1: The mill",
        "Played on 2 January 2027. In the game, day 1 to day 2.",
        "### From the GM",
        "- The mill burned.  \n  Nobody saw who lit it.",
        "### Hurt",
        "- Mara took 12 damage, 7 of it from a fall, and was wounded: Sprain; Bite ×2, from the ogre.\n"
        "- Gus took 2 damage from a rat, and was wounded: Burn, from a torch.",
        "### Healed",
        "- Gus recovered from the Burn.",
        "### Scarred",
        "- Gus was left scarred: Burn, from a torch.",
        "### Life and death",
        "- Kit died on day 2.",
        "### Comings and goings",
        "- Kit joined the party.",
        "### Due next",
        "- Mara’s Sprain: Heals in 2 days, on day 4. Mara’s Bite: Heals in 2 days, on day 4.\n",
    ]


def test_a_long_night_stays_short(game):
    for number in range(9):
        wound(game, "Mara", f"Cut {number}")
    game.add("Hireling", count=9)
    recap = told(game)
    assert recap["Hurt"] == ["Mara was wounded: Cut 0, Cut 1 and Cut 2; and 6 more."]
    assert recap["Comings and goings"][0].endswith("Hireling 7 and 2 more joined the party.")
    assert recap["Due next"][0].count("Heals") == 2


def test_a_cause_and_a_deadline_are_each_told_once(game):
    game.do("damage", character="Mara", amount=4, cause="a snake")
    wound(game, "Mara", "Venom", cause="a snake", rules=["after 2 hours: die"])
    recap = told(game)
    assert recap["Hurt"] == ["Mara took 4 damage from a snake, and was wounded: Venom."]
    assert recap["Due next"] == ["Mara’s Venom: Kills in 2 hours."]


def test_each_night_has_only_its_own_and_what_is_still_due_of_it(game):
    first = nights.latest(game.campaign)
    wound(game, "Mara", "Cut")
    game.do("start_night")
    wound(game, "Gus", "Burn")
    game.do("note", text="Later.", shared=True)
    still_due = {"Still due": ["Mara’s Cut: Heals in 3 days, on day 4."]}
    assert told(game, first) == {"Hurt": ["Mara was wounded: Cut."]} | still_due
    game.do("advance", unit="day", count=3)
    assert told(game, first) == {"Hurt": ["Mara was wounded: Cut."]}
    assert told(game)["Healed"] == ["Mara recovered from the Cut.", "Gus recovered from the Burn."]


def test_it_follows_undo_fixes_and_removal(game):
    entry = wound(game, "Mara", "Cut").entry
    undo.undo(game.campaign)
    assert told(game) == {}
    undo.redo(game.campaign)
    fixes.apply_fix(
        game.campaign, game.campaign.owner, entry, game.action("add_wound", character="Gus", name="Bite")
    )
    assert told(game) == {"Hurt": ["Gus was wounded: Bite."]}
    game.do("remove_wound", wound="Gus#1")
    assert told(game) == {}


def test_it_follows_hiding_and_revealing_on_a_later_night(game):
    first = nights.latest(game.campaign)
    wound(game, "Mara", "Lycanthropy", cause="the mayor", hidden=True)
    game.do("start_night")
    assert told(game, first) == told(game) == {}
    game.do("edit_wound", wound="Mara#1", name="Fever", cause="a dog")
    game.do("hide_wound", wound="Mara#1", hidden=False)
    assert told(game, first)["Hurt"] == ["Mara was wounded: Fever, from a dog."]
    assert told(game)["Hurt"] == ["Mara had been hurt all along: Fever, from a dog."]
    game.do("hide_wound", wound="Mara#1")
    game.do("heal_wound", wound="Mara#1", leaves="light")
    assert told(game, first) == told(game) == {}


def test_a_wound_from_before_the_night_is_not_news_until_it_changes(game):
    game.do("advance", unit="day", count=2)
    game.do("start_night")
    wound(game, "Mara", "Cut")
    game.do("edit_wound", wound="Mara#1", taken_day=1)
    assert "Hurt" not in told(game)
    game.do("worsen_wound", wound="Mara#1", like={"table": "slashing", "row": "Severed Arm"})
    assert told(game)["Hurt"] == [f"Mara’s older wound changed: {game['Mara'].wounds[0].name}."]
    assert told(game)["Due next"][0].startswith("Mara dies in ")


def test_the_dead_do_not_leave_and_may_live_again(game):
    game.add("Kit")
    game.add("Ro")
    game.do("bench", characters=["Ro"])
    for name in ("Mara", "Gus"):
        game.do("set_condition", character=name, condition="dead")
    game.do("revive", character="Mara")
    game.do("retire", characters=["Gus", "Kit"])
    assert told(game) == {
        "Life and death": ["Mara died on day 1, but lives again.", "Gus died on day 1."],
        "Comings and goings": ["Ro stayed behind.", "Kit left the party."],
    }


def test_a_phone_shows_others_only_if_players_see_the_party(game, client):
    wound(game, "Mara", "Cut")
    wound(game, "Gus", "Burn")
    game.do("note", text="The miller lied.")
    game.do("note", text="The mill burned.", shared=True)
    url = f"{game.link('Mara')}recap/"
    page = client.get(url).text
    assert [words in page for words in ("Cut", "mill burned", "Gus", "lied")] == [True, True, False, False]
    Campaign.objects.update(players_see_party=True)
    assert "Gus was wounded: Burn" in client.get(url).text


def test_a_link_opens_no_other_campaigns_night(game, severity, client):
    severity.add("Ro")
    url = f"{severity.link('Ro')}recap/"
    assert "When your GM starts a game night" in client.get(url).text
    assert client.get(f"{url}{nights.latest(game.campaign).id}/").status_code == 404


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> &amp; *a* _b_ `c` ~~d~~ \\* ![e](f) [g]: h <i@j.k> @everyone",
        "# a\n> b\n- c\n+ d\n1. e\n2) f\n---\ng\n===\n```\nh | i\n:-- | --\nj\\",
    ],
)
def test_users_text_stays_text(game, as_gm, text):
    game.do("note", text=text, shared=True)
    night = nights.latest(game.campaign)
    tokens = (
        MarkdownIt().enable(["table", "strikethrough"]).parse(as_markdown(recap_of(game.campaign, night)))
    )
    parts = [token for token in tokens if token.type == "inline"][-1].children
    assert "".join({"text": part.content, "hardbreak": "\n"}[part.type] for part in parts) == text
    home, link = game.campaign.get_absolute_url(), game.link("Mara")
    for url in home, f"{home}journal/", f"{home}nights/{night.id}/", link, f"{link}recap/":
        assert "<script>alert" not in as_gm.get(url).text


def test_the_api_lists_nights_and_gives_their_recaps(game, api):
    path = f"campaigns/{game.campaign.id}"
    wound(game, "Mara", "Cut")
    entry = api.post(f"{path}/actions", {"type": "start_night", "date": "2027-01-09"}).json()["entry"]
    page = api.get(f"{path}/nights", limit=1).json()
    assert page["nights"] == [{"id": entry["id"], "number": 2, "name": "", "date": "2027-01-09"}]
    [first] = api.get(f"{path}/nights", cursor=page["next"]).json()["nights"]
    recap = api.get(f"{path}/nights/{first['id']}/recap").json()
    assert recap["sections"][0] == {"heading": "Hurt", "lines": ["Mara was wounded: Cut."]}
    assert recap["markdown"].startswith("## Game night 1: The mill\n")
    assert api.get(f"{path}/nights/nothing/recap").status_code == 404


@pytest.mark.sweep
@pytest.mark.parametrize("system", builtin.KEYS)
def test_random_play_in_any_game_has_a_recap_without_foes_or_hidden_wounds(gm, system):
    game = StoredGame(CampaignFactory(owner=gm, system=system))
    game.do("start_night")
    for name in "ABC":
        game.do(
            "add_character", **new_sheet(random.Random(name), game.state) | {"kind": "party", "minor": False}
        )
    play_at_random(game, 3, 15)
    text = "".join(as_markdown(recap_of(game.campaign, night)) for night in nights.page(game.campaign, 50)[0])
    everyone = game.state.characters.values()
    injuries = [injury for character in everyone for injury in character.injuries]
    visible = " ".join(injury.name for injury in injuries if not injury.hidden)
    kept_back = [each.name for each in everyone if each.kind == "foe"]
    kept_back += [injury.name for injury in injuries if injury.name not in visible]
    assert "joined the party" in text
    assert [name for name in kept_back if name in text] == []


def test_a_death_that_is_days_away_and_not_certain_is_due_next(charts):
    charts.add("Gus", max_hp=20)
    charts.do("start_night")
    rule = "every day: check Grit; fail 3 times: die"
    charts.do("add_wound", character="Gus", name="Fever", healing={"by": "time", "dice": "21"}, rules=[rule])
    recap = recap_of(charts.campaign, nights.page(charts.campaign, 1)[0][0])
    assert "Gus could die in 3 days." in dict(recap.sections)["Due next"][0]
