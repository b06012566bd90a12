import pytest

from play import screens
from play.campaign_view import CampaignView
from play.samples import make_sample
from play.samples.story import SampleStory
from rules import memo


@pytest.mark.parametrize("key", ["fifth", "charts", "severity"])
def test_kept_rows_are_the_rows_that_would_be_rendered(gm, key, monkeypatch):
    play, compared = SampleStory.play, []

    def rows(campaign):
        campaign.refresh_from_db()
        return screens.board_context(CampaignView(campaign))["rows"]

    def play_and_compare(story, *args, **fields):
        result = play(story, *args, **fields)
        kept = rows(story.campaign)
        memo.last_results.clear()
        compared.append(kept == rows(story.campaign))
        return result

    monkeypatch.setattr(SampleStory, "play", play_and_compare)
    make_sample(gm, key)
    assert len(compared) > 5
    assert all(compared)
