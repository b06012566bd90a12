"""What a player can ask for. A link can do nothing that is not listed here, and this reads only what it may see."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, Literal, NamedTuple

from django.http import QueryDict

from campaigns.secrets import digest
from play.buttons import Button
from play.cards import CharacterCard
from play.forms.context import Choices, FormContext
from rules.actions.hits import Damage, Heal
from rules.memo import memoized
from rules.procedures.fatigue import Exert
from rules.procedures.first_aid import LetGo
from rules.tables import builtin
from rules.tables.table_set import OF_THE_RULESET
from rules.words import capital

# The one event that a player can bring about for someone else's character.
FIRST_AID = "first aid"
MAX_FIRST_AID = 12
CARE_FIELDS = ("carer", "bed_rest", "expert", "medicine")


class Offer(NamedTuple):
    """One thing that a player can ask for."""

    label: str
    # What the GM reads, before any values that the player gives.
    sentence: str
    # The action's fields that the player cannot change, with its type.
    values: dict[str, Any]
    # The fields that they fill in, each with its choices if it has any. With none, it takes one tap.
    fields: dict[str, Choices] = {}
    # Urgent ones are in view, and rare ones one tap away.
    rank: Literal["main", "urgent", "rare"] = "main"
    initial: dict[str, Any] = {}

    @property
    def key(self) -> str:
        """The offer's id in an address: a short hash of its fixed values."""
        return digest(repr(self.values))[:12]


def offers_for(card: CharacterCard, others: list[CharacterCard], context: FormContext) -> list[Offer]:
    """Returns what the player can ask for with that character. `others` is the rest of the party that they see."""
    if context.campaign.archived:
        return []
    patients = [card, *(each for each in others if each.character.benched == card.character.benched)]
    first_aid = (
        (offer for patient in patients for offer in _first_aid_offers(card, patient))
        if card.status.able
        else ()
    )
    return [
        *_hit_and_healing_offers(card, context),
        *islice(first_aid, MAX_FIRST_AID),
        *_effort_offers(card),
        *_cure_offers(card),
        *_care_offers(card, others, context),
    ]


def _hit_and_healing_offers(card: CharacterCard, context: FormContext) -> Iterator[Offer]:
    state, name, own = card.state, card.character.name, {"character": card.character.id}
    ruleset, relevance = state.ruleset, context.relevance
    choices = {
        "track": _if_several(context.hit_track_choices()),
        "tags": [(tag, capital(tag)) for tag in ruleset.hit_tags],
        "chart": _known_charts(context),
    }
    picks = {field: options for field, options in choices.items() if options}
    if Damage.is_of_use(state):
        yield Offer("Take damage", f"{name} takes a hit", {"type": "damage", **own}, {"amount": [], **picks})
    else:
        modifier: dict[str, Choices] = {"modifier": []} if relevance.hit_has_modifier else {}
        yield Offer("Take a hit", f"{name} takes a hit", {"type": "injury", **own}, modifier | picks)
    if Heal.is_of_use(state):
        fields: dict[str, Choices] = {"amount": []}
        if tracks := _if_several(context.healed_track_choices()):
            fields["track"] = tracks
        if relevance.magic_matters:
            fields["magical"] = []
        yield Offer("Heal", f"{name} is healed", {"type": "heal", **own}, fields)


def _if_several(choices: Choices) -> Choices:
    return choices if len(choices) > 1 else []


def _known_charts(context: FormContext) -> Choices:
    """Returns the charts to pick from. The GM's own are left out, because their names may be secrets."""
    charts = context.table_set.with_role("chart") if context.state.ruleset.uses_charts else []
    known = [
        (each.key, each.name) for each in charts if each.key in builtin.KEYS or each.number == OF_THE_RULESET
    ]
    return [("", "The GM says"), *known] if known and len(charts) > 1 else []


