"""Whatever is done to a campaign's file, it is either refused or makes a campaign that can be played."""

import json
import os
import random
from contextlib import suppress
from pathlib import Path

import pytest
from django.db import transaction

from rules.errors import Refused
from rules.rulesets.reader import read_ruleset
from tables.models import WoundTable
from tests.factories import CampaignFactory
from tests.formats.story import furnished
from tests.games import StoredGame
from tests.strategies import play_at_random
from transfer import reading
from transfer.download import download
from transfer.upload import upload

# Raise this for a longer hunt.
PLAYED = int(os.environ.get("MUTANTS", 12))
RULESETS = Path(__file__).parents[1] / "scenarios"
NUMBERS = [-(2**63), -10, -1, 0, 1, 6, 7, 999, 9_999, 86_400, 10**9, 2**31, 6 * 10**13, 864 * 10**12, 2**64]
OTHERS = [None, True, False, "", " ", "\x00", "<b>{0}%s", "x" * 100, "x" * 10_001, "a/b", "1d1", [], {}, [[]]]
UNSTATED = {
    "characters": [
        "dead",
        "retired",
        "minor",
        "stopped_at",
        "recovery_at",
        "unseen",
        "progress",
        "cleared",
    ],
    "wounds": [
        "treated",
        "stanched",
        "pushed",
        "hidden",
        "due_at",
        "ended",
        "pressure",
        "treatment",
        "becomes",
    ],
}


def places(part, under=""):
    """Every value as its holder, its key there and the name of its field, with those that were left unstated."""
    for key, value in part.items() if isinstance(part, dict) else enumerate(part):
        name = key if isinstance(key, str) else under
        yield part, key, name
        if isinstance(value, dict | list):
            yield from places(value, name)
    if isinstance(part, dict):
        yield from ((part, key, key) for key in UNSTATED.get(under, ()) if key not in part)


def mutated(data, rng):
    file = json.loads(data)
    file["log"] = file["log"][:2]
    for _ in range(rng.choice([1, 1, 2, 3])):
        found = {}
        for holder, key, name in places(file):
            found.setdefault(name, []).append((holder, key))
        # By field first, so that a rare one gets its share.
        alike = rng.choice(list(found.values()))
        (holder, key), (other, others_key) = rng.choice(alike), rng.choice(alike)
        values = [rng.choice(NUMBERS), rng.choice(OTHERS)]
        with suppress(KeyError):
            values.append(json.loads(json.dumps(other[others_key])))
            values += (
                [holder[key] + rng.choice([-86_400, -60, -6, 6, 86_400])] if type(holder[key]) is int else []
            )
        holder[key] = rng.choice(values)
        if rng.random() < 0.15:
            del holder[key]
    return json.dumps(file).encode()


def pages_of(game, rng):
    home, roster = game.campaign.get_absolute_url(), list(game.state.characters.values())
    tails = ["", "healing/", "sheet/", "retired/", "players/", "calendar/", "tables/", "journal/earlier/"]
    yield from (home + tail for tail in (*tails, "do/downtime/", "do/roll_table/"))
    yield from (player.get_absolute_url() for player in game.campaign.players.all())
    for character in (character for character in roster if character.injuries):
        yield f"{home}characters/{character.id}/"
        yield from (f"{home}do/edit_wound/?wound={wound.id}" for wound in character.wounds[-1:])
    for character in rng.sample(roster, min(len(roster), 1)):
        yield from (f"{home}do/{type}/?character={character.id}" for type in ("edit_character", "add_wound"))
    for key in WoundTable.objects.filter(campaign=game.campaign).values_list("key", flat=True):
        yield f"{home}tables/{key}/{rng.choice(['', 'edit/', '1/export.csv'])}"


def play_on(game, client, rng):
    for page in pages_of(game, rng):
        assert client.get(page).status_code in (200, 302, 404), page
    for unit, count in ("round", 1), ("minute", 11), ("day", 3_660):
        with transaction.atomic():
            before = game.current.now
            game.do("advance", unit=unit, count=count, confirm=True)
            assert game.current.now > before
            transaction.set_rollback(unit == "day")
    play_at_random(game, rng.random(), 6)
    assert client.get(game.campaign.get_absolute_url()).status_code == 200
    reading.read(download(game.campaign.id))


def with_rules_running(gm):
    game = StoredGame(CampaignFactory(owner=gm, system=read_ruleset((RULESETS / "grim.toml").read_text())))
    for name, total in ("Tam", 13), ("Ro", 1):
        game.add(name, numbers={"grit": 5, "flesh": 40})
        game.do("roll_table", {"chart": total}, character=name, table="Cuts")
        game.do("roll_table", {"chart": 12}, character=name, table="Blows")
    return game


@pytest.mark.sweep
@pytest.mark.parametrize("system", ["charts", "severity", "grim"])
def test_a_mutated_file_is_refused_or_can_be_played(as_gm, gm, system):
    game = with_rules_running(gm) if system == "grim" else furnished(gm, system)
    data, rng = download(game.campaign.id), random.Random(system)
    played = refused = 0
    while played < PLAYED:
        try:
            file = reading.read(mutated(data, rng))
        except Refused:
            refused += 1
            continue
        played += 1
        play_on(StoredGame(upload(gm, file)), as_gm, rng)
    assert refused > PLAYED
