import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign
from journal import undo
from rules.errors import Refused
from rules.rulesets.reader import read_ruleset
from rules.time import DAY, ROUND, WEEK_DAYS
from tables.models import TableVersion, WoundTable
from tables.table_sets import table_set_of
from tests.factories import CampaignFactory, UserFactory
from tests.formats import BACKUP, CAMPAIGN, TABLE
from tests.formats.story import furnished
from tests.games import StoredGame
from tests.random_rulesets import random_ruleset
from tests.strategies import play_at_random
from tests.tables.helpers import horse, published, table_scope_of
from tests.transfer.files import gist
from transfer import file_format, reading
from transfer.download import download
from transfer.upload import upload

pytestmark = pytest.mark.django_db


def send(client, data, key=""):
    return client.post("/upload/", {"file": SimpleUploadedFile("mill.json", data), "key": key})


@pytest.mark.parametrize("system", ["charts", "severity"])
def test_all_that_downloads_uploads_again_with_no_secret_and_touching_nothing_else(as_gm, gm, system):
    game = furnished(gm, system)
    first, tables = game.campaign, list(WoundTable.objects.order_by("key").values())
    response = as_gm.get(f"{first.get_absolute_url()}download/")
    assert re.fullmatch(
        r'attachment; filename="the-[a-z-]+-sample-[\d-]+\.json"', response["Content-Disposition"]
    )
    for secret in (first.seed, first.players.get().secret, first.id, f'"{gm.username}"'):
        assert secret not in response.text

    as_gm.force_login(other := UserFactory())
    assert send(as_gm, response.content).url == other.campaigns.get().get_absolute_url()
    second = other.campaigns.get()
    assert gist(download(second.id)) == gist(response.content)
    assert download(first.id) == response.content
    assert list(WoundTable.objects.exclude(campaign=second).order_by("key").values()) == tables
    assert set(TableVersion.objects.filter(table__campaign=second).values_list("author", flat=True)) == {
        other.username
    }
    assert second.seed != first.seed
    assert second.players.get().secret != first.players.get().secret


def test_an_upload_beside_its_original_can_be_told_from_it(gm, charts):
    assert upload(gm, reading.read(download(charts.campaign.id))).name == "The Salt Road (uploaded)"


@pytest.mark.sweep
@pytest.mark.parametrize("system", ["charts", "severity", "random"])
@pytest.mark.parametrize("seed", [2, 4, 5])
def test_any_state_that_play_reaches_can_be_uploaded(gm, system, seed):
    system = read_ruleset(random_ruleset(seed)) if system == "random" else system
    game = StoredGame(CampaignFactory(owner=gm, system=system))
    for stretch in range(6):
        play_at_random(game, f"{seed}.{stretch}", 10)
        data = download(game.campaign.id)
        game = StoredGame(upload(UserFactory(), reading.read(data)))
        assert gist(download(game.campaign.id)) == gist(data)


