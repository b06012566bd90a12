from base64 import b64encode

import pytest

from tables.models import WoundTable
from tests.conftest import Api
from tests.factories import UserFactory
from tests.tables.helpers import BLOG, fire, published, table_scope_of


@pytest.fixture
def path(charts):
    return f"campaigns/{charts.campaign.id}/tables"


def picked(answer):
    return [table["name"] for table in answer.json()["tables"] if table["picked"]]


def test_a_table_is_imported_listed_read_and_rolled(api, charts, path):
    (table,) = api.post(path, {"text": BLOG}).json()["tables"]
    assert picked(api.get(path)) == ["Slashing", "Piercing", "Bludgeoning", "Lingering hurts"]
    assert api.get(f"{path}/{table['key']}").json()["rows"] == table["rows"]
    charts.add("Gus")
    roll = {"type": "roll_table", "character": charts["Gus"].id, "table": table["key"]}
    answer = api.post(
        f"campaigns/{charts.campaign.id}/actions", roll | {"rolls": [{"purpose": "table", "total": 4}]}
    )
    assert answer.json()["state"]["characters"][0]["modifiers"] == {"all_actions": -2}


def test_a_preview_stores_nothing_and_a_repeat_stores_once(api, path):
    file = {"file": b64encode(BLOG.encode("utf-16")).decode()}
    assert api.post(path, file | {"preview": True}).json()["tables"][0]["dice"] == "1d6"
    assert not WoundTable.objects.exists()
    assert api.post(path, file, key="k").json() == api.post(path, file, key="k").json()
    assert api.post(path, {"text": BLOG}, key="k").status_code == 422
    assert WoundTable.objects.count() == 1


def test_a_table_with_a_gap_stays_a_draft(api, path):
    (table,) = api.post(path, {"text": BLOG, "dice": "1d8"}).json()["tables"]
    assert (table["version"], table["problems"]) == (None, ["Gap: no row covers 7-8."])
    assert api.get(f"{path}/{table['key']}").status_code == 404


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({}, "either text or a file"),
        ({"text": "Nothing here"}, "No table"),
        ({"file": "é"}, "not base64"),
        ({"text": BLOG, "only": ["Burns"]}, "no table “Burns”"),
        ({"text": BLOG, "dice": "d"}, "not a dice formula"),
        ({"text": "1" * 5_000_001}, "5 MB"),
    ],
)
def test_a_bad_import_is_invalid(api, path, body, words):
    answer = api.post(path, body)
    assert (answer.status_code, answer.json()["code"]) == (422, "invalid")
    assert words in answer.json()["message"]


def test_the_admin_fills_the_library_and_a_gm_picks_from_it(api, path):
    assert api.post("tables", {"text": BLOG}).status_code == 403
    key = Api(UserFactory(admin=True)).post("tables", {"text": BLOG}).json()["tables"][0]["key"]
    assert api.get("tables").json()["tables"][-1]["source"] == "library"
    assert "Lingering hurts" in picked(api.post(f"{path}/{key}/pick", {}))
    assert "Lingering hurts" not in picked(api.post(f"{path}/{key}/pick", {"picked": False}))


def test_old_versions_are_read_by_their_gms_alone(api, client, charts, path):
    key = published(table_scope_of(charts), fire())
    published(table_scope_of(charts), fire("Flame"), key)
    assert [api.get(f"{path}/{key}", version=n).json().get("name") for n in (1, 2, 3)] == [
        "Fire",
        "Flame",
        None,
    ]
    admin = Api(UserFactory(admin=True))
    assert {admin.get(each).status_code for each in (path, f"{path}/{key}", f"tables/{key}")} == {404}
    assert client.get(f"/api/{path}").status_code == 401
