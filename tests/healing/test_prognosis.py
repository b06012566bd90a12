from fractions import Fraction

import pytest

from calendars.dates import Dates
from healing.care_comparison import compare_care
from healing.party_fitness import party_verdict, patients
from healing.prognosis import heals_when, wound_prognoses
from healing.words import ordinal, percent
from rules.state import Care
from tests.healing.patients import BANDS, patient, timed, weekly, wound

SATO = {"carer": "Dr Sato", "skill": 2}
BROKEN = timed(35, care=[{"at_least": 12}], leaves="light")
SHATTERED = timed(60, care=BANDS, leaves="severe", stalls=True)


def outlook(game):
    return list(wound_prognoses(game.state, game["Gus"], Dates()).values())


def compared(game, **plan):
    return compare_care(game.state, game["Gus"], Care(**plan), None, Dates())


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        (timed(21), "Heals in 3 weeks, on day 22"),
        (timed(1), "Heals tomorrow, on day 2"),
        (timed(10), "Heals in 1 week and 3 days, on day 11"),
        (timed(5, unit="month"), "Heals in 5 months, on day 151"),
        (timed(76), "Heals in 2 months and 2 weeks, on day 77"),
        (timed(63), "Heals in 2 months and 3 days, on day 64"),
        (timed(3, unit="round"), "Heals in 3 rounds"),
        (weekly(10), "Next roll on day 8, needs 10 (55%)"),
        (SHATTERED, "Stalls on day 8 unless it gets a carer"),
        (timed(6, stalls=True), "Heals in 6 days, on day 7"),
        (wound(), "Does not heal by itself"),
        (wound(survived="Hurt 1"), "Life or death: the GM settles it"),
    ],
)
def test_how_a_wound_heals(kind, sentence):
    game = patient(kind)
    assert heals_when(game.state, game["Gus"], game["Gus"].wounds[0], Dates()) == sentence
    assert outlook(game)[0][0] == sentence


def test_weekly_wounds_wait_their_turn():
    second, first = outlook(patient(weekly(16, leaves="severe"), weekly(11)))
    assert first == ["Next roll on day 8, needs 11 (50%)", "Likely healed by day 8; 9 times in 10 by day 29"]
    assert second == [
        "Second in line for weekly rolls",
        "25% a week once its turn comes",
        "Likely healed by day 36; 9 times in 10 by day 78",
        "Will leave a severe lasting effect",
    ]


def test_the_odds_of_a_care_check():
    assert outlook(patient(BROKEN, care=SATO))[0][1:] == [
        "45% to leave a light lasting effect",
        "Care check at +2",
    ]


def test_neglect_is_foretold_and_then_reported():
    game = patient(SHATTERED)
    assert "Loses its care check on day 8 unless it gets a carer" in outlook(game)[0]
    game.do("advance", unit="day", count=9)
    assert outlook(game)[0] == [
        "Stalled: it needs a carer",
        "With a carer from today, it heals on day 64",
        "No care check: a weekly checkup was missed",
    ]
    game.do("set_care", character="Gus", **SATO)
    game.do("downtime", until="fit")
    assert game.state.day == 64


def test_time_stands_still_for_the_dead_and_the_retired():
    dead, retired = patient(weekly(10), BROKEN), patient(weekly(10), BROKEN)
    dead.do("damage", character="Gus", amount=99, no_wound=True)
    retired.do("retire", characters=["Gus"])
    assert outlook(dead) == [["Still open at death"]] * 2
    assert outlook(retired) == [["Does not heal while out of play"]] * 2
    assert compared(dead, **SATO) == compared(retired, **SATO) == []


def test_a_doctor_is_set_beside_going_alone_whether_or_not_already_hired():
    plan = {"carer": "Dr Sato", "skill": 6, "bed_rest": True}
    sentence = "Alone, 25% a week, about 4 weeks; with Dr Sato and bed rest, 55%, about 2 weeks"
    assert (
        compared(patient(weekly(16)), **plan)
        == compared(patient(weekly(16), care=plan), **plan)
        == [sentence]
    )


