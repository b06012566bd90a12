"""Every request on a small campaign and on a large one, turn about."""

import sys
from statistics import median

from benchmarks.client import Site, new_site
from benchmarks.history import long_campaign, short_campaign
from benchmarks.report import CROWD, LONG, QUERIES, SMALL, Run
from benchmarks.requests import Requests
from benchmarks.samples import Samples, brief, figure, interleave, ratios


def long_journal(run: Run) -> None:
    """Every page and action at 100,000 journal entries, against 100."""
    found = {}
    for system in run.systems:
        # Apart, or a scan of a whole table would slow both alike.
        with new_site() as young, new_site() as old:
            run.say(f"Making 100,000 entries in {system}")
            large = Requests(long_campaign(old, system))
            found |= _compare(run, Requests(short_campaign(young, system)), large, LONG)
    _judge(run, "Any page or action at 100,000 entries, against 100", found, 1.2)


def large_party(run: Run) -> None:
    """Every page and action with a party of 60, against 6, and their numbers of queries."""
    found, extra = {}, {}
    for system in run.systems:
        with new_site() as site:
            small, large = (Requests(short_campaign(site, system, size)) for size in (6, 60))
            found |= _compare(run, small, large, CROWD)
            extra |= _extra_queries(run, site, small, large)
    _judge(run, "Ten times the party", found, 6)
    _judge(run, "Ten times the party, queries added", extra, 0, unit="")


def _pairs(run: Run, small: Requests, large: Requests) -> dict[str, tuple]:
    pairs = zip(small.by_name().items(), large.by_name().values(), strict=True)
    return {
        f"{name}, {small.game.system}": (a, b) for (name, a), b in pairs if run.only.lower() in name.lower()
    }


def _compare(run: Run, small: Requests, large: Requests, column: str) -> dict[str, Samples]:
    found = {}
    for name, pair in _pairs(run, small, large).items():
        few, many = interleave(run.times(12), *(lambda send=send: send().ms for send in pair), warm_ups=1)
        found[name] = ratios(many, few)
        against = f"{brief(many)} ({figure(median(found[name]))}x)"
        run.cell(name, SMALL, brief(few))
        run.cell(name, column, against)
        run.say(f"{name}: {brief(few)}, then {against}")
    return found


def _extra_queries(run: Run, site: Site, small: Requests, large: Requests) -> dict[str, Samples]:
    site.server.stop()
    counting = site.installation.serve(DJANGO_SETTINGS_MODULE="benchmarks.counting")
    small.game.gm = large.game.gm = site.gm.at(counting.port)
    extra = {}
    for name, pair in _pairs(run, small, large).items():
        # The fewer of two, because the first may fill a cache.
        few, many = (min(int(send().headers["Queries"]) for _ in range(2)) for send in pair)
        run.cell(name, QUERIES, f"{few}, {many}")
        extra[name] = [many - few]
    return extra


def _judge(run: Run, name: str, found: dict[str, Samples], target: float, unit: str = "x") -> None:
    if not found:
        sys.exit(f"No request has “{run.only}” in its name.")
    worst = max(found, key=lambda request: median(found[request]))
    missed = sum(median(samples) > target for samples in found.values())
    run.row(f"{name}: the worst ({worst}); {missed} of {len(found)} miss", found[worst], unit, target)
