"""What a hidden wound's rules add, roll or say is hidden with it, while tracks and death stay true."""

import random

import pytest

from rules.narration import story
from rules.status import status_of
from rules.visibility import visible_character, visible_events
from tests.small_games import SmallGame, row


def seen(game):
    """Returns Ida's wounds and conditions, and the story of the last action, as her player has them."""
    ida = visible_character(game.ida, game.state)
    words = story(visible_events(game.last.events, ida, {}))
    return [each.name for each in ida.present_injuries], list(status_of(ida, game.state).conditions), words


CONDITIONS = {
    "cursed": {"rules": ["every round: add sore", "on poke: roll Cuts"]},
    "burning": {"stacks": True},
    "unconscious": {"unable": True},
}
NOTHING = [], [], "Nothing changes."


def with_hidden(*rules, ruleset=(), **cells):
    game = SmallGame(
        *ruleset, conditions=CONDITIONS, rows=[row(*rules, **cells), row(name="Boil"), {"name": "Itch"}]
    )
    game.roll(1, hidden=True)
    return game


@pytest.mark.parametrize(
    ("does", "ruleset"),
    [
        ("add sore", []),
        ("add 2 burning for 1 day", []),
        ("add cursed", []),
        ("look up 2 on Cuts", []),
        ("look up 3 on Cuts", []),
        ('say "It spreads"', []),
        ("check Luck (1d4 > 9); fail: become Boil", []),
        ("trigger poke", ["on poke: add sore, look up 2 on Cuts"]),
        ("add numb", ["when numb: add sore"]),
        ("add numb, heal", []),
    ],
)
def test_players_learn_nothing_of_what_a_hidden_wounds_rules_do(does, ruleset):
    game = with_hidden(f"every round: {does}", ruleset=ruleset)
    game.wait(3)
    assert game.story != "Time moves on 3 rounds."
    assert seen(game) == NOTHING


def test_nor_of_what_the_rules_of_its_conditions_do_even_once_it_is_a_lasting_effect():
    game = with_hidden(lasting="condition: cursed", heals="1 round")
    game.wait(3)
    assert (list(game.conditions), seen(game)) == (["cursed", "sore"], NOTHING)


def test_tracks_and_death_stay_true_and_their_cause_is_not_told():
    game = with_hidden(
        "every round: lower hp by 4", "after 3 rounds: die", ruleset=["when hp < 5: add dying"]
    )
    game.wait(2)
    assert (visible_character(game.ida, game.state).tracks["hp"], seen(game)) == (
        2,
        ([], ["dying"], "Ida is dying."),
    )
    game.wait(1)
    assert (seen(game), game.story.endswith("Ida dies.")) == (([], ["dead"], "Ida dies."), True)


def test_players_see_unconsciousness_but_not_how_long_it_lasts():
    game = with_hidden("every round: add unconscious for 5 rounds")
    game.wait(3)
    assert seen(game) == ([], ["unconscious"], "Ida is unconscious.")


def test_showing_the_wound_shows_what_it_added():
    game = with_hidden("at once: add sore, add cursed")
    game.do("hide_wound", wound="Ida#1", hidden=False)
    assert seen(game)[:2] == (["Gash"], ["cursed", "sore"])


def test_a_visible_part_of_a_condition_seems_to_end_on_time_and_its_stacks_go_on():
    game = with_hidden("at once: add burning for 3 rounds")
    game.to_ida("set_condition", condition="burning", stacks=2, count=1)
    assert seen(game)[2] == "Ida is burning (2 stacks, for 1 round)."
    game.wait(1)
    assert (game.conditions, seen(game)[1]) == ({"burning": 3}, [])


def random_rule(rng, starts, table):
    """Returns a rule that only adds, rolls and says. Changing a track or removing a condition would show."""
    condition, span = (
        rng.choice(["cursed", "burning", "numb"]),
        rng.choice(["", " for 2 rounds", " for 1 day"]),
    )
    does = [
        f"add {condition}{span}",
        f"add 2 {condition}{span}",
        'say "Ow"',
        f"look up {rng.randint(1, 3)} on {table}",
    ]
    test = rng.choice(["", "", ", if numb", ", if burning"])
    return f"{rng.choice(starts)}{test}: {rng.choice(does)}"


