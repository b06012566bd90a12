"""Requests as awkward clients send them."""

import json
import resource
import socket
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPResponse
from unittest.mock import Mock

import pytest
from django.db import IntegrityError, OperationalError
from django.test import Client

from config.environment import THREADS
from server.connections import MAX_HEADER_BYTES
from tests.processes import next_event


@pytest.fixture(scope="module")
def server(sqlite_installations):
    """Started with the few open files that macOS allows."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    hurried = (
        "import config.asgi, server.command, server.connections, config.request_buffer;"
        "config.request_buffer.STALL_SECONDS = server.connections.HEADER_SECONDS = 2; server.command.main()"
    )
    with sqlite_installations.prepared(command=[sys.executable, "-c", hurried]) as installation:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
        try:
            server = installation.start()
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)
        yield server.wait_until_up()
    assert "Traceback" not in server.log.read_text()


def begin(server, request, *headers, body=b""):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    lines = [
        f"{request} HTTP/1.1",
        "Host: localhost",
        f"Authorization: Bearer {server.token}",
        *headers,
        "",
        "",
    ]
    client.sendall("\r\n".join(lines).encode() + body)
    return client


def answer_to(client):
    with client, HTTPResponse(client) as response:
        response.begin()
        assert response.getheader("Content-Length")
        return response.status, response.read().decode()


def post_in_chunks(server, chunks):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", "/api/campaigns", chunks, {"Authorization": f"Bearer {server.token}"})
    status, text = answer_to(connection.sock)
    return status, json.loads(text)


def test_a_chunked_body_is_read_whole_up_to_the_limit(server):
    status, state = post_in_chunks(
        server, iter([b'{"name": "Mi', b'll",', b" " * 600_000, b'"system": "charts"}'])
    )
    assert (status, state["name"]) == (200, "Mill")
    status, error = post_in_chunks(server, iter([b" " * 10**6] * 12))
    assert (status, error["code"], "8 MB" in error["message"]) == (422, "invalid", True)


def test_an_oversized_body_is_refused_before_any_of_it_is_sent(server):
    status, text = answer_to(begin(server, "POST /api/campaigns", "Content-Length: 8000001"))
    assert (status, "at most 8 MB" in json.loads(text)["message"]) == (422, True)
    for path, size in ("/log-in/", 8_000_001), ("/upload/", 101_000_000):
        status, page = answer_to(
            begin(server, f"POST {path}", f"Content-Length: {size}", "Expect: 100-continue")
        )
        assert (status, "That is too large" in page) == (413, True)


def test_a_client_that_sends_it_all_anyway_still_gets_to_read_why(server):
    assert server.request("POST", "/api/campaigns", {"name": "x" * 30_000_000})[0] == 422


def test_a_campaigns_file_may_be_larger_than_any_other_body(server):
    client = begin(server, "POST /upload/", "Content-Length: 9000000", body=b" " * 9_000_000)
    assert answer_to(client)[0] in (302, 403)


def test_half_a_body_is_never_acted_on_and_holds_no_thread(server):
    before = server.ok("GET", "/api/campaigns")
    body = json.dumps({"name": "Half", "system": "charts"}).encode()
    promise = "POST /api/campaigns", f"Content-Length: {len(body) + 1}"
    begin(server, *promise, body=body).close()
    stalled = [begin(server, *promise, body=body) for _ in range(3 * THREADS)]
    assert server.ok("GET", "/api/campaigns") == before
    for client in stalled:
        client.setblocking(False)
        with pytest.raises(BlockingIOError):
            client.recv(1)
        client.settimeout(30)
    assert {answer_to(client)[0] for client in stalled} == {408}
    assert server.ok("GET", "/api/campaigns") == before


def test_headers_that_never_end_are_hung_up_on_and_a_stream_is_not(server):
    path, _ = server.campaign("charts", "Gus")
    with ExitStack() as stack:
        stream = stack.enter_context(server.open("GET", f"{path}/events"))
        silent, halfway, reused = (
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=30))
            for _ in range(3)
        )
        reused.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        with HTTPResponse(reused) as first:
            first.begin()
            first.read()
        for client in halfway, reused:
            client.sendall(b"GET /healthz HTTP/1.1\r\nHost: local")
        assert [client.recv(1) for client in (silent, halfway, reused)] == [b""] * 3
        server.ok("POST", f"{path}/undo")
        assert [next_event(stream)[0], next_event(stream)[0]] == [1, 2]


def test_headers_past_the_limit_are_refused(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        client.sendall(b"GET /".ljust(MAX_HEADER_BYTES + 1, b"x"))
        assert answer_to(client) == (400, "An address and its headers are at most 256 kB.")


def test_an_unknown_host_is_told_of_the_setting_that_would_let_it_in(server):
    status, page = server.request("GET", "/log-in/", Host="wounds.example.org")
    assert (status, "WOUNDBOOK_URL" in page) == (400, True)
    log = server.log.read_text()
    assert "'wounds.example.org'. To serve at that name, put it in WOUNDBOOK_URL." in log
    assert "ALLOWED_HOSTS" not in log


def test_clients_that_read_nothing_hold_no_thread(server):
    page = server.ok("GET", "/api/docs")
    script = next(part for part in page.split('"') if part.endswith("swagger-ui-bundle.js"))
    again = f"GET {script} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    with ExitStack() as stack:
        for _ in range(THREADS + 1):
            stack.enter_context(begin(server, f"GET {script}", body=again * 6))
        # Long enough for every socket's buffers to fill.
        time.sleep(2)
        assert server.ok("GET", "/healthz") == "ok\n"


def test_the_usual_limit_on_open_files_does_not_cap_the_streams(server):
    path, _ = server.campaign("charts", "Gus")
    with ExitStack() as stack:
        streams = [stack.enter_context(server.open("GET", f"{path}/events")) for _ in range(300)]
        assert all(next_event(stream)[0] == 1 for stream in streams)


def test_unescaped_letters_in_a_query_are_no_crash(server):
    assert answer_to(begin(server, "GET /healthz?who=Zoë"))[0] in (200, 400)


def test_the_api_answers_a_wrong_method_or_host_in_json(api):
    wrong = api.post("campaigns", method="PUT")
    assert (wrong.status_code, wrong.json()["code"]) == (405, "method_not_allowed")
    assert set(wrong["Allow"].split(", ")) == {"GET", "POST"}
    assert api.client.get("/api/campaigns", headers={"Host": "other.example"}).json()["code"] == "invalid"


def test_opening_a_buttons_address_gives_our_own_page(as_gm):
    response = as_gm.get("/sample/")
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert "That address is not a page" in response.text


@pytest.mark.parametrize(
    ("error", "status", "code", "heading"),
    [
        (OperationalError("disk I/O error"), 503, "unavailable", "The database is not answering"),
        (OSError(28, "No space left on device"), 503, "unavailable", "The database is not answering"),
        (IntegrityError("a constraint"), 500, "error", "Something went wrong"),
    ],
)
def test_trouble_with_the_database_is_told_from_a_fault(api, gm, monkeypatch, error, status, code, heading):
    monkeypatch.setattr("campaigns.access.account", Mock(side_effect=error))
    api.client.raise_request_exception, browser = False, Client(raise_request_exception=False)
    browser.force_login(gm)
    answer, page = api.get("campaigns"), browser.get("/")
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert (page.status_code, heading in page.text) == (status, True)
