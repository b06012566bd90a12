import random
from unittest.mock import patch

import pytest

from journal import undo
from play import screens
from play.campaign_view import CampaignView
from play.live.viewers import PhoneViewer, messages_for
from rules.errors import Refused
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.play.games import HEROIC, start
from tests.strategies import any_action


def board(game):
    return screens.render.__wrapped__(CampaignView(game.campaign), "board")


@pytest.mark.sweep
@pytest.mark.parametrize("system", ["severity", "charts", "heroic"])
def test_what_is_kept_or_not_drawn_again_would_have_looked_the_same(gm, system):
    game = start(gm, HEROIC) if system == "heroic" else StoredGame(CampaignFactory(system=system))
    rng = random.Random(7)
    for name in "ABC":
        game.add(name, **{"max_hp": 20} if system == "heroic" else {})
    game.do("set_care", character="A", carer="B")
    id = game.campaign.id
    phones = {PhoneViewer(id, game.link(name).split("/")[2], ""): None for name in "ABC"}
    showing, spared = {}, 0
    for _ in range(60):
        try:
            undo.undo(game.campaign, confirm=True) if rng.random() < 0.1 else game.play(
                any_action(rng, game.current)
            )
        except Refused:
            continue
        drawn = dict(messages_for(id, phones))
        spared += len(phones) - len(drawn)
        phones |= {phone: message.inputs for phone, message in drawn.items()}
        showing |= {phone: message.content for phone, message in drawn.items()}
        kept = showing, board(game)
        with patch("rules.memo.last_results", {}):
            afresh = {phone: message.content for phone, message in messages_for(id, dict.fromkeys(phones))}
            assert kept == (afresh, board(game))
    assert spared > 10
