"""The tables always agree with the rules, through any run of actions, undos and corrections."""

import os
import random
from dataclasses import replace
from functools import partial
from itertools import product

import pytest

from journal import fixes, reading, revisions, snapshots, store, undo
from journal.models import Revision
from journal.past import rewind
from journal.replay import as_played_again
from rules import game as rules
from rules.actions import read_action
from rules.dice.rolls import Dice, Roll
from rules.entry_ref import EntryRef
from rules.errors import Refused
from rules.rulesets.reader import read_ruleset
from tables.table_sets import table_set_of
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.random_rulesets import random_ruleset
from tests.strategies import any_action, play_at_random

pytestmark = pytest.mark.django_db


# These two random rulesets are quick to play. Set JOURNALS for a longer hunt.
RANDOM = range(int(os.environ["JOURNALS"])) if "JOURNALS" in os.environ else (2, 5)
GAMES = [*product(("severity", "charts"), range(4)), ("fifth", 0), ("d66", 0), *product(["random"], RANDOM)]


@pytest.fixture(params=GAMES, ids=str)
def seeded(request):
    game, seed = request.param
    campaign = CampaignFactory(system=read_ruleset(random_ruleset(seed)) if game == "random" else game)
    campaign.first_state = store.current_state(campaign)
    campaign.seed = str(seed)
    campaign.save()
    return StoredGame(campaign), random.Random(seed)


@pytest.fixture(autouse=True)
def entry_ids_repeat(monkeypatch):
    """Characters' ids, and with them the server's dice, follow from entries' ids."""
    ids = (f"{n:012x}" for n in range(10**6))
    monkeypatch.setattr("journal.perform.new_id", lambda: next(ids))


def in_order(state):
    """The store gives past wounds in the order taken, and the rules in the order healed."""
    characters = {
        id: replace(c, past=tuple(sorted(c.past, key=lambda w: w.order)))
        for id, c in state.characters.items()
    }
    return replace(state, characters=characters), list(characters)


def played_from_the_start(game):
    """What the journal says, played on the rules alone with no dice but those recorded."""
    campaign, state = game.campaign, game.campaign.first_state
    story = Revision.objects.filter(entry__campaign=campaign, entry__undone=False, current=True)
    for revision in story.exclude(status="struck").select_related("entry").order_by("entry__number"):
        action, entry = as_played_again(read_action(revision.action), state), revision.entry
        dice = Dice("unused", revisions.dice_of(revision), ask=True)
        play = partial(rules.apply, state, action, dice, table_set_of(campaign))
        if revision.status == "skipped":
            with pytest.raises(Refused):
                play(EntryRef(entry.key, entry.number))
            continue
        result = play(EntryRef(entry.key, entry.number))
        assert (result.events, result.summary) == (snapshots.read_events(revision.events), revision.summary)
        before = {c.id: c for c in snapshots.read(revision.snapshot.text, campaign).existing}
        assert before == {id: replace(state.characters[id], past=()) for id in before}
        state = result.state
    return in_order(state)


def is_current(game, state):
    cached, loaded = store.current_state(game.campaign), state.without_history()
    return (cached, list(cached.characters)) == (loaded, list(loaded.characters))


def any_fix(rng, past):
    """Strikes the entry out, replaces it, or changes one thing in it as a GM would."""
    was, anyone = past.revisions[0].action, rng.choice([*past.then.characters, "none"])
    others = {
        "character": anyone,
        "healer": anyone,
        "name": "Dr Sato",
        "amount": 9,
        "count": 2,
        "hidden": True,
    }
    changed = [read_action(was | {name: others[name]}) for name in others if name in was]
    return rng.choice([None, any_action(rng, past.then), *changed])


@pytest.mark.sweep
def test_undo_restores_the_state_exactly_and_redo_the_other(seeded):
    game, rng = seeded
    states = [game.state]
    while len(states) < 25:
        try:
            game.play(any_action(rng, states[-1]))
        except Refused:
            assert game.state == states[-1]
        else:
            states.append(game.state)
            assert is_current(game, states[-1])
    assert in_order(states[-1]) == played_from_the_start(game)
    for state in states[-2::-1]:
        undo.undo(game.campaign, confirm=True)
        assert game.state == state
        assert is_current(game, state)
    for state in states[1:]:
        undo.redo(game.campaign, confirm=True)
        assert game.state == state
        assert is_current(game, state)


@pytest.mark.sweep
def test_a_correction_equals_having_played_it_right_with_the_same_dice(seeded):
    game, rng = seeded
    play_at_random(game, rng.random(), 60)
    campaign, states, made = game.campaign, [game.state], 0
    while made < 6:
        entry = rng.choice(list(campaign.entries.filter(undone=False).order_by("number")))
        action = any_fix(rng, rewind(campaign, entry))
        # For any check that the fix makes necessary.
        answers = {
            each.key: [Roll(purpose="check", passed=rng.random() < 0.5)] * 50
            for each in campaign.entries.all()
        }
        try:
            preview = fixes.preview(campaign, entry, action, answers=answers)
        except Refused:
            continue
        assert game.state == states[-1]
        fixes.apply_fix(campaign, campaign.owner, entry, action, answers=answers)
        states.append(game.state)
        made += 1
        assert states[-1].without_history() == preview.state == store.current_state(campaign)
        assert in_order(states[-1]) == played_from_the_start(game)
    entries = [line.id for line in reading.page(campaign, 200).entries]
    for state in states[-2::-1]:
        undo.undo(campaign, confirm=True)
        assert game.state == state
        assert is_current(game, state)
        assert in_order(state) == played_from_the_start(game)
    for state in states[1:]:
        undo.redo(campaign, confirm=True)
        assert game.state == state
        assert is_current(game, state)
    assert [line.id for line in reading.page(campaign, 200).entries] == entries
