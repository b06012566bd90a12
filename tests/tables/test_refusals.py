"""Every form of the table pages says what is wrong and keeps what was typed. Every button acts once."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tables import picks
from tables.drafts.columns import COLUMNS, HEADING
from tables.models import TableVersion, WoundTable
from tests.tables.helpers import BLOG, Editor, Fields, drafted, fire, published

WRONG_HEADING = {"name": "x" * 101, "role": "song", "dice": "2d", "adds_wounds": "perhaps"}
WRONG_CELLS = {
    "rules": "after 2: die",
    "range": "a few",
    "name": "x" * 101,
    "heals": "soon",
    "dc": "hard",
    "at_once": "bleeding 2",
    "until_treated": "death",
    "until_healed": "death",
    "lasting": "shock",
    "location": "x" * 101,
    "then": '"><b>nowhere',
    "severity": "awful",
    "leaves": "awful",
    "stalls": "perhaps",
    "pushed": "No such row",
    "survived": "No such row",
    "text": "x" * 10_001,
    "care": "12: awful",
    "name_ideas": "x" * 101,
    "susceptible": "shock",
    "light": "shock",
    "severe": "shock",
}
WRONG_CORRECTIONS = {
    "t0-name": "x" * 101,
    "t0-role": "song",
    "t0-dice": "2d",
    "t0-column1": "song",
    "t0-column2": "",
}


def errors(html):
    return re.findall(r'class="(?:errorlist[^"]*|notice (?:danger|error))"[^>]*>\s*(?:<[^>]*>)*([^<]+)', html)


@pytest.mark.sweep
def test_each_cell_of_the_editor_wrong_in_turn(as_gm, here):
    assert (WRONG_HEADING.keys(), WRONG_CELLS.keys()) == (HEADING.keys(), COLUMNS.keys())
    page = Editor(as_gm, here.url("edit_table", drafted(here, fire())))
    page.press("open", 1)
    for cell, text in (WRONG_HEADING | {f"{column}_1": text for column, text in WRONG_CELLS.items()}).items():
        right = page[cell]
        page.send("publish", **{cell: text, "name_2": cell})
        assert page.fault(cell), cell
        assert ("cannot be published yet" in page.html, page[cell], page["name_2"]) == (True, text, cell)
        page.send(**{cell: right})
    assert (page.send("publish").status_code, TableVersion.objects.count()) == (302, 1)


def test_the_editors_other_fields_wrong_in_turn(as_gm, here):
    page = Editor(as_gm, here.url("edit_table", drafted(here, fire())))
    page.send(adds_wounds="yes")
    for field, text in ("total", "high"), ("total", "1.5"), ("total", "99999999"), ("wounds", "13"):
        page.send("roll", **{field: text, "name_1": text})
        assert page.fault(field)
        assert (page["name_1"], page["total"]) == (text, text if field == "total" else "99999999")


@pytest.mark.parametrize(
    "sent",
    [
        {},
        {"text": "No table"},
        {"text": "1,\x00"},
        {"file": b""},
        {"file": b"%PDF"},
        {"text": BLOG, "file": b"1,Cut"},
    ],
)
def test_each_source_of_an_import_wrong_in_turn(as_gm, here, sent):
    file = {"file": SimpleUploadedFile("table.csv", sent["file"])} if "file" in sent else {}
    html = as_gm.post(here.url("import_tables"), sent | file).text
    assert errors(html)
    assert Fields(html).values.get("text", "").replace("\r", "") == sent.get("text", "")


def test_each_correction_of_an_import_wrong_in_turn(as_gm, here):
    fields = Fields(as_gm.post(here.url("import_tables"), {"text": BLOG}).text)
    assert {name for name in fields.names if name.startswith("t0-")} == {"t0-wanted", *WRONG_CORRECTIONS}
    for field, text in WRONG_CORRECTIONS.items():
        typed = {"t0-name": "Hurts", "t0-dice": "2d3", field: text}
        html = as_gm.post(here.url("preview_tables"), fields.sent(typed) | {"do": "publish"}).text
        assert "Fix what is marked below" in errors(html)[0]
        assert f'id="id_{field}_error"' in html
        assert [Fields(html).values[name] for name in ("t0-name", "t0-dice")] == [
            typed["t0-name"],
            typed["t0-dice"],
        ]
    for field in ("source", "filename"):
        sent = fields.sent({field: "\x00"}) | {"do": "publish"}
        assert "Bring it again" in errors(as_gm.post(here.url("preview_tables"), sent, follow=True).text)[0]
    assert not WoundTable.objects.exists()


@pytest.mark.parametrize("revision", ["", "many", "99"])
def test_a_restore_with_a_wrong_revision_says_so(as_gm, here, revision):
    url = here.url("restore_table", published(here, fire()), 1)
    assert "Look at it first" in errors(as_gm.post(url, {"revision": revision}, follow=True).text)[0]


def test_each_button_pressed_twice_acts_once_and_shows_no_error(as_gm, here):
    def twice(url, **sent):
        states = []
        for _ in range(2):
            answer = as_gm.post(url, sent, follow=True)
            assert (
                answer.status_code,
                [m for m in answer.context["messages"] if m.level_tag == "error"],
            ) == (200, [])
            rows = WoundTable.objects.order_by("key").values_list("key", "version", "revision", "retired")
            states.append((answer.redirect_chain, list(rows), picks.keys_in_play(here)))
        assert states[0] == states[1]

    key, draft = published(here, fire()), drafted(here, fire("Ice"))
    page = Editor(as_gm, here.url("edit_table", key))
    twice(page.url, **page.fields.sent({page.id("dc_1"): "14"}), do="publish")
    revision = WoundTable.objects.get(key=key).revision
    twice(here.url("restore_table", key, 1), key="a", revision=revision)
    twice(here.url("new_table"), key="a")
    twice(here.url("copy_table", key, 1), key="a")
    for how in ("no", "yes"):
        twice(here.url("use_table", key), use=how)
    twice(here.url("retire_table", key))
    twice(here.url("retire_table", key), retired="no")
    twice(here.url("retire_table", draft), key="a")
    preview = Fields(as_gm.post(here.url("import_tables"), {"text": BLOG}).text)
    twice(here.url("preview_tables"), **preview.sent({}), do="publish")
    assert (WoundTable.objects.count(), TableVersion.objects.count()) == (4, 3)