def test_someone_revived_on_the_morning_of_their_recovery_roll_still_gets_it(gm, charts):
    charts.add("Gus", max_hp=1)
    charts.do("add_wound", character="Gus", name="Gash", dc=10, healing={"by": "weekly"})
    charts.do("treat_wound", wound="Gus#1")
    charts.do("advance", unit="round", count=WEEK_DAYS * DAY // ROUND - 1)
    charts.do("add_wound", character="Gus", name="Cut", until_healed=[{"kind": "bleeding", "amount": 50}])
    charts.do("advance", unit="round", count=1)
    charts.do("remove_wound", wound="Gus#2")
    charts.do("revive", character="Gus")
    game = StoredGame(upload(gm, reading.read(download(charts.campaign.id))))
    game.do("advance", {"recovery": [20]}, unit="day", count=1)
    assert game["Gus"].wounds == []


def test_undo_starts_afresh_and_the_old_log_is_read_and_carried_on(as_gm, gm):
    game = StoredGame(upload(gm, reading.read(CAMPAIGN.read_bytes())))
    home, before = game.campaign.get_absolute_url(), game.state
    game.add("Newcomer")
    game.do("add_wound", character="Zoë", name="Stubbed toe")
    assert game.state.roster[-1].name == "Newcomer"
    assert game["Zoë"].wounds[-1].name == "Stubbed toe"
    *old, joined, _ = json.loads(download(game.campaign.id))["log"]
    assert (old, joined["text"]) == (json.loads(CAMPAIGN.read_bytes())["log"], "Newcomer joins the party.")
    assert f"{home}journal/earlier/" in as_gm.get(f"{home}journal/").text
    undo.undo(game.campaign)
    undo.undo(game.campaign)
    assert game.state == before
    with pytest.raises(Refused, match="nothing to undo"):
        undo.undo(game.campaign)


def test_a_sheet_that_calls_its_table_by_name_keeps_it(gm, severity):
    published(table_scope_of(severity), horse())
    severity.add("Dobbin", location_table="horse")
    game = StoredGame(upload(gm, reading.read(download(severity.campaign.id))))
    assert table_set_of(game.campaign).find(game["Dobbin"].location_table).table == horse()


def test_past_the_size_limit_the_oldest_of_the_log_gives_way_and_says_so(gm, monkeypatch):
    campaign = upload(gm, reading.read(CAMPAIGN.read_bytes()))
    whole = download(campaign.id)
    monkeypatch.setattr(file_format, "MAX_FILE_BYTES", len(whole) - 1_000)
    cut = download(campaign.id)
    (note, *kept), log = json.loads(cut)["log"], json.loads(whole)["log"]
    assert len(cut) <= len(whole) - 1_000
    assert kept == log[-len(kept) :]
    assert note["text"].startswith(f"The first {len(log) - len(kept)} entries did not fit")


def test_a_download_that_is_too_large_to_upload_again_says_so(gm, as_gm, monkeypatch):
    url = f"{upload(gm, reading.read(CAMPAIGN.read_bytes())).get_absolute_url()}download/"
    fits = as_gm.get(url)
    monkeypatch.setattr("transfer.views.MAX_FILE_BYTES", len(fits.content) - 1)
    too_large = as_gm.get(url)
    assert "Woundbook-Too-Large" not in fits.headers
    assert (too_large.headers["Woundbook-Too-Large"], too_large.content) == ("true", fits.content)


def test_a_form_sent_twice_makes_one_campaign_and_another_file_makes_another(as_gm):
    first, again = (send(as_gm, CAMPAIGN.read_bytes(), "key").url for _ in range(2))
    other = send(as_gm, CAMPAIGN.read_text().replace("Drowned", "Burnt").encode("utf-16"), "key").url
    assert (first == again, first == other, Campaign.objects.count()) == (True, False, 2)


def changed(path, value):
    file = part = json.loads(CAMPAIGN.read_bytes())
    *steps, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    part[last] = value
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (BACKUP.read_bytes, "not a campaign’s file"),
        (TABLE.read_bytes, "not a campaign’s file"),
        (lambda: b"[" * 100_000, "not a campaign’s file"),
        (lambda: CAMPAIGN.read_bytes()[:5_000], "damaged or cut short"),
        (lambda: changed("format", 3), "a newer Woundbook"),
        (lambda: changed("name", "x" * 101), "at most 100 characters"),
        (
            lambda: changed("characters.0.max_hp", 10_000),
            "characters.0.maxima.hp: It should be less than or equal to 9999",
        ),
        (lambda: changed("characters.0.id", "../../admin"), "characters.0.id"),
        (lambda: changed("system", "severity"), "Mara: their stats and tracks do not fit"),
        (lambda: changed("characters.-1.wounds.1.pressure.healer", "0" * 12), "Zoë: Burn has a healer"),
        (lambda: changed("characters.-1.wounds.1.stanched", True), "Burn is held, but does not bleed"),
        (lambda: changed("characters.-1.wounds.1.treatment.since", 0), "Burn is past being treated"),
        (lambda: changed("characters.-2.wounds.0.due_at", 6), "Bruise was due to heal in the past"),
        (lambda: changed("characters.-1.recovery_at", 0), "no recovery roll is due this week"),
        (lambda: changed("picks.0.key", "0" * 12), "uses a table that is not in it"),
    ],
)
def test_a_bad_file_gets_its_cause_beside_the_field_and_stores_nothing(as_gm, make, cause):
    [error] = send(as_gm, make()).context["form"].errors["file"]
    assert cause in error
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("is_marked", [True, False], ids=["marked", "as the first release wrote it"])
def test_the_earlier_journal_warns_of_entries_about_hidden_wounds(as_gm, gm, charts, is_marked):
    charts.add("Gus")
    charts.do("add_wound", character="Gus", name="Slow poison", hidden=True)
    charts.do("add_wound", character="Gus", name="Black eye")
    if is_marked:
        charts.do("edit_wound", wound="Gus#1", name="Fever")
    file = json.loads(download(charts.campaign.id))
    for entry in () if is_marked else file["log"]:
        entry.pop("secret", None)
    campaign = upload(gm, reading.read(json.dumps(file).encode()))
    entries = as_gm.get(f"{campaign.get_absolute_url()}journal/earlier/").text.split('<li class="entry')[1:]
    assert ["not to read aloud" in entry for entry in entries[-3:]] == [False, True, False]


def test_game_nights_and_notes_travel_as_words_and_the_numbers_go_on(as_gm, gm, charts):
    charts.do("start_night", number=23, name="The mill", date="2027-01-02")
    charts.do("note", text="The miller lied.\nTwice.")
    charts.do("note", text="The mill burned.", shared=True)
    home = send(as_gm, download(charts.campaign.id)).url
    uploaded = StoredGame(gm.campaigns.exclude(pk=charts.campaign.pk).get())
    assert list(uploaded.campaign.earlier_entries.order_by("number").values_list("text", flat=True)) == [
        "Game night 23 (The mill) begins, on 2 January 2027.",
        "Private note: The miller lied.\nTwice.",
        "Shared note: The mill burned.",
    ]
    uploaded.do("start_night")
    assert "Game night 24" in as_gm.get(f"{home}nights/").text
