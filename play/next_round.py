"""The Next round button, which says whom it would kill and so confirms those deaths."""

from typing import NamedTuple

from play import confirmation
from play.cards import Card
from rules.actions.time import Advance
from rules.narration import join_names
from rules.time import ROUND


class NextRound(NamedTuple):
    warning: str = ""
    confirmed: str = ""


def next_round(cards: list[Card]) -> NextRound:
    doomed = [card for card in cards if card.seconds_left == ROUND]
    if not doomed:
        return NextRound()
    # A treatment is rolled before that round's bleeding, and may yet save them.
    names: dict[str, list[str]] = {}
    for card in doomed:
        verb = "may kill" if card.danger and card.danger.treated_in_time else "kills"
        names.setdefault(verb, []).append(card.character.name)
    warning = ", ".join(f"{verb} {join_names(each)}" for verb, each in names.items())
    party = [card.character.id for card in doomed if card.character.kind == "party"]
    return NextRound(warning, confirmation.write(Advance(count=1, unit="round"), party))
