import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.pasting import BadParty, read_party, write_party
from tests.games import RulesGame
from tests.play.games import GRIM, HEROIC, ODD

MARA = {"name": "Mara", "numbers": {"hp": 24, "con": 14}}
GUS = {"name": "Gus, the Bold", "numbers": {"hp": 8}}
CHARTS, SEVERITY = RulesGame("charts").state, RulesGame("severity").state


def read(text, state=CHARTS):
    return [sheet.model_dump(exclude_unset=True) for sheet in read_party(text, state)[0]]


@pytest.mark.parametrize(
    "text",
    [
        "Mara\t24\t14\nGus, the Bold\t8",
        "Mara;24;14\r\n;;\r\nGus, the Bold;8;\r\n",
        'Mara, 24, +14\n"Gus, the Bold", 8 hp',
        "\ufeffThe party\n\nCON\tCharacter name\tClass\tMax HP\n14\t Mara \tThief\t24.0\n\tGus, the Bold\tFighter\t8",
        "\tName\tHit points\tConstitution\n\tMara\t24\t14\n\tGus, the Bold\t8\t",
    ],
)
def test_a_party_reads_the_same_however_it_was_saved(text):
    assert read(text) == [MARA, GUS]


def test_only_the_name_is_needed():
    assert read("Ada\n\nGus, the Bold\n", SEVERITY) == [
        {"name": "Ada"},
        {"name": "Gus, the Bold"},
    ]
    assert read("name,hand,hp\nAda,Left-handed,9", SEVERITY) == [{"name": "Ada", "handedness": "left"}]


def test_present_hit_points_and_unused_columns():
    sheets, unused = read_party("Name\tHP\tAC\nMara\t12/24\t17", CHARTS)
    assert (sheets[0].tracks, sheets[0].numbers, unused) == ({"hp": 12}, {"hp": 24}, ["AC"])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "from 1 to 500"),
        ("a,1\n" * 501, "from 1 to 500"),
        ("Mara,24\nGus", "Line 2 has no hit points"),
        ("Mara\tThief\t24", "Line 1: “Thief” is not a whole number"),
        ("Mara\tn/a", "Line 1: “n/a” is not a whole number"),
        ("Mara\t-1", "Line 1: Maximum hit points cannot be below 1"),
        ("Mara\t9\t0", "Line 1: Constitution cannot be below 1"),
        ("Name\tHP\n\t5", "Line 2, name"),
    ],
)
def test_a_party_that_cannot_be_read_says_where(text, why):
    with pytest.raises(BadParty, match=why):
        read(text)


@given(st.text('ab1 ,;\t\n"/-\0', max_size=30), st.sampled_from([CHARTS, SEVERITY]))
def test_any_text_is_a_party_or_a_clear_error(text, state):
    try:
        sheets, _ = read_party(text, state)
    except BadParty:
        return
    assert [s.name for s in read_party(write_party(sheets, state), state)[0]] == [s.name for s in sheets]


@pytest.mark.parametrize(
    "text",
    [
        'Name, HP, Con, Notes\nMara, 24, 14, brave; rash\n"Gus, the Bold", 8',
        "Name;HP;Con;Notes\nMara;24,0;14;owes 5, 10, or 20\nGus, the Bold;8",
        'Name,HP,Con,Notes\nMara,24,14,"a\ttab"\n"Gus, the Bold",8\t',
        '```\nMara\t２４\t14\n"Gus,\nthe Bold"\t8\nTotal:\t32\n```',
        "Hero\tHP\tCon\nMara\t24\t14\nHero\tHP\tCon\nGus, the Bold\t8",
        "Character\tHP\tCon\tName\nMara\t24\t14\tPat\nGus, the Bold\t8\t\tSam",
    ],
)
def test_what_other_cells_hold_changes_nothing(text):
    assert read(text) == [MARA, GUS]


@pytest.mark.parametrize(
    ("text", "state", "names"),
    [
        ("Ada, 9\nHero, 12\nBo, 7", CHARTS, ["Ada", "Hero", "Bo"]),
        ("Hero\t12/20\nName\t7", CHARTS, ["Hero", "Name"]),
        ("Hero\nAda\nPC\nMax", SEVERITY, ["Hero", "Ada", "PC", "Max"]),
        ("Ada\nBo; son of Cy\nDroid X9", SEVERITY, ["Ada", "Bo; son of Cy", "Droid X9"]),
        ("Ada;thief\nBo;priest", SEVERITY, ["Ada", "Bo"]),
    ],
)
def test_a_name_is_not_taken_for_anything_else(text, state, names):
    assert [sheet["name"] for sheet in read(text, state)] == names


def test_all_that_is_passed_over_is_named():
    assert read_party("Our party\nName\tAC\nAda\t15\tthief", SEVERITY)[1] == [
        "line 1 (Our party)",
        "AC",
        "column 3",
    ]
    assert read_party("Ada\tleft", SEVERITY)[1] == ["column 2"]


@pytest.mark.parametrize(
    ("system", "text", "numbers", "tracks", "unused"),
    [
        ("severity", "Name, HP, Fort, Heal\nAda, 9, 4, 3", {"fort": 4, "heal": 3}, {}, ["HP"]),
        (
            "charts",
            "PC, Max, Current HP, Fortitude Save, Medicine, Lvl, Health, Fatigue\nAda, 9, 5, 1, 2, 3, ok, 1",
            {"hp": 9, "fort": 1, "heal": 2, "level": 3},
            {"hp": 5},
            ["Health", "Fatigue"],
        ),
        (HEROIC, "Name, Hit Points, Temp HP\nAda, 9, 2", {"hp": 9}, {"temp hp": 2}, []),
        (GRIM, "Ada, 3/6, 10 flesh, 45", {"grit": 6, "flesh": 10, "toughness": 45}, {"grit": 3}, []),
        (GRIM, "Tough; Flesh; Name; Grit\n45; 10; Ada; 0", {"grit": 0, "flesh": 10, "toughness": 45}, {}, []),
        (
            ODD,
            "Name, SANTÉ MENTALE, 力, Hand\nAda, 9, 4, 2",
            {"santé mentale": 9, "力": 4, "hand": 2},
            {},
            [],
        ),
    ],
    ids=["severity", "charts", "heroic", "grim", "grim with a header", "odd"],
)
def test_the_columns_are_the_rulesets_own(system, text, numbers, tracks, unused):
    state = RulesGame(system).state
    [ada], passed_over = read_party(text, state)
    assert (ada.numbers, ada.tracks, passed_over) == (numbers, tracks, unused)
    assert read_party(write_party([ada], state), state) == ([ada], [])