def test_care_that_does_not_help_says_why():
    game = patient(weekly(16), fort=5)
    assert "both a carer and bed rest" in compared(game, **SATO)[1]
    assert compared(game, **SATO, bed_rest=True)[1] == "That is no better than Gus’s own save"
    assert compared(game, skill=5, expert=True) == ["Alone, 50% a week, about 2 weeks"]


def test_what_bed_rest_and_a_carer_do_for_timed_wounds():
    assert compared(patient(BROKEN, timed(3), care=SATO), **SATO, bed_rest=True) == [
        "Hurt 1: with bed rest too, the chance of leaving a light lasting effect goes from 45% to 20%"
    ]
    assert "alone, it stalls; with Dr Sato, it heals on day 61" in compared(patient(SHATTERED), **SATO)[0]
    assert compared(patient(SHATTERED, care=SATO)) == ["Hurt 1: with no care, it stalls and does not heal"]


def test_a_carer_comes_too_late_for_a_lapsed_wound():
    game = patient(BROKEN)
    game.do("advance", unit="week", count=1)
    assert compared(game, **SATO) == [
        "Hurt 1: with Dr Sato, it still leaves a light lasting effect, because its care has lapsed"
    ]


def test_a_long_comparison_is_cut_short():
    assert compared(patient(*[BROKEN] * 20), **SATO)[6:] == ["And 14 more wounds"]


@pytest.mark.parametrize(
    ("kinds", "verdict"),
    [
        ([], ("Everyone is fit", "", "")),
        ([timed(14)], ("The party is fit in 2 weeks", "By day 15", "")),
        ([timed(2, unit="hour")], ("The party is fit later today", "", "")),
        (
            [weekly(11)],
            ("The party is likely fit in 1 week", "By day 8; 9 times in 10 by day 29", ""),
        ),
        (
            [weekly(11), timed(70)],
            ("The party is fit in 2 months and 1 week", "By day 71, at least 9 times in 10", ""),
        ),
        ([SHATTERED], ("Gus will not be fit as things stand", "", "warn")),
    ],
)
def test_when_the_party_will_be_fit(kinds, verdict):
    state = patient(*kinds).state
    assert party_verdict(state, patients(state, Dates()), Dates()) == verdict


def test_the_dying_are_named_before_any_odds():
    bleeding, mortal = patient(), patient(wound({"kind": "condition", "name": "dying"}, survived="Hurt 1"))
    bleeding.do(
        "add_wound",
        character="Gus",
        name="Cut",
        dc=11,
        healing={"by": "weekly"},
        until_treated=[{"kind": "bleeding", "amount": 2}],
    )
    for game, danger, outcome in (
        (bleeding, "Dies in 10 rounds without more help", "the party is likely fit in 1 week"),
        (mortal, "Dying of Hurt 1", "Gus will not be fit as things stand"),
    ):
        [gus] = unfit = patients(game.state, Dates())
        detail = f"The odds here hold only if they survive. Then {outcome}."
        assert (gus.danger, party_verdict(game.state, unfit, Dates())) == (
            danger,
            ("Gus is dying", detail, "danger"),
        )


def test_a_patient_with_no_wound_says_what_ails_them():
    game = patient()
    game.do("damage", character="Gus", amount=2, no_wound=True)
    [gus] = patients(game.state, Dates())
    assert (gus.verdict.when, gus.ailments) == ("Fit in 2 days", "2 hit points lost")


def test_a_scar_that_is_certain_is_not_said_to_be_possible():
    sure = timed(60, care=[{"at_least": 12, "leaves": "light"}], leaves="severe", stalls=True)
    assert compared(patient(sure), **SATO)[0].endswith(
        "and leaves a severe lasting effect (45%) or a light lasting effect (55%)"
    )
    assert "and may leave" in compared(patient(SHATTERED), **SATO)[0]


def test_numbers_in_words():
    chances = [0, Fraction(1, 400), Fraction(1, 8), Fraction(399, 400), 1]
    assert [percent(chance) for chance in chances] == ["0%", "under 1%", "13%", "over 99%", "100%"]
    assert [ordinal(n) for n in (2, 11, 21, 42, 100)] == ["Second", "11th", "21st", "42nd", "100th"]
