"""Writers that keep one campaign busy, and checking afterwards that each of their writes counted once."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException
from itertools import count

import pytest

from tests.processes import eventually

MAX_HP = 999
on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="It limits a process in a way that only Linux has."
)


def journal_of(server, path):
    """Oldest first."""
    entries, cursor = [], ""
    while cursor is not None:
        page = server.ok("GET", f"{path}/journal?limit=200&cursor={cursor}")
        entries, cursor = entries + page["entries"], page["next"]
    return entries[::-1]


def party_entry(server, path):
    """The entry that added the party."""
    return next(entry for entry in journal_of(server, path) if entry["action"]["type"] == "add_party")


def assert_tables_agree_with_journal(server, path):
    """Naming the usual hit locations changes nothing, yet has the whole journal played again for those named."""
    first = party_entry(server, path)
    for sheet in first["action"]["sheets"]:
        sheet["location_table"] = "location"
    fix = {"action": first["action"], "preview": True}
    changes = server.ok("POST", f"{path}/journal/{first['id']}/correct", fix)["changes"]
    assert {change.partition(": ")[2] for change in changes} == {"has a different hit location table."}


class Writers:
    """Each sends a write twice at once, and again until it is answered, always with the same key."""

    def __init__(self, *servers):
        self.servers = servers
        self.path, [self.gus] = servers[0].campaign("charts", "Gus")
        self.entries, self.refusals, self.stopping = [], set(), threading.Event()

    @contextmanager
    def writing(self, how_many=8):
        with ThreadPoolExecutor(how_many) as writers, ThreadPoolExecutor(2 * how_many) as self.senders:
            self.running = [writers.submit(self._write, writer) for writer in range(how_many)]
            try:
                yield
            finally:
                self.stopping.set()
        for writer in self.running:
            writer.result()

    def wait_for(self, more):
        wanted = len(self.entries) + more
        eventually(lambda: len(self.entries) >= wanted or any(writer.done() for writer in self.running))

    def _write(self, writer):
        for n in count():
            if self.stopping.is_set():
                return
            scar = {"type": "add_lasting", "character": self.gus, "name": f"Scar {writer}.{n}"}
            hit = {"type": "damage", "character": self.gus, "amount": 1}
            twice = [(server, scar if n % 2 else hit, f"{writer}.{n}") for server in (self.servers * 2)[:2]]
            [entry] = set(self.senders.map(lambda sent: eventually(lambda: self._send(*sent)), twice))
            self.entries.append(entry)

    def _send(self, server, action, key):
        with suppress(OSError, HTTPException):
            status, answer = server.request("POST", f"{self.path}/actions", action, Idempotency_Key=key)
            if status == 200:
                return answer["entry"]["id"]
            self.refusals.add((status, answer["code"]))
        return None

    def assert_each_counted_once(self):
        server = self.servers[0]
        _, *entries = journal_of(server, self.path)
        assert sorted(entry["id"] for entry in entries) == sorted(self.entries)
        state = server.ok("GET", self.path)
        [gus] = state["characters"]
        assert MAX_HP - gus["hp"] + len(gus["lasting"]) == len(entries) == state["version"] - 1
        assert_tables_agree_with_journal(server, self.path)
