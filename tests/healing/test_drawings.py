import gzip
import re
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calendars.dates import Dates
from healing.anatomy import PARTS, spot_of
from healing.axis import Scale, ticks_on
from healing.figure import figure
from healing.timeline import timeline
from healing.timeline_rows import FOR_EVER, timeline_rows
from rules.visibility import visible_state
from tests.games import RulesGame
from tests.healing.patients import BANDS, patient, timed, weekly, wound


def drawn(game):
    return timeline(game.state, game.state.characters.values(), Dates())


def row(game, n=0):
    return timeline_rows(game.state, game["Gus"], Dates())[n]


def words(markup):
    return " ".join("".join(ElementTree.fromstring(markup).itertext()).split())


def hurt(*locations, name="Cut"):
    game = RulesGame("severity")
    game.add("Gus")
    for location in locations:
        game.do("add_wound", character="Gus", name=name, location=location)
    return game


def test_a_row_shows_nights_in_care_and_the_gaps_between():
    game = patient(timed(30, care=BANDS))
    for carer, days in (None, 2), ("Ada", 5), (None, 3), ("Ada", 1):
        game.do("set_care", character="Gus", carer=carer)
        game.do("advance", unit="day", count=days)
    assert set(row(game).marks) == {
        *[("hit", 1), ("open", 1, 12), ("ahead", 12, 31), ("planned", 12, 31), ("roll", 31)],
        *[("gap", 1, 3), ("care", 3, 8), ("gap", 8, 11), ("care", 11, 12)],
    }
    assert "Taken on day 1. 6 nights in care, and 5 without. A care check is to come." in words(drawn(game))


def test_weekly_stalled_and_endless_wounds():
    game = patient(weekly(11), timed(30, stalls=True), wound())
    assert {("roll", 8), ("median", 8), ("likely", 8, 29)} <= set(row(game, 0).marks)
    assert {("ahead", 1, 7), ("stalled", 7, FOR_EVER)} <= set(row(game, 1).marks)
    assert ("unending", 1, FOR_EVER) in row(game, 2).marks
    assert "9 times in 10 by day 29" in words(drawn(game))


def test_history_has_scars_but_no_removed_wound():
    game = patient(timed(3, leaves="light"), timed(9))
    game.do("remove_wound", wound="Gus#2")
    game.do("advance", unit="day", count=5)
    game.do("add_lasting", character="Gus", name="Curse", grade="severe")
    said = words(drawn(game))
    assert "Hurt 1 Healed on day 4; lasting: light." in said
    assert "Curse Lasting since day 6: severe." in said
    assert "Hurt 2" not in said


def test_a_row_ends_at_a_death():
    game = patient(weekly(11))
    game.do("advance", unit="day", count=2)
    game.do("damage", character="Gus", amount=99, no_wound=True)
    game.do("advance", unit="day", count=20)
    assert row(game).marks == (("open", 1, 3), ("hit", 1), ("died", 3))


def test_a_hidden_wound_leaves_no_trace_in_a_veiled_drawing():
    game, clean = patient(weekly(15), weekly(5)), patient(weekly(15))
    game.do("hide_wound", wound="Gus#2")
    assert "hidden" in words(drawn(game))
    game.state = visible_state(game.state)
    assert (drawn(game), figure(game["Gus"])) == (drawn(clean), figure(clean["Gus"]))


def test_a_round_changes_no_markup_and_the_unhurt_have_no_timeline():
    game = patient(weekly(11), timed(4))
    before = drawn(game)
    game.do("advance", unit="round", count=1)
    assert drawn(game) == before
    assert drawn(patient()) == ""


def test_names_stay_text():
    name = '<b onclick="x">&'
    game = hurt("head", None, name=name)
    assert words(drawn(game)).count(name) == words(figure(game["Gus"])).count(name) == 2


@given(st.integers(1, 4000), st.lists(st.integers(1, 6000) | st.just(FOR_EVER), min_size=1))
def test_a_scale_keeps_days_in_order_and_on_the_page(today, days):
    scale = Scale.fitting(days, today)
    places = [scale.x(day) for day in sorted([*days, today])]
    assert places == sorted(places)
    assert 0 <= places[0] <= places[-1] <= 100
    for ticks in ticks_on(scale, Dates()).values():
        assert all(a.right < b.left for a, b in pairwise(sorted(ticks)))
    assert scale.x(today) < 60 or max(days) <= today


