import gzip
import json
import os
import shutil
import sqlite3
import stat
from contextlib import closing
from urllib.parse import urlsplit

from django.apps import apps

from campaigns.secrets import digest
from server.database import APPS_NOT_BACKED_UP
from tests.formats import BACKUP
from tests.processes import COMMAND
from tests.server.load import Writers, assert_tables_agree_with_journal, journal_of, on_linux

AWKWARD = 'Zoë 🩹 \\N \\ "quoted" %s'


def records_in(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def place_of(table, records):
    """Where its heading is, and where its rows end."""
    at = next(n for n, record in enumerate(records) if isinstance(record, dict) and record["table"] == table)
    return at, at + 1 + records[at]["rows"]


def packed(records):
    return gzip.compress(b"".join(json.dumps(r, separators=(",", ":")).encode() + b"\n" for r in records))


def test_a_backup_made_in_mid_play_goes_to_the_other_database_and_plays_on(
    installation, empty_embedded, empty_on_postgres
):
    source, target = installation, empty_embedded if "DATABASE_URL" in os.environ else empty_on_postgres
    token, server, file = source.last_token, source.serve(), source.folder / "all.woundbook"
    path, [ada] = server.campaign("severity", AWKWARD)
    night = server.ok("POST", f"{path}/actions", {"type": "start_night", "name": AWKWARD})["entry"]["id"]
    server.ok("POST", f"{path}/actions", {"type": "note", "text": AWKWARD, "shared": True})
    note = {"type": "add_wound", "character": ada, "name": AWKWARD, "text": f"One\n\ttwo\u2028{AWKWARD}"}
    wounded = server.ok("POST", f"{path}/actions", note, Idempotency_Key="once")
    link = urlsplit(server.ok("POST", f"{path}/players", {"name": "Pat", "characters": [ada]})["url"]).path
    writers = Writers(server)
    with writers.writing(2):
        writers.wait_for(5)
        acknowledged = set(writers.entries)
        source.ok("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    target.env["WOUNDBOOK_SECRET_KEY"] = "another key " * 5
    with file.open("rb") as piped:
        target.ok("restore", "-", stdin=piped)
    restored = target.serve()
    restored.token = token
    assert acknowledged <= {entry["id"] for entry in journal_of(restored, writers.path)}
    assert_tables_agree_with_journal(restored, writers.path)
    assert restored.ok("POST", f"{path}/actions", note, Idempotency_Key="once") == wounded
    assert "Zoë 🩹" in restored.ok("GET", link)
    recap = restored.ok("GET", f"{path}/nights/{night}/recap")
    assert (recap["night"]["name"], recap["sections"][0]["lines"]) == (AWKWARD, [AWKWARD])
    assert restored.ok("POST", f"{path}/undo")["state"]["characters"][0]["wounds"] == []
    # New rows need ids past the restored ones.
    restored.ok("POST", f"{path}/actions", note)
    target.token("someone-new")
    assert "is serving from this database" in target.refusal("restore", file)
    restored.stop()
    assert "already has data" in target.refusal("restore", file)


def test_every_row_survives_the_way_there_and_back(sqlite_installations, empty_on_postgres):
    with sqlite_installations.prepared(BACKUP) as embedded, sqlite_installations.empty() as back:
        for source, target in (embedded, empty_on_postgres), (empty_on_postgres, back):
            with (source.folder / "piped").open("wb") as file:
                source.ok("backup", "-", stdout=file)
            target.ok("restore", source.folder / "piped")
    there, again = (rows_of(each.folder / "data" / "woundbook.sqlite3") for each in (embedded, back))
    assert there == again
    ours = [model for model in apps.get_models(True) if model._meta.app_label not in APPS_NOT_BACKED_UP]
    assert {model._meta.db_table for model in ours} <= there.keys()
    assert len(there["journal_revision"]) > 10


def rows_of(database):
    """Postgres puts the keys of JSON in an order of its own."""
    with closing(sqlite3.connect(database)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            table: [
                [json.loads(v) if str(v).startswith(("{", "[")) else v for v in row]
                for row in connection.execute(f"SELECT * FROM {table} ORDER BY 1")
            ]
            for (table,) in names
            if table not in ("django_migrations", "sqlite_sequence")
        }


def test_every_column_is_of_a_kind_that_both_databases_write_alike():
    kinds = {field.get_internal_type() for model in apps.get_models() for field in model._meta.fields}
    plain = ("AutoField", "IntegerField", "CharField", "TextField", "BooleanField", "JSONField")
    others = ("DateTimeField", "ForeignKey", "OneToOneField", "GenericIPAddressField")
    assert [kind for kind in kinds if not kind.endswith(plain + others)] == []


def test_a_bad_file_is_named_for_what_it_is_and_leaves_the_database_as_it_was(empty_installation):
    whole, (header, *records) = BACKUP.read_bytes(), records_in(BACKUP)
    at, end = place_of("campaigns_user", records)
    without_users = [*records[:at], records[at] | {"rows": 0}, *records[end:]]
    bad = {
        "is empty": b"",
        "is not a Woundbook backup": gzip.compress(b"-- PostgreSQL database dump"),
        "is cut short": whole[:-20],
        "is damaged": whole[:-8] + bytes(4) + whole[-4:],
        "was made by a newer Woundbook": packed([header | {"format": 2}]),
        "was made by a newer": packed([header | {"migrations": [["journal", "9999_later"]]}]),
        "has a row that does not fit": packed([header, *without_users]),
    }
    # A first start leaves tables and a set-up link, which are no reason to refuse.
    first = empty_installation.serve()
    first.stop()
    for cause, content in bad.items():
        (empty_installation.folder / "bad").write_bytes(content)
        assert empty_installation.refusal("restore", "bad").startswith(f"bad {cause}")
    assert "No such file" in empty_installation.refusal("restore", "missing")
    assert empty_installation.refusal("token", "gm") == "There is no account called “gm”."
    assert "Making" not in empty_installation.run("token", "gm").stderr
    empty_installation.ok("restore", BACKUP)
    empty_installation.ok("token", "gm")


def test_an_older_releases_backup_is_migrated_and_its_campaigns_and_unused_links_work(empty_installation):
    installation, (header, *records) = empty_installation, records_in(BACKUP)
    header["migrations"] = [each for each in header["migrations"] if each[0] != "transfer"]
    del records[slice(*place_of("transfer_earlierentry", records))]
    at, end = place_of("campaigns_invitation", records)
    link = {"id": 99, "kind": "account", "digest": digest("kept"), "expires": "2999-01-01 00:00:00"}
    records[at:end] = [records[at] | {"rows": 1}, [link.get(column) for column in records[at]["columns"]]]
    (installation.folder / "old").write_bytes(packed([header, *records]))
    installation.ok("restore", "old")
    installation.ok("backup", "new")
    assert "transfer" in dict(records_in(installation.folder / "new")[0]["migrations"])
    installation.token("GM")
    server = installation.serve()
    assert "Make an account" in server.ok("GET", "/join/kept/")
    assert len(server.ok("GET", "/api/campaigns")["campaigns"]) == 2


@on_linux
def test_a_full_disk_leaves_no_half_of_a_restore_or_a_backup(empty_embedded):
    def refusal_past(size, *words):
        # Python would keep bytecode that the limit has cut short.
        empty_embedded.command = ["prlimit", f"--fsize={size}", *COMMAND]
        refusal, empty_embedded.command = empty_embedded.refusal(*words, PYTHONDONTWRITEBYTECODE="1"), COMMAND
        assert not list(empty_embedded.folder.rglob(".unfinished*"))
        return refusal

    assert "Check that its disk has room" in refusal_past(200_000, "restore", BACKUP)
    empty_embedded.ok("restore", BACKUP)
    # While it is open, the database has the side files that it needs.
    with closing(sqlite3.connect(empty_embedded.folder / "data" / "woundbook.sqlite3")) as serving:
        serving.execute("SELECT * FROM campaigns_user").fetchall()
        assert refusal_past(3_000, "backup", "new").startswith("Cannot write new")
    assert not (empty_embedded.folder / "new").exists()


def test_a_backup_replaces_nothing_unasked(empty_embedded, embedded):
    assert empty_embedded.refusal("backup", "new").startswith("There is nothing to back up")
    kept = shutil.copy(BACKUP, embedded.folder / "kept")
    assert "--force" in embedded.refusal("backup", "kept")
    assert "the database itself" in embedded.refusal("backup", "data/woundbook.sqlite3", "--force")
    assert "not a file" in embedded.refusal("backup", "data", "--force")
    assert kept.read_bytes() == BACKUP.read_bytes()
    embedded.ok("backup", "kept", "--force")
    assert kept.read_bytes() != BACKUP.read_bytes()
