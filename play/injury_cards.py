"""A player's cards for wounds and lasting effects. They leave out whatever the headline above them has said."""

import re
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from healing.rule_sentences import prospect_in_words
from play.cards import CharacterCard
from play.wound_cards import WoundCard
from rules.state import Lasting, Wound
from rules.time import day_of
from rules.words import not_yet_said


class PlayerWound(NamedTuple):
    card: WoundCard
    description: str
    # How it ends, and then its odds and its other rules.
    prognosis: list[str]
    # How much of its time has passed, or None if it has no set time.
    percent: int | None
    # The effects that treatment would end.
    until_treated: list[str]

    @property
    def ending(self) -> tuple[str, str]:
        """The first sentence of the prognosis, split before its first comma or colon."""
        first = self.prognosis[0] if self.prognosis else ""
        gist = re.split("[,:] ", first)[0]
        return gist, first.removeprefix(gist)


def player_wounds(card: CharacterCard) -> list[PlayerWound]:
    """Returns a card for each open wound, the worst first."""
    pressing = card.headline.pressing
    said = set(map(prospect_in_words, pressing))
    deadly = {each.wound.id for each in pressing if each.wound and each.kills}
    return [
        PlayerWound(
            each,
            description_of(each.wound, card),
            [line for line in each.prognosis if line not in said],
            None if each.wound.id in deadly else _percent_healed(each.wound, card),
            list(map(str, each.wound.kind.until_treated))
            if each.needs_first_aid and not each.wound.treated
            else [],
        )
        for each in sorted(card.wounds_worst_first, key=lambda each: each.wound.id not in deadly)
    ]


def injury_cards(card: CharacterCard, on_paper: bool = False) -> SafeString:
    """Returns the HTML of the character's wounds, care and lasting effects. On paper, nothing is folded away."""
    lasting = [(each, description_of(each.lasting, card)) for each in card.lasting]
    context = {"card": card, "wounds": player_wounds(card), "lasting": lasting, "on_paper": on_paper}
    return render_to_string("play/injuries.html", context)


def description_of(injury: Wound | Lasting, card: CharacterCard) -> str:
    """Returns the sentences of an injury's text that do not repeat its name or the page's headline."""
    if any(note.text == injury.text for note in card.headline.notes):
        return ""
    effects = () if card.character.dead else injury.effects
    return not_yet_said(injury.text, " ".join([injury.name, *map(str, effects)]))


def _percent_healed(wound: Wound, card: CharacterCard) -> int | None:
    if wound.due_at is None or not card.character.in_play:
        return None
    times = wound.since, card.state.now, wound.due_at
    start, now, end = map(day_of, times) if wound.kind.healing.ends_on_a_morning else times
    return min(max(100 * (now - start) // max(end - start, 1), 0), 100)


def has_dates(card: CharacterCard) -> bool:
    """Returns whether any of the character's wounds has an end, a deadline or a roll to draw on a timeline."""
    is_dated = any(wound.due_at is not None or wound.heals_weekly for wound in card.character.wounds)
    return bool(is_dated or card.character.past or any(each.wound for each in card.prospects))
