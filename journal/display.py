"""Journal entries in words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from calendars.dates import Dates
from journal import reading
from journal.models import Revision
from rules.events import Event, EventKind
from rules.narration import paragraphs, story, working
from rules.state import State
from rules.time import DAY, HOUR, MINUTE, ROUND, day_of, span_in_words

GRAVE = frozenset({EventKind.DIED, EventKind.DEATH_SAVE_FAILED})


def time_of_day(now: int) -> str:
    """Empty in the morning, when no time has passed."""
    seconds = now % DAY
    if seconds < 10 * MINUTE:
        return f"round {seconds // ROUND + 1}" if seconds else ""
    return f"{span_in_words(seconds if seconds < HOUR else seconds - seconds % MINUTE)} in"


def when(now: int, dates: Dates) -> str:
    return ", ".join(filter(None, [dates.long(day_of(now)), time_of_day(now)]))


def hidden_in(state: State) -> dict[str, bool]:
    return {injury.id: injury.hidden for character in state.roster for injury in character.injuries}


def tells_of_hidden(events: Iterable[Event], hidden: Mapping[str, bool]) -> bool:
    """Returns whether the events give away a hidden wound. One that is not in `hidden` counts as it was then."""
    return any(
        hidden.get(event.wound or "", event.was_hidden)
        or event.unseen
        or event.kind == EventKind.SEEMS_TO_LOSE
        for event in events
    )


@dataclass
class EntryDisplay:
    line: reading.JournalEntry
    dates: Dates
    # Only what is about this character, and only so many sentences.
    about: str | None = None
    most: int = 5_000
    # What it said before each correction.
    earlier: list[Revision] = field(default_factory=list)
    # Whether each open wound and lasting effect is hidden now, by its id.
    hidden: Mapping[str, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        events = [
            e
            for e in self.line.events
            if not self.about or self.about in (e.character or self.about, e.healer)
        ]
        self.more = max(0, len(events) - self.most)
        # A death is never what gets cut.
        self.events: list[Event] = events[: self.most] + [e for e in events[self.most :] if e.kind in GRAVE]

    @property
    def when(self) -> str:
        return when(self.line.revision.at, self.dates)

    @property
    def words(self) -> str:
        return story(self.events, self.dates.short)

    @property
    def paragraphs(self) -> list[str]:
        return paragraphs(self.events, self.dates.short)

    @property
    def is_secret(self) -> bool:
        """It tells of a hidden wound, and is not for reading aloud."""
        return tells_of_hidden(self.events, self.hidden)

    @property
    def working(self) -> list[str]:
        return working(self.events)

    @property
    def is_grave(self) -> bool:
        return any(event.kind in GRAVE for event in self.events)

    @property
    def fixes(self) -> list["EntryDisplay"]:
        """Knock-on revisions that read the same are left out."""
        differing = [
            r for r in self.earlier if (r.events, r.status) != (self.line.revision.events, self.line.status)
        ]
        return [
            EntryDisplay(reading.JournalEntry(revision), self.dates, self.about, hidden=self.hidden)
            for revision in differing
        ]
