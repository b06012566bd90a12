"""The odds against the game itself: every roll played out on small cases, and seeded dice on large ones."""

from collections import Counter
from copy import copy
from fractions import Fraction
from itertools import islice, product
from statistics import mean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.formula import parse
from rules.errors import RollNeeded
from rules.odds import healing_odds, queue
from rules.odds.timed import Ending, Stall, course_of
from rules.state import Care
from rules.time import day_of
from tests.healing.patients import BANDS, fort, patient, timed, weekly, wound

SATO = {"carer": "Dr Sato", "skill": 3}
CARE = st.builds(
    Care,
    carer=st.none() | st.just("Dr Sato"),
    skill=st.integers(-3, 9),
    bed_rest=st.booleans(),
    expert=st.booleans(),
    medicine=st.booleans(),
)


def every_roll(game, unit, count=1, rolls=()):
    """Each game that an advance can end in, with its chance."""
    after = copy(game)
    try:
        after.do("advance", unit=unit, count=count, ask=True, rolls=list(rolls))
    except RollNeeded as stop:
        need = stop.needs[0]
        throws = list(product(*(range(1, sides + 1) for sides in parse(need.dice).sides)))
        for faces in throws:
            for end, chance in every_roll(
                game, unit, count, [*rolls, {"purpose": need.purpose, "faces": faces}]
            ):
                yield end, chance / len(throws)
    else:
        yield after, Fraction(1)


def every_week(game, weeks):
    """After each week, the games that there can be, with their chances. Those that are alike are merged."""
    games = [(game, Fraction(1))]
    for _ in range(weeks):
        ends, chances = {}, Counter()
        for start, so_far in games:
            for end, chance in every_roll(start, "week"):
                key = (
                    tuple(w.id for w in end["Gus"].wounds),
                    frozenset((s.id, s.grade) for s in end["Gus"].lasting),
                )
                ends[key] = end
                chances[key] += so_far * chance
        games = [(ends[key], chance) for key, chance in chances.items()]
        yield games


def party_mended_by(game):
    return healing_odds.mended_by(
        game.state.day, [healing_odds.Mending(game.state, each) for each in game.state.party]
    )


def is_open(game, id):
    return any(wound.id == id for wound in game["Gus"].wounds)


def two_plain_wounds():
    return patient(weekly(12), weekly(8), fort=1)


def wounds_that_hinder_saves():
    pain = {"kind": "modifier", "name": "all_actions", "amount": -3}
    return patient(weekly(9, pain), weekly(9, fort(-2)), fort=4, pain_hinders_saves=True)


def a_scar_left_by_the_first():
    return patient(weekly(5, leaves="light", lasting={"light": [fort(-4)]}), weekly(8, leaves="severe"))


def a_fever_that_ends_on_the_second_roll():
    return patient(weekly(8), timed(14, fort(-6)), timed(3), wound(fort(1)))


def a_care_check_that_may_weaken():
    scarring = timed(
        10, fort(-1), care=BANDS, leaves="severe", lasting={"severe": [fort(-5)], "light": [fort(-1)]}
    )
    return patient(weekly(7), weekly(9), scarring, care=SATO)


def a_carer_who_is_better_only_at_first():
    return patient(weekly(6, fort(-6)), weekly(12), fort=6, care=SATO | {"bed_rest": True})


def constitution_that_comes_back():
    game = patient(weekly(6), con=18)
    game.do("set_numbers", character="Gus", con_damage=16)
    return game


SMALL = [
    two_plain_wounds,
    wounds_that_hinder_saves,
    a_scar_left_by_the_first,
    a_fever_that_ends_on_the_second_roll,
    a_care_check_that_may_weaken,
    a_carer_who_is_better_only_at_first,
    constitution_that_comes_back,
]


