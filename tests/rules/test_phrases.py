import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.cells.columns import cells_of, has_many_effects
from rules.cells.phrases import read_effects, read_healing, write_effects
from rules.cells.rows import ParsedRow, WrittenRow
from rules.effects import TRAITS, Effect, condition, modifier
from rules.tables import builtin
from rules.tables.ranges import read_range, write_range
from rules.tables.table import Healing, Row

seeded = settings(derandomize=True, deadline=None, max_examples=200)
SHOCK = Effect(kind="shock")


def bleeding(amount):
    return Effect(kind="bleeding", amount=amount)


def note(text):
    return Effect(kind="note", text=text)


def situational(trait, amount, when):
    return Effect(kind="modifier", name=trait, amount=amount, when=when)


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Bleeding 2, Shock", [bleeding(2), SHOCK]),
        ("bleed 2/round and shock.", [bleeding(2), SHOCK]),
        ("- Bleeding 3\r\n• Staggered", [bleeding(3), condition("staggered")]),
        ("-2 all actions", [modifier("all_actions", -2)]),
        ("–2 to all actions", [modifier("all_actions", -2)]),
        ("You take a -2 penalty on all actions.", [modifier("all_actions", -2)]),
        ("Bleeding 1, -5 ft. movement", [bleeding(1), modifier("movement_ft", -5)]),
        ("Speed -10 ft. Unconscious", [modifier("movement_ft", -10), condition("unconscious")]),
        ("-10 ft", [modifier("movement_ft", -10)]),
        ("minus 4 to everything", [modifier("all_actions", -4)]),
        ("-5' to speed", [modifier("movement_ft", -5)]),
        ("-2 Perception; +1 to reaction rolls", [modifier("perception", -2), modifier("reaction_rolls", 1)]),
        (
            "-1 Fortitude against infection and contact poison",
            [situational("fort", -1, "against infection and contact poison")],
        ),
        ("-1 Fort saves vs. poison and shock", [situational("fort", -1, "vs. poison and shock")]),
        ("-1 melee (wet, cold days)", [situational("melee", -1, "wet, cold days")]),
        ("disadvantage 1 on uses of the {place}", [situational("disadvantage", 1, "on uses of the {place}")]),
        ("death save, fatigue 1", [Effect(kind="death_save"), Effect(kind="fatigue", amount=1)]),
        ("Die instantly.", [Effect(kind="death")]),
        (
            "Arm gone, for good. Bleeding 3, it hurts",
            [note("Arm gone, for good."), bleeding(3), note("it hurts")],
        ),
        ("Shock; stunned, unless you save", [SHOCK, note("stunned, unless you save")]),
        ("Bleeding 2, cannot run", [bleeding(2), note("cannot run")]),
        ("Leg: -1 movement rate", [Effect(kind="modifier", name="movement_rate", amount=-1, limb="leg")]),
        ("condition: On Fire\nnote: shock", [condition("on fire"), note("shock")]),
        ("none", []),
        ("—", []),
        (", ,", []),
    ],
)
def test_effects_written_the_usual_way(text, effects):
    assert read_effects(text) == tuple(effects)


@pytest.mark.parametrize(
    "prose",
    [
        "No bleeding",
        "Not unconscious",
        "1d4 bleeding",
        "Bleeding 1d4",
        "Severe -1 Stealth",
        "Bleeding 0",
        "If you run, bleeding 2",
        "Save or fall unconscious",
        "Stunned for 1d4 rounds",
        "Stunned, prone or dead",
        "Unconscious, Fortitude negates",
        "Immune to poison, shock, and fear",
        "On a 1, dead",
        '+0 "melee"',
        "Condition: the wound is apt to fester",
        "The hand is cold, numb, and dead.",
        "In three days, death",
        "Die in 1d4 rounds.",
        "50% chance of scars, blinded",
        "-1d4 Strength",
        "+2 weeks",
        "-5 HP",
        "-1 auf alles",
        "-2 aux actions",
        "-1 all actions for",
        "Lose 1-2 teeth",
        "-2 " + "very " * 80 + "long",
    ],
)
def test_prose_stays_a_note_with_its_words(prose):
    assert read_effects(prose) == (note(prose),)


def test_the_built_in_effects_need_no_markers():
    wounds = [row.wound for key in builtin.KEYS for row in builtin.table(key).rows if row.wound]
    for effect in (e for wound in wounds for e in (*wound.until_treated, *wound.until_healed)):
        assert write_effects([effect]).removeprefix(f"{effect.limb}: ") == str(effect)


@pytest.mark.parametrize(
    ("effect", "written"),
    [
        (note("Shock"), "note: Shock"),
        (note("one\ntwo"), r'note: "one\ntwo"'),
        (note('+1 "x"'), 'note: +1 "x"'),
        (condition("on fire"), "condition: on fire"),
        (situational("melee", -1, "uphill"), "-1 melee (uphill)"),
        (modifier("AC", -1), '-1 "AC"'),
    ],
)
def test_markers_appear_where_plain_words_would_mislead(effect, written):
    assert write_effects([effect]) == written


