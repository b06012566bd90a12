"""What needs the GM now."""

from collections.abc import Iterator
from typing import NamedTuple

from play.cards import Card
from play.care_needs import care_notices
from play.triage import Triage
from rules import fatigue
from rules.danger import Danger
from rules.narration import join_names


class Offer(NamedTuple):
    label: str
    # Under the campaign's actions: a form to open, or with `at_once` an action to play.
    path: str
    at_once: bool = False
    key: str = ""


class Notice(NamedTuple):
    text: str
    offers: tuple[Offer, ...] = ()
    is_grave: bool = False


def needs(cards: list[Card]) -> list[Notice]:
    living = [card for card in cards if card.character.in_play]
    party = [card for card in living if card.character.kind == "party"]
    dying = sorted((card for card in party if card.seconds_left), key=lambda card: card.seconds_left or 0)
    triage = Triage(cards)
    return [
        *(_dying(card, card.danger, triage) for card in dying if card.danger),
        *(need for card in living for need in _to_settle(card)),
        *(need for card in party for need in _care(card)),
        *_near_fainting(party),
    ]


def _dying(card: Card, danger: Danger, triage: Triage) -> Notice:
    """Returns the notice for someone whom time will kill, with what could still help."""
    name, worst_first = card.character.name, card.worst_first
    helped = "".join(f" {w.wound.name}: {w.hands_on}." for w in card.wounds if w.wound.treatment)
    heal = Offer("Heal hit points", f"heal/?character={card.character.id}")
    unheld = [w.wound for w in worst_first if w.bleeding and w.wound.kind.dc and not w.wound.pressure]
    offers = [Offer("Apply pressure", f"pressure/?wound={wound.id}", key="p") for wound in unheld[:1]]
    if danger.help_is_in_time:
        return Notice(f"{name} {danger.summary} unless the treatment works.{helped}", (*offers, heal))
    too_late = ""
    if untreated := next((w for w in worst_first if not (w.wound.treated or w.wound.treatment)), None):
        chances = triage.treatments(untreated)
        if chances and all(chance.is_too_late for chance in chances):
            too_late = ", and treatment would end too late"
        else:
            offers.append(Offer("Treat", f"treat/?wound={untreated.wound.id}", key="b"))
    return Notice(f"{name} {danger.summary}{too_late}.{helped}", (*offers, heal), is_grave=True)


def _to_settle(card: Card) -> Iterator[Notice]:
    """Yields what only the GM's word ends: each mortal wound, or else the condition `dying`."""
    character, is_dying = card.character, "dying" in card.status.conditions
    mortal = [wound for wound in character.wounds if wound.kind.survived]
    for wound in mortal:
        settle = f"settle_mortal/?wound={wound.id}"
        offers = Offer("Survives", f"{settle}&survives=on", True), Offer("Dies", settle, True)
        words = "is dying" if is_dying else "has a wound to settle"
        yield Notice(f"{character.name} {words}: {wound.name}.", offers, is_grave=is_dying)
    if is_dying and not mortal:
        condition = f"set_condition/?character={character.id}&condition="
        offers = Offer("Survives", f"{condition}dying", True), Offer("Dies", f"{condition}dead&on=on", True)
        yield Notice(f"{character.name} is dying.", offers, is_grave=True)


def _care(card: Card) -> Iterator[Notice]:
    offers = (Offer("Give care", f"set_care/?character={card.character.id}"),)
    return (Notice(notice, offers) for notice in care_notices(card.state, card.character))


def _near_fainting(party: list[Card]) -> Iterator[Notice]:
    names = [
        c.character.name for c in party if c.status.fatigue == fatigue.fainting_level(c.state.settings) - 1
    ]
    if names:
        yield Notice(f"{join_names(names)} would faint at the end of a fight.")