@pytest.mark.parametrize(
    ("location", "part", "side"),
    [
        ("left_hand", "hand", 1),
        ("right_eye", "eye", -1),
        ("chest", "chest", 0),
        ("ribs", "rib", 0),
        ("vitals", "torso", 0),
        ("lower_left_leg", "shin", 1),
        ("right_lower_arm", "forearm", -1),
        ("arm_(left)", "arm", 1),
        ("back_of_the_head", "head", 0),
        ("dominant_hand", "hand", -1),
    ],
)
def test_places_land_on_the_characters_own_side(location, part, side):
    _, x, y = PARTS[part]
    assert spot_of(location, "right") == (x * side, y, False)


@pytest.mark.parametrize(
    ("name", "location", "part", "side"),
    [
        ("Punctured torso", None, "torso", 0),
        ("Cracked Ribs", None, "rib", 0),
        ("Left knee twisted", None, "knee", 1),
        ("Broken wrist (left arm)", "left_arm", "wrist", 1),
        ("Broken nose", "left_arm", "arm", 1),
        ("Arm wound", "right_hand", "hand", -1),
    ],
)
def test_a_name_places_a_wound_but_never_overrules_its_location(name, location, part, side):
    _, x, y = PARTS[part]
    assert spot_of(location, "right", name) == (x * side, y, False)


def test_a_name_of_two_parts_or_of_a_beasts_place_is_not_drawn():
    assert spot_of(None, "right", "Neck or knee") is spot_of("tail", "right", "Broken back") is None


def test_a_limb_of_unknown_side_is_ringed_on_both():
    markup = figure(hurt(None, name="Torn leg")["Gus"])
    assert sorted(re.findall(r'class="either open" cx="(-?\d+)"', markup)) == ["-17", "17"]
    assert "1? 1?" in words(markup)
    assert "Torn leg side not known" in words(markup)


def test_another_shape_of_body_has_a_list_and_no_figure():
    markup = figure(replace(hurt("head")["Gus"], location_table="horse"))
    assert ("<svg" in markup, words(markup)) == (False, "Gus Cut head")


def test_ticks_are_whole_weeks_from_today():
    game = patient(weekly(11), care={"carer": "Ada"})
    game.do("advance", unit="day", count=2)
    assert ("planned", 3, 29) in row(game).marks
    assert "Today, day 3" in words(drawn(game))
    ticks = ticks_on(Scale.fitting([1, 52], 10), Dates())["broad"]
    assert [int(tick.label[4:]) for tick in ticks] == [3, 17, 24, 31, 38, 45, 52]


@pytest.mark.parametrize("location", [None, "tail", "left_wing", "left_hind_leg", "soul"])
def test_other_places_are_listed_beside_the_figure(location):
    markup = figure(hurt(location)["Gus"])
    assert "With no place on the figure Cut" in words(markup)
    assert "leader" not in markup


def test_wounds_in_one_place_share_a_line_and_are_all_listed():
    markup = figure(hurt("left_leg", *["torso"] * 6, "head")["Gus"])
    assert sorted(re.findall(r'dy="4"[^>]*>([^<]+)', markup)) == ["1", "2–7", "8"]
    assert markup.count("<li") == 8


def test_numbers_never_crowd_and_the_figure_stays_small():
    parts = ["eye", "ear", "jaw", "neck", "shoulder", "wrist", "hand", "thumb", "ankle", "foot", "toe"]
    markup = figure(hurt(*(f"left_{part}" for part in parts))["Gus"])
    heights = [int(y) for y in re.findall(r'y="(\d+)" dy', markup)]
    assert len(heights) == len(parts)
    assert all(heights[n] - heights[n - 1] >= 13 for n in range(1, len(parts)))
    assert len(gzip.compress(markup.encode())) < 2500


def test_the_figure_lists_a_location_that_is_only_part_of_a_word_in_the_name():
    game = RulesGame("charts")
    game.add("Gus")
    for name in "Spear cut", "Torn ear":
        game.do("add_wound", character="Gus", name=name, location="ear")
    words = " ".join(re.sub("<[^>]*>", " ", figure(game["Gus"])).split())
    assert ("Spear cut ear" in words, "Torn ear ear" in words) == (True, False)
