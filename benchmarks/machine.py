"""The hardware, the versions, and what Postgres holds in memory."""

import os
import platform
import shutil
import sqlite3
import subprocess
from importlib.metadata import version

from benchmarks.installation import CLUSTER, in_cluster
from benchmarks.proc import mib, stated

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


def postgres_mib(database: str) -> float:
    """The cluster's own processes and that database's. They share most of their pages, which count once."""
    found = in_cluster("SELECT pid FROM pg_stat_activity WHERE datname = %s OR datname IS NULL", database)
    pids = [pid for (pid,) in found]
    if any(stated(f"{pid}/status", "Name") != "postgres" for pid in pids):
        raise ProcessLookupError
    return sum(mib(f"{pid}/smaps_rollup", "Pss") for pid in [*pids, stated(f"{pids[0]}/status", "PPid")])


def description() -> str:
    processor = stated("cpuinfo", "model name") or platform.machine()
    hardware = (
        f"{len(os.sched_getaffinity(0))} cores of {processor}, {mib('meminfo', 'MemTotal') / 1024:.0f} GiB"
    )
    software = [
        f"Woundbook {version('woundbook')}",
        f"Python {platform.python_version()}",
        *(f"{name} {version(name)}" for name in ("Django", "uvicorn")),
        f"Postgres {in_cluster('SHOW server_version')[0][0]}"
        if CLUSTER
        else f"SQLite {sqlite3.sqlite_version}",
    ]
    if CHROMIUM:
        said = subprocess.run([CHROMIUM, "--version"], capture_output=True, text=True).stdout
        software.append(" ".join(said.split()[:2]))
    load = f"load average {os.getloadavg()[0]:.1f} at the start"
    return f"{hardware}, {platform.system()} {platform.release()}, {load}.\n{', '.join(software)}."
