import pytest

from tables.importers import read_file
from tables.table_sets import table_set_of
from tests.formats import BACKUP, CAMPAIGN, FOLDERS, KEPT, TABLE
from tests.games import StoredGame
from tests.server.load import assert_tables_agree_with_journal, journal_of, party_entry
from transfer import reading
from transfer.upload import upload


@pytest.fixture(params=FOLDERS, ids=lambda folder: f"format {folder.name}")
def kept(request):
    return request.param


@pytest.fixture
def restored(installations, kept):
    with installations.prepared(kept / BACKUP.name) as installation:
        yield installation.serve()


def test_the_backup_opens_and_an_old_entry_in_it_can_be_corrected(restored, kept):
    paths = {
        c["system"]: f"/api/campaigns/{c['id']}" for c in restored.ok("GET", "/api/campaigns")["campaigns"]
    }
    assert paths.keys() == {"charts", "severity", *(() if kept == KEPT else ["fifth"])}
    path = paths["charts"]
    before, party = restored.ok("GET", path), party_entry(restored, path)
    assert party["text"] == "Mara, Gus, Lena and Jax join the party."
    party["action"]["sheets"][2] |= {"name": "Helena", "max_hp": 40}
    fixed = restored.ok("POST", f"{path}/journal/{party['id']}/correct", {"action": party["action"]})
    assert [(c["name"], c["hp"]) for c in fixed["state"]["characters"]][2] == ("Helena", 40)
    assert "Helena holds pressure on Zoë’s Burn" in " ".join(e["text"] for e in journal_of(restored, path))
    assert restored.ok("POST", f"{path}/undo")["state"]["characters"] == before["characters"]
    for each in paths.values():
        assert_tables_agree_with_journal(restored, each)


def test_the_campaigns_file_opens_and_plays_on(as_gm, gm, kept):
    game = StoredGame(upload(gm, reading.read((kept / CAMPAIGN.name).read_bytes())))
    home = game.campaign.get_absolute_url()
    assert [(wound.name, wound.hidden) for wound in game["Zoë"].wounds] == [("Curse", True), ("Burn", False)]
    assert (game["Dobbin"].retired, game["Dobbin"].past[0].name) == (True, "Sore hoof")
    assert "Owes the miller." in as_gm.get(f"{home}characters/{game['Zoë'].id}/").text
    assert "10 March 1492" in as_gm.get(home).text
    assert "Mara, Gus, Lena and Jax join the party." in as_gm.get(f"{home}journal/earlier/").text
    assert [chart.table.name for chart in table_set_of(game.campaign).with_role("chart")][-2:] == [
        "Fire",
        "Frost",
    ]
    game.do("advance", {"treat": [20]}, unit="minute", count=1, confirm=True)
    assert game["Zoë"].wounds[1].treated


def test_the_exported_table_opens_with_the_one_that_it_leads_to(kept):
    fire, smoke = (each.table for each in read_file((kept / TABLE.name).read_bytes(), TABLE.name))
    assert (fire.name, fire.role, fire.dice, smoke.name) == ("Fire", "chart", "1d6", "Smoke")
    assert [(r.low, r.high, r.name, r.then) for r in fire.rows] == [
        (1, 3, "Burn", None),
        (4, 6, "Flare", "Smoke"),
    ]
    assert (fire.rows[0].wound.dc, str(fire.rows[0].wound.until_treated[0])) == (12, "bleeding 1")
