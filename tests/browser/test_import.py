import pytest
from playwright.sync_api import expect

from tables.models import WoundTable
from tables.table_sets import published_table
from tests.browser.checks import assert_sound

PASTE = "Hurts\n" + "".join(f"{n}. Hurt {n}a: You cannot use two-handed weapons.\n" for n in range(1, 21))


@pytest.mark.parametrize(
    "questions", [["All the rest"], [f"Hurt {n}a" for n in range(1, 21)]], ids=["one", "each"]
)
def test_twenty_unsure_rows_take_one_tap_for_all_or_one_each(site, board, charts, questions):
    gm = board(charts).click("Tables").type(PASTE, "Paste a table").click("Read it")
    expect(gm.page.get_by_role("heading", name="How do these 20 rows end?")).to_be_visible()
    if len(questions) == 1:
        assert_sound(gm.page)
    gm.taps = 0
    for question in questions:
        gm.tick("A night’s sleep", within=gm.page.get_by_role("group", name=question))
    gm.click("Import and publish")
    expect(gm.page.get_by_role("status")).to_have_text("Published 1 table.")
    assert gm.taps == len(questions) + 1
    rows = published_table(WoundTable.objects.get().key, 1).table.rows
    assert [row.rules.lines for row in rows] == [["on sleep: heal"]] * 20
