"""The embedded database's automatic copies."""

import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from datetime import date

from tests.installs import ROOT
from tests.processes import eventually


def test_a_daily_copy_rescues_a_damaged_database_and_only_the_last_few_are_kept(empty_embedded):
    data = empty_embedded.folder / "data"
    data.mkdir(mode=0o755)
    empty_embedded.token()
    copies, today = data / "copies", f"daily-{date.today()}.sqlite3"
    copies.mkdir(mode=0o700)
    for day in range(1, 10):
        (copies / f"daily-2020-01-0{day}.sqlite3").touch(mode=0o600)
    server = empty_embedded.serve()
    kept = {today, *(f"daily-2020-01-0{day}.sqlite3" for day in range(4, 10))}
    eventually(lambda: {path.name for path in copies.iterdir()} == kept)
    assert [path for path in (data, *data.rglob("*")) if stat.S_IMODE(path.stat().st_mode) & 0o077] == []
    server.stop()

    for file in data.glob("woundbook.sqlite3*"):
        file.write_bytes(b"\xff" * 8192)
    assert "“woundbook restore”" in empty_embedded.refusal("token", "gm")
    for file in data.glob("woundbook.sqlite3*"):
        file.unlink()
    (empty_embedded.folder / "cut").write_bytes((copies / today).read_bytes()[:100_000])
    assert empty_embedded.refusal("restore", "cut").startswith("cut is damaged")
    empty_embedded.ok("restore", copies / today)
    empty_embedded.ok("token", "gm")


def test_it_is_copied_before_an_upgrade_and_an_older_release_will_not_open_it(embedded):
    data = embedded.folder / "data"
    assert not (data / "copies").exists()
    back = [sys.executable, ROOT / "manage.py", "migrate", "transfer", "zero"]
    subprocess.run(back, env=embedded.env, check=True, capture_output=True)
    embedded.token()
    [copy] = (data / "copies").glob("before-upgrade-*")
    with closing(sqlite3.connect(copy)) as before:
        assert before.execute("SELECT username FROM campaigns_user").fetchall() == [("gm",)]
        assert not before.execute("SELECT * FROM django_migrations WHERE app = 'transfer'").fetchall()
    with closing(sqlite3.connect(data / "woundbook.sqlite3")) as after, after:
        after.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('journal', '9999_later', 0)"
        )
    assert embedded.refusal("token", "gm").startswith("A newer Woundbook has upgraded this database")
