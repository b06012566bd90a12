"""A campaign that is being uploaded or deleted is seen nowhere, and leaves nothing behind."""

from contextlib import contextmanager
from datetime import timedelta
from itertools import pairwise

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import F
from django.test import Client

from campaigns import batches, deleting
from campaigns.models import Campaign
from characters.models import Player
from journal import fixes
from journal.models import Entry
from rules.errors import Refused
from server.backups.records import records_of
from tests.formats import CAMPAIGN
from tests.formats.story import furnished
from transfer import reading, upload

OF_PLAY = ("calendars", "characters", "injuries", "journal", "tables", "transfer")


def rows():
    models = [m for m in apps.get_models(True) if m._meta.app_label in OF_PLAY or m is Campaign]
    return {model._meta.db_table: model._base_manager.count() for model in models}


def rows_in_a_backup():
    def query(sql):
        with connection.cursor() as cursor:
            cursor.execute(sql)
            return cursor.fetchall()

    tables = rows()
    headings = (record for record in records_of(query) if isinstance(record, dict))
    return {each["table"]: each["rows"] for each in headings if each.get("table") in tables}


def after_each_write(monkeypatch, module, step):
    @contextmanager
    def watched():
        with batches.short_write():
            yield
        step()

    monkeypatch.setattr(module, "short_write", watched)


def test_an_upload_is_seen_nowhere_until_it_is_whole_but_its_progress_is(as_gm, api, monkeypatch):
    before, stages = rows(), []

    def look():
        campaign = Campaign.with_partial.get()
        pages = [campaign.get_absolute_url(), *(player.get_absolute_url() for player in Player.objects.all())]
        assert {as_gm.get(page).status_code for page in pages} == {404}
        assert (api.get("campaigns").json()["campaigns"], rows_in_a_backup()) == ([], before)
        stages.append(as_gm.get("/progress/?key=k").json()["doing"])

    after_each_write(monkeypatch, upload, look)
    sent = as_gm.post("/upload/", {"file": SimpleUploadedFile("a.json", CAMPAIGN.read_bytes()), "key": "k"})
    assert (stages[0], stages[-1]) == ("Storing the characters", "Storing the journal")
    assert (as_gm.get(sent.url).status_code, as_gm.get("/progress/?key=k").json()) == (200, {})
    assert rows_in_a_backup() == rows()


def test_an_upload_that_fails_leaves_nothing(gm, monkeypatch):
    before = rows()
    after_each_write(monkeypatch, upload, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        upload.upload(gm, reading.read(CAMPAIGN.read_bytes()))
    deleting.remove_discarded()
    assert rows() == before


def test_an_upload_is_left_alone_until_it_is_too_old_and_then_cannot_finish(gm, monkeypatch):
    after_each_write(monkeypatch, upload, deleting.remove_discarded)
    kept = upload.upload(gm, reading.read(CAMPAIGN.read_bytes()))
    before = rows()

    def outlive(write):
        Campaign.with_partial.update(created=F("created") - timedelta(hours=2))
        deleting.remove_discarded()
        assert rows() == before
        return write()

    with pytest.raises(Refused, match="took too long"):
        upload.upload(gm, reading.read(CAMPAIGN.read_bytes()), once=outlive)
    assert Campaign.with_partial.get() == kept


def test_a_deleted_campaign_is_gone_at_once_and_its_rows_go_a_few_at_a_time(as_gm, gm, monkeypatch):
    furnished(gm, "severity")
    game = furnished(gm, "charts")
    campaign, link = game.campaign, game.campaign.players.get().get_absolute_url()
    entry = game.add("Kit").entry
    fixes.apply_fix(campaign, gm, entry, game.action("add_character", name="Kat", max_hp=9))
    as_gm.post(f"{campaign.get_absolute_url()}delete/", {"name": campaign.name})
    assert {
        client.get(page).status_code
        for client, page in ((as_gm, campaign.get_absolute_url()), (Client(), link))
    } == {404}
    backed_up, left = rows_in_a_backup(), [sum(rows().values())]

    monkeypatch.setattr(batches, "BATCH_ROWS", 10)
    after_each_write(monkeypatch, deleting, lambda: left.append(sum(rows().values())))
    deleting.remove_discarded()
    assert max(earlier - later for earlier, later in pairwise(left)) == 10
    assert rows() == backed_up
    assert set(Entry.objects.values_list("campaign__system", flat=True)) == {"severity"}


def test_a_batch_ends_at_so_many_rows_or_bytes():
    sizes = [1] * (batches.BATCH_ROWS + 1) + [batches.BATCH_BYTES] * 2
    assert [len(batch) for batch in batches.batches(sizes, int)] == [batches.BATCH_ROWS, 2, 1]
