"""The GM's screens: the parts of the board, a character's page, Healing and the journal that update live.

A screen is rendered from the campaign alone, with no request. It is named by a short path, such as "board" or
"character/ID", so that a stream can ask for it.
"""

from collections.abc import Callable
from threading import Condition
from typing import Any
from urllib.parse import urlencode
from zlib import crc32

from cachetools import TTLCache, cached

from campaigns.models import Campaign
from campaigns.rendering import render_compact
from campaigns.requests import parse_number
from characters import store as roster
from characters.player_access import anyone_takes_part
from healing.party_page import party_page
from healing.timeline import timeline
from injuries import store as injuries
from journal import reading, store, undo
from journal.display import EntryDisplay, by_night, game_time_in_words, hidden_by_id, time_of_day
from journal.fights import fight_round
from play.campaign_view import CampaignView
from play.cards import CharacterCard, cards_for_gm
from play.cures import rest_buttons
from play.kept_html import kept_html
from play.needs_you import notices
from play.next_round import is_urgent, next_round_button
from play.rows import entry_html, patient_html, row_html
from play.taking_part.board import summaries_by_character, waiting_cards
from play.triage import Triage
from rules.actions.events import events_on_offer
from rules.actions.hits import Heal
from rules.engine import clock
from rules.hooks import BoardButton
from rules.ruleset import Ruleset
from rules.state import State
from rules.time import day_of
from rules.words import join_names

TemplateContext = dict[str, Any]
BOARD_ENTRIES, BOARD_SENTENCES = 5, 10
ENTRIES_PER_PAGE, HEALED_PER_PAGE = 30, 12


def hit_action(ruleset: Ruleset) -> str:
    """Returns the type of the action that records a hit."""
    return "damage" if ruleset.hit_tracks else "injury"


def procedure_buttons(state: State) -> list[BoardButton]:
    return [button for procedure in state.ruleset.procedures for button in procedure.buttons(state.settings)]


def who_rolls(campaign: Campaign) -> tuple[bool, ...]:
    """Returns the values that decide which dice boxes and buttons a form has."""
    return campaign.ask_for_dice, campaign.players_roll, anyone_takes_part(campaign)


def board_context(view: CampaignView) -> TemplateContext:
    cards = cards_for_gm(view.state, view.dates)
    entries = reading.page(view.campaign, BOARD_ENTRIES).entries
    hidden = hidden_by_id(view.campaign, view.state, entries)
    ruleset, triage, buttons = view.state.ruleset, Triage(cards), procedure_buttons(view.state)
    sides = {
        "party": [card for card in cards if card.character.kind == "party" and not card.is_benched],
        "bench": [card for card in cards if card.is_benched],
        "foes": [card for card in cards if card.character.kind == "foe"],
    }
    home = view.campaign.get_absolute_url()
    for_rows = {
        "home": home,
        "do": f"{home}do/",
        "hit": hit_action(ruleset),
        "can_heal": Heal.is_of_use(view.state),
        "row_buttons": [(button, urlencode(button.values)) for button in buttons if button.values],
    }
    round = fight_round(view.campaign, view.state.now)
    waiting, to_note = waiting_cards(view), notices(cards, triage)
    summaries = summaries_by_character(waiting)
    for_extras = {
        "home": home,
        "do": f"{home}do/",
        "has_party": bool(sides["party"]),
        "foe_ids": [card.character.id for card in sides["foes"]],
        "is_in_fight": bool(round or sides["foes"]),
        "has_events": bool(ruleset.events) or any(wound.cures for card in cards for wound in card.wounds),
        "party_buttons": [button for button in buttons if button.values is None],
    }
    return {
        "round": round,
        "counts_rounds": bool(round) or any(map(is_urgent, cards)),
        "date": view.dates.long(view.state.day),
        "time_of_day": time_of_day(view.state.now),
        # When this changes, the page fetches its rows' forms again.
        "rules_checksum": crc32(
            repr((view.campaign.ruleset_key, view.state.settings, who_rolls(view.campaign))).encode()
        ),
        **sides,
        "rows": {
            side: [row_html(card, view, for_rows, summaries) for card in each] for side, each in sides.items()
        },
        "next_round": next_round_button(cards),
        "waiting": waiting,
        "notices": to_note,
        "needs": [*(card.notice for card in waiting), *to_note],
        "patients": [patient_html(patient, home) for patient in triage.patients()],
        "can_skip": any(
            clock.coming_moments(card.character, view.state, "skip")
            for card in cards
            if card.character.in_play
        ),
        "rests": rest_buttons(view.state),
        "extras": kept_html("play/board_extras.html", view.campaign.pk, for_extras),
        "sheet_needs": join_names(["a name", *(track.label for track in ruleset.sheet_tracks)]),
        "entries": [
            entry_html(EntryDisplay(each, view.dates, most=BOARD_SENTENCES, hidden=hidden), view, home)
            for each in entries
        ],
    }


