"""A renamed track or stat keeps its values."""

import pytest

from journal import fixes, undo
from ruleset_editor import store
from tests.ruleset_editor.pages import CHARTS, Publishing, Tab


def test_a_renamed_track_keeps_its_values(as_gm, charts, tab):
    tab.add("t", name="sanity", limit="sheet")
    asked = Publishing(as_gm, charts)
    asked.post(**{next(name for name in asked.values if name.endswith("_everyone")): "50"})
    charts.do("set_numbers", character="Gus", tracks={"sanity": 31})
    tab = Tab(as_gm, charts)
    tab.send(part=tab.id("sanity"), name="Nerve")
    page = Publishing(as_gm, charts)
    assert ("The track sanity is now called nerve." in page.words, "loses" in page.words) == (True, False)
    assert page.post().status_code == 302
    assert (charts.track("Gus", "nerve"), charts["Gus"].maxima["nerve"]) == (31, 50)


@pytest.fixture
def stressed(charts):
    """A game with the track `stress`, of which Ann has 7."""
    charts.do("change_ruleset", text=f"{CHARTS}\n[tracks.stress]\nmax = 10\n")
    charts.add("Ann")
    charts.do("set_numbers", character="Ann", tracks={"stress": 7})
    return charts


@pytest.mark.parametrize("kind", ["party", "foe"])
def test_the_retired_keep_the_values_of_a_renamed_track_also_through_undo(as_gm, stressed, kind):
    stressed.do("edit_character", character="Ann", kind=kind)
    stressed.do("retire", characters=["Ann"])
    tab = Tab(as_gm, stressed)
    tab.send(part=tab.id("stress"), name="strain")
    assert Publishing(as_gm, stressed).post().status_code == 302
    stressed.do("recall", character="Ann")
    assert stressed.track("Ann", "strain") == 7
    for _ in range(2):
        undo.undo(stressed.campaign)
    stressed.do("recall", character="Ann")
    assert stressed.track("Ann", "stress") == 7


def test_keeping_both_keeps_renames_from_before_and_after(as_gm, stressed):
    tab = Tab(as_gm, stressed)
    tab.send(part=tab.id("stress"), name="strain")
    stressed.do("change_ruleset", text=f"{CHARTS}\n[tracks.stress]\nmax = 10\n\n[tracks.luck]\nmax = 5\n")
    stressed.do("set_numbers", character="Ann", tracks={"luck": 3})
    assert Publishing(as_gm, stressed).post(merge="on").status_code == 302
    tab = Tab(as_gm, stressed)
    tab.send(part=tab.id("luck"), name="fate")
    assert Publishing(as_gm, stressed).post().status_code == 302
    assert [stressed.track("Ann", name) for name in ("strain", "fate")] == [7, 3]


def test_a_track_that_both_versions_renamed_keeps_its_values_when_renamed_again(as_gm, stressed):
    tab = Tab(as_gm, stressed)
    tab.send(part=tab.id("stress"), name="strain")
    text = f"{CHARTS}\n[tracks.strain]\nmax = 10\n\n[tracks.luck]\nmax = 5\n"
    stressed.do("change_ruleset", text=text, renamed={"stress": "strain"})
    assert Publishing(as_gm, stressed).post(merge="on").status_code == 302
    tab = Tab(as_gm, stressed)
    tab.send(part=tab.id("strain"), name="nerve")
    assert Publishing(as_gm, stressed).post().status_code == 302
    assert stressed.track("Ann", "nerve") == 7


def rename_questions(page):
    return [name for name in page.values if name.startswith("was_")]


@pytest.mark.parametrize(("answer", "value"), [("stress", 7), ("", 0)])
def test_a_new_name_in_the_text_keeps_its_values_if_the_gm_says_so(as_gm, stressed, answer, value):
    store.replace(stressed.campaign, 0, f"{CHARTS}\n[tracks.strain]\nmax = 10\n")
    page = Publishing(as_gm, stressed)
    [question] = rename_questions(page)
    if answer:
        page = page.post(**{question: answer})
        assert ("stress is now called strain" in page.words, "loses" in page.words) == (True, False)
    assert page.post().status_code == 302
    assert stressed.track("Ann", "strain") == value


def test_a_renamed_sheet_track_needs_no_new_maximum(as_gm, stressed):
    sheet = f'{CHARTS}\n[tracks.stress]\nmax = "sheet"\n'
    stressed.do("change_ruleset", text=sheet)
    store.replace(stressed.campaign, 0, sheet.replace("tracks.stress", "tracks.strain"))
    page = Publishing(as_gm, stressed)
    assert page.post(**{rename_questions(page)[0]: "stress"}).post().status_code == 302
    assert (stressed.track("Ann", "strain"), stressed["Ann"].maxima["strain"]) == (7, 10)


def test_the_preview_names_each_open_wound_whose_rules_would_stop(as_gm, stressed):
    stressed.do("add_wound", character="Ann", name="Dread", rules=["every day: raise stress by 1"])
    tab = Tab(as_gm, stressed)
    tab.send(part=tab.id("stress"), name="strain")
    assert "Ann: the rules of Dread that name stress stop" in Publishing(as_gm, stressed).words


def test_two_new_tracks_cannot_take_the_values_of_one(as_gm, stressed):
    store.replace(stressed.campaign, 0, f"{CHARTS}\n[tracks.strain]\nmax = 10\n[tracks.nerve]\nmax = 10\n")
    page = Publishing(as_gm, stressed)
    answer = page.post(**dict.fromkeys(rename_questions(page), "stress"))
    assert "Only one can take the values of" in answer.words
    assert stressed.track("Ann", "stress") == 7


def test_a_draft_can_keep_the_values_of_a_track_whose_rename_was_undone(as_gm, stressed):
    stressed.do("change_ruleset", text=f"{CHARTS}\n[tracks.strain]\nmax = 10\n", renamed={"stress": "strain"})
    tab = Tab(as_gm, stressed)
    tab.send(part=tab.id("strain"), name="nerve")
    undo.undo(stressed.campaign)
    page = Publishing(as_gm, stressed)
    assert page.post(overwrite="on", **{rename_questions(page)[0]: "stress"}).post().status_code == 302
    assert stressed.track("Ann", "nerve") == 7


def test_a_fix_that_adds_a_rename_reaches_the_retired(stressed):
    stressed.do("retire", characters=["Ann"])
    text = f"{CHARTS}\n[tracks.strain]\nmax = 10\n"
    entry = stressed.do("change_ruleset", text=text).entry
    action = stressed.action("change_ruleset", text=text, renamed={"stress": "strain"})
    fixes.apply_fix(stressed.campaign, stressed.campaign.owner, entry, action)
    stressed.do("recall", character="Ann")
    assert stressed.track("Ann", "strain") == 7
