"""Skipping, downtime, and asking for dice as time passes."""

import pytest

from rules.actions.add_wound import AddWound
from rules.dice.rolls import Dice, LoneNumber, Roll
from rules.engine.care import nights_to_lapse
from rules.errors import ConfirmNeeded, Refused, RollNeeded, RollRequest
from rules.narration import paragraphs, working
from rules.time import day_of, span_in_words
from tests.games import RulesGame


@pytest.fixture
def triage():
    game = RulesGame("charts")
    game.add("Mara", max_hp=30, hp=4)
    game.add("Lena", heal=7)
    game.do("damage", {"chart": [4, 4]}, character="Mara", amount=4, chart="slashing")
    return game


def test_skipping_stops_at_each_turn_for_the_worse_and_short_of_a_death(triage):
    stops = []
    for _ in range(3):
        triage.do("skip")
        stops.append(triage["Mara"].tracks["hp"])
    assert stops == [0, -1, -9]
    with pytest.raises(ConfirmNeeded, match="Mara dies in the very next round"):
        triage.do("skip")
    triage.do("skip", confirm=True)
    assert triage["Mara"].dead


def test_skipping_stops_when_a_held_wound_drops_someone(triage):
    triage.do("pressure", {"pressure": [20]}, wound="Mara#1", healer="Lena")
    assert "Mara is disabled" in triage.says("skip")
    assert triage.state.now == 120


def test_skipping_stops_for_a_treatment(triage):
    triage.do("heal", character="Mara", amount=20)
    triage.do("treat", wound="Mara#1", healer="Lena")
    assert triage.says("skip", {"treat": [12]}) == (
        "Time moves on 10 rounds. Mara bleeds 9 hit points from the Leg Wound. Mara is treated for the Leg Wound."
    )


def test_skipping_follows_shock_that_has_no_wound():
    game = RulesGame("charts")
    game.add("Gus")
    game.do("set_condition", character="Gus", condition="shock")
    game.do("skip")
    assert game["Gus"].tracks["con_damage"] == 1


def test_the_dice_asked_for_are_each_characters_next(triage):
    triage.do("damage", {"chart": [1, 1]}, character="Lena", amount=10, chart="bludgeoning")
    for wound in ("Mara#1", "Lena#1"):
        triage.do("treat_wound", wound=wound)
    with pytest.raises(RollNeeded) as asked:
        triage.do("advance", unit="week", count=6, ask=["recovery"])
    assert [(need.label, need.dice) for need in asked.value.needs] == [
        ("Mara’s recovery from Leg Wound (Fortitude save, DC 15)", "1d20"),
        ("Lena’s recovery from Bruised (Fortitude save, DC 10)", "1d20"),
    ]


def test_a_missing_roll_is_asked_for_before_what_might_never_happen(triage):
    with pytest.raises(RollNeeded):
        triage.do(
            "roll_table", {"duration": [9]}, character="Mara", table="injury", modifier=10, ask=["injury"]
        )


def test_typing_one_roll_moves_no_other():
    def played(dice):
        game = RulesGame("severity")
        game.add("Ada")
        return game.do("injury", {"injury": [9], **dice}, character="Ada").rolls[-1]

    assert played({}) == played({"location": [1]})


@pytest.fixture
def ward():
    game = RulesGame("severity")
    for name, check, duration in ("Ada", 8, 5), ("Bryn", 12, 3), ("Cy", 17, 2):
        game.add(name)
        game.do("injury", {"injury": check, "duration": duration}, character=name, location="left_leg")
    return game


def test_downtime_until_the_next_recovery(ward):
    result = ward.do("downtime", until="recovery")
    assert (ward.state.day, result.summary) == (6, "the downtime of 5 days")


def test_downtime_until_all_are_fit_says_who_never_will_be(ward):
    ward.do("injury", {"injury": 20}, character="Ada", location="head")
    ward.do("add_wound", character="Ada", name="Curse")
    ward.do("fatigue", characters=["Bryn"], amount=1)
    with pytest.raises(ConfirmNeeded, match=r"Ada is dying.*Cy will not be fit without a carer"):
        ward.do("downtime", until="fit")
    said = ward.says("downtime", until="fit", plans={"Bryn": {"rest": "none"}}, confirm=True)
    assert ward.state.day == 22
    assert "Ada will not be fit as things stand: Mortal wound to the head has to be settled." in said
    assert "Bryn will not be fit as things stand: they get no rest." in said
    assert "Cy will not be fit as things stand: Heavy wound to the left leg needs a carer." in said


