"""Rulesets: rules that run every day, forecasts of death, and reading a large file."""

import json
from functools import partial

from benchmarks import proc
from benchmarks.client import Client, Site, new_site
from benchmarks.forms import fields_in
from benchmarks.game import Game
from benchmarks.report import Run
from benchmarks.samples import interleave, ratios
from benchmarks.stopwatch import Stopwatch

DAILY = """
woundbook = "ruleset"
format = 1
name = "Three daily rules"
hit_tracks = ["hp"]
rules = '''
on sleep: raise hp by 1
when hp = 0: die
'''
tracks = { hp = { max = "sheet" }, thirst = {} }
conditions.cursed.rules = "every day: raise thirst by 1"

[tables.Sores]
dice = "1d6"
rows = [{ range = "1-6", name = "Sore", heals = "never", rules = "every day: lower hp by 1" }]
"""
HEAD = DAILY.partition("[tables")[0]
LARGE_ROW = """
[[tables.Table{table}.rows]]
range = "{number}"
name = "Wound {number}"
text = "{text}"
heals = "2d6 days"
until_healed = "-{number} melee"
rules = "after {number} hours, if untreated: check Endurance (1d20 >= {table}); fail: lower hp by 1d{number}"
"""


# Each reaches a limit of `rules.budget` in a way of its own. The rule is in the first of 1,000 rows.
COSTLY_RULES = {
    "a timed condition": "every round: add sore for 1 round",
    "a stage": "every round: become First",
    "a long sum": f"every round: set thirst to {' + '.join(['hp'] * 150)}",
    "cheap steps": "every round: raise thirst by 1, lower thirst by 1",
    "100 dice": "every round: check Luck (100d6 > 3); pass: treat",
    "a long table": "every round: look up 2 on Sores",
}


def measure(run: Run) -> None:
    """A year of daily rules for 60, the board of a dying party, publishing, and the costliest rules and rulesets."""
    with new_site() as site:
        daily = Game(site.gm, DAILY, size=60)
        first, *others = ids = [character["id"] for character in daily.party]
        daily.do("roll_table", character=first, others=others, table="Sores")
        for id in ids:
            daily.do("set_condition", character=id, condition="cursed")
        year = [_year(daily) for _ in range(run.times(5))]
        run.row("A year's advance, 60 characters with three daily rules each", year, "ms", 1000)

        healthy, dying = Game(site.gm, "fifth"), Game(site.gm, "fifth")
        for character in dying.party:
            dying.do("set_numbers", character=character["id"], hp=0)
        assert all(character["dies_in"] for character in dying.party)
        boards = (partial(_fresh_board, site.gm, game) for game in (healthy, dying))
        well, ill = interleave(run.times(40), *boards)
        run.row("The board of six dying characters, fifth edition", ill, "ms")
        run.row("The same, against six healthy ones", ratios(ill, well), "x", 1.5)

        fifth = healthy.api("/ruleset").json["text"]
        for name, text in ("the fifth edition's ruleset", fifth), ("a ruleset of 2,000 rows", _large()):
            samples = [_publish(healthy, f"{text}\n# {number}") for number in range(run.times(3))]
            run.row(f"Publishing {name}, {len(text) // 1000} kB", samples, "ms", 2000)
    with new_site() as site:
        _costly_rules(run, site)
        for name, text in (
            ("2,000 rows", _large()),
            ("every part", _most_parts()),
            ("dense rules", _densest()),
        ):
            seconds = _edit(site, text)
            slowest = seconds.slowest
            run.row(
                f"Editing a ruleset of {name}: CPU time of {slowest}, the slowest", [seconds[slowest]], "s", 2
            )
        run.row("The server's peak through those", [proc.peak_mib(site.server.process.pid)], "MiB", 300)


def _costly_rules(run: Run, site: Site) -> None:
    for name, rule in COSTLY_RULES.items():
        rows = [f'{{ range = "1", name = "First", heals = "never", rules = "{rule}" }}']
        rows += [f'{{ range = "{n}" }}' for n in range(2, 1001)]
        game = Game(site.gm, f'{HEAD}[tables.Sores]\ndice = "1d1"\nrows = [{", ".join(rows)}]', size=1)
        game.do("roll_table", character=game.party[0]["id"], table="Sores")
        advance, stopwatch = {"type": "advance", "unit": "day", "count": 20, "confirm": True}, Stopwatch(site)
        stopwatch.time(name, partial(game.api, "/actions", advance, expect=[422]))
        run.row(f"Refusing rules that would take too long, with {name}: CPU time", [stopwatch[name]], "s", 2)


def _edit(site: Site, text: str) -> Stopwatch:
    """Returns the CPU time of each request, as a ruleset is published, renamed in the forms and published again."""
    game, gm, seconds = Game(site.gm, DAILY), site.gm, Stopwatch(site)
    editor = f"{game.home}ruleset/"
    seconds.time("publishing", partial(game.act, {"type": "change_ruleset", "text": text}))
    fields = fields_in(seconds.time("the forms", partial(gm.get, editor)).text)
    name = next(field for field in fields if field.startswith("cell.game.name."))
    typed = {field: value for field, value in fields.items() if not field.startswith("cell.")} | {
        name: "Ours"
    }
    seconds.time("saving a cell", partial(gm.post, editor, typed, {"HX-Request": "true"}))
    preview = seconds.time("the preview", partial(gm.get, f"{editor}publish/"))
    seconds.time(
        "publishing the draft", partial(gm.post, f"{editor}publish/", fields_in(preview.text), expect=[302])
    )
    return seconds


def _most_parts() -> str:
    def rules(count: int, of: int) -> str:
        return json.dumps([f"on event {n % 100}: raise track {of % 29} by {n + 1}" for n in range(count)])

    lines = [HEAD.partition("rules =")[0], f"rules = {rules(500, 0)}", 'tracks.hp.max = "sheet"']
    lines += [f'stats."stat {n}" = 0' for n in range(50)] + [f'events."event {n}" = ""' for n in range(100)]
    lines += [f'tracks."track {n % 29}".levels.{n} = "-{n + 1} melee"' for n in range(100)]
    lines += [f'conditions."condition {n}".rules = {rules(2, n)}' for n in range(100)]
    return "\n".join(lines)


def _densest() -> str:
    row = '{{ range = "{0}", name = "Cut", heals = "never", rules = "on x{0}: set hp to {1}" }}'
    rows = ", ".join(row.format(n, "+".join("1" * 110)) for n in range(1, 1001))
    return f'{HEAD}[tables.Cuts]\ndice = "1d1000"\nrows = [{rows}]'


def _year(game: Game) -> float:
    answer = game.act({"type": "advance", "unit": "day", "count": 365, "confirm": True})
    game.undo()
    return answer.ms


def _fresh_board(gm: Client, game: Game) -> float:
    """Returns the time of a board that no cache holds: a change comes first, with no page watching."""
    game.act({"type": "set_care", "character": game.party[0]["id"], "skill": game.state["version"] % 9})
    return gm.get(game.home).ms


def _publish(game: Game, text: str) -> float:
    answer = game.act({"type": "change_ruleset", "text": text})
    game.undo()
    return answer.ms


def _large() -> str:
    text = HEAD
    for table in range(20):
        text += f'\n[tables.Table{table}]\ndice = "1d100"\n'
        text += "".join(
            LARGE_ROW.format(table=table, number=n, text="It hurts. " * 20) for n in range(1, 101)
        )
    return text
