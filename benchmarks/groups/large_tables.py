"""The costliest imports of each kind: the server's CPU time for each request, and its peak memory."""

import json
from collections.abc import Callable
from functools import partial
from random import Random

from benchmarks import proc
from benchmarks.client import Site, new_site
from benchmarks.forms import fields_in
from benchmarks.game import Game
from benchmarks.report import Run
from benchmarks.stopwatch import Stopwatch

WORDS = ("the", "blow", "lands", "hard", "on", "your", "arm", "you", "stagger", "back", "bleeding", "freely")
STAGES = ("until_treated", "until_healed")
LETHAL = "You may die in 2 days, and surgery takes 3 weeks if"
random = Random(0)


def words(count: int) -> str:
    """No two are alike, so that no cache helps."""
    return f"{' '.join(random.choices(WORDS, k=count))} {random.randrange(10**6)}"


def prose(sentences: int) -> str:
    return " ".join(f"{words(14).capitalize()}." for _ in range(sentences))


def effects(count: int) -> str:
    return ", ".join(f"-1 melee against {words(1)}" for _ in range(count))


def lists(tables: int, rows: int, text: Callable[[], str]) -> str:
    return "\n\n".join(
        "\n".join([f"# Table {table}\n", *(f"{n}. Cut: {text()}" for n in range(1, rows + 1))])
        for table in range(tables)
    )


def export(row: Callable[[], dict]) -> str:
    rows = [{"low": n, "high": n, **row()} for n in range(1, 1001)]
    return json.dumps(
        {"format": 1, "tables": [{"name": "Cuts", "dice": "1d1000", "rows": rows}]}, separators=(",", ":")
    )


def lasting(count: int) -> dict:
    modifiers = [{"kind": "modifier", "name": "melee", "amount": -1, "when": words(2)} for _ in range(count)]
    return {"wound": {"until_healed": modifiers}}


def notes(count: int) -> list[dict]:
    return [{"kind": "note", "text": f"{random.randrange(36**3):x}"} for _ in range(count)]


def foundry(rows: int, tags: int) -> str:
    results = [
        {"range": [n, n], "text": f"<p>{'<i>a</i> ' * tags}{words(2)}</p>"} for n in range(1, rows + 1)
    ]
    return json.dumps({"name": words(1), "results": results})


def wide(tables: int) -> str:
    row = "{}\t" + "\t".join(["Cut"] * 79)
    return "\n\n".join("\n".join([f"Table {n}", *map(row.format, (1, 2))]) for n in range(tables))


def linked(rows: int) -> str:
    """The long table points back to the one that leads to it."""
    first = "# First\n\n1. Cut: Roll on Table 0.\n2. Gash: Nothing.\n\n"
    return first + lists(1, rows, lambda: f"{prose(2)} Roll on First.")


ACCEPTED = {
    "1,000 rows of prose": lambda: lists(1, 1000, partial(prose, 3)),
    "1,000 rows of effects": lambda: lists(1, 1000, partial(effects, 6)),
    "3,000 short rows": lambda: lists(3, 1000, partial(effects, 1)),
    "200 tables": lambda: lists(200, 10, partial(effects, 1)),
    "1,600 columns": lambda: wide(20),
    "tables that point to each other": lambda: linked(1000),
    "1,000 lethal rows to ask about": lambda: lists(1, 1000, lambda: f"{prose(1)} {LETHAL} {words(9)}."),
    "Markdown's marks": lambda: lists(1, 1000, lambda: "*a* [b " * 4 + "[b " * 2 + prose(3)),
    "escaped marks": lambda: lists(1, 1000, lambda: "*a* [b " * 4 + r"\* " * 19 + prose(1)),
    "a web page's tags": lambda: (
        "<ol>" + "".join(f"<li>Cut: {'<b>a</b> ' * 48}{prose(1)}" for _ in range(1000))
    ),
    "a Foundry pack of 2,400 rows": lambda: "\n".join(foundry(800, 7) for _ in range(3)),
    "19,000 lines that go into no row": lambda: (
        lists(1, 1000, partial(prose, 3)) + "".join(f"\n\n{words(9)}" for _ in range(9_000))
    ),
    "an export of dense rules": lambda: export(
        lambda: {"rules": [f"at once: set hp to {'+'.join(random.choices('123', k=68))}"]}
    ),
    "an export of long notes": lambda: export(lambda: {"at_once": [{"kind": "note", "text": prose(55)}]}),
    "an export of 14,000 effects": lambda: export(partial(lasting, 14)),
    "an export of 40,000 effects": lambda: export(partial(lasting, 40)),
    "an export of 150,000 effects": lambda: export(
        lambda: {"wound": dict.fromkeys(STAGES, notes(50)), "at_once": notes(50)}
    ),
}
REFUSED = {
    "4.8 MB of prose": lambda: lists(1, 1000, partial(prose, 55)),
    "100,000 cells": lambda: "\n".join(f"{n}{',ab' * 98}" for n in range(1, 1001)),
    "an export whose every effect is wrong": lambda: export(lambda: {"at_once": [0] * 450}),
    "5 MB of empty lists": lambda: f"[{{}}{',[]' * 1_600_000}]",
    "a Foundry table of 5 MB": lambda: json.dumps(
        {"results": [{"range": [n, n], "text": "<b>a</b> " * 500} for n in range(1, 1001)]}
    ),
}


def measure(run: Run) -> None:
    """Imports at the limits and past them, each on a new server."""
    for name, text in (ACCEPTED | REFUSED).items():
        with new_site() as site:
            seconds = _requests(site, text, name in REFUSED)
            slowest = seconds.slowest
            run.row(f"Importing {name}: CPU time of {slowest}, the slowest", [seconds[slowest]], "s", 2)
            run.row("The same: the server's peak", [proc.peak_mib(site.server.process.pid)], "MiB", 300)


def _requests(site: Site, text: Callable[[], str], refused: bool) -> Stopwatch:
    game, seconds = Game(site.gm, "charts"), Stopwatch(site)
    home, timed = f"{game.home}tables/", seconds.time
    site.gm.submit(f"{home}import/", {"text": lists(1, 4, partial(prose, 1))})
    preview = timed("the preview", partial(site.gm.submit, f"{home}import/", {"text": text()}))
    changed = fields_in(preview.text) | {"t0-column2": "effects", "t0-dice": "1d9", "rest": "1 week"}
    if not refused:
        timed("the preview, changed", partial(site.gm.submit, f"{home}import/preview/", changed))
    send = partial(game.api, "/tables", expect=[422 if refused else 200])
    timed("the API, with other dice", partial(send, {"text": text(), "dice": "1d9"}))
    stored = timed("the API", partial(send, {"text": text()}))
    for name, path in () if refused else (("the editor", "edit/"), ("the page", ""), ("CSV", "1/export.csv")):
        timed(name, partial(site.gm.get, f"{home}{stored.json['tables'][0]['key']}/{path}"))
    return seconds
