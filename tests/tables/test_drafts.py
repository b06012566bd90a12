import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.cells.columns import GRADES
from rules.effects import Effect
from rules.tables import builtin
from rules.tables.stages import TOO_MANY_STAGES
from rules.tables.table import CareBand, Healing, NameIdea, Row, Table, WoundKind
from tables.drafts.columns import COLUMNS, HEADING
from tables.drafts.draft import HEAD, Draft, Edit, Line, draft_of, text_hash
from tables.drafts.review import Review
from tests.tables.helpers import fire, with_rules

words = st.text("ab :,_é", min_size=1, max_size=8).filter(str.strip)
limbs = st.sampled_from([None, "arm", "leg", "other"])
places = st.none() | words | st.sampled_from(["arm", "any arm", "any place", "left wing"])
grades = st.sampled_from(GRADES)
effects = st.lists(
    st.builds(Effect, kind=st.just("note"), text=words, limb=limbs)
    | st.builds(Effect, kind=st.just("modifier"), name=words, amount=st.integers(1, 3), limb=limbs),
    min_size=1,
    max_size=2,
)
bands = st.builds(CareBand, at_least=st.integers(-5, 30), leaves=st.none() | grades)
healings = st.sampled_from([Healing(), Healing(by="weekly")]) | st.builds(
    Healing,
    by=st.just("time"),
    dice=st.sampled_from(["1", "3", "1d3+3", "1d10*10", "2d10kl1", "d%"]),
    unit=st.sampled_from(["round", "minute", "hour", "day", "week", "month"]),
    care=st.lists(bands, max_size=3, unique_by=lambda band: band.at_least),
    stalls=st.booleans(),
)
wounds = st.builds(
    WoundKind,
    dc=st.integers(1, 999),
    until_treated=effects,
    healing=healings,
    leaves=st.none() | grades,
    lasting=st.dictionaries(grades, effects),
)
ideas = st.lists(st.builds(NameIdea, name=words, limb=limbs, location=places), max_size=2)
rows = st.builds(Row, name=words, text=words, wound=st.none() | wounds, location=places, name_ideas=ideas)


def review(*rows, **head):
    head = Line(id=HEAD, cells={"name": "Fire", "role": "chart", "dice": "1d6"} | head)
    lines = [Line(id=str(n), cells=cells) for n, cells in enumerate(rows, 1)]
    return Review(Draft(head=head, rows=lines), lambda key: None)


def spans(*ranges, **head):
    return {id: said for (id, _), said in review(*({"range": r} for r in ranges), **head).faults.items()}


@pytest.mark.parametrize("key", builtin.KEYS)
def test_a_built_in_loses_nothing_as_cells(key):
    found = Review(draft_of(builtin.table(key)), lambda key: None)
    assert (found.table, found.problems) == (builtin.table(key), [])


@given(rows)
def test_any_row_loses_nothing_as_cells(row):
    table = Table(name="Any", dice="1d6", rows=[row])
    for draft in draft_of(table), draft_of(table, is_exact=True):
        assert Review(draft, lambda key: None).table == table


@pytest.mark.parametrize(
    "table", [*map(builtin.table, builtin.KEYS), fire(then="Ice"), with_rules("on x: become Y")]
)
def test_a_draft_has_the_same_faults_when_it_is_not_parsed(table):
    draft = draft_of(table.model_copy(update={"rows": table.rows[1:] + table.rows[:2]}))
    parsed = Review(draft, "There is no {}.".format)
    assert parsed.faults
    assert Review(draft, "There is no {}.".format, parsed.table).faults == parsed.faults


def test_a_wound_cannot_have_too_many_stages():
    stages = (
        {"range": "stage", "name": f"S{n}", "heals": "never", "rules": f"on x: become S{n % 31 + 1}"}
        for n in range(1, 32)
    )
    assert review({"range": "1-6"}, *stages).problems == [TOO_MANY_STAGES]


@settings(max_examples=200)
@given(
    st.dictionaries(st.sampled_from(list(COLUMNS)), st.text(max_size=12)),
    st.sampled_from(list(HEADING)),
    st.text(),
)
def test_any_typing_gives_a_table_or_a_fault(cells, column, text):
    found = review({"range": "1-6"} | cells, **{column: text})
    assert found.problems or Table.model_validate_json(found.table.model_dump_json()) == found.table