def character_context(view: CampaignView, id: str, healed: str = "", lasting: str = "") -> TemplateContext:
    """Returns the context of a character's page. `healed` and `lasting` are the page numbers of its two lists."""
    rows = roster.present(view.campaign).filter(key=id)
    row_id, page = rows.values_list("pk", flat=True).first(), parse_number(healed) or 0
    if row_id is None:
        return {}
    history, has_older = injuries.healed_page(row_id, page * HEALED_PER_PAGE, HEALED_PER_PAGE)
    state = store.load_rows(view.campaign, rows, history)
    character, dates = state.characters[id], view.dates
    state.characters = view.state.characters | state.characters
    names = {each.id: each.name for each in state.characters.values()}
    return {
        "card": CharacterCard(state, character, dates, names, parse_number(lasting) or 0),
        "timeline": timeline(state, [character], dates),
        "history": [
            (wound, dates.short(day_of(wound.taken_at)), dates.short(day_of(wound.ended_at or 0)))
            for wound in sorted(character.past, key=lambda wound: -(wound.ended_at or 0))
        ],
        "has_events": bool(events_on_offer(state)),
        "page": page,
        "has_older": has_older,
    }


def journal_context(view: CampaignView, id: str = "", cursor: str = "") -> TemplateContext:
    """Returns the context of a page of the journal: the entries before `cursor`, about one character or all."""
    row_id, before = roster.row_ids(view.campaign, [id] if id else []).get(id), parse_number(cursor)
    page = reading.page(view.campaign, ENTRIES_PER_PAGE, before, row_id)
    earlier, about = reading.replaced_revisions(page.entries), id if row_id else ""
    hidden = hidden_by_id(view.campaign, view.state, page.entries)
    entries = [
        EntryDisplay(each, view.dates, about, earlier=earlier.get(each.revision.entry_id, []), hidden=hidden)
        for each in page.entries
    ]
    groups = by_night(view.campaign, entries)
    return {"groups": groups, "next": page.next, "about": about, "is_older": before is not None}


def healing_context(view: CampaignView, history: str = "", page: str = "") -> TemplateContext:
    return party_page(view.campaign, history == "all", parse_number(page) or 1)


# By name: the function that makes the screen's context, and how many more parts its path may have.
SCREENS: dict[str, tuple[Callable[..., TemplateContext], range]] = {
    "board": (board_context, range(1)),
    "character": (character_context, range(1, 4)),
    "healing": (healing_context, range(3)),
    "journal": (journal_context, range(3)),
}


def exists(screen: str) -> bool:
    """Returns whether the path names a screen."""
    name, *parts = screen.split("/")
    return name in SCREENS and len(parts) in SCREENS[name][1] and screen.isprintable()


def _cache_key(view: CampaignView, screen: str) -> tuple[object, ...]:
    return (
        view.campaign.cache_key,
        view.campaign.waiting_key,
        who_rolls(view.campaign),
        view.campaign.name,
        view.dates,
        screen,
    )


# The response to a change carries its screen, and a moment later the GM's stream asks for the same one.
@cached(TTLCache(maxsize=2_000_000, ttl=2, getsizeof=len), key=_cache_key, condition=Condition())
def render(view: CampaignView, screen: str) -> str:
    """Returns the screen's HTML."""
    name, *parts = screen.split("/")
    home, (to_undo, to_redo) = view.campaign.get_absolute_url(), undo.summaries(view.campaign)
    shared = {
        "campaign": view.campaign,
        "version": view.version,
        "when": game_time_in_words(view.state.now, view.dates),
        "hit": hit_action(view.state.ruleset),
        "to_undo": to_undo,
        "to_redo": to_redo,
        # Reversing a URL for every button would take longer than all the rest of a row.
        "home": home,
        "do": f"{home}do/",
    }
    return render_compact(f"play/{name}.html#live", shared | SCREENS[name][0](view, *parts))
