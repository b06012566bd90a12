"""The `woundbook` command as a process of its own, and a plain HTTP client for it."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

COMMAND = [sys.executable, "-c", "from server.command import main; main()"]


class Installation:
    """A data folder, and a database if `env` has a DATABASE_URL. Its commands run outside the checkout."""

    def __init__(self, folder, command=COMMAND, **env):
        self.folder, self.command = Path(folder), command
        self.folder.mkdir(exist_ok=True)
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("DJANGO", "DATABASE"))
        }
        # Compiling every module again would double the time that each command takes to start.
        inherited.pop("PYTHONDONTWRITEBYTECODE", None)
        self.env = inherited | {"WOUNDBOOK_DATA": str(self.folder / "data")} | env
        self.servers, self.last_token = [], ""

    def run(self, *words, stdin=None, stdout=subprocess.PIPE, **env):
        command, files = [*self.command, *map(str, words)], {"stdin": stdin, "stdout": stdout}
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.env | env,
            **files,
            stderr=subprocess.PIPE,
            text=True,
            timeout=120,
        )

    def ok(self, *words, **options):
        done = self.run(*words, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *words, **options):
        """The last thing that a command says as it fails."""
        done = self.run(*words, **options)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
        return done.stderr.splitlines()[-1]

    def token(self, name="gm"):
        self.last_token = self.ok("token", name, "--create").split()[-1]
        return self.last_token

    def serve(self, *words, port=None):
        return self.start(*words, port=port).wait_until_up()

    def start(self, *words, port=None):
        self.servers.append(Server(self, words, port or free_port()))
        return self.servers[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.stop(signal.SIGKILL)


def eventually(check):
    """Waits for something that is sure to happen, and returns what `check` then gives."""
    deadline = time.monotonic() + 60
    while not (found := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, installation, words, port):
        self.port, self.token = port, installation.last_token
        self.log = installation.folder / f"{len(installation.servers)}.log"
        command = [*installation.command, "--port", str(port), "--no-browser", *words]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, cwd=installation.folder, env=installation.env, stdout=log, stderr=log
            )

    def wait_until_up(self):
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                if self.request("GET", "/healthz")[0] == 200:
                    return self
            time.sleep(0.05)
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(30)

    def open(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        sent = {"Authorization": f"Bearer {self.token}", "Connection": "close"}
        sent |= {name.replace("_", "-"): value for name, value in headers.items()}
        try:
            connection.request(method, path, None if body is None else json.dumps(body), sent)
            return connection.getresponse()
        except BaseException:
            connection.close()
            raise

    def request(self, method, path, body=None, **headers):
        """The status, and the body: parsed if it is JSON."""
        with self.open(method, path, body, **headers) as response:
            text = response.read().decode()
            return response.status, json.loads(text) if "json" in response.getheader(
                "Content-Type", ""
            ) else text

    def ok(self, method, path, body=None, **headers):
        status, answer = self.request(method, path, body, **headers)
        assert status < 300, (status, answer)
        return answer

    def campaign(self, system="charts", *names):
        """The path of a new campaign in the API, and the ids of those characters in it."""
        path = "/api/campaigns/" + self.ok("POST", "/api/campaigns", {"name": "Mill", "system": system})["id"]
        sheets = [{"name": name} | ({"max_hp": 999} if system == "charts" else {}) for name in names]
        state = self.ok("POST", f"{path}/actions", {"type": "add_party", "sheets": sheets})["state"]
        return path, [character["id"] for character in state["characters"]]


def stream_of(page):
    """The path of a live page's stream."""
    return f"{page}stream/?static={settings.STATIC_URL}"


def next_event(stream):
    """The next server-sent event as its id and data, past any heartbeats; None once the stream has ended."""
    while line := stream.readline():
        if line.startswith(b"id: "):
            return int(line[4:]), json.loads(stream.readline().removeprefix(b"data: "))
    return None
