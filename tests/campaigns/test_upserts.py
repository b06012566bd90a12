from campaigns import upserts
from characters.models import Character
from tests.factories import CampaignFactory
from tests.games import StoredGame


def test_only_the_given_columns_of_the_owners_rows_are_updated(charts, monkeypatch):
    monkeypatch.setattr(upserts, "ROWS_AT_ONCE", 2)
    other = StoredGame(CampaignFactory())
    for name in ("Ana", "Bo", "Cy", "Di"):
        charts.add(name)
    other.add("Ana")
    Character.objects.filter(campaign=other.campaign).update(key=charts.id_of("Ana"))
    expected = {row["id"]: row for row in Character.objects.values()}
    changes = {
        "Ana": {"name": "007", "dead": True},
        "Bo": {"name": "O'Hara 100%s", "dead": False},
        "Cy": {"name": "Zoë", "dead": True},
        "Di": {"stopped_at": None, "tracks": {"hp": -3}},
    }
    rows = []
    for name, changed in changes.items():
        row = Character.objects.get(campaign=charts.campaign, name=name)
        rows.append(upserts.encoded(Character, {"campaign_id": row.campaign_id, "key": row.key, **changed}))
        expected[row.pk] |= changed
    upserts.update_columns(Character, rows, "campaign_id")
    assert {row["id"]: row for row in Character.objects.values()} == expected
