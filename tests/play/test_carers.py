"""An absent carer, through the store and on the pages."""

import pytest

from journal import fixes, store


@pytest.fixture
def ward(severity):
    severity.add("Ada")
    severity.add("Wren")
    severity.do("injury", {"injury": 17, "duration": 2}, character="Ada", location="torso")
    return severity


def page(client, game, path=""):
    return client.get(game.campaign.get_absolute_url() + path).text


def test_a_retired_carer_is_absent_in_play_after_a_restart_and_in_a_fix(ward):
    ward.do("retire", characters=["Wren"])
    ward.do("set_care", character="Ada", carer="Wren", skill=3)
    first = ward.do("advance", unit="day", count=2).entry
    store.cached_states.clear()
    ward.do("advance", unit="day", count=2)
    fixes.apply_fix(ward.campaign, ward.campaign.owner, first, ward.action("advance", unit="day", count=3))
    assert ward["Ada"].wounds[0].record.untended_run == 5


def test_striking_out_the_carers_retirement_gives_the_nights_back(ward):
    ward.do("set_care", character="Ada", carer="Wren", skill=3)
    retirement = ward.do("retire", characters=["Wren"]).entry
    ward.do("advance", unit="day", count=9)
    fixes.apply_fix(ward.campaign, ward.campaign.owner, retirement, None)
    assert (ward["Ada"].wounds[0].tended, ward["Ada"].wounds[0].record.lapsed) == (((1, 10),), False)


def test_the_pages_and_the_api_say_that_the_carer_is_gone(ward, as_gm, api):
    ward.do("set_care", character="Ada", carer="Wren", skill=3)
    assert "cannot care" not in page(as_gm, ward)
    ward.do("retire", characters=["Wren"])
    assert "Wren is retired, and cannot care for Ada. Care lapses in 7 nights." in page(as_gm, ward)
    for path in "healing/", f"characters/{ward['Ada'].id}/":
        assert "Stalls on day 8 unless it gets a carer" in page(as_gm, ward, path)
    ward.do("advance", unit="week", count=1)
    assert api.get(f"campaigns/{ward.campaign.id}").json()["characters"][0]["wounds"][0]["stalled"]


def test_the_comparison_counts_no_care_from_an_absent_carer(ward, as_gm):
    ward.do("set_condition", character="Wren", condition="unconscious")
    compared = page(as_gm, ward, f"healing/{ward['Ada'].id}/compare/?carer=Wren&skill=3")
    assert "Wren is unconscious, and cannot care for Ada" in compared
    assert "it stalls and does not heal" in compared


@pytest.mark.parametrize(("carer", "untended"), [("Wren", 9), ("Kit", 0)])
def test_a_fix_that_kills_someone_reaches_the_patient_whom_they_nursed(ward, carer, untended):
    ward.do("set_care", character="Ada", carer=carer, skill=3)
    entry = ward.do("set_condition", character="Wren", condition="staggered").entry
    ward.do("advance", unit="day", count=9)
    death = ward.action("set_condition", character="Wren", condition="dead", confirm=True)
    fixes.apply_fix(ward.campaign, ward.campaign.owner, entry, death)
    assert ward["Ada"].wounds[0].record.untended_run == untended
