"""Who may open each page about tables, and the buttons of the list."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import WoundTable
from tables.scope import TableScope
from tests.factories import UserFactory
from tests.tables.helpers import BLOG, drafted, fire, published, table_scope_of

READS = ["", "{key}/", "{key}/1/", "{key}/1/export.json"]
CHANGES = [
    ("get", "{key}/edit/", 200),
    ("post", "{key}/edit/", 200),
    ("post", "import/", 200),
    ("post", "import/preview/", 302),
    ("post", "new/", 302),
    ("post", "{key}/1/copy/", 302),
    ("post", "{key}/1/restore/", 302),
    ("post", "{key}/retire/", 302),
]


@pytest.fixture
def library(db):
    return TableScope(UserFactory(admin=True))


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [*(("get", path, 200) for path in READS), *CHANGES, ("post", "{key}/use/", 302)],
)
def test_a_campaigns_tables_are_its_gms_alone(client, charts, library, method, path, status):
    url = table_scope_of(charts).url() + path.format(key=published(table_scope_of(charts), fire()))
    co_gm = UserFactory()
    charts.campaign.gms.add(co_gm)
    assert getattr(client, method)(url).url.startswith("/log-in/")
    for user, expected in (
        (UserFactory(), 404),
        (library.user, 404),
        (co_gm, status),
        (charts.campaign.owner, status),
    ):
        client.force_login(user)
        assert getattr(client, method)(url, {"text": BLOG}).status_code == expected


@pytest.mark.parametrize(("method", "path", "status"), [*(("get", path, 200) for path in READS), *CHANGES])
def test_everyone_reads_the_library_and_only_the_admin_changes_it(client, gm, library, method, path, status):
    url = library.url() + path.format(key=published(library, fire()))
    assert getattr(client, method)(url).url.startswith("/log-in/")
    for user, expected in (gm, 200 if path in READS else 403), (library.user, status):
        client.force_login(user)
        assert getattr(client, method)(url, {"text": BLOG}).status_code == expected


def test_a_table_is_changed_only_where_it_is_kept(as_gm, client, charts, library):
    here = table_scope_of(charts)
    shared, secret, own = (
        published(library, fire()),
        drafted(library, fire("Secret")),
        published(here, fire("Own")),
    )
    for key in (shared, secret, "slashing"):
        assert as_gm.post(here.url("edit_table", key)).status_code == 404
        assert as_gm.post(here.url("retire_table", key)).status_code == 404
    assert as_gm.post(here.url("use_table", secret)).status_code == 404
    assert b"Secret" not in as_gm.get(library.url()).content + as_gm.get(here.url()).content
    client.force_login(library.user)
    assert [client.get(library.url(view, own)).status_code for view in ("table", "edit_table")] == [404, 404]


def test_a_double_click_makes_one_copy(as_gm, charts):
    url = table_scope_of(charts).url("copy_table", "slashing", 1)
    assert as_gm.post(url, {"key": "a"}).url == as_gm.post(url, {"key": "a"}).url
    as_gm.post(url, {"key": "b"})
    assert [t.name for t in WoundTable.objects.order_by("name")] == ["Slashing", "Slashing (copy)"]


def test_a_draft_is_deleted_and_a_published_table_only_retired(as_gm, charts):
    here = table_scope_of(charts)
    kept = published(here, fire())
    for key in (kept, drafted(here, fire("Ice"))):
        as_gm.post(here.url("retire_table", key))
    assert list(WoundTable.objects.values_list("key", "retired")) == [(kept, True)]
    as_gm.post(here.url("retire_table", kept), {"retired": "no"})
    assert b"Fire is in play" in as_gm.post(here.url("use_table", kept), {"use": "yes"}, follow=True).content


def test_more_tables_take_no_more_queries(as_gm, charts, library):
    def queries():
        published(library, fire())
        published(table_scope_of(charts), fire(role="other"))
        as_gm.get(table_scope_of(charts).url())
        with CaptureQueriesContext(connection) as made:
            as_gm.get(table_scope_of(charts).url())
        return len(made)

    assert queries() == queries()


def test_tables_of_one_name_can_be_told_apart(as_gm, charts):
    here = table_scope_of(charts)
    keys = [published(here, fire()), published(here, fire()), published(here, fire("Slashing"))]
    page = as_gm.get(here.url()).text
    assert [f"key {key}" in page for key in keys] == [True, True, False]
    assert ("your own, version 1" in page, "lower of 2d10" in page, "2d10kl1" in page) == (True, True, False)
