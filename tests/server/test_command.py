import json
import re
import signal
from urllib.parse import urlsplit

import pytest

from tests.processes import Installation


def test_each_start_prints_a_set_up_link_and_a_restart_keeps_everything(installation, server):
    path, [gus] = server.campaign("charts", "Gus")
    state = server.ok(
        "POST", f"{path}/actions", {"type": "damage", "character": gus, "amount": 999, "chart": "slashing"}
    )["state"]
    server.stop(signal.SIGKILL)
    again = installation.serve()
    again.token = server.token
    assert again.ok("GET", path) == state
    links = [re.search(r"/join/\w+/", each.log.read_text())[0] for each in (server, again)]
    assert links[0] != links[1]
    assert "Make the first admin" in again.ok("GET", links[1])
    assert "DEBUG" not in again.request("GET", "/no/such/page")[1]


def test_a_token_or_a_reset_link_is_for_an_account_that_exists(installation, server):
    for command in ("token", "reset-password"):
        refused = installation.run(command, "nobody")
        assert (refused.returncode, refused.stderr) == (1, "There is no account called “nobody”.\n")
    assert installation.run("token", "two words", "--create").returncode == 1
    server.token = installation.run("token", "GM").stdout.strip()
    assert server.ok("GET", "/api/campaigns") == {"campaigns": []}
    link = installation.run("reset-password", "gm").stdout.strip()
    assert "Set a new password" in server.ok("GET", urlsplit(link).path)


@pytest.mark.process
def test_read_table_needs_no_database(tmp_path):
    installation = Installation(tmp_path)
    (tmp_path / "legs.csv").write_text("d4,Injury\n3-4,Limp\n1-2,Bruise\n")
    (tmp_path / "empty.csv").touch()
    [table] = json.loads(installation.run("read-table", "legs.csv").stdout)["tables"]
    assert table["rows"] == [{"low": 1, "high": 2, "name": "Bruise"}, {"low": 3, "high": 4, "name": "Limp"}]
    assert [installation.run("read-table", name).returncode for name in ("empty.csv", "missing.csv")] == [
        1,
        1,
    ]
    assert not (tmp_path / "data").exists()
