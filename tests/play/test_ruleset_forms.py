"""Each form asks what its campaign's ruleset needs, and nothing else."""

import pytest

from journal.models import Entry
from play.forms.paths import field_name
from rules.actions import ACTIONS
from rules.engine.conditions import time_left
from rules.rulesets import builtin
from tests.play.forms import Form, tap
from tests.play.games import DEADLINES, GRIM, HEROIC, ODD, start

SEVERITY, CHARTS = (builtin.ruleset(key).text for key in ("severity", "charts"))
TEXTS = {
    "severity": SEVERITY,
    "charts": CHARTS,
    "heroic": HEROIC,
    "grim": GRIM,
    "deadlines": DEADLINES,
    "odd": ODD,
}


@pytest.fixture
def game_of(gm):
    def game_of(key):
        game = start(gm, TEXTS[key])
        for name in ("Ada", "Bo"):
            game.add(name, numbers={track.name: 9 for track in game.campaign.ruleset.sheet_tracks})
        return game

    return game_of


@pytest.fixture
def fix_latest(as_gm):
    return lambda game: Form.at(
        as_gm, f"/c/{game.campaign.id}/journal/{Entry.objects.latest('number').key}/fix/"
    )


def asked(opened):
    form = opened.response.context["form"]
    names = {field.name for field in form.visible_fields()} | set((form.other_button or ())[:1])
    return names - {"others", "hidden", "cause"}


@pytest.mark.parametrize(
    ("key", "fields"),
    [
        (
            "severity",
            {
                "injury": "modifier name location melee_own melee_opponent melee_margin melee_use"
                " roll_injury roll_location roll_duration",
                "set_care": "carer skill bed_rest expert medicine",
            },
        ),
        (
            "charts",
            {
                "damage": "amount chart modifier no_wound roll_chart roll_death_save",
                "heal": "amount",
                "set_care": "carer skill bed_rest",
                "set_numbers": "tracks_hp tracks_con_damage",
            },
        ),
        (
            "heroic",
            {
                "damage": "amount tags no_wound roll_table roll_check",
                "heal": "amount magical",
                "set_care": "carer bed_rest",
                "change_settings": "settings_days_per_month",
                "set_condition": "condition on count unit",
            },
        ),
        ("grim", {"damage": "amount track chart modifier no_wound roll_chart roll_duration"}),
        (
            "deadlines",
            {
                "injury": "modifier name roll_chart roll_duration",
                "set_care": "carer",
                "advance": "count unit own_dice",
                "event": "name characters own_dice",
            },
        ),
        ("odd", {"damage": "amount track", "set_care": "", "event": "name characters rest own_dice"}),
    ],
)
def test_a_form_asks_only_what_the_game_needs(game_of, form, key, fields):
    game = game_of(key)
    assert {type: asked(form(game, type, character="Ada")) for type in fields} == {
        type: set(names.split()) for type, names in fields.items()
    }


@pytest.mark.sweep
@pytest.mark.parametrize("key", ["heroic", "deadlines", "odd"])
def test_every_form_opens_and_takes_being_sent_as_it_is(game_of, form, key):
    game = game_of(key)
    game.do("add_wound", character="Ada", name="Cut", rules=["on care: heal"])
    for type in ("downtime", *ACTIONS):
        if ACTIONS[type].is_of_use(game.campaign.empty_state()) and type != "change_ruleset":
            opened = form(game, type, character="Ada")
            assert "a <b>" not in opened.html + opened.send().html


def test_numbers_with_any_names_are_added_edited_set_and_fixed(game_of, form, fix_latest):
    game, mind, odd = game_of("odd"), "santé mentale", "a <b> & c's"
    typed = {field_name("numbers", odd): "7", field_name("tracks", "count"): "6"}
    refused = form(game, "add_character", kind="foe").send(name="Rat 4 Santé mentale x2", **typed)
    assert "above 5" in refused.errors["tracks_count"][0]
    assert refused.send(tracks_count="2").is_done
    assert (game["Rat 2"].stats[odd], game["Rat 2"].tracks) == (7, {mind: 4, "count": 2})
    assert "Nothing is different now" in fix_latest(game).send().html

    one, other = (form(game, "edit_character", character="Ada") for _ in range(2))
    one.send(**{field_name("numbers", "力"): "5"})
    other.send(**{field_name("numbers", mind): "12"})
    assert (game["Ada"].stats["力"], game["Ada"].maxima) == (5, {mind: 12})
    assert form(game, "set_numbers", character="Ada").send(tracks_count="3").is_done
    assert fix_latest(game).send(**{field_name("tracks", mind): "1"}).send("accept").is_done
    assert game["Ada"].tracks == {mind: 1, "count": 3}


@pytest.mark.parametrize(
    ("type", "given", "shown"),
    [
        (
            "add_character",
            {"name": "Kit", "max_hp": 9, "hp": 4, "con": 13},
            {"numbers_con": "13", "tracks_hp": "4"},
        ),
        (
            "add_party",
            {"sheets": [{"name": "Kit", "max_hp": 9, "fort": 2}]},
            {"pasted": "Name, Max hp, Fort\nKit, 9, 2\n"},
        ),
        ("edit_character", {"character": "Ada", "max_hp": 20, "level": 3}, {"numbers_hp": "20"}),
        ("set_numbers", {"character": "Ada", "hp": 2, "con_damage": 1}, {"tracks_con_damage": "1"}),
        ("revive", {"character": "Bo", "hp": 5}, {"tracks_hp": "5"}),
    ],
)
def test_a_fix_shows_what_was_given_in_the_apis_own_fields(game_of, fix_latest, type, given, shown):
    game = game_of("charts")
    game.do("set_condition", character="Bo", condition="dead")
    game.do(type, **given)
    opened, state = fix_latest(game), game.state
    assert {name: opened.values[name][0] for name in shown} == shown
    assert opened.send().send("accept").is_done
    assert game.state == state


