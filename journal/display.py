"""Journal entries in words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from calendars.dates import Dates
from campaigns.models import Campaign
from injuries import store as injuries
from journal import nights, reading
from journal.models import Revision
from rules.events import Event, EventKind
from rules.narration import paragraphs, working
from rules.state import State
from rules.time import DAY, HOUR, MINUTE, day_of, span_in_words

GRAVE = frozenset({EventKind.DIED, EventKind.DEATH_SAVE_FAILED})
NOTES = frozenset({EventKind.PRIVATE_NOTE, EventKind.SHARED_NOTE})


def time_of_day(now: int) -> str:
    """Returns the time since morning, as in "3 rounds in" or "2 hours in". It is empty if none has passed."""
    seconds = now % DAY
    return f"{span_in_words(seconds if seconds < HOUR else seconds - seconds % MINUTE)} in" if seconds else ""


def game_time_in_words(now: int, dates: Dates) -> str:
    """Returns a game time as its date and its time of day."""
    return ", ".join(filter(None, [dates.long(day_of(now)), time_of_day(now)]))


def hidden_by_id(
    campaign: Campaign, state: State, entries: Iterable[reading.JournalEntry]
) -> dict[str, bool]:
    """Returns whether each injury that the entries are about is hidden now, by its id."""
    hidden = {injury.id: injury.hidden for character in state.roster for injury in character.injuries}
    events = (event for entry in entries for event in entry.events)
    # The state lacks those that have ended, and those of the retired.
    others = {e.wound: e.character for e in events if e.wound and e.character and e.wound not in hidden}
    return hidden | injuries.hidden_by_id(campaign.pk, others)


def gives_away_hidden(events: Iterable[Event], hidden: Mapping[str, bool]) -> bool:
    """Returns whether the events give away a hidden wound. A wound not in `hidden` goes by its event's `was_hidden`."""
    return any(
        hidden.get(event.wound or "", event.was_hidden)
        or event.unseen
        # Unconsciousness is never hidden, so its seeming end keeps nothing back.
        or (event.kind == EventKind.SEEMS_TO_LOSE and event.name != "unconscious")
        for event in events
    )


@dataclass
class EntryDisplay:
    """An entry prepared for a template."""

    source: reading.JournalEntry
    dates: Dates
    # A character's id, to show only the events about them.
    about: str | None = None
    # The most events to show.
    most: int = 5_000
    # What it said before each fix.
    earlier: list[Revision] = field(default_factory=list)
    # Whether each of its wounds and lasting effects is hidden now, by its id.
    hidden: Mapping[str, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        events = self.source.events
        if self.about:
            events = [e for e in events if not e.character or self.about in (e.character, e.healer)]
        self.more = max(0, len(events) - self.most)
        # Deaths and failed death saves are shown even past the limit.
        self.events: list[Event] = events[: self.most] + [e for e in events[self.most :] if e.kind in GRAVE]

    @property
    def when(self) -> str:
        return game_time_in_words(self.source.revision.at, self.dates)

    @property
    def paragraphs(self) -> list[str]:
        return paragraphs(self.events, self.dates.short)

    @property
    def note(self) -> Event | None:
        """The GM's note, if that is what the entry is."""
        return next((event for event in self.events if event.kind in NOTES), None)

    @property
    def is_secret(self) -> bool:
        """Whether it gives away a hidden wound, and so should not be read aloud."""
        return gives_away_hidden(self.events, self.hidden)

    @property
    def working(self) -> list[str]:
        """The dice and the arithmetic behind each roll."""
        return working(self.events)

    @property
    def is_grave(self) -> bool:
        """Whether someone dies or fails a death save in it."""
        return any(event.kind in GRAVE for event in self.events)

    @property
    def fixes(self) -> list["EntryDisplay"]:
        """What the entry said before each fix that changed its words or its status."""
        return [
            EntryDisplay(reading.JournalEntry(old), self.dates, self.about, hidden=self.hidden)
            for old in self.earlier
            if (old.events, old.status) != (self.source.revision.events, self.source.status)
        ]


class NightGroup(NamedTuple):
    # None for the entries from before the first game night.
    night: nights.Night | None
    entries: list[EntryDisplay]


def by_night(campaign: Campaign, entries: list[EntryDisplay]) -> list[NightGroup]:
    """Groups a page of entries, newest first, under their game nights."""
    groups: list[NightGroup] = []
    for entry in entries:
        number = entry.source.revision.entry.number
        if not groups or (groups[-1].night and number < groups[-1].night.entry_number):
            groups.append(NightGroup(nights.of_entry(campaign, number), []))
        groups[-1].entries.append(entry)
    return groups
