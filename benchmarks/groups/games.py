"""Each built-in game's pages and actions, with players who take part, for a small party and a large one."""

import re
from collections.abc import Callable
from functools import partial
from html import unescape
from itertools import cycle
from statistics import median
from urllib.parse import urlsplit

from benchmarks.client import Answer, Client, new_site
from benchmarks.game import Game
from benchmarks.report import CROWD, SMALL, Run
from benchmarks.samples import brief, figure, interleave
from rules.rulesets import builtin

PAGES = {
    "Board": "{home}",
    "Character": "{home}characters/{who}/",
    "Healing": "{home}healing/",
    "Story": "{home}characters/{who}/story/",
    "Recap": "{home}nights/{night}/",
    "Rules page": "{home}rules/",
    "Ruleset editor": "{home}ruleset/",
    "Phone of a player who takes part": "{phone}",
    "Phone's recap": "{phone}recap/",
}
READS = {
    "API state": "",
    "API story": "/characters/{who}/story",
    "API recap": "/nights/{night}/recap",
    "API ruleset": "/ruleset",
}
IN_PLACE = {"HX-Request": "true"}
# A link may make 20 requests a minute.
LINKS = 6


class Table:
    """A party with two wounds each, and the requests to time. Each leaves the party as it found it."""

    def __init__(self, gm: Client, system: str, size: int) -> None:
        game = self.game = Game(gm, system, size)
        night = game.act({"type": "start_night"}).json["entry"]["id"]
        self._wound_everyone()
        self.places = {"home": game.home, "night": night, "who": game.party[0]["id"]}
        self.links = {
            role: cycle([self._link(role) for _ in range(LINKS)]) for role in ("take_part", "trusted")
        }

    def _wound_everyone(self) -> None:
        """Gives rows of the game's own tables that neither bleed nor act at once, so that everyone lives."""
        game, rows = self.game, []
        for table in game.api("/tables").json["tables"]:
            for row in game.api(f"/tables/{table['key']}").json["rows"]:
                if row.get("wound") and not re.search("bleeding|die|death|dying|unconscious", str(row)):
                    rows.append({"table": table["key"], "row": row["name"]})
        for character in game.party * 2:
            game.do("add_wound", character=character["id"], like=game.random.choice(rows))

    def _link(self, role: str) -> str:
        player = {"name": "Pat", "characters": [self.game.party[0]["id"]], "role": role}
        return urlsplit(self.game.api("/players", player).json["url"]).path

    def by_name(self) -> dict[str, Callable[[], Answer]]:
        return {
            **{name: partial(self.page, path) for name, path in PAGES.items()},
            **{name: partial(self.read, path) for name, path in READS.items()},
            "A player's request": self.request,
            "Approving it": self.approve,
            "A trusted player's request": self.trusted_request,
            "Next round": partial(self.tap, "advance", unit="round", count=1),
            "API day": partial(self.act, {"type": "advance", "unit": "day", "count": 1}),
            "API month": partial(self.act, {"type": "advance", "unit": "day", "count": 30}),
        }

    def page(self, path: str) -> Answer:
        # A screen is kept until the campaign changes, and these are timings of drawing it.
        self.game.api("/undo", {})
        self.game.api("/redo", {})
        return self.game.gm.get(path.format(**self.places, phone=next(self.links["take_part"])))

    def read(self, path: str) -> Answer:
        return self.game.api(path.format(**self.places))

    def _ask(self, role: str) -> Answer:
        """Sends the first form of a player's page, which is for a hit."""
        gm = self.game.gm
        page = gm.get(next(self.links[role])).text
        url, number = re.search(
            r'action="([^"]*/ask/[^"]*)".*?name="number" value="(\d+)"', page, re.DOTALL
        ).groups()
        chart = re.findall(r'name="chart" value="([^"]+)"', page)[:1]
        fields = {"number": number, "amount": 1, "modifier": -30, "chart": "".join(chart)}
        return gm.post(url, fields, IN_PLACE, expect=[204])

    def _press(self, label: str) -> Answer:
        gm = self.game.gm
        url = re.search(rf'formaction="([^"]*)"[^>]*>{label}<', gm.get(self.game.home).text)[1]
        return gm.change(unescape(url), {"tap": "on"})

    def request(self) -> Answer:
        answer = self._ask("take_part")
        self._press("Decline")
        return answer

    def approve(self) -> Answer:
        self._ask("take_part")
        return self._undone(self._press("Approve"))

    def trusted_request(self) -> Answer:
        return self._undone(self._ask("trusted"))

    def tap(self, type: str, **fields) -> Answer:
        return self._undone(self.game.tap(type, **fields))

    def act(self, action: dict) -> Answer:
        passed = {"purpose": "check", "passed": True, "for_the_rest": True}
        action = action | {"confirm": True, "rolls": []}
        while needs := (answer := self.game.api("/actions", action, expect=(200, 409))).json.get("needs"):
            action["rolls"] += [
                passed | {"character": each["character"], "label": each["label"]} for each in needs
            ]
        return self._undone(answer)

    def _undone(self, answer: Answer) -> Answer:
        self.game.undo()
        return answer


def measure(run: Run) -> None:
    """Pages, API reads, players' requests and time in every built-in game, with 6 characters and with 60."""
    slowest = {}
    with new_site() as site:
        for system in builtin.KEYS:
            small, large = (Table(site.gm, system, size).by_name() for size in (6, 60))
            for name in filter(lambda name: run.only.lower() in name.lower(), small):
                sends = (lambda send=each[name]: send().ms for each in (small, large))
                few, many = interleave(run.times(6), *sends, warm_ups=1)
                label, times = f"{name}, {system}", figure(median(many) / median(few))
                run.cell(label, SMALL, brief(few))
                run.cell(label, CROWD, f"{brief(many)} ({times}x)")
                run.say(f"{label}: {brief(few)}, then {brief(many)}")
                slowest[6] = max(slowest.get(6, (0,)), (median(few), label, few))
                slowest[60] = max(slowest.get(60, (0,)), (median(many), label, many))
    for size, (_, label, samples) in slowest.items():
        run.row(f"The slowest request in any game, party of {size} ({label})", samples, "ms")
