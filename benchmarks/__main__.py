import argparse
import os
import signal
import sys
import traceback

from benchmarks import machine
from benchmarks.groups import (
    advance,
    backup,
    beside,
    first_load,
    fix,
    games,
    hit,
    large_tables,
    live,
    load,
    many_tables,
    rulesets,
    scale,
    start,
    tables,
    wounds,
)
from benchmarks.report import Run

GROUPS = {
    "live": live.measure,
    "first-load": first_load.measure,
    "start": start.measure,
    "hit": hit.measure,
    "journal": scale.long_journal,
    "party": scale.large_party,
    "advance": advance.measure,
    "rulesets": rulesets.measure,
    "games": games.measure,
    "wounds": wounds.measure,
    "fix": fix.measure,
    "beside": beside.measure,
    "load": load.measure,
    "tables": tables.measure,
    "many-tables": many_tables.measure,
    "large-tables": large_tables.measure,
    "backup": backup.measure,
}


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description="Times the real server on SQLite, or on new databases in the cluster at DATABASE_URL.",
        epilog="groups:\n" + "\n".join(f"  {name:12}{group.__doc__}" for name, group in GROUPS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("groups", nargs="*", metavar="GROUP", help="the groups to run (default: all)")
    parser.add_argument("--system", choices=["charts", "severity"], help="play only this system")
    parser.add_argument("--effort", type=float, default=1, help="multiplies the number of samples")
    parser.add_argument(
        "--only", default="", metavar="WORDS", help="in journal, party and games, requests so named"
    )
    given = parser.parse_args()
    if unknown := set(given.groups) - GROUPS.keys():
        parser.error(f"there is no group “{min(unknown)}”; choose from {', '.join(GROUPS)}")
    return given


def main() -> int:
    given = options()
    # Unwinding is what ends the servers and drops the databases.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # An installation has its bytecode. Without it, every start would be timed compiling.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    run = Run([given.system] if given.system else ["charts", "severity"], given.effort, given.only)
    heading, status = machine.description(), 0
    for name in given.groups or GROUPS:
        run.say(f"== {name}")
        try:
            GROUPS[name](run)
        except Exception:
            traceback.print_exc()
            run.failure(f"The group `{name}`", "failed to finish")
            status = 1
    print(heading, run.markdown(), sep="\n\n")
    return status


sys.exit(main())
