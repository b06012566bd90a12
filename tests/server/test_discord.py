"""The worker in real servers, with a stand-in for Discord."""

import signal

import pytest

from tests.discord_posts.stand_in import SECRET, StandIn
from tests.processes import eventually


@pytest.fixture
def discord():
    with StandIn() as stand_in:
        yield stand_in


def connected(installation, discord):
    """A server, and a function that wounds someone through any server."""
    installation.env["WOUNDBOOK_WEBHOOK_HOSTS"] = f"127.0.0.1:{discord.server_port}"
    server = installation.serve()
    path, [gus] = server.campaign("charts", "Gus")
    server.ok("PUT", f"{path}/discord", {"url": discord.url})

    def wound(through, name):
        through.ok("POST", f"{path}/actions", {"type": "add_wound", "character": gus, "name": name})

    return server, wound


def posts(names):
    return [f"**Gus** is wounded: {name}." for name in names]


def test_a_hanging_discord_delays_no_hit_and_a_kill_loses_no_post(installation, discord):
    server, wound = connected(installation, discord)
    discord.answering.clear()
    wound(server, "A")
    eventually(lambda: discord.requests)
    wound(server, "B")
    server.stop(signal.SIGKILL)
    # The request that was cut off comes to nothing, and so does the first after the restart.
    discord.script = [(500, None, {})] * 2
    discord.answering.set()
    again = installation.serve()
    eventually(lambda: len(discord.channel) == 2)
    assert again.stop() == 0
    assert discord.channel == posts("AB")
    assert "status 500" in again.log.read_text()
    assert SECRET not in server.log.read_text() + again.log.read_text()


def test_two_servers_send_each_post_once_and_one_takes_over(on_postgres, discord):
    first, wound = connected(on_postgres, discord)
    discord.answering.clear()
    discord.script = [(500, None, {})]
    wound(first, "A")
    eventually(lambda: discord.requests)
    second = on_postgres.serve()
    wound(second, "B")
    assert len(discord.requests) == 1
    first.stop(signal.SIGKILL)
    discord.answering.set()
    third = on_postgres.serve()
    for server, name in zip([second, third] * 5, "CDEFGHIJKL", strict=True):
        wound(server, name)
    eventually(lambda: posts("L")[0] in discord.channel)
    assert discord.channel == posts("ABCDEFGHIJKL")
