import re

import pytest

from rules.tables import builtin
from rules.tables.table import Row, Table
from tables import picks
from tables.models import WoundTable
from tables.scope import TableScope
from tables.table_sets import published_table, table_set_of
from tests.factories import CampaignFactory, UserFactory
from tests.tables.helpers import Editor, copied, drafted, fire, horse, published, table_scope_of


@pytest.fixture
def table_scope(charts):
    return table_scope_of(charts)


@pytest.fixture
def key(table_scope):
    return published(table_scope, fire())


@pytest.fixture
def editor(as_gm, table_scope, key):
    """Opens another copy of the editor at each call."""
    return lambda key=key: Editor(as_gm, table_scope.url("edit_table", key))


def version(key):
    return WoundTable.objects.get(key=key).version


@pytest.mark.parametrize("original", builtin.KEYS)
def test_a_copy_published_unchanged_is_the_built_in(as_gm, table_scope, original):
    page = Editor(as_gm, as_gm.post(table_scope.url("copy_table", original, builtin.NEWEST[original])).url)
    for row in range(1, len(page.rows) + 1):
        page.press("open", row)
    assert page.send("publish", name=builtin.table(original).name).status_code == 302
    assert published_table(WoundTable.objects.get().key, 1).table == builtin.table(original)


def test_a_draft_keeps_anything_and_its_faults_block_publishing(editor, key):
    typed = {"name": "\x00<b>", "dice": "2d", "range_1": "a few", "until_healed_1": "\r\n</textarea> "}
    editor().send("publish", **typed)
    page = editor()
    assert {cell: page[cell] for cell in typed} == typed
    assert ("not a dice formula" in page.fault("dice"), "<b>" in page.html, version(key)) == (True, False, 1)


def test_odds_follow_the_ranges_and_the_wounds(editor):
    page = editor()
    page.send(range_1="1-2", range_2="3+", adds_wounds="yes")
    assert page.odds == ["33.3%", "66.7%"]
    page.send(wounds="1")
    assert page.odds == ["16.7%", "83.3%"]


def test_the_odds_leave_a_gap_out_and_mark_rows_out_of_reach(editor):
    page = editor()
    page.send("add", dice="1d20", range_1="1-3", range_2="4-10")
    page.send(range_3="16-20")
    assert page.odds == ["15%", "35%", "25%"]
    assert ("25% of rolls land in no row" in page.html, "Out of reach" in page.html) == (True, False)
    page.send(dice="1d10")
    assert (page.html.count("No roll of 1d10 lands in this row"), "in no row" in page.html) == (1, False)
    assert page.send("publish").status_code == 302


def test_chips_say_which_effects_are_automatic(as_gm, severity, editor):
    page = editor()
    page.send(until_healed_1="-2 all actions, -1 melee when mounted, smells of smoke")
    said = re.findall(r"(Automatic|Reminder): </span>([^<]*)", page.html)
    assert [kind for kind, _ in said] == ["Automatic", "Automatic", "Reminder", "Reminder"]
    without_hit_points = Editor(
        as_gm, table_scope_of(severity).url("edit_table", drafted(table_scope_of(severity), fire()))
    )
    assert "Reminder: </span>bleeding 1" in without_hit_points.html


def test_markup_in_a_chip_stays_text(editor):
    page = editor()
    page.send(until_healed_1="smells of <b>smoke</b> & {ash}")
    assert "Reminder: </span>smells of &lt;b&gt;smoke&lt;/b&gt; &amp; {ash}<" in page.html


def test_two_people_in_different_cells_both_keep_their_edits(editor):
    ann, bo = editor(), editor()
    ann.send(name_1="Scald")
    bo.send(dc_1="14")
    assert (bo["name_1"], bo["dc_1"], bo.fault("name_1")) == ("Scald", "14", None)


def test_two_people_in_one_cell_choose_between_their_texts(editor, key):
    ann, bo = editor(), editor()
    ann.send(name_1="Scald")
    bo.send(name_1="Char")
    bo.send("publish", name_1="Charred")
    assert (bo["name_1"], editor()["name_1"], version(key)) == ("Charred", "Scald", 1)
    stale = re.search(r'value="([^"]*)">Keep “Charred”', bo.html)[1]
    ann.send(name_1="Scalded")
    bo.send(stale)
    assert "Keep “Scalded”" in bo.html
    bo.send(re.search(r'value="([^"]*)">Keep “Charred”', bo.html)[1])
    bo.send("publish")
    assert published_table(key, 2).table.rows[0].name == "Charred"


def test_a_save_that_was_overtaken_is_ignored(as_gm, editor):
    page = editor()
    for number, text in (2, "Scalded"), (1, "Scald"), (2, "Char"):
        as_gm.post(page.url, page.fields.sent({page.id("name_1"): text}) | {"save": number})
    assert (editor()["name_1"], editor().fault("name_1")) == ("Scalded", None)


