"""Limits hold where tables are made, and the cost of a page or a hit does not follow the number of tables."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test.utils import CaptureQueriesContext

from rules.errors import Refused
from rules.tables import builtin
from tables import draft_store, publishing, table_sets
from tables.drafts.draft import MAX_LINES, Line
from tables.import_store import ImportBatch
from tables.importers import read_file
from tables.models import TableVersion, WoundTable
from tests.tables.helpers import BLOG, Editor, Fields, drafted, fire, horse, published, table_scope_of
from transfer import reading
from transfer.download import download
from transfer.upload import upload


def publish_many(table_scope, count, like):
    tables = [like.model_copy(update={"name": f"{like.name} {n}"}) for n in range(count)]
    ImportBatch(table_scope, [(table.name, table) for table in tables], publish=True).store()


def with_rows(table_scope, key, count):
    with draft_store.changing(table_scope, key) as (_, draft):
        draft.rows = [Line(cells={"range": str(n)}) for n in range(count)]


def test_no_way_of_making_a_table_passes_the_limit(as_gm, api, here, monkeypatch):
    monkeypatch.setattr("tables.scope.MAX_KEPT", 2)
    key, _ = published(here, fire()), drafted(here, fire("Ice"))
    preview = Fields(as_gm.post(here.url("import_tables"), {"text": BLOG}).text)
    answers = [
        as_gm.post(here.url("new_table"), follow=True),
        as_gm.post(here.url("copy_table", key, 1), follow=True),
        api.post(f"campaigns/{here.campaign_id}/tables", {"text": BLOG}),
        as_gm.post(here.url("preview_tables"), preview.sent({"t0-name": "Hurts"}) | {"do": "draft"}),
    ]
    assert all("A campaign holds at most 2 tables" in answer.text for answer in answers)
    assert (Fields(answers[-1].text).values["t0-name"], WoundTable.objects.count()) == ("Hurts", 2)


def test_a_tables_rules_have_a_limit(as_gm, here, monkeypatch):
    monkeypatch.setattr("tables.drafts.draft.MAX_RULES_LENGTH", len("onx:heal"))
    page = Editor(as_gm, here.url("edit_table", drafted(here, fire())))
    page.press("open", 1)
    assert [page.send(rules_1=f"on {event}: heal").status_code for event in ("x", "xy")] == [200, 413]


def test_tables_that_are_past_the_limits_can_be_shortened_but_not_grow(as_gm, here, monkeypatch):
    page = Editor(as_gm, here.url("edit_table", published(here, fire("A long name for a table"))))
    page.send(name_1="A long name for a row, too")
    for limit in ("scope.MAX_KEPT_BYTES", "drafts.draft.MAX_BYTES", "drafts.draft.MAX_LENGTH"):
        with monkeypatch.context() as patch:
            patch.setattr(f"tables.{limit}", 10)
            refusal = page.send(name_1="Burn" * 20)
            assert (refusal.status_code, "Shorten" in refusal.text) == (413, True)
            assert page.send(name_1=page["name_1"][:-1]).status_code == 200


def test_typing_in_a_row_that_has_gone_cannot_pass_the_limit_on_rows(as_gm, here):
    key = drafted(here, fire())
    page = Editor(as_gm, here.url("edit_table", key))
    with_rows(here, key, MAX_LINES)
    assert "at most 2,000 rows" in page.send(name_1="Scald").text
    assert len(draft_store.load_draft(here.get_owned(key)).rows) == MAX_LINES


def test_a_campaign_that_was_made_past_the_limits_downloads_and_uploads(gm, here):
    with_rows(here, drafted(here, fire()), MAX_LINES + 1)
    blank = draft_store.blank(here)
    WoundTable.objects.bulk_create(draft_store.unsaved(here, blank, f"{n:012x}") for n in range(1001))
    tables = WoundTable.objects.filter(campaign=upload(gm, reading.read(download(here.campaign_id))))
    assert (tables.count(), len(draft_store.load_draft(tables.get(name="Fire")).rows)) == (
        1002,
        MAX_LINES + 1,
    )


def test_a_draft_that_leads_to_too_many_drafts_says_so(here, monkeypatch):
    monkeypatch.setattr(draft_store, "MAX_WAITING_BYTES", 10)
    smoke = drafted(here, fire("Smoke"))
    key = drafted(here, fire(then=smoke))
    with pytest.raises(Refused, match="Publish those tables first"):
        publishing.publish(here, key)
    assert [publishing.publish(here, each).version for each in (smoke, key)] == [1, 1]


def test_an_export_names_the_tables_that_it_has_no_room_for(as_gm, here, monkeypatch):
    monkeypatch.setattr("tables.export.MAX_CARRIED_BYTES", 10)
    key = published(here, fire(then=drafted(here, fire("Smoke"))))
    [found] = read_file(as_gm.get(here.url("export_table", key, 1, "json")).content, "fire.json")
    assert found.warnings == ("A row leads to the table “Smoke”, which is not in this file.",)


def test_an_import_writes_with_a_few_statements_however_many_tables(here):
    def statements(count):
        batch = ImportBatch(
            here, [(f"T{n}", fire(f"T{n}", role="other")) for n in range(count)], publish=True
        )
        with CaptureQueriesContext(connection) as made:
            batch.store()
        return len(made)

    statements(1)
    assert statements(2) == statements(30)


def test_an_import_that_leads_to_a_draft_stays_one(here):
    drafted(here, fire("Smoke"))
    batch = ImportBatch(here, [("Fire", fire(then="Smoke"))], publish=True)
    assert (batch.problems, batch.versions) == ([["It leads to a draft: Smoke."]], [])


@pytest.mark.parametrize(
    ("system", "action", "typed"),
    [
        ("charts", "damage", {"amount": "12", "chart": "slashing", "roll_chart": "1 1"}),
        ("severity", "injury", {"roll_injury": "8"}),
    ],
)
def test_a_hit_reads_no_table_that_it_does_not_need(request, as_gm, system, action, typed):
    game = request.getfixturevalue(system)
    game.add("Gus")
    for like in (fire(), horse(), builtin.table("injury").model_copy(update={"role": "other"})):
        publish_many(table_scope_of(game), 20, like)
    table_sets.table_set_of(game.campaign)
    table_sets.published_table.cache_clear()
    url = f"{game.campaign.get_absolute_url()}do/{action}/?character={game['Gus'].id}"
    with CaptureQueriesContext(connection) as made:
        as_gm.post(url, typed | {"character": game["Gus"].id}, headers={"HX-Request": "true"})
    asked = " ".join(query["sql"] for query in made)
    assert (len(game["Gus"].wounds), "injuries_tablepick" in asked) == (1, False)
    # The first few tables with name ideas.
    assert table_sets.published_table.cache_info().misses <= 5


def test_the_list_and_a_tables_versions_come_a_page_at_a_time(as_gm, here):
    publish_many(here, 110, fire())
    pages = [as_gm.get(here.url(), {"page": n}).text for n in (1, 2)]
    assert [page.count('class="listed"') for page in pages] == [100, 16]
    table = WoundTable.objects.get(name="Fire 0")
    TableVersion.objects.bulk_create(
        [publishing.next_version(table, fire("Fire 0"), "gm") for _ in range(24)]
    )
    table.save()
    pages = [as_gm.get(here.url("table", table.key), {"versions": n}).text for n in (1, 2)]
    assert [page.count(", by gm") for page in pages] == [20, 5]


def test_the_migration_describes_old_tables_as_publishing_does(here):
    # No table had rules before this migration.
    for key in set(builtin.KEYS) - {builtin.AILMENTS}:
        published(here, builtin.table(key))
    drafted(here, fire("Brûlure"))
    described = list(WoundTable.objects.order_by("key").values())
    WoundTable.objects.update(features=[], draft_bytes=0, published_bytes=0)
    name = "0003_fill_features_and_sizes"
    apps = MigrationLoader(None).project_state(("injuries", name)).apps
    import_module(f"injuries.migrations.{name}").fill(apps, None)
    assert list(WoundTable.objects.order_by("key").values()) == described
