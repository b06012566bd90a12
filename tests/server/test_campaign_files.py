"""A campaign's file between real servers."""

import json
import re
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.cookiejar import CookieJar
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.factories import PASSWORD
from tests.formats import CAMPAIGN
from tests.processes import eventually
from tests.transfer.files import gist


class Gm:
    """The first admin of a server, logged in with cookies."""

    def __init__(self, installation):
        self.server, self.cookies = installation.serve(), CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        link = re.search(r"/join/\w+/", self.server.log.read_text())[0]
        self.get(link)
        self.post(link, username="host", password1=PASSWORD, password2=PASSWORD)
        self.server.token = re.search(r"wb_\w+", self.post("/account/tokens/", name="Tests")[1].decode())[0]

    def get(self, path, body=None, headers=()):
        """The path that it ends at, and the content."""
        with self.opener.open(
            Request(f"http://127.0.0.1:{self.server.port}{path}", body, dict(headers))
        ) as got:
            return urlsplit(got.url).path, got.read()

    def post(self, path, **fields):
        fields["csrfmiddlewaretoken"] = next(c.value for c in self.cookies if c.name == "woundbook_csrf")
        return self.get(path, encode_multipart(BOUNDARY, fields), {"Content-Type": MULTIPART_CONTENT})

    def upload(self, data):
        return self.post("/upload/", file=SimpleUploadedFile("campaign.json", data))[0]


def test_a_campaign_goes_from_sqlite_to_postgres_and_back_and_is_played_at_each_stop(embedded, on_postgres):
    laptop, hosted, data = Gm(embedded), Gm(on_postgres), None
    for stop, gm in enumerate([laptop, hosted, laptop]):
        home = gm.upload(data or CAMPAIGN.read_bytes())
        if data:
            assert gist(gm.get(f"{home}download/")[1]) | {"name": ""} == gist(data) | {"name": ""}
        api = home.replace("/c/", "/api/campaigns/")
        zoe = next(c for c in gm.server.ok("GET", api.rstrip("/"))["characters"] if c["name"] == "Zoë")
        wound = {"type": "add_wound", "character": zoe["id"], "name": f'🩹 \\ "{stop}" %s', "text": "a\n\tb"}
        gm.server.ok("POST", f"{api}actions", wound)
        data = gm.get(f"{home}download/")[1]
    names = [wound["name"] for wound in json.loads(data)["characters"][-1]["wounds"]]
    assert names == ["Curse", "Burn", *(f'🩹 \\ "{stop}" %s' for stop in range(3))]


def test_a_server_killed_during_an_upload_shows_none_of_it_and_clears_it_away(embedded):
    def sql(statement):
        with closing(sqlite3.connect(embedded.folder / "data" / "woundbook.sqlite3")) as database, database:
            return database.execute(statement).fetchall()

    gm, file = Gm(embedded), json.loads(CAMPAIGN.read_bytes())
    file["log"] = [{"when": "", "text": ""}] * 30_000
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(gm.upload, json.dumps(file).encode())
        eventually(lambda: sql("SELECT 1 FROM transfer_earlierentry LIMIT 1"))
        assert gm.server.ok("GET", "/api/campaigns") == {"campaigns": []}
        gm.server.stop(signal.SIGKILL)
    assert sending.exception()
    assert sql("SELECT status FROM campaigns_campaign") == [("uploading",)]
    sql("UPDATE campaigns_campaign SET created = datetime('now', '-2 hours')")
    embedded.serve()
    eventually(lambda: not sql("SELECT 1 FROM campaigns_campaign"))
    assert not sql("SELECT 1 FROM transfer_earlierentry")
