import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from rules.tables import builtin
from tables.importers import Unreadable, read_file, read_text

LEGS = [(1, 2, "Limp"), (3, 5, "Torn calf"), (6, 6, "Broken shin")]
SLASHING = """\
1-2\tShallow Cut\t10\tBleeding 1\t-1 Fortitude against infection and contact poison
3-5\tLeg Wound\t15\tBleeding 1, -5 ft. movement\t-5 ft. movement
6-10\tBleeding Wound\t20\tBleeding 2\t-2 all actions
11+\tSevered Arm\t25\tBleeding 3\t-4 to all actions
"""
STAGES = "Wound\tDC\tUntil treated\tUntil healed\n"


def outline(reading):
    return [(row.low, row.high, row.name) for row in reading.table.rows]


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "d6,Name\n1-2,Limp\n3-5,Torn calf\n6,Broken shin",
        "1-2;Limp\r\n\r\n;\r\n 6 ; Broken shin \r\n3 to 5;Torn calf\r\n",
        "sep=;\nW6;Verletzung\n1-2;Limp\n3-5;Torn calf\n6;Broken shin",
        "Legs, feet,,\n,,\n,ROLL,INJURY\n,1-2,Limp\n,3-5,Torn calf\n,6,Broken shin\nBy Ann,,",
        "ID,Page,Effect,Injury,Roll\n1,40,Slow,Limp,1-2\n2,40,Ow,Torn calf,3-5\n3,41,No,Broken shin,6",
        "Min\tMax\tName\n1\t2\tLimp\n3\t5\tTorn calf\n6\t\tBroken shin",
        "1,2,Limp\n3,5,Torn calf\n6,6,Broken shin",
        "Name,Weight\nLimp,2\nTorn calf,3\nBroken shin,1",
        'd6,Result\n1-2,"Limp: slow, sore"\n3-5,Torn calf: ow.\n6,"Broken shin - roll:\n1 left\n2 right"',
        "Kość,Rana,Ile,Opis\n1-2,Limp,4,Boli.\n3-5,Torn calf,9,Bardzo boli.\n6,Broken shin,9,Koniec.",
        "d6,Wound,,d6,Wound\n1-2,Limp,,6,Broken shin\n3-5,Torn calf,,,",
        "d6,Wound\nMinor,\n1-2,Limp\nd6,Wound\n3-5,Torn calf\nMajor,\n6,Broken shin",
        "```csv\nd6,Name\n1-2,Limp\n3-5,Torn calf\n6,Broken shin\n```",
        '"d6"|"Name"\n"1-2"|"Limp"\n"3-5"|"Torn calf"\n"6"|"Broken shin"',
    ],
)
def test_sheets_as_people_save_them(text):
    [reading] = read_text(text)
    assert (outline(reading), reading.table.dice) == (LEGS, "1d6")
    assert "`" not in reading.table.name


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((code, ["Côte fêlée", "Œil crevé"]) for code in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("cp1252", ["Gebrochener Fuß", "Schädelbruch"]),
        ("cp1252", ["Muñeca rota", "Conmoción"]),
        ("cp1252", ["Knight’s scar", "Limp"]),
        ("cp1252", ["Año perdido", "Lesión"]),
        ("cp1252", ["Frattura è grave", "Più ferite"]),
        ("cp1252", ["Lesão na mão", "Braço"]),
        ("cp1251", ["Сломанная рука", "Сотрясение мозга"]),
    ],
)
def test_encodings(encoding, names):
    [reading] = read_file("d6;Name\n1–3;{}\n4–6;{}\n".format(*names).encode(encoding), "Os.csv")
    assert (reading.table.name, outline(reading)) == ("Os", [(1, 3, names[0]), (4, 6, names[1])])
    for warnings in reading.warnings, reading.reread("1d6").warnings:
        assert [f"Windows-{encoding[2:]}" in each for each in warnings] == [True] * encoding.startswith("cp")


