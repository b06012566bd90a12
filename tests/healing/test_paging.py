"""The party's timeline shows every wound once, a page at a time."""

import re

import pytest
from django.urls import reverse


@pytest.fixture
def game(severity, monkeypatch):
    monkeypatch.setattr("healing.paging.PAGE_WOUNDS", 2)
    for name, kind in ("Ada", "party"), ("Bryn", "party"), ("Thug", "foe"):
        severity.add(name, kind=kind)
    for number, name in enumerate(["Bryn", "Ada", "Thug", "Ada"]):
        healing = {"by": "time", "dice": str(10 + 30 * number)}
        severity.do("add_wound", character=name, name=f"Healed {number}", healing=healing)
    severity.do("advance", unit="day", count=100)
    for number, name in enumerate(["Ada", "Ada", "Ada"]):
        severity.do("add_wound", character=name, name=f"Open {number}")
    severity.do("retire", characters=["Bryn"])
    return severity


def pages(client, game, query):
    """The wounds on each page, following the links."""
    while query is not None:
        html = client.get(reverse("timeline", args=[game.campaign.id]) + query).text
        yield re.findall(r"<b>((?:Open|Healed) \d)</b>", html)
        link = re.search(r'href="(\?[^"#]*)#timeline" rel="next"', html)
        query = link and link[1].replace("&amp;", "&")


def test_open_wounds_come_first_and_then_the_latest_healed(as_gm, game):
    recent = [["Open 0", "Open 1"], ["Open 2", "Healed 3"]]
    assert list(pages(as_gm, game, "")) == recent
    assert list(pages(as_gm, game, "?history=all")) == [*recent, ["Healed 1", "Healed 0"]]


@pytest.mark.parametrize(("page", "wounds"), [("0", 2), ("²", 2), ("9" * 30, 2), ("999999999", 0)])
def test_a_page_that_does_not_exist_is_the_first_or_empty(as_gm, game, page, wounds):
    assert len(next(pages(as_gm, game, f"?page={page}"))) == wounds


def test_a_phone_shows_only_the_latest_healed(client, game, monkeypatch):
    monkeypatch.setattr("play.phone.HISTORY_WOUNDS", 1)
    html = client.get(game.link("Ada"), follow=True).text
    assert re.findall(r"<b>(Healed \d)</b>", html) == ["Healed 3"]
