"""Woundbook behind real proxies, set up as the manual says."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection
from urllib.parse import urlencode, urlsplit

import pytest

from tests.factories import PASSWORD
from tests.installs import ROOT
from tests.processes import eventually, free_port, next_event, stream_of

MANUAL = (ROOT / "docs" / "hosting.md").read_text()


class Browser:
    """Reaches the proxy from an address of its own."""

    def __init__(self, port, certificate, address):
        self.port, self.cookies = port, {}
        self.options = {
            "context": ssl.create_default_context(cafile=certificate),
            "source_address": (address, 0),
        }

    def open(self, path, form=None, **headers):
        headers |= {"Cookie": "; ".join(map("=".join, self.cookies.items())), "Connection": "close"}
        if form:
            headers["Origin"] = f"https://127.0.0.1:{self.port}"
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            form = urlencode(form | {"csrfmiddlewaretoken": self.cookies["woundbook_csrf"]})
        connection = HTTPSConnection("127.0.0.1", self.port, timeout=30, **self.options)
        connection.request("POST" if form else "GET", path, form, headers)
        response = connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie", []):
            assert "Secure" in cookie
            self.cookies.update([cookie.partition(";")[0].split("=", 1)])
        return response

    def send(self, path, form, **headers):
        self.open(path).close()
        with closing(self.open(path, form, **headers)) as response:
            return response.status


def nginx(folder, outer, inner, pem):
    """Writes the manual's settings for loopback, and returns the words that run them."""
    site = re.search("```nginx(.+?)```", MANUAL, re.DOTALL)[1].replace(":8000", f":{inner}")
    site = re.sub(r"/etc/\S+pem", str(pem), site.replace("listen 443", f"listen 127.0.0.1:{outer}"))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ {folders} {site} }}")
    return ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]


def caddy(folder, outer, inner, pem):
    site = re.search("```caddy(.+?)```", MANUAL, re.DOTALL)[1].replace(":8000", f":{inner}")
    assert "encode zstd gzip" in site
    local = f"https://127.0.0.1:{outer} {{\nbind 127.0.0.1\ntls {pem} {pem}"
    main = "{\nadmin off\nauto_https off\n}"
    (folder / "Caddyfile").write_text(main + site.replace("wounds.example.org {", local))
    return ["run", "--config", "Caddyfile"]


@pytest.fixture(params=[nginx, caddy])
def proxy(request, tmp_path):
    """Gives the proxy's port, the port behind it, and its certificate."""
    name = request.param.__name__
    if not (program := shutil.which(name) or shutil.which(f"/usr/sbin/{name}")):
        pytest.skip(f"There is no {name}. Install it (on Debian: apt install {name}) to run this.")
    outer, inner, pem = free_port(), free_port(), tmp_path / "site.pem"
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", pem, "-out", pem]
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*make, *names], check=True, capture_output=True)
    command = [program, *request.param(tmp_path, outer, inner, pem)]
    with subprocess.Popen(command, cwd=tmp_path, env={"HOME": tmp_path}) as process:
        try:
            eventually(lambda: is_listening(outer))
            yield outer, inner, pem
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_behind_a_proxy_streams_flow_and_a_guesser_locks_out_only_themselves(installation, proxy):
    outer, inner, pem = proxy
    installation.env["WOUNDBOOK_URL"] = f"https://127.0.0.1:{outer}"
    server = installation.serve("--host", "127.0.0.1", port=inner)
    gm, guesser = Browser(outer, pem, "127.0.0.2"), Browser(outer, pem, "127.0.0.3")
    set_up = urlsplit(re.search(r"https://\S+/join/\S+", server.log.read_text())[0]).path
    assert gm.send(set_up, {"username": "host", "password1": PASSWORD, "password2": PASSWORD}) == 302

    wrong, right = ({"username": "host", "password": password} for password in ("guess", PASSWORD))
    tries = [guesser.send("/log-in/", wrong, **{"X-Forwarded-For": f"203.0.113.{n}"}) for n in range(5)]
    assert (tries[0], guesser.send("/log-in/", right)) == (200, 429)
    gm.cookies.clear()
    assert gm.send("/log-in/", right) == 302

    with closing(gm.open("/sample/", {"system": "charts"})) as made:
        board = made.getheader("Location")
    with closing(gm.open(f"{stream_of(board)}&screen=board", **{"Accept-Encoding": "gzip"})) as stream:
        assert stream.getheader("Content-Encoding") == "identity"
        version, _ = next_event(stream)
        gm.open(f"{board}undo/{version}/", {"key": "once"}).close()
        assert next_event(stream)[0] == version + 1
    assert server.request("GET", "/log-in/")[0] == 301
