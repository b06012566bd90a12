"""What needs the GM now."""

from collections.abc import Iterator
from typing import NamedTuple

from play.cards import Card
from play.care_needs import care_notices
from rules import fatigue
from rules.story import listed
from rules.time import MINUTE


class Offer(NamedTuple):
    label: str
    # Under the campaign's actions: a form to open, or with `at_once` an action to play.
    path: str
    at_once: bool = False
    key: str = ""


class Need(NamedTuple):
    text: str
    offers: tuple[Offer, ...] = ()
    is_grave: bool = False


def needs(cards: list[Card]) -> list[Need]:
    living = [card for card in cards if card.character.in_play]
    party = [card for card in living if card.character.kind == "party"]
    dying = sorted((card for card in party if card.seconds_left), key=lambda card: card.seconds_left or 0)
    return [
        *map(_dying, dying),
        *(need for card in living for need in _mortal_wounds(card)),
        *(need for card in party for need in _care(card)),
        *_near_fainting(party),
    ]


def _dying(card: Card) -> Need:
    name, worst_first = card.character.name, card.worst_first
    unheld = [w.wound for w in worst_first if w.bleeding and w.wound.kind.dc and not w.wound.pressure]
    untreated = [w.wound for w in worst_first if not (w.wound.treated or w.wound.treatment)]
    in_time = (card.seconds_left or 0) >= MINUTE
    offers = [Offer("Apply pressure", f"pressure/?wound={wound.id}", key="p") for wound in unheld[:1]]
    offers += [Offer("Treat", f"treat/?wound={wound.id}", key="b") for wound in untreated[:1] if in_time]
    if not in_time or not offers:
        offers.append(Offer("Heal hit points", f"heal/?character={card.character.id}"))
    too_slow = ", and treatment takes 10" if untreated and not in_time else ""
    helped = [f" {w.wound.name}: {w.hands_on}." for w in card.wounds if w.wound.treatment]
    if helped and not untreated and not unheld:
        return Need(f"{name} dies in {card.dies_in} only if every roll fails.{''.join(helped)}")
    return Need(f"{name} dies in {card.dies_in}{too_slow}.{''.join(helped)}", tuple(offers), is_grave=True)


def _mortal_wounds(card: Card) -> Iterator[Need]:
    for wound in card.character.wounds:
        if wound.kind.survived:
            settle = f"settle_mortal/?wound={wound.id}"
            offers = Offer("Survives", f"{settle}&survives=on", True), Offer("Dies", settle, True)
            yield Need(f"{card.character.name} is dying: {wound.name}.", offers, is_grave=True)


def _care(card: Card) -> Iterator[Need]:
    offers = (Offer("Give care", f"set_care/?character={card.character.id}"),)
    return (Need(notice, offers) for notice in care_notices(card.state, card.character))


def _near_fainting(party: list[Card]) -> Iterator[Need]:
    names = [
        c.character.name for c in party if c.status.fatigue == fatigue.fainting_level(c.state.settings) - 1
    ]
    if names:
        yield Need(f"{listed(names)} would faint at the end of a fight.")
