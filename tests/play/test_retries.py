"""A request that is sent again, because its answer was lost, is reported as stored."""

import pytest

from tests.play.forms import HTMX


@pytest.mark.parametrize(
    "path",
    [
        "retire/?characters={rat}",
        "damage/?character={rat}&amount=50",
        "end_fight/?characters={mara}&retire={rat}&version={version}",
        "advance/?unit=round&count=1&version={version}",
        "remove_wound/?wound={wound}",
    ],
)
def test_a_retry_is_reported_with_the_version_that_the_first_try_made(as_gm, charts, path):
    charts.add("Mara")
    charts.add("Rat", kind="foe", minor=True)
    charts.do("add_wound", character="Mara", name="Bite")
    charts.campaign.refresh_from_db()
    mara, version = charts["Mara"], charts.campaign.version
    path = path.format(mara=mara.id, rat=charts["Rat"].id, wound=mara.wounds[0].id, version=version)
    url, data = f"{charts.campaign.get_absolute_url()}do/{path}", {"tap": "on", "key": "once"}
    assert "Woundbook-Done" in as_gm.post(url, data, headers=HTMX)
    charts.do("damage", character="Mara", amount=1)

    answer = as_gm.post(url, data, headers=HTMX).content.decode()
    assert "already been recorded" in answer
    assert f'data-version="{version + 2}" data-made="{version + 1}"' in answer
