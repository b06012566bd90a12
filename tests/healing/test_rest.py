"""Healing's dates and comparison follow the rest that downtime has for a patient."""

import pytest
from django.urls import reverse

FULL = "Alone, rested by day 30; with full days of rest, rested by day 16"


@pytest.fixture
def game(charts):
    charts.add("Gus", max_hp=40, hp=10)
    charts.do("downtime", unit="day", plans={"Gus": {"rest": "full"}})
    return charts


def test_the_date_follows_the_remembered_rest(game, as_gm):
    page = as_gm.get(reverse("timeline", args=[game.campaign.id])).text
    assert "By day 16" in page
    assert "full days of rest" in page
    assert FULL in as_gm.get(reverse("act", args=[game.campaign.id, "downtime"])).text


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("", FULL),
        ("prefix=a-&a-rest=full&rest=none", FULL),
        ("prefix=a-&a-rest=&rest=full", FULL),
        ("prefix=a-&a-rest=&rest=sleep", "As now, rested by day 16; with no care, rested by day 30"),
        ("prefix=a-&a-rest=none", "As now, rested by day 16; with this care, never rested"),
    ],
)
def test_the_comparison_follows_the_typed_rest(game, as_gm, query, said):
    assert (
        said in as_gm.get(f"{reverse('compare_care', args=[game.campaign.id, game['Gus'].id])}?{query}").text
    )
