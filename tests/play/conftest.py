from urllib.parse import urlencode

import pytest

from campaigns.models import Campaign
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.play.cases import furnish
from tests.play.forms import Form


@pytest.fixture(scope="module")
def furnished_campaign(module_db):
    return furnish(StoredGame(CampaignFactory(system="charts"))).campaign


@pytest.fixture
def furnished_game(furnished_campaign, gm):
    """The campaign in which every action is allowed, with `gm` as its owner."""
    Campaign.objects.filter(pk=furnished_campaign.pk).update(owner=gm)
    furnished_campaign.gms.set([gm])
    return StoredGame(Campaign.objects.get(pk=furnished_campaign.pk))


@pytest.fixture
def form(as_gm):
    def form(game, type, **about):
        query = urlencode(game.with_ids(about), doseq=True)
        return Form.at(as_gm, f"/c/{game.campaign.id}/do/{type}/?{query}")

    return form
