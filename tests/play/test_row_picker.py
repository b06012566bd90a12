"""Add a wound and Worsen read only a few tables, however many are in play, and can still reach every row."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from play.forms import context
from tables.import_store import ImportBatch
from tables.models import WoundTable
from tests.tables.helpers import fire, horse, table_scope_of


def publish(game, tables):
    """Returns the last table's key."""
    ImportBatch(table_scope_of(game), [(table.name, table) for table in tables], publish=True).store()
    return WoundTable.objects.get(name=tables[-1].name).key


def opened_and_tables_read(open_form):
    with CaptureQueriesContext(connection) as made:
        opened = open_form()
    return opened, sum("tableversion" in query["sql"] for query in made)


@pytest.fixture
def last(charts):
    charts.add("Gus")
    return publish(charts, [fire(f"Fire {n}", bleeding=n) for n in range(1, 31)])


def test_a_few_tables_are_one_list(charts, form):
    charts.add("Gus")
    key = publish(charts, [fire()])
    opened = form(charts, "add_wound", character="Gus")
    assert (f"{key}/Burn" in opened.html, "rows_from" in opened.html) == (True, False)


def test_the_list_stops_at_a_number_of_tables_and_of_rows(charts, form, last, monkeypatch):
    opened, read = opened_and_tables_read(lambda: form(charts, "add_wound", character="Gus"))
    assert 0 < read <= context.MAX_TABLES_LISTED
    assert ("Burn (Fire 1)" in opened.html, f"{last}/Burn" in opened.html) == (True, False)
    monkeypatch.setattr(context, "MAX_ROWS_LISTED", 5)
    assert "Burn (Fire 1)" not in form(charts, "add_wound", character="Gus").html


@pytest.mark.parametrize(
    ("type", "about"), [("add_wound", {"character": "Gus"}), ("worsen_wound", {"wound": "Gus#1"})]
)
def test_a_later_tables_row_can_be_picked_with_no_script(charts, form, last, type, about):
    charts.do("add_wound", character="Gus", name="Cut")
    listed = form(charts, type, **about).send(rows_from=last)
    assert (listed.is_done, set(listed.errors)) == (False, {"like"})
    assert f"{last}/Burn" in listed.html
    assert listed.send(like=f"{last}/Burn").is_done
    assert [effect.amount for effect in charts["Gus"].wounds[-1].kind.until_treated] == [30]


def test_a_row_left_over_from_another_table_is_not_used(charts, form, last):
    opened = form(charts, "add_wound", character="Gus")
    assert set(opened.send(rows_from=last, like="piercing/Torso Puncture").errors) == {"like"}


def test_picking_a_table_fetches_its_rows(as_gm, charts, last):
    options = as_gm.get(f"{charts.campaign.get_absolute_url()}table-rows/", {"rows_from": last}).text
    assert options == f'<option value="">—</option><option value="{last}/Burn">Burn (Fire 30)</option>'


def test_locations_come_from_a_few_tables_and_always_the_characters_own(severity, form):
    for n in range(8):
        rows = (horse().rows[0].model_copy(update={"location": f"limb{n}"}),)
        key = publish(severity, [horse().model_copy(update={"name": f"Beast {n}", "rows": rows})])
        severity.add(f"B{n}", location_table=key)
    opened = form(severity, "add_wound", character="B7")
    assert ('value="limb7"' in opened.html, 'value="limb6"' in opened.html) == (True, False)
