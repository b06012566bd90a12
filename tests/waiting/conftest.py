import pytest

from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.waiting.people import Board, Phone


@pytest.fixture
def fifth(gm):
    game = StoredGame(CampaignFactory(owner=gm, system="fifth"))
    for name in ("Gus", "Mara"):
        game.add(name, max_hp=20)
    return game


@pytest.fixture
def board(fifth):
    return Board(fifth)


def set_up(game, **options):
    type(game.campaign).objects.filter(pk=game.campaign.pk).update(**options)
    game.campaign.refresh_from_db()


def down(game, *names):
    """Leaves those fifth-edition characters dying, with no wound."""
    for name in names:
        game.do("damage", character=name, amount=20, no_wound=True)


@pytest.fixture
def pat(fifth):
    return Phone(fifth, "Gus")


@pytest.fixture
def sam(fifth):
    return Phone(fifth, "Mara", player="Sam")


@pytest.fixture
def both_asked(fifth, pat, sam, board):
    down(fifth, "Gus", "Mara")
    set_up(fifth, ask_for_dice=True)
    assert "“Next round” waits for its rolls" in board.next_round().send("ask_players").html


def saves(game, name):
    return game.track(name, "successes"), game.track(name, "failures")
