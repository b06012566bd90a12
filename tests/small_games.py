"""A game with one character, Ida, under a ruleset that is written out in the test."""

from rules.danger import dies_in
from rules.events import EventKind
from rules.narration import story
from tests.games import RulesGame
from tests.random_rulesets import as_toml

# `n` is for counting. Ida has 10 `hp`.
TRACKS = {"hp": {"max": "sheet"}, "n": {"min": -99}}
COUNT = "raise n by 1"


def ruleset_with(*rules, rows=(), **fields):
    """Returns a ruleset's file. `rows` are those of the chart Cuts, on which row N is at the total N."""
    data = {"woundbook": "ruleset", "format": 1, "name": "Test", "rules": list(rules), "tracks": TRACKS}
    data |= {"hit_tracks": list(fields.get("tracks", TRACKS))[:1], **fields}
    if rows:
        ranged = [{"range": str(n)} | row for n, row in enumerate(rows, 1)]
        data["tables"] = {
            "Cuts": {"dice": "1d20", "role": "chart", "rows": ranged},
            **fields.get("tables", {}),
        }
    return as_toml(data)


def row(*rules, name="Gash", heals="never", **cells):
    return {"name": name, "heals": heals, "rules": list(rules), **cells}


def answers(*passed):
    return [{"purpose": "check", "passed": each} for each in passed]


def totals(purpose, *numbers):
    return [{"purpose": purpose, "total": number} for number in numbers]


class SmallGame(RulesGame):
    def __init__(self, *rules, table_set=None, **fields):
        super().__init__(ruleset_with(*rules, **fields), table_set)
        self.join("Ida")

    @classmethod
    def wounded(cls, *rules, **cells):
        """Returns a game in which Ida has one wound, with those rules."""
        game = cls(rows=[row(*rules, **cells)])
        game.roll(1)
        return game

    def join(self, name, **sheet):
        self.add(name, numbers={track.name: 10 for track in self.state.ruleset.sheet_tracks}, **sheet)

    def play(self, action):
        self.last = super().play(action)
        return self.last

    def to_ida(self, type, dice=None, **fields):
        return self.do(type, dice, **{"character": "Ida", **fields})

    def roll(self, total, dice=None, **fields):
        return self.to_ida("roll_table", {"chart": total, **(dice or {})}, table="Cuts", **fields)

    def event(self, name, dice=None, **fields):
        return self.do("event", dice, name=name, **fields)

    def wait(self, count, unit="round", dice=None, **fields):
        return self.do("advance", dice, count=count, unit=unit, **{"confirm": True, **fields})

    def publish(self, *rules, **fields):
        return self.do("change_ruleset", text=ruleset_with(*rules, **fields))

    @property
    def ida(self):
        return self["Ida"]

    @property
    def n(self):
        return self.track("Ida", "n")

    @property
    def hp(self):
        return self.track("Ida", "hp")

    @property
    def conditions(self):
        """Ida's conditions, each with its stacks."""
        status = self.status("Ida")
        return status.all_stacks

    @property
    def wounds(self):
        return [wound.name for wound in self.ida.wounds]

    @property
    def dies_in(self):
        return dies_in(self.state, self.ida)

    @property
    def story(self):
        return story(self.last.events)

    @property
    def said(self):
        """What `say` steps have said in the last action, with spaces between."""
        return " ".join(e.text.rstrip(".") for e in self.last.events if e.kind == EventKind.SAID)


def counts(game, act, times):
    """Returns Ida's `n` after each of several times that `act` is called."""
    return [act() and game.n for _ in range(times)]
