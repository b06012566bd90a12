"""Building a recap. It is plain text in sections, and holds only what players may know."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from calendars.dates import Dates, dates_of
from campaigns.models import Campaign
from campaigns.read_transaction import read_transaction
from journal import nights, reading, store
from journal.nights import Night
from recaps import sentences
from recaps.due import due_next
from recaps.happenings import happenings_of
from rules.time import day_of

MAX_NOTES = 50
NOTHING_TO_TELL = "There is nothing to tell."
STILL_DUE = "Still due"


class Section(NamedTuple):
    heading: str
    # Only a note has line breaks.
    lines: list[str]


@dataclass(frozen=True)
class Recap:
    night: Night
    # The real date, and the days that it covers in the game.
    when: str
    # Those that have any lines.
    sections: list[Section]
    next_night: Night | None


def recap_of(
    campaign: Campaign, night: Night, only: Collection[str] | None = None, dates: Dates | None = None
) -> Recap:
    """Returns the night's recap: of the whole party, or `only` of the characters with those ids.

    `dates` names the days in place of the campaign's calendar.
    """
    with read_transaction():
        store.refresh(campaign)
        state, dates = store.current_state(campaign), dates or dates_of(campaign)
        following = nights.after(campaign, night)
        until = following.entry_number if following else None
        entry_numbers = range(night.entry_number, until or reading.PAST_EVERY_ENTRY)
        party = happenings_of(campaign, entry_numbers, night.at, only)
        notes = nights.shared_notes(campaign, MAX_NOTES, entry_numbers)
    lines = {
        "From the GM": (note.text for note in reversed(notes)),
        "Hurt": sentences.hurt(party),
        "Healed": sentences.healed(party),
        "Scarred": sentences.scarred(party),
        "Life and death": sentences.died(party, dates),
        "Comings and goings": sentences.moved(party),
        STILL_DUE if following else "Due next": due_next(state, dates, only, until),
    }
    sections = [Section(heading, told) for heading, each in lines.items() if (told := list(each))]
    days = _days_in_words(night.at, following.at if following else state.now, dates)
    return Recap(night, f"Played on {night.date_in_words}. In the game, {days}.", sections, following)


def _days_in_words(start: int, end: int, dates: Dates) -> str:
    return " to ".join(map(dates.short, dict.fromkeys([day_of(start), day_of(end)])))
