from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.formula import BadFormula, find_dice, parse


@pytest.mark.parametrize(
    ("written", "faces", "total", "lowest", "highest"),
    [
        ("d20", [7], 7, 1, 20),
        ("2D6", [3, 4], 7, 2, 12),
        ("1d10-1", [1], 0, 0, 9),
        ("2d4 + 1d12", [1, 2, 12], 15, 3, 20),
        ("2d10kl1", [9, 4], 4, 1, 10),
        ("3d20kh1", [9, 4, 17], 17, 1, 20),
        ("4d6k3", [1, 2, 3, 4], 9, 3, 18),
        ("d%", [100], 100, 1, 100),
        ("d66", [2, 5], 25, 11, 66),
        ("10*1d6+1d6", [2, 5], 25, 11, 66),
        ("1d10×10", [3], 30, 10, 100),
        ("1d4−1d4", [1, 4], -3, -3, 3),
        ("3", [], 3, 3, 3),
    ],
)
def test_a_formula_totals_its_faces(written, faces, total, lowest, highest):
    formula = parse(written)
    assert formula.fits(faces)
    assert (formula.total(faces), formula.lowest, formula.highest) == (total, lowest, highest)


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("", "not a dice formula"),
        ("2d", "not a dice formula"),
        ("1 2d6", "not a dice formula"),
        ("d6+", "not a dice formula"),
        ("0d6", "no dice"),
        ("2d6k3", "keeps more"),
        ("101d6", "at most 100 dice"),
        ("50d100000", "too far apart"),
        ("11d6k3", "at most 10 dice"),
        ("1+" * 60 + "1", "100 characters"),
    ],
)
def test_a_bad_formula_says_why(written, why):
    with pytest.raises(BadFormula, match=why):
        parse(written)


terms = st.builds(
    "{}{}d{}{}{}".format,
    st.sampled_from("+-"),
    st.integers(1, 3),
    st.integers(1, 6),
    st.sampled_from(["", "kl1", "kh1"]),
    st.sampled_from(["", "*3"]),
)


@given(st.lists(terms, min_size=1, max_size=2), st.integers(-5, 5))
def test_the_odds_are_those_of_rolling_every_face(terms, constant):
    formula = parse(f"{''.join(terms)}{constant:+}")
    rolls = Counter(formula.total(faces) for faces in product(*(range(1, n + 1) for n in formula.sides)))
    assert formula.ways() == rolls
    assert sum(formula.odds().values()) == 1


@given(st.text("0123456789dDkhl%+-*x .٣", max_size=14))
def test_any_text_is_a_formula_or_a_clear_error(text):
    try:
        formula = parse(text)
    except BadFormula:
        return
    assert parse(formula.text) == formula


@pytest.mark.parametrize(
    ("prose", "found"),
    [
        ("roll 2d6 + 1, or d% if unsure", ["2d6 + 1", "d%"]),
        ("use 2d10kl1 and 10 x d6", ["2d10kl1", "10 x d6"]),
        ("two d20s – 1 is worst", ["d20"]),
        ("3 + 4 days in road6, or 2*d6d6", []),
    ],
)
def test_dice_are_found_in_prose(prose, found):
    assert find_dice(prose) == found