def test_a_chosen_encoding_replaces_the_guess():
    data = "d6;Name\n1–3;Nie można używać\n4–6;Śmierć\n".encode("cp1250")
    assert "is a guess" in read_file(data, "a.csv")[0].warnings[0]
    [reading] = read_file(data, "a.csv", "cp1250")
    assert (outline(reading), reading.warnings) == ([(1, 3, "Nie można używać"), (4, 6, "Śmierć")], ())


def test_utf_8_with_many_signs_is_not_guessed_at():
    [reading] = read_file("d2;Name;Notes\n1;Cut;Hurts ✓\n2;Gash;−2 → Legs".encode(), "a.csv")
    assert ([row.text for row in reading.table.rows], reading.warnings) == (["Hurts ✓", "−2 → Legs"], ())


def test_a_short_file_is_not_taken_for_utf_16():
    [reading] = read_file("d2,伤势\n1,擦伤\n2,骨折断腿".encode("gb18030"), "a.csv")
    assert (len(reading.table.rows), "is a guess" in reading.warnings[0]) == (2, True)


def test_cells_are_not_markup():
    text = "2*3 or *more*, _never_ <b>less</b> &amp; [so](on)"
    assert read_text(f"d2\tName\tNotes\n1\tCut\t{text}\n2\tGash")[0].table.rows[0].text == text


def test_a_japanese_sheet():
    [reading] = read_file("2D6,負傷,効果\n2～9,打撲,痛い\n10以上,骨折,歩けない".encode("cp932"), "a.csv")
    assert outline(reading) == [(2, 9, "打撲"), (10, None, "骨折")]


def test_a_workbook_may_be_a_plain_list():
    [reading] = read_file(
        workbook(Legs=[["Wound", "Effect"], ["Limp", "Slow"], ["Stump", "Slower"]]), "a.xlsx"
    )
    assert (reading.table.name, outline(reading)) == ("Legs", [(1, 1, "Limp"), (2, 2, "Stump")])


@pytest.mark.parametrize(
    ("top", "guesses"),
    [
        (f"Slashing (lower of 2d10, +1 for each wound)\nRoll\t{STAGES}", 0),
        (f"Slashing\n2d10kl1 + wounds\t{STAGES}", 0),
        (f"Slashing\nRoll two d10s and take the lower.\nRoll\t{STAGES}", 1),
        ("Slashing\nRoll\tName\tTreat DC\tUntreated effects\tUnhealed effects\n", 2),
        ("Slashing\n", 2),
    ],
)
def test_the_slashing_chart_in_plain_words_is_the_built_in(top, guesses):
    [reading] = read_text(top + SLASHING)
    expected = builtin.table("slashing").model_dump()
    arm = expected["rows"][3]["wound"]
    arm |= {"until_healed": arm["until_healed"][:1], "leaves": None, "lasting": {}}
    assert reading.table.model_dump() == expected
    assert len(reading.warnings) == guesses


def test_a_death_save_among_untreated_effects_happens_at_once():
    [reading] = read_text(
        f"Roll\t{STAGES}11+\tHeart or Head\t25\tBleeding 3, shock, death save\t-4 all actions"
    )
    assert reading.table.rows == builtin.table("piercing").rows[3:]


def test_cells_that_cannot_be_read_are_kept_as_text():
    [reading] = read_text(
        "d4,Name,Notes,DC,Healing (days),Cost\n1-2,Cut,Sore,12,1d4,5\n3-4,Curse,,GM,At the shrine,"
    )
    cut, curse = reading.table.rows
    assert (cut.text, cut.wound.dc, str(cut.wound.healing)) == ("Sore\nCost: 5", 12, "1d4 days")
    assert curse.text == "DC: GM\nHealing (days): At the shrine"


