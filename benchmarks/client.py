"""A GM's connection to the server. It is kept alive and takes gzip, as a browser's does."""

import gzip
import http.client
import json
import re
import secrets
import select
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import unescape
from http.cookies import SimpleCookie
from typing import Any, NamedTuple
from urllib.parse import urlencode

from benchmarks.installation import PATIENCE, Installation, Server, installation

NAME, PASSWORD = "gm", "a throwaway phrase"


class Answer(NamedTuple):
    # From sending the request to its answer's last byte.
    ms: float
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()

    @property
    def json(self) -> Any:
        return json.loads(self.body)


def _is_readable(sock) -> bool:
    """`select.select` fails on a descriptor past 1,023, which a thousand open streams reach."""
    poll = select.poll()
    poll.register(sock, select.POLLIN)
    return bool(poll.poll(0))


@dataclass
class Client:
    port: int
    cookies: dict[str, str] = field(default_factory=dict)
    token: str = ""
    # The digests of the parts that the last change left on the GM's page.
    parts: str = ""

    @cached_property
    def connection(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def at(self, port: int) -> "Client":
        """The same GM on a new connection."""
        return replace(self, port=port)

    def send(self, method: str, path: str, body: str | bytes = "", headers=(), expect=(200,)) -> Answer:
        headers = {"Accept-Encoding": "gzip", "Cookie": self.cookie, **dict(headers)}
        # The server closes a connection that has been idle for long, which makes its socket readable.
        if self.connection.sock and _is_readable(self.connection.sock):
            self.connection.close()
        began = time.perf_counter()
        self.connection.request(
            method, path, (body.encode() if isinstance(body, str) else body) or None, headers
        )
        response = self.connection.getresponse()
        content = response.read()
        ms = (time.perf_counter() - began) * 1000
        if response.getheader("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        if response.status not in expect:
            raise RuntimeError(f"{method} {path} answered {response.status}: {content[:500]!r}")
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.coded_value for name, morsel in SimpleCookie(line).items()}
        return Answer(ms, response.headers, content)

    def get(self, path: str, in_place: bool = False) -> Answer:
        return self.send("GET", path, headers={"HX-Request": "true"} if in_place else {})

    def stream_of(self, page: str) -> str:
        """The path of a live page's stream."""
        return unescape(re.search(r'data-stream="([^"]+)"', self.get(page).text)[1])

    def post(self, path: str, fields: dict, headers: dict | None = None, expect=(200,)) -> Answer:
        body = urlencode(fields | {"csrfmiddlewaretoken": self.cookies["woundbook_csrf"]})
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, body, form | (headers or {}), expect)

    def submit(self, path: str, fields: dict, expect=(200,)) -> Answer:
        """Sends a multipart form. A field whose value is bytes is a file."""
        boundary, parts = secrets.token_hex(16).encode(), []
        for name, value in fields.items():
            is_file = isinstance(value, bytes)
            heading = f'Content-Disposition: form-data; name="{name}"' + '; filename="file"' * is_file
            parts.append(
                b"--%b\r\n%b\r\n\r\n%b\r\n"
                % (boundary, heading.encode(), value if is_file else value.encode())
            )
        headers = {
            "Content-Type": f"multipart/form-data; boundary={boundary.decode()}",
            "X-CSRFToken": self.cookies["woundbook_csrf"],
        }
        return self.send("POST", path, b"".join([*parts, b"--%b--" % boundary]), headers, expect)

    def change(self, path: str, fields: dict, screen: str = "board") -> Answer:
        """Sends a form as the board does, accepts any warning, and returns the report with the new fragment."""
        headers = {"HX-Request": "true", "Woundbook-Screen": screen, "Woundbook-Parts": self.parts}
        answer = self.post(path, {"key": secrets.token_hex(20)} | fields, headers)
        if go_ahead := re.search(r'name="go_ahead" value="([^"]+)"', answer.text):
            answer = self.post(
                path, {"key": secrets.token_hex(20), "go_ahead": go_ahead[1]} | fields, headers
            )
        if "Woundbook-Done" not in answer.headers:
            raise RuntimeError(f"{path} was refused: {' '.join(re.sub('<[^>]*>', ' ', answer.text).split())}")
        self.parts = ".".join(re.findall(r' data-part="(\w+)"', answer.text))
        return answer

    def api(self, path: str, body: dict | None = None, expect=(200,)) -> Answer:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        if body is None:
            return self.send("GET", f"/api/{path}", "", headers)
        return self.send("POST", f"/api/{path}", json.dumps(body), headers, expect)


class Site(NamedTuple):
    installation: Installation
    server: Server
    gm: Client

    def started_again(self) -> "Site":
        self.server.stop()
        server = self.installation.serve()
        return Site(self.installation, server, self.gm.at(server.port))


def set_up(server: Server) -> Client:
    """Follows the link that a new server prints, and makes a token."""
    gm = Client(server.port)
    gm.get("/healthz")
    link = re.search(r"/join/\w+/", server.log.read_text())[0]
    gm.get(link)
    gm.post(link, {"username": NAME, "password1": PASSWORD, "password2": PASSWORD}, expect=[302])
    gm.token = re.search(r"wb_\w{20,}", gm.post("/account/tokens/", {"name": "Benchmarks"}).text)[0]
    return gm


@contextmanager
def new_site() -> Iterator[Site]:
    with installation() as installed:
        server = installed.serve()
        yield Site(installed, server, set_up(server))