@pytest.mark.sweep
@pytest.mark.parametrize("case", SMALL)
def test_weekly_odds_agree_with_playing_out_every_roll(case):
    game = case()
    recovery, turns = (
        healing_odds.recovery_of(game.state, game["Gus"]),
        healing_odds.turns(game.state, game["Gus"]),
    )
    weeks = list(every_week(game, 10))
    healed = {id: [sum(c for g, c in games if not is_open(g, id)) for games in weeks] for id in turns}

    for id, turn in turns.items():
        by_day = dict(zip(range(8, 72, 7), healed[id], strict=True))
        assert turn.soonest == next(day for day, chance in by_day.items() if chance)
        levels = Fraction(1, 2), Fraction(9, 10)
        assert list(turn.band) == [next(day for day in by_day if by_day[day] >= level) for level in levels]
    first, *_, last = [*turns, *turns]
    assert recovery.next_roll() == (8, healed[first][0], 21 - 20 * healed[first][0])
    assert turns[first].chance == healed[first][0]

    # Nothing but the queue changes after ten weeks, so each wound left then takes 1/p rolls at the front.
    tail = sum(chance * rolls_left(end) for end, chance in weeks[-1])
    assert recovery.mean_weeks() == 1 + sum(1 - chance for chance in healed[last][:-1]) + tail


def rolls_left(game):
    count = sum(wound.heals_weekly for wound in game["Gus"].wounds)
    if not count:
        return 0
    healed = [(g, c) for g, c in every_roll(game, "week") if len(g["Gus"].wounds) < len(game["Gus"].wounds)]
    return 1 / sum(chance for _, chance in healed) + rolls_left(healed[0][0])


def test_the_next_roll_names_no_face_while_a_scar_could_change_it():
    game = patient(
        weekly(10), timed(7, care=BANDS, leaves="severe", lasting={"severe": [fort(-5)]}), care=SATO
    )
    healed = sum(chance for end, chance in every_roll(game, "week") if not end["Gus"].wounds)
    assert healing_odds.recovery_of(game.state, game["Gus"]).next_roll() == (8, healed, None)


@pytest.mark.parametrize("care", [{}, SATO, SATO | {"bed_rest": True}, {"medicine": True}])
def test_lasting_odds_agree_with_playing_out_every_care_check(care):
    game = patient(timed(12, care=BANDS, leaves="severe"))
    game.do("advance", unit="day", count=3)
    game.do("set_care", character="Gus", **care)
    (ending,) = healing_odds.endings(game.state, game["Gus"]).values()
    left = Counter()
    for end, chance in every_roll(game, "day", 9):
        left[next((scar.grade for scar in end["Gus"].lasting), None)] += chance
    assert ending.leaves == left


@settings(max_examples=120)
@given(
    st.integers(1, 40),
    st.sampled_from([("day", 1), ("hour", 12)]),
    st.booleans(),
    st.lists(st.tuples(CARE, st.integers(1, 9)), max_size=2),
    CARE,
)
def test_a_timed_wound_ends_or_stalls_as_foreseen(length, unit, stalls, history, care):
    game = patient(timed(length * unit[1], unit=unit[0], care=BANDS, stalls=stalls))
    for earlier, days in history:
        game.do("set_care", character="Gus", **dict(earlier))
        game.do("advance", unit="day", count=days)
    game.do("set_care", character="Gus", **dict(care))
    for open_wound in game["Gus"].wounds:
        course = course_of(open_wound, care, game.state.now)
        if isinstance(course, Stall):
            for day in range(game.state.day + 1, course.day + 45):
                game.do("advance", unit="day", count=1)
                assert (game["Gus"].wounds[0].due_at > open_wound.due_at) == (day >= course.day)
        else:
            game.do("advance", unit="day", count=45)
            (healed,) = game["Gus"].past
            assert (course.at, course.wound.record) == (healed.ended_at, healed.record)


