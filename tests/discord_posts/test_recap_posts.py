"""When a recap is posted, and when it is edited."""

import pytest
from django.utils import timezone

from calendars.dates import Dates
from discord_posts import webhooks
from discord_posts.models import Message, Webhook
from journal import fixes, nights, undo


@pytest.fixture
def night(game):
    """A night on which Gus is cut, in a campaign that posts only recaps."""
    webhooks.configure(game.campaign, None, ["recaps"])
    game.do("start_night", name="The mill")
    game.do("add_wound", character="Gus", name="Cut", dc=10)
    game.do("note", text="The mill burns.", shared=True)
    game.do("note", text="The miller lives.")
    return nights.latest(game.campaign)


def test_the_next_night_posts_the_recap_and_its_undo_takes_that_back(game, night, deliver):
    assert deliver() == []
    game.do("start_night")
    [recap] = deliver()
    assert recap.startswith("## Game night 1: The mill\n")
    assert recap.endswith("### From the GM\n- The mill burns.\n### Hurt\n- Gus was wounded: Cut.")
    undo.undo(game.campaign)
    assert deliver() == []


def test_a_night_is_over_after_twelve_hours(game, night, deliver, pass_time):
    deliver()
    pass_time(hours=11)
    game.do("damage", character="Gus", amount=1)
    assert deliver() == []
    pass_time(hours=1, minutes=1)
    [recap] = deliver()
    assert "### Due next" in recap


def test_the_gm_can_post_it_at_once_and_twice_is_once(game, night, deliver, discord, as_gm):
    page = f"/c/{game.campaign.id}/nights/{night.id}/"
    assert "Post to Discord" in as_gm.get(page).text
    for _ in range(2):
        assert as_gm.post(f"/c/{game.campaign.id}/discord/recaps/{night.id}/").url == page
        deliver()
    assert discord.methods == ["POST"]


def test_hiding_edits_it_at_once_and_other_play_on_the_minute(game, night, deliver, discord, pass_time):
    webhooks.post_recap(game.campaign, night)
    deliver()
    game.do("hide_wound", wound="Gus#1")
    assert "Cut" not in deliver()[0]
    game.do("damage", character="Gus", amount=2)
    deliver()
    pass_time(minutes=1)
    assert "took 2 damage" in deliver()[0]
    fixes.apply_fix(game.campaign, game.campaign.owner, game.campaign.entries.get(key=night.id), None)
    assert deliver() == []


def test_a_hidden_wound_sets_off_no_edit_even_if_the_days_have_new_names(
    game, night, deliver, discord, pass_time, monkeypatch
):
    class Renamed(Dates):
        def short(self, day):
            return f"Frostfall {day}"

    webhooks.post_recap(game.campaign, night)
    deliver()
    monkeypatch.setattr("recaps.recap.dates_of", lambda campaign: Renamed())
    game.do("add_wound", character="Gus", name="Curse", dc=30, hidden=True)
    deliver()
    pass_time(minutes=2)
    deliver()
    assert discord.methods == ["POST"]
    game.do("add_wound", character="Mira", name="Burn")
    assert "Frostfall 1" in deliver()[0]


def test_turning_recaps_off_drops_the_one_that_is_waiting(game, night, deliver, pass_time):
    deliver()
    webhooks.configure(game.campaign, None, ["deaths"])
    game.do("start_night")
    deliver()
    pass_time(days=1)
    assert deliver() == []


def test_a_night_that_began_just_before_the_webhook_gets_its_recap(charts, discord, deliver, pass_time):
    charts.do("start_night")
    charts.add("Gus")
    webhooks.configure(charts.campaign, discord.url, None)
    pass_time(hours=13)
    assert "Gus joined the party." in deliver()[0]


def test_a_night_with_nothing_to_tell_is_not_posted(game, deliver):
    game.do("start_night")
    game.do("start_night")
    assert deliver() == []


def test_a_note_that_is_taken_back_leaves_a_recap_that_is_still_waiting(game, night, deliver):
    entry = game.do("note", text="The butler did it", shared=True).entry
    webhooks.post_recap(game.campaign, night)
    Webhook.objects.update(stopped=True)
    deliver()
    fixes.apply_fix(game.campaign, game.campaign.owner, entry, game.action("note", text="The butler did it"))
    webhooks.try_again(game.campaign)
    channel = "".join(deliver())
    assert ("Game night 1" in channel, "butler" in channel) == (True, False)


def test_a_recap_that_had_nothing_to_tell_is_not_posted_once_recaps_are_off(game, deliver, pass_time):
    game.do("start_night")
    deliver()
    pass_time(hours=13)
    deliver()
    webhooks.configure(game.campaign, None, ["deaths"])
    game.do("add_wound", character="Gus", name="Cut")
    assert deliver() == []


def test_posting_again_does_not_forget_a_recap_that_waits_to_be_deleted(game, night, deliver):
    game.do("add_wound", character="Gus", name="Curse")
    webhooks.post_recap(game.campaign, night)
    assert "Curse" in deliver()[-1]
    # As after an edit that Discord refused.
    Message.objects.filter(is_recap=True).update(wanted="", abandoned=True, pending_since=timezone.now())
    game.do("hide_wound", wound="Gus#2")
    webhooks.post_recap(game.campaign, night)
    assert "Curse" not in "".join(deliver())
