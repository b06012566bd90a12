"""The GM's live fragments. Each is drawn from the campaign alone: no request, and no form being filled in.

A screen is named by a short path, such as "board" or "character/KEY", so that a stream can ask for it.
"""

from collections.abc import Callable
from threading import Condition
from typing import Any

from cachetools import LRUCache, cached
from django.template.loader import render_to_string

from characters import store as roster
from healing.figure import figure
from healing.timeline import timeline
from injuries import store as injuries
from journal import reading, store, undo
from journal.display import EntryDisplay, hidden_in, when
from play.campaign_view import CampaignView
from play.cards import Card, cards_for_gm
from play.needs import needs
from play.next_round import next_round
from play.triage import Triage
from rules.time import day_of

Context = dict[str, Any]
BOARD_ENTRIES, BOARD_SENTENCES, PAGE_ENTRIES = 5, 10, 30
PAGE_WOUNDS = 12
HITS = {"severity": "injury", "charts": "damage"}


def board(view: CampaignView) -> Context:
    cards = cards_for_gm(view.state, view.dates)
    lines, hidden = reading.page(view.campaign, BOARD_ENTRIES).lines, hidden_in(view.state)
    return {
        "party": [card for card in cards if card.character.kind == "party"],
        "foes": [card for card in cards if card.character.kind == "foe"],
        "next_round": next_round(cards),
        "needs": needs(cards),
        "patients": Triage(cards).patients(),
        "entries": [EntryDisplay(line, view.dates, most=BOARD_SENTENCES, hidden=hidden) for line in lines],
    }


def character(view: CampaignView, key: str, page: str = "") -> Context:
    rows = roster.present(view.campaign).filter(key=key)
    row_id, older = rows.values_list("pk", flat=True).first(), number_in(page) or 0
    if row_id is None:
        return {}
    history, has_older = injuries.healed_page(row_id, older * PAGE_WOUNDS, PAGE_WOUNDS)
    state = store.load_rows(view.campaign, rows, history)
    who, dates = state.characters[key], view.dates
    state.characters = view.state.characters | state.characters
    return {
        "card": Card(state, who, dates, {id: each.name for id, each in state.characters.items()}),
        "figure": figure(who),
        "timeline": timeline(state, [who], dates),
        "history": [
            (wound, dates.short(day_of(wound.taken_at)), dates.short(day_of(wound.ended_at or 0)))
            for wound in sorted(who.past, key=lambda wound: -(wound.ended_at or 0))
        ],
        "page": older,
        "has_older": has_older,
    }


def journal(view: CampaignView, key: str = "", cursor: str = "") -> Context:
    row_id = roster.row_ids(view.campaign, [key] if key else []).get(key)
    before = number_in(cursor)
    page = reading.page(view.campaign, PAGE_ENTRIES, before, row_id)
    earlier = reading.fixes(page.lines)
    about, hidden = key if row_id else None, hidden_in(view.state)
    entry_displays = [
        EntryDisplay(line, view.dates, about, earlier=earlier.get(line.revision.entry_id, []), hidden=hidden)
        for line in page.lines
    ]
    return {
        "entries": entry_displays,
        "next": page.next,
        "about": about or "",
        "is_older": before is not None,
    }


def number_in(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


SCREENS: dict[str, tuple[Callable[..., Context], range]] = {
    "board": (board, range(1)),
    "character": (character, range(1, 3)),
    "journal": (journal, range(3)),
}


def exists(screen: str) -> bool:
    name, *parts = screen.split("/")
    return name in SCREENS and len(parts) in SCREENS[name][1] and screen.isprintable()


def _all_that_shows(view: CampaignView, screen: str) -> tuple[object, ...]:
    return view.campaign.mark, view.campaign.name, view.dates, screen


# A change is answered with its screen, and a moment later the GM's stream wants the very same one.
@cached(LRUCache(maxsize=2_000_000, getsizeof=len), key=_all_that_shows, condition=Condition())
def render(view: CampaignView, screen: str) -> str:
    name, *parts = screen.split("/")
    campaign = view.campaign
    home = campaign.get_absolute_url()
    to_undo, to_redo = undo.summaries(campaign)
    shared = {
        "campaign": campaign,
        "version": view.version,
        "when": when(view.state.now, view.dates),
        "settings": view.state.settings,
        "hit": HITS[campaign.system],
        "to_undo": to_undo,
        "to_redo": to_redo,
        # Reversing a URL for every button would take longer than all the rest of a row.
        "home": home,
        "do": f"{home}do/",
    }
    html = render_to_string(f"play/{name}.html#live", shared | SCREENS[name][0](view, *parts))
    return without_indents(html)


def without_indents(html: str) -> str:
    """Streams are not compressed, and indentation is a third of a fragment."""
    return "\n".join(filter(None, (line.lstrip(" ") for line in html.split("\n"))))
