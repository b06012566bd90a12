import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign
from journal import store
from rules.danger import danger_of
from rules.rulesets import builtin

TINY = 'woundbook = "ruleset"\r\nformat = 1\r\nname = "Düster"\r\n'


def test_every_game_is_offered_with_a_sample_and_no_ruleset_is_parsed(as_gm, monkeypatch):
    builtin.headings.cache_clear()
    monkeypatch.delattr(builtin, "ruleset")
    monkeypatch.delattr(builtin, "read_ruleset")
    page = as_gm.get("/").text
    assert "<h1>What do you play?</h1>" in page
    for key, game in builtin.headings().items():
        assert all(part in page for part in (f'href="?system={key}"', f'value="{key}"', game.about))


def test_campaigns_come_before_the_games(as_gm, charts):
    page = as_gm.get("/").text
    assert page.index(charts.campaign.name) < page.index("what do you play?")


def test_picking_a_game_asks_only_for_a_name(as_gm):
    form = as_gm.get("/?system=scars").context["form"]
    assert ([field.name for field in form.visible_fields()], form["system"].value()) == (["name"], "scars")
    as_gm.post("/?system=scars", {"name": "Soot", "system": "scars"})
    assert Campaign.objects.get().ruleset == builtin.ruleset("scars")


def test_a_gm_with_a_table_of_their_own_is_taken_to_paste_it(as_gm):
    started = as_gm.post("/?system=injuries&then=paste", {"name": "Mill", "system": "injuries"})
    assert started.url == f"{Campaign.objects.get().get_absolute_url()}tables/import/"


def upload(client, data):
    return client.post("/?system=custom", {"name": "Mill", "file": SimpleUploadedFile("game.toml", data)})


def test_a_rulesets_file_starts_a_campaign(as_gm):
    upload(as_gm, TINY.encode("utf-8-sig"))
    assert Campaign.objects.get().ruleset.name == "Düster"
    assert "Düster" in as_gm.get("/").text


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "empty"),
        (TINY.encode("utf-16"), "UTF-8"),
        (b"name = 1", "This is not a ruleset"),
        (b"#" * 1_000_001, "at most 1 MB"),
        (f'{TINY}rules = "on hit: lower grit by 1"'.encode(), "Line 4"),
        (f'{TINY}rules = "on hit: roll Scars"'.encode(), "There is no table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_explained_and_the_name_is_kept(as_gm, data, told):
    page = upload(as_gm, data).text
    assert (told in page, 'value="Mill"' in page, Campaign.objects.exists()) == (True, True, False)


@pytest.mark.parametrize("key", builtin.KEYS)
def test_a_sample_is_made_once_by_real_actions_and_opens_on_someone_in_need(as_gm, key):
    for _ in range(2):
        board = as_gm.post("/sample/", {"system": key, "key": "once"}, follow=True)
    campaign = Campaign.objects.get()
    state = store.current_state(campaign)
    assert board.context["campaign"] == campaign
    assert sum(bool(each.wounds or each.lasting or each.marks) for each in state.party) >= 3
    assert not any(each.dead for each in state.characters.values() if each.kind == "party")
    assert key == "severity" or any(danger_of(state, each) for each in state.party)
    assert campaign.entries.count() == campaign.version > 10


def test_another_file_in_the_same_form_starts_another_campaign_and_the_same_file_does_not(as_gm):
    for key in "charts", "fifth", "fifth":
        file = SimpleUploadedFile("game.toml", builtin.ruleset(key).text.encode())
        as_gm.post("/?system=custom", {"key": "k", "name": "Ours", "file": file})
    assert sorted(each.game_name for each in Campaign.objects.all()) == ["Charts", "Fifth edition"]
