import pytest

from tests.play.forms import Form


@pytest.fixture
def form(as_gm):
    def form(game, type, **about):
        query = "&".join(f"{name}={id}" for name, id in game.with_ids(about).items())
        return Form.at(as_gm, f"/c/{game.campaign.id}/do/{type}/?{query}")

    return form
