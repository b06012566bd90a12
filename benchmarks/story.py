"""Real play, for campaigns to be measured on: fights, first aid and rest, over and over."""

from collections.abc import Iterator
from itertools import islice

from benchmarks.client import Client
from benchmarks.game import CHARTS, Game

WOUNDS_EACH = 2


def play(game: Game, entries: int) -> None:
    """Plays that many actions. The GM takes back any that kills one of the party."""
    size = len(game.party)
    for action in islice(_adventures(game), entries):
        game.do(**action)
        if len(game.party) < size:
            game.undo()


def _adventures(game: Game) -> Iterator[dict]:
    while True:
        yield from _fight(game)
        yield from _recovery(game)


def _fight(game: Game) -> Iterator[dict]:
    random, charts = game.random, game.system == "charts"
    foes = {"name": "Bandit", "kind": "foe", "count": random.randint(2, 4)}
    yield {"type": "add_character", **foes} | ({"max_hp": 30} if charts else {})
    for _ in range(random.randint(2, 4)):
        for side in ("party", "foe", "party"):
            victim = random.choice(game.side(side) or game.party)
            if charts and random.random() < 0.7:
                graze = {"amount": random.randint(1, 8), "chart": random.choice(CHARTS)}
                yield {"type": "damage", "character": victim["id"], **graze}
            else:
                yield game.wounding_hit(victim)
        yield {"type": "advance", "unit": "round", "count": 1}


def _recovery(game: Game) -> Iterator[dict]:
    yield from _first_aid(game)
    yield {"type": "end_fight", "retire": game.foe_ids}
    yield {"type": "advance", "unit": "day", "count": game.random.randint(2, 9)}
    for character in game.party:
        for wound in character["wounds"][:-WOUNDS_EACH]:
            yield {"type": "heal_wound", "wound": wound["id"], "leaves": "nothing"}


def _first_aid(game: Game) -> Iterator[dict]:
    for wound in game.wounds:
        if not wound["treated"]:
            yield {"type": "treat_wound", "wound": wound["id"]}
    for character in game.party:
        if character["hp"] is not None and character["hp"] < 15:
            yield {"type": "heal", "character": character["id"], "amount": 30}


def wound_everyone(game: Game, wounds_each: int = WOUNDS_EACH) -> None:
    """Leaves each of the party with wounds that are treated and under care."""
    for _ in range(wounds_each):
        if victims := [c for c in game.party if len(c["wounds"]) < wounds_each]:
            game.do(**game.wounding_hit(*victims))
        for action in list(_first_aid(game)):
            # With no screen to draw, this is the quickest way in a large party.
            game.tap(screen="", **action)
        game.refresh()
    plan = {"carer": "Dr Sato", "skill": 3}
    plans = {c["id"]: plan | {"bed_rest": game.random.random() < 0.5} for c in game.party}
    game.do("downtime", count=1, unit="day", plans=plans)


def wounded_party(gm: Client, system: str, size: int = 6, entries: int = 30) -> Game:
    game = Game(gm, system, size)
    play_on(game, entries)
    return game


def play_on(game: Game, entries: int) -> None:
    """The same story, whatever came before it."""
    game.random.seed(1)
    play(game, entries)
    for action in _recovery(game):
        game.do(**action)
    wound_everyone(game)
