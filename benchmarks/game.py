"""A campaign played over HTTP, with seeded choices and dice."""

import re
from random import Random
from urllib.parse import urlencode, urlsplit

from benchmarks.client import Answer, Client
from rules.rulesets import builtin

NAMES = ("Mara", "Gus", "Sister Wren", "Aldric", "Bryn", "Old Pike")
CHARTS = ("slashing", "piercing", "bludgeoning")


class Game:
    def __init__(self, gm: Client, system: str, size: int = 6, seed: int = 0) -> None:
        """`system` is a built-in ruleset's key, or the text of a ruleset's file."""
        self.gm, self.system, self.random = gm, system, Random(seed)
        game = {"ruleset" if "\n" in system else "system": system}
        self.state = gm.api("campaigns", {"name": "The Drowned Mill", **game}).json
        self.id = self.state["id"]
        self.home = f"/c/{self.id}/"
        self.do("add_party", sheets=[self._sheet(place) for place in range(size)])

    def _sheet(self, place: int) -> dict:
        sheet = {"name": f"{NAMES[place % len(NAMES)]} {place // len(NAMES) or ''}".strip()}
        if self.system == "charts":
            spans = {"max_hp": (24, 60), "con": (10, 16), "fort": (0, 6), "heal": (0, 9), "level": (2, 8)}
            sheet |= {name: self.random.randint(*span) for name, span in spans.items()}
        elif self.system in builtin.KEYS:
            tracks = builtin.ruleset(self.system).sheet_tracks
            sheet["numbers"] = {track.name: self.random.randint(24, 60) for track in tracks}
        else:
            sheet["max_hp"] = self.random.randint(24, 60)
        return sheet

    def side(self, kind: str) -> list[dict]:
        """Those of them who are alive."""
        return [c for c in self.state["characters"] if c["kind"] == kind and "dead" not in c["conditions"]]

    @property
    def party(self) -> list[dict]:
        return self.side("party")

    @property
    def foe_ids(self) -> list[str]:
        return [c["id"] for c in self.state["characters"] if c["kind"] == "foe"]

    @property
    def wounds(self) -> list[dict]:
        return [wound for character in self.party for wound in character["wounds"]]

    def api(self, path: str = "", body: dict | None = None, **options) -> Answer:
        return self.gm.api(f"campaigns/{self.id}{path}", body, **options)

    def refresh(self) -> None:
        self.state = self.api().json

    def act(self, action: dict) -> Answer:
        return self._keep(self.api("/actions", action))

    def undo(self) -> Answer:
        return self._keep(self.api("/undo", {}))

    def _keep(self, answer: Answer) -> Answer:
        self.state = answer.json["state"]
        return answer

    def do(self, type: str, rolls=(), **fields) -> None:
        """Plays an action and rolls all of its dice here, so that a seed always tells the same story."""
        action = {"type": type, "rolls": list(rolls), "ask": True, "confirm": True, **fields}
        while needs := (answer := self.api("/actions", action, expect=(200, 409))).json.get("needs"):
            action["rolls"] += map(self._roll, needs)
        self._keep(answer)

    def _roll(self, need: dict) -> dict:
        if need["dice"] is None:
            return {"character": need["character"], "purpose": "check", "passed": True}
        dice = re.findall(r"(\d*)d(\d+)", need["dice"])
        faces = [self.random.randint(1, int(sides)) for count, sides in dice for _ in range(int(count or 1))]
        return {"character": need["character"], "purpose": need["purpose"], "faces": faces}

    def tap(self, type: str, screen: str = "board", **fields) -> Answer:
        """One of the board's one-tap buttons."""
        path = f"{self.home}do/{type}/?{urlencode(fields)}"
        return self.gm.change(path, {"tap": "on"}, screen)

    def link(self, character: dict) -> str:
        """The path of a new player's page."""
        player = {"name": character["name"], "characters": [character["id"]]}
        return urlsplit(self.api("/players", player).json["url"]).path

    def wounding_hit(self, *victims: dict) -> dict:
        """An action with its first die thrown. The server rolls any others."""
        first, *others = (victim["id"] for victim in victims)
        action = {"character": first, "others": others, "rolls": list(map(self._first_die, victims))}
        if self.system == "severity":
            return action | {"type": "injury"}
        amount = max(1, *(victim["hp"] for victim in victims)) + self.random.randint(0, 4)
        return action | {"type": "damage", "amount": amount, "chart": self.random.choice(CHARTS)}

    def _first_die(self, victim: dict) -> dict:
        # Low enough that it seldom kills, which would leave less to work out and to show.
        if self.system == "severity":
            return {"character": victim["id"], "purpose": "injury", "faces": [self.random.randint(7, 15)]}
        faces = [self.random.randint(1, 8), self.random.randint(1, 10)]
        return {"character": victim["id"], "purpose": "chart", "faces": faces}


def as_typed(hit: dict) -> dict[str, str]:
    """The fields of the hit form for that action."""
    (die,) = hit["rolls"]
    fields = {name: str(hit[name]) for name in ("character", "amount", "chart") if name in hit}
    return fields | {f"roll_{die['purpose']}": " ".join(map(str, die["faces"]))}
