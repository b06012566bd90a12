import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.pasting import BadParty, read_party, write_party

MARA = {"name": "Mara", "max_hp": 24, "con": 14}
GUS = {"name": "Gus, the Bold", "max_hp": 8}


def read(text, has_hit_points=True):
    return [sheet.model_dump(exclude_unset=True) for sheet in read_party(text, has_hit_points)[0]]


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
    assert read("Ada\n\nGus, the Bold\n", has_hit_points=False) == [
        {"name": "Ada"},
        {"name": "Gus, the Bold"},
    ]
    assert read("name,hand,hp\nAda,Left-handed,9", has_hit_points=False) == [
        {"name": "Ada", "handedness": "left"}
    ]


def test_present_hit_points_and_unused_columns():
    sheets, unused = read_party("Name\tHP\tAC\nMara\t12/24\t17", has_hit_points=True)
    assert (sheets[0].hp, sheets[0].max_hp, unused) == (12, 24, ["AC"])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "from 1 to 500"),
        ("a,1\n" * 501, "from 1 to 500"),
        ("Mara,24\nGus", "Line 2 has no hit points"),
        ("Mara\tThief\t24", "Line 1: “Thief” is not a whole number"),
        ("Mara\tn/a", "Line 1: “n/a” is not a whole number"),
        ("Mara\t0", "Line 1, Maximum hit points"),
        ("Name\tHP\n\t5", "Line 2, name"),
    ],
)
def test_a_party_that_cannot_be_read_says_where(text, why):
    with pytest.raises(BadParty, match=why):
        read(text)


@given(st.text('ab1 ,;\t\n"/-\0', max_size=30), st.booleans())
def test_any_text_is_a_party_or_a_clear_error(text, has_hit_points):
    try:
        sheets, _ = read_party(text, has_hit_points)
    except BadParty:
        return
    assert [s.name for s in read_party(write_party(tuple(sheets)), has_hit_points)[0]] == [
        s.name for s in sheets
    ]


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
    ("text", "has_hit_points", "names"),
    [
        ("Ada, 9\nHero, 12\nBo, 7", True, ["Ada", "Hero", "Bo"]),
        ("Hero\t12/20\nName\t7", True, ["Hero", "Name"]),
        ("Hero\nAda\nPC\nMax", False, ["Hero", "Ada", "PC", "Max"]),
        ("Ada\nBo; son of Cy\nDroid X9", False, ["Ada", "Bo; son of Cy", "Droid X9"]),
        ("Ada;thief\nBo;priest", False, ["Ada", "Bo"]),
    ],
)
def test_a_name_is_not_taken_for_anything_else(text, has_hit_points, names):
    assert [sheet["name"] for sheet in read(text, has_hit_points)] == names


def test_all_that_is_passed_over_is_named():
    assert read_party("Our party\nName\tAC\nAda\t15\tthief", False)[1] == [
        "line 1 (Our party)",
        "AC",
        "column 3",
    ]
    assert read_party("Ada\tleft", False)[1] == ["column 2"]
