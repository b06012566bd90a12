from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import formula
from rules.tables.coverage import gaps, out_of_reach, overlaps, problems, row_odds
from rules.tables.table import Row, Table

CHART = [(1, 2), (3, 5), (6, 10), (11, None)]
D66 = [(tens + 1, tens + 6) for tens in range(10, 70, 10)]

seeded = settings(derandomize=True, deadline=None)
dice = st.sampled_from(["1d20", "2d6-4", "2d10kl1", "3*1d4+1d2", "1d6-2*1d6", "7", "d66"])
ends = st.none() | st.integers(-10, 25)
ranges = st.lists(st.tuples(ends, ends).map(lambda r: r if None in r else tuple(sorted(r))), min_size=1)


def rows_of(spans):
    return [Row(low=low, high=high, name=str(n)) for n, (low, high) in enumerate(spans)]


@pytest.mark.parametrize(
    ("dice", "spans", "missing"),
    [
        ("2d10kl1", CHART, []),
        ("d66", D66, []),
        ("d66", D66[:1] + D66[2:], [(21, 26)]),
        ("1d21", [(3, 9), (11, 20)], [(1, 2), (10, 10), (21, 21)]),
        ("1d6", [], [(1, 6)]),
    ],
)
def test_gaps(dice, spans, missing):
    assert gaps(dice, spans) == missing


def test_wounds_can_lift_a_roll_into_a_gap():
    assert gaps("1d10", [(1, 10), (13, 15)]) == []
    assert gaps("1d10", [(1, 10), (13, 15)], adds_wounds=True) == [(11, 12)]


def test_overlaps_may_be_open():
    assert overlaps([(None, 2), (None, 1), (5, None), (4, 6), (7, None)]) == [(None, 1), (5, None)]


def test_problems_name_the_numbers():
    assert problems("2d10kl1", CHART) == []
    assert problems("1d12", [(2, 4), (4, 6), (9, 11)]) == [
        "There is a gap: no row covers 1, 7-8 and 12.",
        "Rows overlap: more than one covers 4.",
    ]
    assert problems("1d100", [(n, n) for n in range(2, 101, 2)])[0].endswith("37, 39 and 30 more.")


def test_the_odds_of_a_chart_shift_with_wounds():
    assert row_odds("2d10kl1", CHART) == [Fraction(n, 100) for n in (36, 39, 25, 0)]
    assert row_odds("2d10kl1", CHART, wounds=2) == [Fraction(n, 100) for n in (0, 51, 45, 4)]
    assert row_odds("1d6", []) == []


def test_a_gap_counts_for_no_row():
    assert row_odds("1d20", [(1, 3), (4, 10), (16, 20)]) == [Fraction(n, 100) for n in (15, 35, 25)]
    assert row_odds("1d6", [(2, 5)]) == [Fraction(4, 6)]


def test_rows_that_the_dice_cannot_reach():
    spans = [(None, 1), (2, 12), (13, None)]
    assert out_of_reach("2d6", spans) == [True, False, True]
    assert out_of_reach("2d6", spans, adds_wounds=True) == [True, False, False]
    assert out_of_reach("d66", [(11, 16), (17, 20), (20, 21)]) == [False, True, False]


@seeded
@given(dice, ranges, st.integers(0, 5))
def test_odds_agree_with_rolling(dice, spans, wounds):
    table, expected = Table(name="Any", dice=dice, rows=rows_of(spans)), [0] * len(spans)
    for total, chance in formula.parse(dice).odds().items():
        row, lifted = table.row_for(total + wounds), total + wounds
        tops = [formula.parse(dice).highest, *(99 if high is None else high for _, high in spans)]
        if row.distance(lifted) == 0 or lifted > max(tops):
            expected[int(row.name)] += chance
    assert row_odds(dice, spans, wounds) == expected


@seeded
@given(dice, ranges)
def test_gaps_and_overlaps_agree_with_counting(dice, spans):
    def holders(total, runs):
        return sum(row.distance(total) == 0 for row in rows_of(runs))

    missing, doubled = gaps(dice, spans), overlaps(spans)
    for total in formula.parse(dice).ways():
        assert holders(total, missing) == (holders(total, spans) == 0)
        assert holders(total, doubled) == (holders(total, spans) > 1)