def test_without_natural_healing_time_restores_no_hit_points():
    game = RulesGame("charts", natural_healing=False)
    game.add("Gus", hp=3)
    with pytest.raises(Refused, match="Gus: this rest does nothing for their hit points"):
        game.do("downtime", until="fit")
    game.do("change_settings", settings={"natural_healing": True})
    game.do("downtime", until="fit")
    assert (game["Gus"].tracks["hp"], game.state.day) == (10, 8)


def test_downtime_sets_care_and_remembers_rest(ward):
    ward.do("downtime", count=2, plans={"Cy": {"carer": "Wren", "skill": 2, "rest": "full"}})
    assert (ward["Cy"].care.carer, ward["Cy"].downtime_rest, ward["Cy"].wounds[0].tended) == (
        "Wren",
        "full",
        ((1, 15),),
    )
    ward.do("downtime", until="day", day=20)
    assert ward.state.day == 20


def test_only_care_that_would_lapse_before_the_wound_heals_is_about_to(ward):
    ward.do("advance", unit="day", count=2)
    left = [nights_to_lapse(c.wounds[0], c.care, ward.state.now) for c in ward.state.party]
    assert left == [None, 5, 5]


def test_ending_a_fight_can_clear_the_foes(ward):
    ward.add("Wolf", kind="foe", count=2)
    ward.do("end_fight", retire=["Wolf 1"])
    assert [c.name for c in ward.state.roster if c.kind == "foe"] == ["Wolf 2"]


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (6, "1 round"),
        (120, "20 rounds"),
        (186, "3 minutes and 1 round"),
        (3600, "1 hour"),
        (86400 * 18, "2 weeks and 4 days"),
    ],
)
def test_a_span_is_in_the_games_words(seconds, words):
    assert span_in_words(seconds) == words


def test_a_report_gives_each_patient_a_paragraph_and_says_who_is_still_hurt(ward):
    ward.do("end_fight")
    ward.do("set_care", character="Ada", bed_rest=True)
    plans = {name: {"carer": "Wren"} for name in ("Bryn", "Cy")}
    events = ward.do("downtime", {"care": [15]}, count=3, plans=plans, discharge=True).events
    assert paragraphs(events) == [
        "Care for Bryn and Cy: Wren (+0). Time moves on 3 weeks, to day 22.",
        "Ada recovers on day 6 from the Light wound to the left leg.",
        "Bryn recovers on day 22 from the Medium wound to the left leg (with no lasting effect).",
        "Ada, Bryn and Cy each sleep off 1 level of fatigue.",
        "Cy is still hurt: Heavy wound to the left leg.",
        "Ada and Bryn need no more care.",
    ]
    assert paragraphs(ward.do("end_fight").events) == [
        "The fight ends. Ada, Bryn and Cy each gain 1 level of fatigue."
    ]
    ward.do("advance", unit="day", count=1)
    assert "(no rest)" in ward.says("downtime", unit="day", rest="none", discharge=True)


def test_the_working_says_whose_rolls_they_are_if_they_are_several_peoples(triage):
    triage.do("treat_wound", wound="Mara#1")
    events = triage.do("roll_table", {"chart": 1}, character="Mara", others=["Lena"], table="slashing").events
    assert [step.partition(":")[0] for step in working(events)] == ["Mara", "Lena"]


@pytest.mark.parametrize(("dice", "day"), [("1d6+10", 16), ("2d6", 6)])
def test_a_lone_number_is_a_face_or_a_sum(triage, dice, day):
    healing, rolls = {"by": "time", "dice": dice}, [LoneNumber(purpose="duration", faces=[5])]
    triage.play(AddWound(character=triage["Lena"].id, name="Burn", healing=healing, rolls=rolls))
    assert day_of(triage["Lena"].wounds[0].due_at) == day


def test_kept_dice_are_used_if_they_fit_and_the_rest_are_left_over():
    kept = [Roll(character="a", purpose="care", faces=[face]) for face in (7, 15, 3)]
    dice = Dice("seed", kept=kept)
    assert dice.roll(RollRequest("a", "care", "1d20", "")) == kept[0]
    assert len(dice.roll(RollRequest("a", "care", "2d20kh1", "")).faces) == 2
    assert dice.kept.left() == kept[2:]


@pytest.mark.parametrize("by", ["gm", "unsure"])
def test_a_wound_that_waits_for_the_gm_has_no_timer(ward, by):
    ward.do("add_wound", character="Ada", name="Curse", healing={"by": by})
    assert "Curse heals when the GM says." in ward.says("downtime", until="fit", confirm=True)
