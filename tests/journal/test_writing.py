"""Changes are worked out before the lock is taken, and nothing unreadable is committed."""

import re
from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from campaigns.models import Campaign
from journal import fixes, pending, undo, writing
from journal.errors import Stale
from journal.models import Change, Revision
from journal.perform import perform
from rules import game as rules
from rules.actions import read_action
from rules.effects import modifier
from rules.engine import wounds
from rules.errors import Refused


@pytest.fixture
def game(charts):
    charts.add("Jax", max_hp=20)
    return charts


@pytest.fixture
def plays(monkeypatch):
    """For each time that the rules are played, how many transactions the product had open."""
    found, apply, open_in_test = [], rules.apply, len(connection.atomic_blocks)

    def watched(*given):
        found.append(len(connection.atomic_blocks) - open_in_test)
        return apply(*given)

    monkeypatch.setattr(rules, "apply", watched)
    return found


@pytest.fixture
def overtake(game, monkeypatch):
    """Has another request deal 5 damage just after the rules are next played."""

    def overtake():
        apply, other = rules.apply, game.action("damage", character="Jax", amount=5)

        def overtaken(*given):
            monkeypatch.setattr(rules, "apply", apply)
            perform(Campaign.objects.get(), game.campaign.owner, other)
            return apply(*given)

        monkeypatch.setattr(rules, "apply", overtaken)

    return overtake


def harder(revision):
    return read_action(revision.action | {"amount": 3})


def test_an_action_and_a_fix_are_played_outside_any_transaction(api, game, plays):
    path, hit = f"campaigns/{game.campaign.id}", {"type": "damage", "character": game["Jax"].id, "amount": 1}
    entry = api.post(f"{path}/actions", hit, key="one").json()["entry"]["id"]
    for _ in range(2):
        fixed = api.post(f"{path}/journal/{entry}/correct", {"action": hit | {"amount": 3}}, key="two").json()
        assert fixed["changes"] == ["Jax: 17 hit points, not 19."]
    assert set(plays) == {0}
    assert (Change.objects.filter(is_correction=True).count(), Revision.objects.count()) == (1, 3)


def test_a_preview_only_reads_and_accepting_it_plays_nothing_again(
    game, plays, django_assert_max_num_queries
):
    hit = game.do("damage", character="Jax", amount=1)
    with django_assert_max_num_queries(20) as queries:
        preview = fixes.preview(game.campaign, hit.entry, harder(hit))
    assert all(re.match("SELECT|DECLARE", q["sql"]) and "UPDATE" not in q["sql"] for q in queries)
    plays.clear()
    fixes.apply_fix(game.campaign, game.campaign.owner, hit.entry, harder(hit), previewed=preview.digest)
    assert (plays, game["Jax"].tracks["hp"]) == ([], 17)


def test_a_fix_that_would_do_something_other_than_its_preview_is_refused(game):
    hit = game.do("damage", character="Jax", amount=1)
    shown = fixes.preview(game.campaign, hit.entry, None).digest
    with pytest.raises(Stale):
        fixes.apply_fix(game.campaign, game.campaign.owner, hit.entry, harder(hit), previewed=shown)


@pytest.mark.parametrize(("brief", "is_locked"), [(0, False), (999, True)])
def test_an_overtaken_action_is_played_again_and_under_the_lock_only_if_it_is_brief(
    game, plays, overtake, monkeypatch, brief, is_locked
):
    monkeypatch.setattr(writing, "BRIEF", brief)
    overtake()
    game.do("damage", character="Jax", amount=1)
    assert (game["Jax"].tracks["hp"], bool(plays[-1])) == (14, is_locked)


@pytest.mark.parametrize(("saw_version", "hp"), [(False, 12), (True, 14)])
def test_an_overtaken_fix_loses_nothing_and_leaves_nothing_pending(game, overtake, saw_version, hp):
    hit = game.do("damage", character="Jax", amount=1)
    campaign, version = game.campaign, game.campaign.version if saw_version else None
    overtake()
    with pytest.raises(Stale) if saw_version else nullcontext():
        fixes.apply_fix(campaign, campaign.owner, hit.entry, harder(hit), version=version)
    assert game["Jax"].tracks["hp"] == hp
    assert not Change.objects.filter(status="pending").exists()


def test_a_fix_that_was_cut_off_is_never_seen_and_is_cleared_away(api, game, monkeypatch):
    hit, campaign = game.do("damage", character="Jax", amount=1), game.campaign
    journal = api.get(f"campaigns/{campaign.id}/journal").json()
    with monkeypatch.context() as killed:
        killed.setattr(pending, "apply", lambda *_: 1 / 0)
        killed.setattr(pending, "discard", lambda *_: None)
        with pytest.raises(ZeroDivisionError):
            fixes.apply_fix(campaign, campaign.owner, hit.entry, harder(hit))
    assert (game["Jax"].tracks["hp"], undo.summaries(campaign)) == (19, ("hit on Jax", None))
    assert api.get(f"campaigns/{campaign.id}/journal").json() == journal
    assert Change.objects.filter(status="pending").update(at=timezone.now() - timedelta(days=1)) == 1
    fixes.apply_fix(campaign, campaign.owner, hit.entry, None)
    assert (Change.objects.count(), Revision.objects.count()) == (3, 3)


@pytest.mark.parametrize("by", ["action", "fix", "fix, and healed since"])
def test_a_wound_that_could_not_be_read_back_is_refused(game, monkeypatch, by):
    added = game.do("add_wound", character="Jax", name="Cut")
    if "healed" in by:
        game.do("heal_wound", wound="Jax#1")
    state, invalid = game.state, (modifier("melee", -1).with_amount(0),)
    monkeypatch.setattr(wounds, "fitted", lambda kind, _: kind.model_copy(update={"until_healed": invalid}))
    action = game.action("add_wound", character="Jax", name="Curse")
    with pytest.raises(Refused, match=r"could not be stored.*A modifier needs a trait"):  # noqa: PT012
        if by == "action":
            game.play(action)
        else:
            fixes.apply_fix(game.campaign, game.campaign.owner, added.entry, action)
    assert game.state == state


def test_an_action_that_could_not_be_read_back_is_refused(game):
    with pytest.raises(Refused, match="could not be stored"):
        game.play(game.action("damage", character="Jax", amount=1).model_copy(update={"amount": 0}))
    assert Revision.objects.count() == 1
