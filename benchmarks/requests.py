"""Every request that can be made of a campaign. Each leaves its present as it found it."""

import re
from collections.abc import Callable
from functools import partial
from itertools import cycle

from benchmarks.client import Answer
from benchmarks.forms import fields_in
from benchmarks.game import Game, as_typed

PAGES = {
    "Board": "{home}",
    "Character": "{home}characters/{who}/",
    "Journal": "{home}journal/",
    "Journal of one character": "{home}journal/?about={who}",
    "Journal, halfway back": "{home}journal/?before={halfway}",
    "Party timeline": "{home}healing/",
    "Whole history": "{home}healing/?history=all",
    "Party sheet": "{home}sheet/",
    "Phone": "{phone}",
    "Players": "{home}players/",
    "Tables": "{home}tables/",
    "Settings": "{home}settings/",
    "Calendar": "{home}calendar/",
}
SHEETS = {
    "Character's menu": "{home}characters/{who}/menu/",
    "Downtime form": "{home}do/downtime/",
    "Comparing care": "{home}healing/{who}/compare/?carer=Lena&skill=7&bed_rest=on",
    "Fix form": "{home}journal/{entry}/fix/",
    "Retired": "{home}retired/",
}
READS = {"API state": "", "API journal": "/journal", "API prognosis": "/characters/{who}/prognosis"}
# Hits are drawn again until one wounds.
TRIES = 20


class Requests:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.entry = self._hit_to_fix()
        self.people = cycle([{"who": c["id"], "phone": game.link(c)} for c in game.party[:6]])
        self.places = {"home": game.home, "entry": self.entry, "halfway": game.state["version"] // 2}

    def _hit_to_fix(self) -> str:
        """A slight one, three rounds ago."""
        game = self.game
        graze = (
            {"type": "damage", "amount": 1}
            if game.system == "charts"
            else {"type": "injury", "modifier": -30}
        )
        entry = game.act(graze | {"character": game.party[0]["id"]}).json["entry"]["id"]
        for _ in range(3):
            game.do("advance", unit="round", count=1)
        return entry

    def by_name(self) -> dict[str, Callable[[], Answer]]:
        """Those that only read come first, before the others lengthen the journal."""
        return {
            **{name: partial(self.page, path) for name, path in PAGES.items()},
            **{name: partial(self.page, path, in_place=True) for name, path in SHEETS.items()},
            **{name: partial(self.read, path) for name, path in READS.items()},
            "Fix preview": self.preview,
            "Fix accepted": self.fix,
            "Hit": self.hit,
            "API hit": self.api_hit,
            "Next round": partial(self.tap, "advance", unit="round", count=1),
            "Next day": partial(self.tap, "advance", unit="day", count=1),
            "A week's downtime": self.downtime,
            "Undo": self.undo,
            "API redo": self.redo,
        }

    def _filled(self, path: str) -> str:
        return path.format(**self.places, **next(self.people))

    def page(self, path: str, in_place: bool = False) -> Answer:
        # A screen is kept until the campaign changes, and these are timings of drawing it.
        self.game.api("/undo", {})
        self.game.api("/redo", {})
        self.game.refresh()
        return self.game.gm.get(self._filled(path), in_place)

    def read(self, path: str) -> Answer:
        return self.game.api(self._filled(path))

    def _undone(self, answer: Answer) -> Answer:
        self.game.undo()
        return answer

    def _victim(self) -> dict:
        return self.game.random.choice(self.game.party)

    def _wounding(self, send: Callable[[dict], Answer]) -> Answer:
        game = self.game
        for _ in range(TRIES):
            before, answer = len(game.wounds), send(game.wounding_hit(self._victim()))
            game.refresh()
            wounded = len(game.wounds) > before
            game.undo()
            if wounded:
                return answer
        raise RuntimeError("No hit wounded.")

    def hit(self) -> Answer:
        def send(hit: dict) -> Answer:
            path = f"{self.game.home}do/{hit['type']}/?character={hit['character']}"
            return self.game.gm.change(path, as_typed(hit) | {"in_row": "on"})

        return self._wounding(send)

    def api_hit(self) -> Answer:
        return self._wounding(self.game.act)

    def tap(self, type: str, **fields) -> Answer:
        return self._undone(self.game.tap(type, **fields))

    def downtime(self) -> Answer:
        gm, path = self.game.gm, f"{self.game.home}do/downtime/"
        return self._undone(gm.change(path, fields_in(gm.get(path, in_place=True).text)))

    def undo(self) -> Answer:
        game = self.game
        game.act(game.wounding_hit(self._victim()))
        answer = game.gm.change(f"{game.home}undo/{game.state['version']}/", {"tap": "on"})
        game.refresh()
        return answer

    def redo(self) -> Answer:
        self._undone(self.game.act(self.game.wounding_hit(self._victim())))
        return self._undone(self.game.api("/redo", {}))

    def _preview(self) -> tuple[str, dict, Answer]:
        gm, path = self.game.gm, f"{self.game.home}journal/{self.entry}/fix/"
        fields = fields_in(gm.get(path, in_place=True).text)
        number = "amount" if "amount" in fields else "modifier"
        fields[number] = int(fields[number] or 0) + 1
        answer = gm.post(path, fields, {"HX-Request": "true"})
        return path, fields | {"accept": re.search(r'name="accept" value="([^"]+)"', answer.text)[1]}, answer

    def preview(self) -> Answer:
        return self._preview()[2]

    def fix(self) -> Answer:
        path, fields, _ = self._preview()
        return self._undone(self.game.gm.change(path, fields))
