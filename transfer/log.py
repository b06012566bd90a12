"""The log of a campaign's file: its journal in words."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain

from calendars.dates import dates_of
from campaigns.models import Campaign
from journal import reading, store
from journal.display import game_time_in_words, gives_away_hidden, hidden_by_id
from journal.models import Entry
from rules.narration import paragraphs, working
from rules.stored import Stored
from transfer import file_format
from transfer.file_format import Logged
from transfer.models import EarlierEntry
from transfer.progress import Report, counted
from transfer.spool import Spool

PAGE_SIZE = 200
# Ten years for a large party can make an entry that is longer than an upload accepts.
MAX_ENTRY_CHARACTERS = 1_000_000

LOGGED = Stored(Logged)


def log_lines(campaign: Campaign, room: int, report: Report) -> Iterator[bytes]:
    """Yields the log's entries as JSON, oldest first.

    The file must be small enough to upload again, so the oldest are left out once `room` bytes are used.
    """
    total = sum(model.objects.filter(campaign=campaign).count() for model in (Entry, EarlierEntry))
    kept = Spool[bytes]()
    newest_first = chain(_journal_entries(campaign), _earlier_entries(campaign))
    for entry in counted(newest_first, total, "Writing the journal", report):
        line, left = LOGGED.write(_shortened(entry)).encode(), total - len(kept)
        room -= len(line) + len(b",\n")
        if room < 0 or (left > 1 and len(kept) == file_format.MAX_LOG - 1):
            note = Logged(entry.when, f"The first {left:,} entries did not fit in the campaign’s file.")
            yield LOGGED.write(note).encode()
            break
        kept.append(line)
    yield from reversed(kept)


def _earlier_entries(campaign: Campaign) -> Iterator[Logged]:
    """Yields the entries from before the campaign was uploaded, newest first."""
    earlier = EarlierEntry.objects.filter(campaign=campaign).order_by("-number")
    rows = earlier.values_list("when", "text", "working", "status", "secret").iterator(PAGE_SIZE)
    return (Logged(at, text, tuple(steps), status, secret) for at, text, steps, status, secret in rows)  # type: ignore[arg-type]


def _journal_entries(campaign: Campaign) -> Iterator[Logged]:
    """Yields the journal's entries in words, newest first."""
    dates, page = dates_of(campaign), reading.page(campaign, PAGE_SIZE)
    state = store.load(campaign)
    while True:
        hidden = hidden_by_id(campaign, state, page.entries)
        for entry in page.entries:
            words, steps = "\n".join(paragraphs(entry.events, dates.short)), tuple(working(entry.events))
            steps += (entry.credit,) if entry.credit else ()
            secret = gives_away_hidden(entry.events, hidden)
            yield Logged(game_time_in_words(entry.revision.at, dates), words, steps, entry.status, secret)  # type: ignore[arg-type]
        if page.next is None:
            return
        page = reading.page(campaign, PAGE_SIZE, page.next)


def _shortened(entry: Logged) -> Logged:
    """Returns the entry cut to the longest that a file may hold, with a note if anything was cut."""
    steps = sum(size <= MAX_ENTRY_CHARACTERS for size in accumulate(len(step) + 3 for step in entry.working))
    if steps == len(entry.working) and len(entry.text) <= MAX_ENTRY_CHARACTERS:
        return entry
    text = f"{entry.text[: MAX_ENTRY_CHARACTERS - 100]}\nThe rest of this entry did not fit in the campaign’s file."
    return replace(entry, text=text, working=entry.working[:steps])
