from calendars.dates import Dates
from healing.prognosis import wound_prognoses
from rules.danger import dies_in
from tests.small_games import SmallGame


def outlook(game):
    [sentences] = wound_prognoses(game.state, game["Ida"], Dates(), dies_in(game.state, game["Ida"])).values()
    return sentences


def test_a_healing_date_holds_only_if_they_live():
    game = SmallGame.wounded("after 5 rounds, if untreated: die", "on surgery: treat", heals="1 week")
    assert "If they live, heals in 1 week, on day 8" in outlook(game)
    game.do("event", name="surgery")
    assert outlook(game) == ["Heals in 1 week, on day 8"]