def test_reviving_with_one_track_still_raises_the_others(game_of, form):
    game = game_of("heroic")
    game.do("damage", character="Ada", amount=30)
    assert form(game, "revive", character="Ada").send(tracks_exhaustion="1").is_done
    assert (game.track("Ada", "hp"), game.track("Ada", "exhaustion")) == (1, 1)


def test_a_hit_and_healing_take_their_track_and_the_chart_is_asked_for_only_when_needed(game_of, form):
    game = game_of("grim")
    assert form(game, "damage", character="Ada").send(amount="2").is_done
    refused = form(game, "damage", character="Ada").send(amount="3", track="flesh", roll_chart="1")
    assert "Which type" in refused.errors["chart"][0]
    [(cuts, _), _] = refused.response.context["form"].choices_of("chart")
    assert "Nick" in refused.send(chart=cuts).html
    assert form(game, "heal", character="Ada").send(amount="1", track="flesh").is_done
    assert game["Ada"].tracks == {"grit": 7, "flesh": 7}


@pytest.mark.parametrize(
    ("typed", "name", "stacks", "seconds"),
    [
        ("2 Weary for 3 rounds", "weary", 2, 18),
        ("weary x3", "weary", 3, None),
        ("dazed for an hour", "dazed", None, 3600),
        ("dazed 1 minute", "dazed", None, 60),
        ("3 sheets to the wind", "3 sheets to the wind", None, None),
        ("out for blood", "out for blood", None, None),
    ],
)
def test_a_conditions_box_takes_its_stacks_and_time(game_of, form, typed, name, stacks, seconds):
    game = game_of("grim")
    assert form(game, "set_condition", character="Ada").send(condition=typed).is_done
    assert (*game.status("Ada").conditions, game.status("Ada").stacks.get(name)) == (name, stacks)
    assert time_left(game["Ada"], name, game.state.now) == seconds


def test_a_time_that_cannot_be_read_is_not_taken_for_part_of_the_name(game_of, form):
    sent = form(game_of("grim"), "set_condition", character="Ada").send(condition="dazed for 1d4 rounds")
    assert "a number and a unit" in sent.errors["condition"][0]


def test_an_event_is_for_the_party_or_for_whom_it_was_opened(as_gm, game_of, form, fix_latest):
    game = game_of("heroic")
    for name in ("Ada", "Bo"):
        game.do("damage", character=name, amount=3)
    assert "Short rest (1 hour)" in form(game, "event").html
    assert (
        "Tick at least one"
        in form(game, "event").send(name="long rest", characters=False).errors["characters"][0]
    )
    assert form(game, "event", character="Ada").send(name="long rest").is_done
    assert [game.track(name) for name in ("Ada", "Bo")] == [9, 6]
    assert tap(as_gm, game, "event/?name=long+rest").is_done
    assert game.track("Bo") == 9
    assert "Nothing is different now" in fix_latest(game).send().html


def test_a_wounds_rules_are_typed_kept_from_its_row_or_taken_away(game_of, form):
    game = game_of("deadlines")
    opened = form(game, "add_wound", character="Ada")
    fever = next(
        key for key, label in opened.response.context["form"].choices_of("like") if "Fever (Crit" in label
    )
    refused = opened.send(name="Bite", rules="on care: heal\r\nafter 2 dais: die")
    assert refused.errors["rules"][0].startswith("Line 2: “after 2 dais: die”")
    assert refused.send(rules="On care: heal").is_done
    assert opened.send(like=fever).is_done
    assert opened.send(like=fever, rules="none").is_done
    assert [len(wound.rules) for wound in game["Ada"].wounds] == [1, 1, 0]

    edit = form(game, "edit_wound", wound="Ada#1")
    assert edit.values["rules"] == ["on care: heal"]
    assert "its rules" not in edit.send(name="Nip").html
    assert edit.send(rules="").is_done
    assert not game["Ada"].wounds[0].rules


def test_an_ailment_can_be_given_in_any_game(as_gm, game_of, form, fix_latest):
    game = game_of("severity")
    opened = form(game, "add_wound", character="Ada")
    first = next(key for key, _ in opened.response.context["form"].choices_of("like") if "ailments/" in key)
    assert tap(as_gm, game, f"add_wound/?character={game['Ada'].id}&like={first}").is_done
    assert game["Ada"].wounds[0].rules
    assert "Nothing is different now" in fix_latest(game).send().html


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_fixing_a_change_of_ruleset_keeps_its_text(game_of, fix_latest, line_end):
    game = game_of("odd")
    game.do("change_ruleset", text=f"\n{ODD}[tracks.stress]  \n\n".replace("\n", line_end))
    opened, text = fix_latest(game), game.state.ruleset.text
    as_a_browser_sends_it = opened.values["text"][0].replace("\r\n", "\n").replace("\n", "\r\n")
    assert opened.send(text=as_a_browser_sends_it).send("accept", text=as_a_browser_sends_it).is_done
    assert game.state.ruleset.text == text
