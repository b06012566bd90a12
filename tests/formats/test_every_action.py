"""The first release's backup gives the journals and the states that it gave then."""

import json

import pytest

from tests.formats import EVERY_ACTION
from tests.server.load import journal_of

SYSTEMS = ["severity", "charts"]
ACTIONS_IN_FORMAT_1 = 38


@pytest.fixture(scope="module")
def server(installations):
    with installations.prepared(EVERY_ACTION / "backup.woundbook") as installation:
        yield installation.serve()


def kept(system):
    """Returns the campaign's path in the API, its entries and its states. The last state is one redo away."""
    data = json.loads((EVERY_ACTION / f"{system}.json").read_text(encoding="utf-8"))
    return f"/api/campaigns/{data['states'][0]['id']}", data["entries"], data["states"]


def assert_holds(found, expected):
    """Later releases may add fields, so only those that were kept are compared."""

    def cut(value, shape):
        if isinstance(value, dict) and isinstance(shape, dict) and "id" in shape:
            return {name: cut(value.get(name), shape[name]) for name in shape}
        if isinstance(value, list) and isinstance(shape, list) and len(value) == len(shape):
            return list(map(cut, value, shape))
        return value

    assert cut(found, expected) == expected


def test_the_journals_use_every_action_and_every_status():
    entries = [entry for system in SYSTEMS for entry in kept(system)[1]]
    assert len({e["action"]["type"] for e in entries if e["status"] == "applied"}) == ACTIONS_IN_FORMAT_1
    assert {entry["status"] for entry in entries} == {"applied", "struck", "skipped", "undone"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_journal_reads_as_it_did(server, system):
    path, entries, _ = kept(system)
    found = journal_of(server, path)
    # The sentences are made when they are read, and may get better.
    assert_holds(found, [{name: entry[name] for name in entry if name != "text"} for entry in entries])
    assert all(entry["text"] for entry in found)


@pytest.mark.parametrize("system", SYSTEMS)
def test_undo_and_redo_pass_through_every_kept_state(server, system):
    path, _, states = kept(system)
    assert_holds(server.ok("GET", path), states[-2])
    steps = [("undo", state) for state in states[-3::-1]] + [("redo", state) for state in states[1:]]
    for way, state in [*steps, ("undo", states[-2])]:
        assert_holds(server.ok("POST", f"{path}/{way}", {"confirm": True})["state"], state)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fix_to_the_first_entry_keeps_all_that_followed(server, system):
    path, [party, *_], states = kept(system)
    party["action"]["sheets"][1]["name"] = states[-2]["characters"][1]["name"] = "Robert"
    fix = {"action": party["action"], "preview": True}
    assert_holds(server.ok("POST", f"{path}/journal/{party['id']}/correct", fix)["state"], states[-2])