def twin(seed):
    """Returns a game whose visible wounds have no test that a hidden one could make true."""
    rng, starts = (
        random.Random(seed),
        ["at once", "after 2 rounds", "every 5 hours", "on poke", "when it heals"],
    )

    def rows(tests):
        lines = [[random_rule(rng, starts, "Boils") for _ in range(3)] for _ in range(3)]
        kept = [[line for line in each if tests or ", if" not in line] for each in lines]
        return [
            row(*each, name=f"Row {n}", heals=rng.choice(["3 rounds", "2 days"]))
            for n, each in enumerate(kept)
        ]

    boils = [
        {"range": "1", "name": "Itch"},
        {"range": "2+", **row(name="Boil", heals="1 day", lasting="-1 melee")},
    ]
    conditions = {
        "burning": {"stacks": True, "effects": "-1 melee"},
        "cursed": {"rules": "on poke: add sore"},
    }
    rule = "on night, if numb: look up 2 on Boils"
    tables = {"Boils": {"dice": "1d4", "rows": boils}}
    return SmallGame(rule, conditions=conditions, rows=rows(False) + rows(True), tables=tables)


def random_step(rng):
    condition = {"character": "Ida", "condition": rng.choice(["cursed", "burning", "numb"])}
    return rng.choice(
        [
            {"type": "roll_table", "character": "Ida", "table": "Cuts", "dice": {"chart": rng.randint(1, 3)}},
            {"type": "advance", "count": rng.randint(1, 3), "unit": rng.choice(["round", "hour", "day"])},
            {"type": "event", "name": "poke"},
            {"type": "set_condition", **condition, "stacks": 1, "count": rng.choice([None, 2])},
            {"type": "set_condition", **condition, "on": False, "stacks": rng.choice([None, 1])},
        ]
    )


def as_players_see(game):
    ida = visible_character(game.ida, game.state)
    status = status_of(ida, game.state)
    return seen(game), status.stacks, status.modifiers


def test_stacks_that_are_worked_out_from_hidden_ones_are_hidden_too():
    conditions = {"fear": {"stacks": True}, "dying": {"stacks": True}}
    rows = [row(until_healed="condition: fear x2")]
    secret, plain = (
        SmallGame("on hit: add (1 + fear) dying", rows=rows, conditions=conditions) for _ in range(2)
    )
    secret.roll(1, hidden=True)
    plain.entries += 1
    for game in secret, plain:
        game.to_ida("damage", amount=1)
    assert secret.conditions == {"dying": 3, "fear": 2}
    assert as_players_see(secret) == as_players_see(plain)


def test_the_hidden_part_of_an_amount_removes_hidden_stacks():
    rows = [row("at once: add 4 burning")]
    games = [
        SmallGame("on poke: remove (burning / 2) burning", rows=rows, conditions=CONDITIONS) for _ in "ab"
    ]
    secret, plain = games
    secret.roll(1, hidden=True)
    plain.entries += 1
    for game in games:
        game.to_ida("set_condition", condition="burning", stacks=2)
        game.event("poke")
    assert (secret.conditions, plain.conditions) == ({"burning": 3}, {"burning": 1})
    assert as_players_see(secret) == as_players_see(plain)


def test_a_hidden_wound_removes_hidden_stacks_first():
    game = with_hidden("at once: add 2 burning", "on poke: remove 1 burning")
    game.to_ida("set_condition", condition="burning", stacks=1)
    game.event("poke")
    assert (game.conditions, seen(game)) == ({"burning": 2}, ([], ["burning"], "Nothing changes."))


SEEDS = range(8)


@pytest.mark.sweep
def test_players_see_the_same_with_hidden_wounds_that_have_rules_as_without():
    differed = 0
    for seed in SEEDS:
        secret, plain, rng = twin(seed), twin(seed), random.Random(seed)
        for step in range(20):
            if rng.random() < 0.25:
                secret.roll(rng.randint(1, 6), hidden=True)
                assert seen(secret)[2] == "Nothing changes.", (seed, step)
                plain.entries += 1
            fields = random_step(rng)
            secret.do(**fields)
            plain.do(**fields)
            assert as_players_see(secret) == as_players_see(plain), (seed, step, fields)
            differed += secret.conditions != plain.conditions
    assert differed > len(SEEDS)
