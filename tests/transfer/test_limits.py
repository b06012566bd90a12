"""Whatever can be made goes out and comes in again, and a malformed file is refused early."""

import json
from io import BytesIO

import pytest

from characters.models import Player
from characters.players import MAX_PLAYERS
from rules.errors import Refused
from tests.formats import CAMPAIGN
from transfer import download, file_format, log, parsing, reading
from transfer.upload import upload

pytestmark = pytest.mark.django_db
START = b'{"woundbook":"campaign","format":1,'


def there_and_back(gm, file):
    return json.loads(download.download(upload(gm, reading.read(json.dumps(file).encode())).id))


def test_more_players_than_can_now_be_added_still_travel(gm, charts):
    Player.objects.bulk_create(Player(campaign=charts.campaign, name="Pat") for _ in range(MAX_PLAYERS + 1))
    assert upload(gm, reading.read(download.download(charts.campaign.id))).players.count() == MAX_PLAYERS + 1


def test_more_tables_and_longer_drafts_than_can_now_be_made_are_read():
    file = json.loads(CAMPAIGN.read_bytes())
    file["tables"] += [{"key": f"{n:012x}", "draft": {"head": {}, "rows": []}} for n in range(1_002)]
    file["tables"][-1]["draft"]["rows"] = [{"name": "Cut"}] * 2_001
    tables = reading.read(json.dumps(file).encode()).lists.tables
    assert (len(tables), len(tables[len(tables) - 1].draft.rows)) == (len(file["tables"]), 2_001)


def test_the_order_of_a_files_fields_and_the_size_of_a_batch_change_nothing(gm, monkeypatch):
    file = json.loads(CAMPAIGN.read_bytes())
    usual = there_and_back(gm, file)
    monkeypatch.setattr("campaigns.batches.BATCH_ROWS", 2)
    monkeypatch.setattr(download, "CHUNK_SIZE", 2)
    monkeypatch.setattr("campaigns.batches.BATCH_ROWS", 2)
    other = there_and_back(gm, json.loads(json.dumps(file, sort_keys=True)))
    for each in (*usual["characters"], *other["characters"]):
        each.pop("location_table", None)
    assert [other[name] for name in ("characters", "gm_notes", "players", "log")] == [
        usual[name] for name in ("characters", "gm_notes", "players", "log")
    ]
    assert [len(c.get("past", ())) for c in other["characters"]] == [
        len(c.get("past", ())) for c in file["characters"]
    ]


@pytest.mark.parametrize("spare", [0, 1])
def test_a_log_is_cut_only_when_it_has_too_many_entries(gm, monkeypatch, spare):
    file = json.loads(CAMPAIGN.read_bytes())
    monkeypatch.setattr(file_format, "MAX_LOG", len(file["log"]) - 1 + spare)
    log = there_and_back(gm, file)["log"]
    assert log[1:] == file["log"][2 - spare :]
    assert ("The first 2 entries did not fit" in log[0]["text"]) == (not spare)


def test_an_entry_too_long_for_a_file_is_shortened_and_says_so(gm, monkeypatch):
    monkeypatch.setattr(log, "MAX_ENTRY_CHARACTERS", 200)
    file = json.loads(CAMPAIGN.read_bytes()) | {"log": [{"when": "", "text": "Go.", "working": ["d20"] * 99}]}
    [entry] = there_and_back(gm, file)["log"]
    assert (len(entry["working"]), "did not fit" in entry["text"]) == (33, True)


@pytest.mark.parametrize(
    ("opening", "item", "cause"),
    [
        (b'"log":[', b"0,", "At log.0"),
        (b'"characters":[', b"{},", "At characters.0"),
        (b'"characters":[{"past":[', b"{},", "At characters.0.past.0"),
        (b'"gm_notes":{', b'"a":0,', "At gm_notes"),
        (b'"players":[{"characters":[', b"0,", "at most 1,000 values"),
        (b'"tables":[{"published":{"rows":[', b"[],", "at most 1,000 values"),
        (b"", b'"a":0,', "at most 1,000 values"),
        (b'"picks":', b"[", "nested too deeply"),
        (b'"name":"', b"a", "A character, a table or an entry is at most"),
    ],
)
def test_a_malformed_file_is_refused_before_much_of_it_is_read(monkeypatch, opening, item, cause):
    monkeypatch.setattr(parsing, "MAX_PART_VALUES", 1_000)
    monkeypatch.setattr(parsing, "MAX_PART_BYTES", 200_000)
    source = BytesIO(START + opening + item * 2_000_000)
    with pytest.raises(Refused, match=cause):
        reading.read(source)
    assert source.tell() < 500_000


@pytest.mark.parametrize(
    "rest",
    [b'"now":1' + b"0" * 5_000 + b"}", b'"name":"\\udc00"}', b'"name":"\xff"}', b'"log":null}', b'"now":0}{'],
)
def test_odd_json_is_refused(rest):
    with pytest.raises(Refused):
        reading.read(START + rest)
