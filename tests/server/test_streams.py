import os
import resource
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from config.environment import THREADS
from tests.processes import next_event, stream_of


def link(server, path, character):
    player = server.ok("POST", f"{path}/players", {"name": "Pat", "characters": [character]})
    return urlsplit(player["url"]).path, player["id"]


def test_the_apis_events_carry_the_version(installation, server):
    path, _ = server.campaign("charts", "Gus")
    # On Postgres, the change is made through another process than the one that is being watched.
    writer = installation.serve() if "DATABASE_URL" in installation.env else server
    writer.token = server.token
    with server.open("GET", f"{path}/events", Accept_Encoding="gzip") as events:
        assert events.getheader("Content-Type") == "text/event-stream"
        assert next_event(events) == (1, {"version": 1})
        writer.ok("POST", f"{path}/undo")
        assert next_event(events) == (2, {"version": 2})


def test_a_phone_is_sent_nothing_that_is_not_its_own_and_no_more_once_withdrawn(server):
    path, [gus, mara] = server.campaign("charts", "Gus", "Mara")
    page, player = link(server, path, gus)
    with server.open("GET", stream_of(page)) as phone, server.open("GET", f"{path}/events") as events:
        assert "999" in next_event(phone)[1]
        server.ok("POST", f"{path}/actions", {"type": "damage", "character": mara, "amount": 1})
        server.ok(
            "POST",
            f"{path}/actions",
            {"type": "add_wound", "character": gus, "name": "Curse", "hidden": True},
        )
        while next_event(events)[0] < 3:
            pass
        server.ok("POST", f"{path}/actions", {"type": "damage", "character": gus, "amount": 2})
        version, html = next_event(phone)
        assert (version, "997" in html) == (0, True)
        server.ok("DELETE", f"{path}/players/{player}")
        assert next_event(phone) is None
    assert page.split("/")[2] not in server.log.read_text()


def test_a_thousand_streams_hold_no_thread_or_connection_each_and_do_not_delay_ctrl_c(installation):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    server = installation.serve()
    path, [gus] = server.campaign("charts", "Gus")
    page, _ = link(server, path, gus)
    with ExitStack() as stack:
        phones = [stack.enter_context(server.open("GET", stream_of(page))) for _ in range(1000)]
        assert all("<b>999</b>" in next_event(phone)[1] for phone in phones)
        server.ok("POST", f"{path}/actions", {"type": "damage", "character": gus, "amount": 2})
        assert all("<b>997</b>" in next_event(phone)[1] for phone in phones)
        if Path("/proc").is_dir():
            assert len(os.listdir(f"/proc/{server.process.pid}/task")) < THREADS + 12  # noqa: PTH208
        if url := installation.env.get("DATABASE_URL"):
            with psycopg.connect(url) as connection:
                count = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                assert connection.execute(count).fetchone()[0] < THREADS + 8
        assert server.stop() == 0
        # A stream that the server had to cut off would raise here, and be in its log.
        assert all(next_event(phone) is None for phone in phones)
    assert "ERROR" not in server.log.read_text()