def test_gaps_and_overlaps_are_marked_on_their_rows():
    assert spans("4-6", "1-2") == {"1": ["Gap: no row covers 3."]}
    assert spans("1-2", "3-4") == {"2": ["Gap: no row covers 5-6."]}
    overlap = ["Rows overlap at 3-4."]
    assert spans("1-4", "6+", "3-5") == {"1": overlap, "3": overlap}
    assert spans(*(f"{n}1-{n}6" for n in range(1, 7)), dice="d66") == {}


@pytest.mark.parametrize(
    ("cells", "column", "words"),
    [
        ({"range": "6-1"}, "range", "Write a range"),
        ({"until_healed": "-1 melee"}, "heals", "Say how it heals"),
        ({"heals": "soonish"}, "heals", "Say how it heals"),
        ({"heals": "no wound", "dc": "10"}, "heals", "give this row a wound"),
        ({"heals": "weekly"}, "dc", "needs a DC"),
        ({"rules": "after 1 day: die"}, "heals", "needs a wound"),
        ({"heals": "never", "rules": "after 1: die"}, "rules", "Give a time"),
        ({"heals": "never", "rules": "at once: become Fever"}, "rules", "No row with a wound"),
        ({"dc": "hard"}, "dc", "from 1 to 999"),
        ({"at_once": "bleeding 1"}, "at_once", "cannot be an effect at once"),
        ({"heals": "never", "lasting": "shock"}, "lasting", "cannot be an effect that lasts"),
        ({"heals": "never", "care": "12: light"}, "care", "heals with time"),
        ({"heals": "2 days", "care": "well"}, "care", "Write a total"),
        ({"heals": "2 days", "pushed": "Gash"}, "pushed", "No row with a wound is named “Gash”"),
        ({"name": "x" * 101}, "name", "at most 100"),
        ({"text": "x" * 100_001}, "text", "at most 100,000"),
    ],
)
def test_a_fault_is_pinned_on_its_cell(cells, column, words):
    assert words in review({"range": "1-6"} | cells).faults.get(("1", column))[0]


@pytest.mark.parametrize("dice", ["", "20", "d", "101d6"])
def test_bad_dice_are_marked_and_give_no_odds(dice):
    found = review({"range": "1-6"}, dice=dice)
    assert (list(found.faults), found.odds(0)) == ([(HEAD, "dice")], {})


def test_a_dc_alone_means_weekly_recovery_and_a_lasting_effect_is_left():
    wound = review({"range": "1-6", "dc": "DC 12", "lasting": "-1 melee"}, {"name": " "}).table.rows[0].wound
    assert wound.healing.by == "weekly"
    assert list(map(str, wound.lasting[wound.left_by(None)])) == ["-1 melee"]


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.booleans()), max_size=12))
def test_nobody_loses_typing_that_the_other_has_not_seen(turns):
    line, seen, unread = Line(cells={"name": "start"}), dict.fromkeys("ABC", "start"), {}
    for n, (writer, looks) in enumerate(turns):
        if looks:
            seen[writer] = line["name"]
        unread = {other: text for other, text in unread.items() if text != seen[writer]}
        unread[writer] = f"{writer}{n}"
        line.write(Edit(line.id, "name", text_hash(seen[writer]), unread[writer]), writer)
        assert set(unread.values()) <= {line["name"], *line.clashing_texts("name")}


@pytest.mark.parametrize(("heals", "is_fault"), [("4 weeks", True), ("2 days", False)])
def test_a_rule_cannot_name_two_different_rows(heals, is_fault):
    bite = {"range": "1-6", "name": "Bite", "heals": "never", "rules": "on surgery: become Scab"}
    stages = [
        {"range": "stage", "name": name, "heals": time}
        for name, time in [("Scab", "2 days"), ("scab", heals)]
    ]
    fault = "Different rows are named “Scab”. Rename one, so that the rule can tell them apart."
    assert review(bite, *stages).problems == [fault] * is_fault