def _first_aid_offers(healer: CharacterCard, patient: CharacterCard) -> Iterator[Offer]:
    name, id, who = healer.character.name, healer.character.id, patient.character
    whose, their = ("your", "their") if patient is healer else (f"{who.name}’s",) * 2
    for each in patient.wounds_worst_first:
        values, wound = {"wound": each.wound.id, "healer": id}, each.wound.name
        if each.allows("pressure"):
            label, sentence = (
                f"Apply pressure to {whose} {wound}",
                f"{name} applies pressure to {their} {wound}",
            )
            yield Offer(label, sentence, {"type": "pressure", **values}, rank="urgent")
        if each.allows("treat"):
            yield Offer(
                f"Treat {whose} {wound}",
                f"{name} treats {their} {wound}",
                {"type": "treat", **values},
                rank="urgent",
            )
    if FIRST_AID in _event_buttons(patient):
        you, them = ("yourself", "themselves") if patient is healer else (who.name,) * 2
        label, sentence = f"Give first aid to {you}", f"{name} gives first aid to {them}"
        yield Offer(label, sentence, _event_action_values(FIRST_AID, patient), rank="urgent")


def _effort_offers(card: CharacterCard) -> Iterator[Offer]:
    """Yields the offers to let go of a held wound, to push through a wound, and to exert."""
    state, character = card.state, card.character
    name, own = character.name, {"character": character.id}
    if LetGo.is_available(state, character):
        yield Offer("Let go", f"{name} lets go", {"type": "let_go", **own}, rank="urgent")
    for wound in (each.wound for each in card.wounds if each.allows("push")):
        values = {"type": "push", "wound": wound.id}
        yield Offer(
            f"Push through {wound.name}", f"{name} pushes through {wound.name}", values, rank="urgent"
        )
    for buys, words in Exert.on_offer(state).items() if Exert.is_available(state, character) else ():
        values = {"type": "exert", "buys": buys, **own}
        yield Offer(f"Exert for {words}", f"{name} exerts for {words}", values, rank="rare")


def _cure_offers(card: CharacterCard) -> Iterator[Offer]:
    has_ailment = (
        not (card.is_unhurt and all(each.is_at_rest for each in card.tracks)) or card.character.lasting
    )
    for event, button in _event_buttons(card).items():
        if has_ailment and event != FIRST_AID:
            takes = f" ({button.takes})" if button.takes else ""
            sentence = f"{button.label} for {card.character.name}{takes}"
            yield Offer(
                f"Try {event}{takes}",
                sentence,
                _event_action_values(event, card),
                rank="urgent" if card.danger else "rare",
            )


def _event_buttons(card: CharacterCard) -> dict[str, Button]:
    """Returns the GM's buttons for the events that could help this one character, by the event's name."""
    # Every phone that sees the character asks, after every change.
    return memoized(("own events", card.character.id), card.inputs, partial(_find_event_buttons, card))


def _find_event_buttons(card: CharacterCard) -> dict[str, Button]:
    buttons = [*(button for wound in card.wounds for button in wound.cures), *card.cures.for_character()]
    queries = ((QueryDict(button.path.partition("?")[2]), button) for button in buttons)
    # A rest names no characters, because it is for the whole party.
    return {str(query["name"]): button for query, button in queries if "characters" in query}


def _event_action_values(name: str, card: CharacterCard) -> dict[str, Any]:
    return {"type": "event", "name": name, "characters": (card.character.id,)}


def _care_offers(card: CharacterCard, others: list[CharacterCard], context: FormContext) -> Iterator[Offer]:
    character, useful = card.character, context.relevance.care_fields(card.character)
    fields: dict[str, Choices] = {name: [] for name in CARE_FIELDS if name in useful}
    if "carer" in fields:
        fields["carer"] = [(each.character.name,) * 2 for each in others if each.status.able]
    if character.wounds and fields:
        # A plan replaces the last one whole. An empty box means nobody.
        plan = dict(character.care)
        values = {"type": "set_care", "character": character.id, **plan, **dict.fromkeys({"carer"} & useful)}
        yield Offer("Propose care", f"Care for {character.name}", values, fields, "rare", plan)