@pytest.mark.sweep
def test_a_large_case_agrees_with_seeded_play():
    scars = {"severe": [fort(-3)], "light": [fort(-1)]}
    game = patient(
        *(weekly(dc, fort(-1)) for dc in (5, 8, 8, 10, 12, 14)),
        *(timed(days, fort(-2), care=BANDS, leaves="severe", lasting=scars) for days in (20, 45, 90)),
        fort=9,
        care=SATO | {"expert": True, "medicine": True},
    )
    game.add("Mara", max_hp=90, hp=1)
    game.do("add_wound", character="Mara", name="Cut", dc=19, healing={"by": "weekly"})
    game.do("treat_wound", wound="Mara#1")
    gus, plays = game["Gus"], []
    for seed in range(300):
        play = copy(game)
        play.seed = seed
        play.do("downtime", until="fit")
        plays.append(play)

    def days(id):
        return [day_of(w.ended_at) for play in plays for w in play["Gus"].past if w.id == id]

    def assert_fits(band, days):
        for day, level, slack in zip(band, (0.5, 0.9), (0.09, 0.055), strict=True):
            assert mean(d < day for d in days) - slack < level <= mean(d <= day for d in days) + slack

    turns = healing_odds.turns(game.state, gus)
    for id, turn in turns.items():
        assert_fits(turn.band, days(id))
    assert_fits(party_mended_by(game), [play.state.day for play in plays])
    weeks = [(day - 1) / 7 for day in days(list(turns)[-1])]
    assert (
        abs(healing_odds.expected_weeks(game.state, gus) - mean(weeks)) < 3 * stdev(weeks) / len(weeks) ** 0.5
    )
    for id, ending in healing_odds.endings(game.state, gus).items():
        left = Counter(scar.grade for play in plays for scar in play["Gus"].lasting if scar.id == f"{id}s")
        assert all(abs(left[g] / len(plays) - ending.leaves[g]) < 0.08 for g in ("severe", "light"))


@pytest.mark.parametrize("care", [{}, {"bed_rest": True}])
@pytest.mark.parametrize("sheet", [{"max_hp": 40, "hp": 3, "level": 2}, {"max_hp": 12, "hp": 11}])
def test_with_nothing_to_roll_the_party_is_fit_when_downtime_ends(sheet, care):
    game = patient(timed(4), care=care, **sheet)
    band = party_mended_by(game)
    game.do("downtime", until="fit")
    assert band == (game.state.day, game.state.day)


def test_a_wound_due_in_centuries_still_counts_all_its_nights():
    game = patient(timed(200_000, fort(-5), care=BANDS), weekly(11), care=SATO | {"bed_rest": True})
    (ending,) = healing_odds.endings(game.state, game["Gus"]).values()
    assert isinstance(ending, Ending)
    assert (ending.wound.record.bed_rest, ending.check.dice) == (200_000, "2d20kh1")
    assert float(healing_odds.expected_weeks(game.state, game["Gus"])) == pytest.approx(20 / 13, rel=1e-15)


def test_a_hundred_wounds_that_only_a_natural_20_heals():
    game = patient(*[weekly(40)] * 100)
    assert healing_odds.expected_weeks(game.state, game["Gus"]) == 2000
    assert next(iter(healing_odds.turns(game.state, game["Gus"]).values())).band == (1 + 7 * 14, 1 + 7 * 45)


@pytest.mark.parametrize(
    ("other", "weeks"),
    [(wound(dc=10), None), (timed(30, dc=10, stalls=True), None), (timed(30, dc=10), 2), (wound(), 2)],
)
def test_there_is_no_mean_if_a_wound_with_a_dc_never_heals(other, weeks):
    game = patient(weekly(11), other)
    assert healing_odds.expected_weeks(game.state, game["Gus"]) == weeks


def test_the_dead_and_the_unhurt_have_no_odds():
    dead, well = patient(weekly(11), timed(3)), patient()
    dead.do("damage", character="Gus", amount=99, no_wound=True)
    for game in dead, well:
        found = [
            f(game.state, game["Gus"])
            for f in (healing_odds.turns, healing_odds.endings, healing_odds.expected_weeks)
        ]
        assert found == [{}, {}, None]


def long_queue(faces, shifts):
    stage = queue.Stage(None, shifts, lambda shift: tuple(each + shift for each in faces))
    return queue.weeks(len(faces), iter([stage]))


def test_a_long_queue_has_the_same_chances_in_floats():
    faces, shifts = (1, 3, 2, 1, 7), {0: Fraction(1, 4), 1: Fraction(3, 4)}
    exact = [week.healed(4) for week in islice(long_queue(faces, shifts), 300)]
    assert list(islice(queue.chances_of_empty(5, long_queue(faces, shifts)), 300)) == pytest.approx(exact)


def test_even_odds_are_exactly_a_half_after_many_rolls():
    chances = queue.chances_of_empty(100, long_queue((10,) * 100, {0: Fraction(1)}))
    assert next(islice(chances, 199, None)) == 0.5
