"""Tables that have been through a real spreadsheet program."""

import shutil
import subprocess

import pytest

from rules.tables import builtin
from rules.tables.table import Healing
from tables import export
from tables.importers import read_file

# Comma, double quote, UTF-8, from the first line, US English, and dates and formulas made as when one types.
AS_TYPED = "CSV:44,34,76,1,,1033,false,true,false,false,false,0,true"
TYPED = """Brûlures
d20,Name,Effects,DC,Heals
1-3,Singed,-1 melee,=5*2,1d4 days
4-12,Blistered,"Bleeding 1
-2 all actions",15,2 weeks
13-19,Seared,Shock,20,
20,Charred,Death save,25,never
"""
SHEETS = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet>{}</office:spreadsheet></office:body></office:document>"""


def sheet(name, *rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    return f'<table:table table:name="{name}">{lines}</table:table>'


@pytest.fixture
def save_as(tmp_path):
    """Opens files in LibreOffice and saves them in another format. Answers with their bytes, by stem."""
    if not (program := shutil.which("soffice")):
        pytest.skip("This needs LibreOffice. On Debian: apt install libreoffice-calc-nogui")

    def save_as(form, files, *options):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [program, profile, "--headless", *options, "--convert-to", form, "--outdir", form, *files]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
        return {file.stem: file.read_bytes() for file in (tmp_path / form).iterdir()}

    return save_as


def test_exports_and_typed_tables_read_the_same_from_a_workbook(save_as):
    exports = {key: export.as_csv(builtin.table(key)) for key in builtin.KEYS}
    files = {f"{name}.csv": text for name, text in (exports | {"typed": TYPED}).items()}
    saved = save_as("xlsx", files, f"--infilter={AS_TYPED}")
    for key, text in exports.items():
        [through], [straight] = read_file(saved[key], "a.xlsx"), read_file(text.encode(), "a.csv")
        assert (through.table, through.warnings) == (straight.table, ())

    [typed] = read_file(saved["typed"], "typed.xlsx")
    rows = typed.table.rows
    assert (typed.table.name, typed.table.dice) == ("Brûlures", "1d20")
    assert [(row.low, row.high, row.name, row.wound.dc) for row in rows] == [
        (1, 3, "Singed", 10),
        (4, 12, "Blistered", 15),
        (13, 19, "Seared", 20),
        (20, 20, "Charred", 25),
    ]
    assert list(map(str, rows[1].wound.until_treated + rows[1].wound.until_healed)) == [
        "bleeding 1",
        "-2 all actions",
    ]
    assert rows[0].wound.healing == Healing(by="time", dice="1d4")


def test_each_sheet_is_a_table_and_libreoffices_own_format_is_named(save_as):
    falls = sheet("Falls", ("d4", "Result"), ("1-2", "Winded"), ("3-4", "Roll on the Breaks table"))
    breaks = sheet("Breaks", ("d2", "Result"), ("1", "Wrist"), ("2", "Ankle"))
    files = {"book.fods": SHEETS.format(falls + breaks)}
    tables = [reading.table for reading in read_file(save_as("xlsx", files)["book"], "book.xlsx")]
    assert [(table.name, table.rows[1].then) for table in tables] == [("Falls", "Breaks"), ("Breaks", None)]
    with pytest.raises(ValueError, match=r"an OpenDocument file.* Save the table as \.xlsx"):
        read_file(save_as("ods", files)["book"], "book.ods")