def test_nobody_publishes_changes_that_they_have_not_seen(editor, key):
    ann, bo = editor(), editor()
    ann.send(name_1="Scald")
    bo.send("publish", dc_1="14")
    assert ("Someone else has just changed" in bo.html, version(key)) == (True, 1)
    bo.send("publish")
    assert version(key) == 2


def test_typing_in_a_row_that_someone_removed_is_kept(editor):
    ann, bo, cy = editor(), editor(), editor()
    ann.press("remove", 2)
    bo.send(name_2="Flash")
    assert (bo["range_2"], bo["name_2"]) == ("4-6", "Flash")
    bo.press("remove", 2, range_1="1-6")
    assert bo.send("publish").status_code == 302
    cy.send(at_once_2="stunned")
    assert cy["at_once_2"] == "stunned"


def test_rows_are_added_twinned_sorted_removed_and_put_back(editor):
    page = editor()
    page.press("twin", 1)
    page.send("add", range_2="9")
    page.send("sort", range_4="0")
    page.press("remove", 1)
    assert "Removed: 0" in page.html
    page.press("back", 1)
    assert [page[f"range_{n}"] for n in (1, 2, 3, 4)] == ["0", "1-3", "4-6", "9"]
    assert page["until_treated_4"] == "bleeding 1"


def test_a_thousand_rows_come_a_page_at_a_time_and_are_the_limit(editor, table_scope):
    rows = [Row(low=n, high=n) for n in range(1, 1001)]
    page = editor(drafted(table_scope, Table(name="Long", dice="1d1001", rows=rows)))
    page.send("add", name_1="First")
    assert (len(page.rows), page["name_1"], "at most 1,000 rows" in page.html) == (25, "First", True)
    page.send(re.search(r'value="([^"]*)">Row 1000, Range: Gap', page.html)[1])
    assert page.fault("range_25") == "Gap: no row covers 1001."


def test_a_test_roll_plays_the_draft_and_records_nothing(editor, table_scope, charts):
    smoke = drafted(table_scope, fire("Smoke", bleeding=3).model_copy(update={"dice": "1d3"}))
    page = editor()
    page.press("try", 1, until_healed_1="-2 all actions", heals_1="3 days")
    assert "is wounded: Burn (bleeding 1; -2 all actions). It heals in 3 days" in page.html
    page.press("open", 2)
    page.press("try", 2, then_2=smoke)
    assert "is wounded: Burn (bleeding 3)" in page.html
    assert "It also publishes what its rows lead to: Smoke" in page.html
    page.send(dice="d")
    assert ("Mend what is marked" in page.html, charts.state.characters) == (True, {})


def test_an_old_version_can_be_read_and_restored(as_gm, editor, table_scope, key):
    editor().send("publish", name_1="Scald")
    old = as_gm.get(table_scope.url("table", key, 1)).content.decode()
    assert ("Burn" in old, "Scald" in old) == (True, False)
    seen = {"revision": re.search(r'name="revision" value="(\d+)"', old)[1]}
    editor().send(name_1="Char")
    as_gm.post(table_scope.url("restore_table", key, 1), seen)
    assert editor()["name_1"] == "Char"
    as_gm.post(table_scope.url("restore_table", key, 1), {"revision": editor()["revision"]})
    editor().send("publish")
    assert published_table(key, 3).table == published_table(key, 1).table != published_table(key, 2).table


def test_hit_locations_become_everyones_only_when_ticked(editor, table_scope, charts):
    key = drafted(table_scope, horse())
    editor(key).send("publish")
    assert table_set_of(charts.campaign).find("location").key == "location"
    editor(key).send("publish", **{"for-everyone": "on"})
    assert table_set_of(charts.campaign).find("location").key == key


def test_the_library_counts_other_peoples_campaigns_and_names_none(client, charts):
    library = TableScope(UserFactory(admin=True))
    key, own = published(library, fire()), CampaignFactory(owner=library.user, name="Home Game")
    picks.pick(TableScope(library.user, own), key)
    published(table_scope_of(charts), fire("Blast", then=key))
    CampaignFactory()
    client.force_login(library.user)
    html = Editor(client, library.url("edit_table", key)).html
    assert "Publishing affects Home Game and 1 other campaign." in html
    assert charts.campaign.name not in html


def test_a_row_says_what_its_other_cells_hold(as_gm, charts):
    here = table_scope_of(charts)
    injury, slashing = (
        Editor(as_gm, here.url("edit_table", copied(here, key))) for key in ("injury", "slashing")
    )
    assert re.search(r"Name ideas: \w", injury.html)
    assert re.search(r"Lasting, if susceptible: \w", injury.html)
    assert ("The lower of 2d10" in slashing.html, "Leaves: Severe, unless" in slashing.html) == (True, False)
    slashing.send(lasting_1="-1 melee")
    assert "Leaves: Severe, unless" in slashing.html