PIECES = ["shock", "note: ", "arm: ", "-2 ", "melee", ", ", ". ", " if ", '"', "(", ")", "\n", "\\", " and "]
words = st.lists(st.sampled_from(PIECES) | st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=4))
prose = words.map("".join).filter(lambda text: text.strip() and "\r" not in text)
names = st.text(st.characters(categories=["L", "N", "P", "Zs"]), min_size=1, max_size=12).filter(str.strip)
limbs = st.sampled_from([None, "arm", "leg", "other"])
any_effect = st.one_of(
    st.builds(Effect, kind=st.just("note"), text=prose, limb=limbs),
    st.builds(Effect, kind=st.just("condition"), name=names.map(str.lower), limb=limbs),
    st.builds(Effect, kind=st.sampled_from(["shock", "death", "death_save"]), limb=limbs),
    st.builds(Effect, kind=st.sampled_from(["bleeding", "fatigue"]), amount=st.integers(1, 9999), limb=limbs),
    st.builds(
        Effect,
        kind=st.just("modifier"),
        name=st.sampled_from(list(TRAITS)) | names,
        amount=st.integers(-9999, 9999).filter(bool),
        when=st.just("") | prose,
        limb=limbs,
    ),
)


@seeded
@given(st.lists(any_effect, max_size=4))
def test_written_effects_read_back_the_same(effects):
    assert read_effects(write_effects(effects)) == tuple(effects)
    assert read_effects(write_effects(effects, is_exact=True)) == tuple(effects)


@pytest.mark.parametrize(("rows", "are_many"), [(200, False), (400, True)])
def test_only_very_many_effects_are_written_exactly(rows, are_many):
    assert has_many_effects([Row(at_once=read_effects("shaken\n" * 50))] * rows) == are_many


def test_a_written_row_has_the_values_that_parsing_its_cells_gives():
    for row in builtin.table("injury").rows:
        written, parsed = WrittenRow(row), ParsedRow(cells_of(row))
        assert (written.row, written.has_wound) == (parsed.row, parsed.has_wound)
        assert all(written.values.get(c) == parsed.values.get(c) for c in ("range", "name", "then", "pushed"))


@pytest.mark.parametrize(
    ("text", "healing"),
    [
        ("Heals in 1d4 weeks.", "1d4 weeks"),
        ("1d3 + 3 weeks", "1d3+3 weeks"),
        ("1d10*10 hours", "1d10*10 hours"),
        ("d6 days", "d6 days"),
        ("after a week of rest", "1 week"),
        ("10min", "10 minutes"),
        ("two years", "24 months"),
        ("1d4+1 years", "1d4*12+1*12 months"),
        ("2W6 Wochen", "2d6 weeks"),
        ("3 jours", "3 days"),
        ("4d6k3 days", "4d6k3 days"),
        ("2-8 days", "2d4 days"),
        ("1–2 weeks", "1d2 weeks"),
        ("2-4 weeks", "1d3+1 weeks"),
        ("Permanent", "never"),
        ("GM's call", "when the GM says"),
        ("Unsure", "unsure"),
        ("weekly recovery", "weekly recovery"),
    ],
)
def test_healing_times(text, healing):
    assert str(read_healing(text)) == healing
    assert read_healing(healing) == read_healing(text)


@pytest.mark.parametrize("text", ["", "soon", "12-2 days", "500d6 days", "die in 1d4 rounds", "1d0 days"])
def test_what_is_no_healing_time(text):
    assert read_healing(text) is None


def test_a_healing_time_is_a_timed_healing():
    assert read_healing("2d6 months") == Healing(by="time", dice="2d6", unit="month")


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("7", (7, 7)),
        ("7.0", (7, 7)),
        (" 3 - 4 ", (3, 4)),
        ("1–3", (1, 3)),
        ("1--3", (1, 3)),
        ("3 to 5", (3, 5)),
        ("3 bis 5", (3, 5)),
        ("２～５", (2, 5)),
        ("10以上", (10, None)),
        ("1…3", (1, 3)),
        ("1, 2", (1, 2)),
        ("01-05", (1, 5)),
        ("96-00", (96, 100)),
        ("00", (100, 100)),
        ("00-04", (0, 4)),
        ("-3--1", (-3, -1)),
        ("11+", (11, None)),
        ("20 or More", (20, None)),
        (">19", (20, None)),
        ("1 or less", (None, 1)),
        ("≤ 6", (None, 6)),
        ("<7", (None, 6)),
        ("5-3", None),
        ("1, 5", None),
        ("1d6", None),
        ("9999999", None),
        ("", None),
    ],
)
def test_ranges(text, ends):
    assert read_range(text) == ends


@seeded
@given(st.none() | st.integers(-120, 120), st.none() | st.integers(0, 1000))
def test_written_ranges_read_back_the_same(low, width):
    high = None if width is None else (low or -5) + width
    if low is None or high is None or low <= high:
        assert read_range(write_range(low, high)) == (low, high)


def test_an_effect_with_a_part_that_its_kind_ignores_is_written_without_it():
    assert write_effects([Effect(kind="bleeding", amount=1, when="at night")]) == "bleeding 1"
