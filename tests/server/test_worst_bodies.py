"""The worst bodies, sent to every route and importer of a server that has 512 MiB."""

import json
import os
import re
import resource
from base64 import urlsafe_b64encode
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

from config.middleware import MAX_PERCENT_SIGNS
from rules.actions import ACTIONS
from rules.values import MAX_UPLOAD_BYTES
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.processes import Installation
from tests.server import worst
from tests.server.load import on_linux
from tests.server.test_routes import ROUTES, world_of
from transfer.file_format import MAX_FILE_BYTES

pytestmark = [on_linux, pytest.mark.django_db(transaction=True)]

MEMORY = 512 * 2**20
LARGEST = settings.DATA_UPLOAD_MAX_MEMORY_SIZE - 100_000
# Every form gets this much, to keep the test quick. Fields that hold a document get the largest body.
FORM_BYTES = 100_000
CSRF = "c" * 32
CAMPAIGN = "c/<slug:campaign_id>/"


@pytest.fixture(scope="module")
def server(tmp_path_factory, django_db_setup):
    """Serves the tests' own database."""
    tmp_path = tmp_path_factory.mktemp("worst")
    with Installation(tmp_path, WOUNDBOOK_SECRET_KEY=settings.SECRET_KEY) as installation:
        name = connection.settings_dict["NAME"]
        if connection.vendor == "sqlite":
            (tmp_path / "data").mkdir()
            (tmp_path / "data" / "woundbook.sqlite3").symlink_to(name)
        else:
            url = urlsplit(os.environ["DATABASE_URL"])
            installation.env["DATABASE_URL"] = url._replace(path=f"/{name}").geturl()
        server = installation.serve()
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        yield server
        assert server.ok("GET", "/healthz") == "ok\n"
    assert "Traceback" not in server.log.read_text()


