import re
import shutil
import ssl
import subprocess
import sys
import tomllib
from contextlib import closing
from http.client import HTTPSConnection
from urllib.parse import urlencode, urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from journal.corrections import MAX_REACH
from play.transfer.contents import MAX_FILE_BYTES
from rules import values
from tests.factories import PASSWORD
from tests.installs import ROOT
from tests.processes import eventually, free_port, next_event

MANUAL = (ROOT / "docs" / "hosting.md").read_text()


@pytest.mark.parametrize(
    ("read", "name", "value"),
    [
        (environment.secret_key, "WOUNDBOOK_SECRET_KEY", "short"),
        (environment.database, "DATABASE_URL", "mysql://gm:hunter2@db/wounds"),
        (environment.database, "DATABASE_URL", "postgres://gm:hunter2@db:port/wounds"),
        (environment.database, "DATABASE_URL", "postgres://gm:hunter2@db"),
        (environment.database, "DATABASE_URL", "wounds"),
        (environment.public_url, "WOUNDBOOK_URL", "wounds.example.org"),
        (environment.public_url, "WOUNDBOOK_URL", "https://example.org/wounds"),
        (environment.public_url, "WOUNDBOOK_URL", "https://[::1"),
        (environment.proxies, "WOUNDBOOK_PROXIES", "nginx"),
        (environment.debug, "WOUNDBOOK_DEBUG", "true"),
        (environment.data_folder, "WOUNDBOOK_DATA", __file__),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(monkeypatch, read, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read()
    assert "hunter2" not in str(refusal.value)
    assert f"`{name}`" in MANUAL


def test_behind_https_djangos_deployment_checks_find_nothing(embedded):
    check = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    env = embedded.env | {"WOUNDBOOK_URL": "https://wounds.example.org"}
    done = subprocess.run(check, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_manual_states_every_limit():
    table = MANUAL.partition("## Limits")[2]
    limits = {name: limit for name, limit in vars(values).items() if name.startswith("MAX_")}
    for limit in (*limits.values(), MAX_REACH, MAX_FILE_BYTES):
        assert (f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit:,}") in table


def test_the_image_is_built_from_all_that_the_wheel_needs_and_no_more():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    let_in = re.findall("^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert set(let_in) == {*needed, project["project"]["readme"], "pyproject.toml"}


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


@pytest.fixture
def proxy(tmp_path):
    """The manual's own nginx settings, on loopback. Gives its port, the port behind it, and its certificate."""
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("There is no nginx. Install it (on Debian: apt install nginx) to run this.")
    outer, inner, pem = free_port(), free_port(), tmp_path / "site.pem"
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", pem, "-out", pem]
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*make, *names], check=True, capture_output=True)
    site = re.search("```nginx(.+?)```", MANUAL, re.DOTALL)[1].replace(":8000", f":{inner}")
    site = re.sub(r"/etc/\S+pem", str(pem), site.replace("listen 443", f"listen 127.0.0.1:{outer}"))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{main} http {{ {folders} {site} }}")
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually((tmp_path / "nginx.pid").exists)
            yield outer, inner, pem
        finally:
            process.terminate()


def test_behind_the_manuals_nginx_streams_flow_and_a_guesser_locks_out_only_themselves(installation, proxy):
    outer, inner, pem = proxy
    installation.env["WOUNDBOOK_URL"] = f"https://127.0.0.1:{outer}"
    server = installation.serve("--host", "127.0.0.1", port=inner)
    gm, guesser = Browser(outer, pem, "127.0.0.2"), Browser(outer, pem, "127.0.0.3")
    set_up = urlsplit(re.search(r"https://\S+/join/\S+", server.log.read_text())[0]).path
    assert gm.send(set_up, {"username": "gm", "password1": PASSWORD, "password2": PASSWORD}) == 302

    wrong, right = ({"username": "gm", "password": password} for password in ("guess", PASSWORD))
    tries = [guesser.send("/log-in/", wrong, **{"X-Forwarded-For": f"203.0.113.{n}"}) for n in range(5)]
    assert (tries[0], guesser.send("/log-in/", right)) == (200, 429)
    gm.cookies.clear()
    assert gm.send("/log-in/", right) == 302

    with closing(gm.open("/sample/", {"system": "charts"})) as made:
        board = made.getheader("Location")
    with closing(gm.open(f"{board}stream/?screen=board", **{"Accept-Encoding": "gzip"})) as stream:
        version, _ = next_event(stream)
        gm.open(f"{board}undo/{version}/", {"key": "once"}).close()
        assert next_event(stream)[0] == version + 1
    assert server.request("GET", "/log-in/")[0] == 301