@pytest.mark.parametrize(
    "date", ["5-Mar", "Mar-05", "05. Mrz", "3/5/2024", "05.03.24", "2024-03-05", "45356"]
)
def test_a_range_that_became_a_date_is_reported(date):
    [reading] = read_text(f"d6;Name\n1-2;Limp\n{date};Torn calf\n6;Broken shin")
    assert outline(reading) == LEGS
    assert f"“{date}” is a date, which is ambiguous" in reading.warnings[0]


def test_a_row_with_no_range_is_reported():
    [reading] = read_text("d6,Name\n1-2,Limp\n5-3,Torn calf\n6,Broken shin")
    assert reading.warnings == (
        "The row “Torn calf” was left out: “5-3” is not a range.",
        "There is a gap: no row covers 3-5.",
    )


def test_a_number_between_semicolons_in_a_cell_does_not_make_them_the_separator():
    assert outline(read_text('"1-6","Limp","slow; -2; sore"')[0]) == [(1, 6, "Limp")]


def test_lines_inside_a_cell_do_not_make_a_sheet_a_list():
    assert outline(read_text('1-6,Limp,"Roll:\n1 left\n2 right\n3 both"')[0]) == [(1, 6, "Limp")]


def test_tables_one_above_another():
    arms, legs = read_text("Arms\nd4,Name\n1-3,Bruise\n4,Break\n\nLegs\nd6,Name\n1-5,Limp\n6,Stump")
    assert [(r.table.name, r.table.dice) for r in (arms, legs)] == [("Arms", "1d4"), ("Legs", "1d6")]


def test_a_long_name_is_shortened_and_kept_in_the_text():
    [reading] = read_text(f"d2,Name\n1,{'Ouch ' * 30}\n2,Cut")
    assert reading.table.rows[0].text == ("Ouch " * 30).strip()
    assert "was shortened" in reading.warnings[0]


def test_the_admin_can_correct_the_dice_and_the_columns():
    [reading] = read_text("1-2,Left,Limp\n3-5,Right,Torn calf\n6,Both,Broken shin")
    assert [column.role for column in reading.columns] == ["range", "name", "text"]
    corrected = reading.reread(dice="1d8", roles=["range", "ignore", "name"])
    assert (outline(corrected), corrected.warnings) == (LEGS, ("There is a gap: no row covers 7-8.",))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"dice": "lots"}, "not a dice formula"),
        ({"roles": ["name", "text"]}, "No column holds the ranges"),
        ({"roles": ["name", "range"]}, "“Limp” is not a range"),
    ],
)
def test_a_bad_correction_is_refused(changes, cause):
    with pytest.raises(Unreadable, match=cause):
        read_text("1-2,Limp\n3-6,Stump")[0].reread(**changes)


def test_a_workbook_has_a_table_on_each_sheet():
    legs = [[], [None, "d6", "Name"], [None, "1-2", "Limp"], [None, datetime(2024, 5, 3), "Torn calf"]]
    data = workbook(Legs=[*legs, [None, 6.0, "Broken shin"]], Notes=[["Hi"]], Arms=[[1, "Cut"], [2, "Gash"]])
    legs, arms = read_file(data, "wounds.csv")
    assert (legs.table.name, outline(legs), arms.table.name) == ("Legs", LEGS, "Arms")
    assert "is a date" in legs.warnings[0]


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    file = io.BytesIO(workbook(Legs=[[1, "Cut"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 5_000_000)
    with pytest.raises(Unreadable, match="unpacks to more than the limit of 5 MB"):
        read_file(file.getvalue(), "legs.xlsx")


def test_a_strict_workbook_is_refused_as_that():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(
            "xl/workbook.xml", '<workbook xmlns="http://purl.oclc.org/ooxml/spreadsheetml/main"/>'
        )
    with pytest.raises(Unreadable, match="Strict Open XML"):
        read_file(file.getvalue(), "legs.xlsx")


def test_a_damaged_workbook_is_refused():
    with pytest.raises(Unreadable, match="damaged"):
        read_file(workbook(Legs=[[1, "Cut"]])[:900], "legs.xlsx")
