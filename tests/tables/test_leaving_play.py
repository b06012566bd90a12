"""No table leaves a campaign, or comes back to it, without a word."""

from contextlib import suppress

import pytest

from rules.errors import Refused
from tables import picks, retiring
from tables.models import TablePick, WoundTable
from tables.scope import TableScope
from tables.table_sets import table_set_of
from tests.factories import UserFactory
from tests.tables.helpers import Editor, copied, drafted, fire, horse, published

BUILT_IN = ["slashing", "piercing", "bludgeoning"]


@pytest.fixture
def library(db):
    return TableScope(UserFactory(admin=True))


@pytest.fixture
def press(as_gm, here):
    """Answers with the page that a button leads to."""
    return lambda view, table, **sent: as_gm.post(here.url(view, table), sent, follow=True).text


def keys(table_scope):
    return [pick.key for pick in table_set_of(table_scope.campaign).picked]


def use_only(table_scope, key):
    picks.pick(table_scope, key)
    for other in BUILT_IN:
        picks.drop(table_scope, other)


@pytest.mark.parametrize("built_in_is_picked", [True, False])
@pytest.mark.parametrize("how", ["stop", "retire", "rename", "use otherwise"])
def test_the_built_in_returns_when_its_copy_gives_up_its_place(as_gm, here, press, how, built_in_is_picked):
    key = published(here, fire("Slashing"))
    assert keys(here) == [key, "piercing", "bludgeoning"]
    if not built_in_is_picked:
        # As the first release stored it.
        TablePick.objects.filter(key="slashing").delete()
    if how in ("stop", "retire"):
        page = press("use_table", key, use="no") if how == "stop" else press("retire_table", key)
    else:
        editor = Editor(as_gm, here.url("edit_table", key))
        editor.send(**{"name": "Blades"} if how == "rename" else {"role": "other"})
        assert "It puts the built-in Slashing in play." in editor.html
        page = as_gm.get(editor.send("publish").url).text
    assert "Now in play: the built-in Slashing." in page
    assert keys(here) == BUILT_IN + [key] * (how not in ("stop", "retire"))


def test_using_a_chart_names_the_one_that_it_replaces(here, library, press):
    shared, own = published(library, fire("Piercing")), published(here, fire("piercing"))
    assert "Out of play: your piercing." in press("use_table", shared, use="yes")
    assert "Out of play: the library Piercing." in press("use_table", own, use="yes")
    assert "Out of play: your piercing." in press("use_table", "piercing", use="yes")
    assert keys(here) == BUILT_IN


@pytest.mark.parametrize("in_the_library", [True, False])
def test_the_built_ins_return_when_the_only_chart_gets_another_use(here, library, in_the_library):
    home = library if in_the_library else here
    key = published(home, fire())
    use_only(here, key)
    assert keys(here) == [key]
    published(home, fire(role="other"), key)
    assert keys(here) == [*BUILT_IN, key]
    picks.drop(here, "piercing")
    assert keys(here) == ["slashing", "bludgeoning", key]


@pytest.mark.parametrize("name", ["piercing", "Ice"])
def test_a_library_chart_cannot_take_a_name_that_its_users_have(here, library, name):
    key = published(library, fire())
    picks.pick(here, key)
    published(here, fire("Ice"))
    with pytest.raises(Refused, match=f"already has a damage chart named {name}"):
        published(library, fire(name), key)
    published(library, fire("FIRE"), key)
    assert [pick.name for pick in table_set_of(here.campaign).picked][3:] == ["FIRE", "Ice"]


def test_stored_charts_of_one_name_give_one_damage_type(here, library):
    shared, own = published(library, fire("Piercing")), published(here, fire("Piercing"))
    picks.store(here.campaign, dict.fromkeys([*BUILT_IN, own, shared], ""))
    assert keys(here) == ["slashing", own, "bludgeoning"]


def test_hit_locations_that_someone_has_keep_their_use(charts, here):
    key = published(here, horse())
    charts.add("Dobbin", location_table=key)
    with pytest.raises(Refused, match="hit locations of 1 character"):
        published(here, fire("Horse"), key)


def test_a_table_is_not_retired_while_another_leads_to_it(here, press):
    smoke = drafted(here, fire("Smoke", role="other"))
    key = published(here, fire(then=smoke))
    assert "Smoke cannot be retired while it is rolled from Fire" in press("retire_table", smoke)
    for each in (key, smoke):
        assert "is retired." in press("retire_table", each)
    with pytest.raises(Refused, match="Smoke is retired"):
        published(here, fire("Blast", then=smoke))
    assert "Fire is back, with Smoke" in press("retire_table", key, retired="no")
    assert not WoundTable.objects.filter(retired=True)


def test_publishing_leaves_a_retired_table_retired(as_gm, here):
    key = published(here, fire())
    retiring.retire(here, key)
    editor = Editor(as_gm, here.url("edit_table", key))
    assert "It is retired, and stays so" in editor.html
    assert "version 2. It is still retired." in as_gm.get(editor.send("publish", dc_1="14").url).text
    assert (WoundTable.objects.get().retired, keys(here)) == (True, BUILT_IN)


def test_a_row_says_that_the_draft_it_led_to_was_deleted(as_gm, here, press):
    smoke = drafted(here, fire("Smoke"))
    key = drafted(here, fire(then=smoke))
    assert "Rows lead to it in Fire." in Editor(as_gm, here.url("edit_table", smoke)).html
    assert "Smoke is deleted. Rows led to it in Fire." in press("retire_table", smoke)
    editor = Editor(as_gm, here.url("edit_table", key))
    assert "was deleted" in editor.fault("then_2")
    assert smoke not in editor.html.replace(f'value="{smoke}"', "")


def test_a_change_that_is_rolled_back_leaves_no_trace_on_the_table_set(here):
    key = copied(here, "slashing")
    with suppress(InterruptedError), here.locked():
        published(here, fire("Slashing"), key)
        assert key in keys(here)
        raise InterruptedError
    assert keys(here) == BUILT_IN
