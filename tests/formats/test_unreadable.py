"""Campaigns that the first release left unreadable open again."""

from tests.formats import UNREADABLE
from tests.server.load import journal_of


def test_they_open_and_can_be_undone_and_fixed(installations):
    with installations.prepared(UNREADABLE) as installation:
        server = installation.serve()
        campaigns = server.ok("GET", "/api/campaigns")["campaigns"]
        assert sorted(campaign["name"] for campaign in campaigns) == ["Fixed", "Wound"]
        for path in (f"/api/campaigns/{campaign['id']}" for campaign in campaigns):
            characters = server.ok("GET", path)["characters"]
            assert [wound["name"] for wound in characters[0]["wounds"]] == ["Curse"]
            assert "wounded part" in str(characters[0])
            first, *later = journal_of(server, path)
            fix = {"action": first["action"] | {"level": 2}, "preview": True}
            changes = server.ok("POST", f"{path}/journal/{first['id']}/correct", fix)["changes"]
            assert changes == ["Ada: level 2, not 1."]
            for way in ["undo"] * len(later) + ["redo"] * len(later):
                state = server.ok("POST", f"{path}/{way}")["state"]
            assert state["characters"] == characters