class Visitor:
    """Whoever may use a route, in a campaign of their own, since a request may delete what it names."""

    def __init__(self, server, pattern, system="charts"):
        self.address, client = world_of(StoredGame(CampaignFactory(system=system)))
        self.port, self.path = server.port, self.address(pattern)
        self.client = client("owner" if pattern.startswith(("c/", "api/campaigns/")) else "admin")

    def send(self, what, body=None, content_type="application/json"):
        session = self.client.cookies[settings.SESSION_COOKIE_NAME]
        headers = {
            "Authorization": self.client.defaults["HTTP_AUTHORIZATION"],
            "Cookie": f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": content_type,
        }
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as server:
            server.request("POST", self.path, body, headers)
            response = server.getresponse()
            assert response.status < 500, f"{what}, to {self.path}"
            return response.status, response.read()

    def submit(self, what, fields, file=None):
        parts = [f'name="{name}"\r\n\r\n{text}'.encode() for name, text in fields.items()]
        if file:
            parts.append(
                b'name="file"; filename="file"\r\n\r\n' + (file.encode() if isinstance(file, str) else file)
            )
        body = b"".join(b"--END\r\nContent-Disposition: form-data; %b\r\n" % part for part in parts)
        return self.send(what, body + b"--END--", "multipart/form-data; boundary=END")

    def fill_every_field(self):
        """Sends long text in each field that the route's own page has, and returns the status."""
        page = self.client.get(self.path).content.decode(errors="replace")
        names = set(re.findall(r'<(?:input|select|textarea)[^>]* name="([^"]+)"', page)) | {"text"}
        text = worst.filled(FORM_BYTES // len(names), "1d1,")
        return self.submit("long fields", dict.fromkeys(names - {"csrfmiddlewaretoken"}, text))[0]


def test_every_route(server):
    api_bodies = worst.api_bodies(LARGEST)
    for pattern in sorted({pattern for _, pattern in ROUTES}):
        visitor = Visitor(server, pattern)
        if not pattern.startswith("api/"):
            visitor.fill_every_field()
            continue
        for what, body in api_bodies.items():
            status, answer = visitor.send(what, body)
            assert len(answer) < 2_000 or status == 200, f"{what}, to {pattern}"
            if status == 405:
                break


def test_every_actions_form(server):
    visitors = {system: Visitor(server, CAMPAIGN, system) for system in ("charts", "severity")}
    for type in ACTIONS:
        visitor = visitors["severity" if type == "injury" else "charts"]
        visitor.path = visitor.address(f"{CAMPAIGN}do/{type}/")
        assert visitor.fill_every_field() < 400, type


def test_an_action_in_the_api(server):
    visitor = Visitor(server, "api/campaigns/<id>/actions")
    for what, body in worst.action_bodies(LARGEST).items():
        status, answer = visitor.send(what, body)
        assert (status, len(answer) < 2_000) == (422, True), what


def test_fields_that_hold_a_document_or_a_list(server):
    lists = {"wrong items": worst.WRONG_ITEMS, "empty lists": worst.filled(LARGEST, "[],", "[", "[]]")}
    for what, text in lists.items():
        assert Visitor(server, f"{CAMPAIGN}do/damage/").submit(what, {"needs": text})[0] == 200
        calendar = {"step": "use", "name": "Ours", "calendar": f'{{"periods":{text}}}'}
        assert Visitor(server, f"{CAMPAIGN}calendar/").submit(what, calendar)[0] == 200
    for what, text in worst.pastes(LARGEST).items():
        status = 413 if what == "too many quotes" else 200
        for pattern, fields in {
            "effects/": {"effects": text},
            f"{CAMPAIGN}do/add_party/": {"pasted": text},
            f"{CAMPAIGN}calendar/": {"step": "months", "months": text},
            f"{CAMPAIGN}tables/import/": {"text": text},
        }.items():
            assert Visitor(server, pattern).submit(what, fields)[0] == status, f"{what}, to {pattern}"
    most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS - 10
    for pattern, field in {
        f"{CAMPAIGN}do/damage/": "characters={}",
        f"{CAMPAIGN}players/": "characters={}",
        f"{CAMPAIGN}tables/<key>/edit/": "cell.{}.name.0=x",
    }.items():
        body = "&".join(map(field.format, range(most)))
        assert Visitor(server, pattern).send(field, body, "application/x-www-form-urlencoded")[0] in (
            200,
            302,
            413,
        )


@pytest.mark.parametrize(
    ("pattern", "refused"), [("log-in/", 413), ("effects/", 413), ("api/campaigns/<id>/actions", 422)]
)
def test_a_form_that_is_all_escapes(server, pattern, refused):
    visitor, encoding = Visitor(server, pattern), "application/x-www-form-urlencoded"
    assert visitor.send("one field", "text=" + "%D0%B6" * (LARGEST // 6), encoding)[0] == refused
    longest = "&".join(["text=" + "%D0%B6" * (MAX_PERCENT_SIGNS // 2)] * 5)
    assert visitor.send("the longest fields", longest, encoding)[0] != 413


def test_the_importers_of_tables(server):
    page, api = Visitor(server, f"{CAMPAIGN}tables/import/"), Visitor(server, "api/campaigns/<id>/tables")
    files = worst.table_files(MAX_UPLOAD_BYTES)
    for what, file in (files | {"workbook": worst.swollen_workbook()}).items():
        status, answer = page.submit(what, {}, file)
        assert (status, b"errorlist" in answer) == (200, True), what
    assert api.send("an export", json.dumps({"text": files["wrong items"]}))[0] == 422
    carried = {"source": urlsafe_b64encode(files["wrong items"].encode()).decode()}
    assert Visitor(server, f"{CAMPAIGN}tables/import/preview/").submit("an export", carried)[0] < 400


def test_the_importer_of_calendars(server):
    page = Visitor(server, f"{CAMPAIGN}calendar/")
    for what, file in worst.calendar_files(MAX_UPLOAD_BYTES).items():
        status, answer = page.submit(what, {"step": "file"}, file)
        assert (status, b"errorlist" in answer) == (200, True), what


def test_the_importer_of_campaigns(server):
    page = Visitor(server, "upload/")
    for what, file in worst.campaign_files(MAX_FILE_BYTES).items():
        status, answer = page.submit(what, {}, file)
        assert (status, b"errorlist" in answer) == (200, True), what
