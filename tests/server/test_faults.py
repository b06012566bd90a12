import os
import resource
import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psycopg

from config.environment import THREADS
from tests.processes import COMMAND, eventually, next_event, stream_of
from tests.server.load import Writers, on_linux

UNAVAILABLE = (503, "unavailable")


def test_every_write_counts_once_with_eight_writers_who_send_it_twice_and_kill_9(installation, server):
    writers = Writers(server)
    with writers.writing():
        for _ in range(2):
            writers.wait_for(30)
            installation.servers[-1].stop(signal.SIGKILL)
            installation.serve(port=server.port)
        writers.wait_for(30)
    assert writers.refusals == set()
    writers.assert_each_counted_once()


def test_servers_that_start_together_share_one_postgres_through_its_crash(empty_on_postgres, cluster):
    servers = [each.wait_until_up() for each in [empty_on_postgres.start() for _ in range(3)]]
    assert sum("Making the database" in each.log.read_text() for each in servers) == 1
    token = empty_on_postgres.token()
    for each in servers:
        each.token = token
    *busy, watched = servers
    writers = Writers(*busy)
    player = watched.ok("POST", f"{writers.path}/players", {"name": "Pat", "characters": [writers.gus]})
    phone = urlsplit(player["url"]).path
    with watched.open("GET", f"{writers.path}/events") as events:
        with writers.writing():
            writers.wait_for(30)
            with cluster.down():
                eventually(lambda: writers.refusals)
                status, page = watched.request("GET", phone)
                assert (status, "The database is not answering</h1>" in page) == (503, True)
                assert watched.request("GET", "/healthz")[0] == 503
                assert empty_on_postgres.refusal("token", "gm").startswith(
                    "Cannot use Postgres: connection failed"
                )
            writers.wait_for(30)
        eventually(lambda: watched.request("GET", phone)[0] == 200)
        version = watched.ok("GET", writers.path)["version"]
        # A stream either catches up or ends, and then its page opens another.
        while (event := next_event(events)) and event[0] < version:
            pass
    assert writers.refusals == {UNAVAILABLE}
    writers.assert_each_counted_once()
    with (
        watched.open("GET", f"{writers.path}/events") as events,
        watched.open("GET", stream_of(phone)) as stream,
    ):
        assert next_event(events)[0] == version
        # A player's stream carries no version, so what it shows is compared.
        before = next_event(stream)[1]
        busy[0].ok("POST", f"{writers.path}/undo")
        assert next_event(events)[0] == version + 1
        assert next_event(stream)[1] != before
    assert not any("Traceback" in each.log.read_text() for each in servers)


def test_connections_that_postgres_has_dropped_are_never_handed_out(on_postgres):
    server = on_postgres.serve()
    with ThreadPoolExecutor(THREADS) as clients:
        list(clients.map(lambda _: server.ok("GET", "/healthz"), range(10 * THREADS)))
    # As an idle timeout would, this spares the connection that listens for changes, which holds a lock.
    drop = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'
        AND pid NOT IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')"""
    with psycopg.connect(on_postgres.env["DATABASE_URL"]) as connection:
        assert connection.execute(drop).rowcount
    assert [server.request("GET", "/healthz")[0] for _ in range(THREADS)] == [200] * THREADS


def test_a_postgres_that_refuses_writes_can_still_be_read(on_postgres, cluster):
    server = on_postgres.serve()
    writers = Writers(server)
    with writers.writing(2):
        with cluster.set("default_transaction_read_only", "on"):
            eventually(lambda: writers.refusals)
            assert server.ok("GET", writers.path)["characters"]
        writers.wait_for(5)
    assert writers.refusals == {UNAVAILABLE}
    writers.assert_each_counted_once()


@on_linux
def test_a_disk_that_fills_up_harms_nothing_and_play_goes_on_once_there_is_room(embedded):
    server = embedded.serve()
    writers, unlimited = Writers(server), resource.RLIM_INFINITY
    with writers.writing(2):
        size = (embedded.folder / "data" / "woundbook.sqlite3-wal").stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 50_000, unlimited))
        eventually(lambda: writers.refusals)
        assert server.ok("GET", writers.path)["characters"]
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        writers.wait_for(5)
    assert writers.refusals == {UNAVAILABLE}
    writers.assert_each_counted_once()


@on_linux
def test_a_read_only_folder_stops_the_start_and_says_so(embedded):
    data = embedded.folder / "data"
    before = (data / "woundbook.sqlite3").read_bytes()
    # Root may write anywhere, unless it gives that up.
    embedded.command = (["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []) + COMMAND
    for path in (*data.iterdir(), data):
        path.chmod(0o500)
    assert embedded.refusal("--port", 0, "--no-browser").startswith(f"Cannot write to the data folder {data}")
    assert "cannot" in embedded.refusal("token", "gm", WOUNDBOOK_DATA=str(data / "inside")).lower()
    data.chmod(0o700)
    assert (data / "woundbook.sqlite3").read_bytes() == before


def test_a_second_server_on_the_same_folder_or_port_says_so_and_stops(embedded):
    first = embedded.serve()
    assert embedded.refusal("--port", 0, "--no-browser").startswith(
        "Another Woundbook is using the data folder"
    )
    assert embedded.refusal("--port", first.port, "--no-browser").startswith(
        f"Cannot serve on port {first.port}: it is in use."
    )
    assert first.ok("GET", "/healthz") == "ok\n"
