"""Writing a campaign's file."""

from collections.abc import Iterator
from contextlib import suppress

from django.db.models import Q

from campaigns.frozen import frozen
from campaigns.models import Campaign
from characters import store as roster
from healing.dates import calendar_of, dates_of, reckoning_from
from injuries.shelves import shelf_of
from journal import reading, store
from play.entries import hidden_in, tells_of_hidden, when
from play.transfer import contents
from play.transfer.contents import CampaignFile, FiledCalendar, FiledPlayer, Logged
from play.transfer.models import EarlierEntry
from play.transfer.tables import picks_of, tables_of
from rules import builtin
from rules.errors import Refused
from rules.shelf import Shelf
from rules.state import Character
from rules.story import paragraphs, working

AT_ONCE = 500


def download(campaign_id: str) -> bytes:
    with frozen():
        file = _file_of(Campaign.objects.get(pk=campaign_id))
    return _within_limits(file)


def _file_of(campaign: Campaign) -> CampaignFile:
    state, characters, picks = campaign.empty_state(), list(_characters(campaign)), picks_of(campaign)
    used = [*(pick.key for pick in picks), *(c.location_table for c in characters if c.location_table)]
    return CampaignFile.model_construct(
        woundbook="campaign",
        format=1,
        name=campaign.name,
        system=state.system,
        settings=state.settings,
        now=state.now,
        ask_for_dice=campaign.ask_for_dice,
        players_see_party=campaign.players_see_party,
        calendar=_calendar(campaign),
        characters=characters,
        gm_notes=dict(roster.present(campaign).exclude(gm_notes="").values_list("key", "gm_notes")),
        players=list(_players(campaign)),
        tables=list(tables_of(campaign, used)),
        picks=picks,
        log=[*_earlier_log(campaign), *reversed(list(_journal(campaign)))],
    )


def _characters(campaign: Campaign) -> Iterator[Character]:
    shelf, rows = shelf_of(campaign), roster.present(campaign)
    ids = list(rows.order_by("order").values_list("pk", flat=True))
    for start in range(0, len(ids), AT_ONCE):
        some = rows.filter(pk__in=ids[start : start + AT_ONCE])
        for character in store.load_rows(campaign, some, past=Q(ended__isnull=False)).characters.values():
            character.location_table = _key_of(character.location_table, shelf)
            yield character


def _key_of(table: str | None, shelf: Shelf) -> str | None:
    """A sheet may call its table by name. One that is no longer to be found gives way to the usual."""
    with suppress(Refused):
        return table if table is None or table in builtin.KEYS else shelf.find(table).key
    return None


def _calendar(campaign: Campaign) -> FiledCalendar | None:
    if stored := calendar_of(campaign):
        return FiledCalendar(name=stored.name, reckoning=reckoning_from(stored.reckoning), typed=stored.typed)
    return None


def _players(campaign: Campaign) -> Iterator[FiledPlayer]:
    for player in campaign.players.all():
        keys = player.characters.filter(absent=False).order_by("order").values_list("key", flat=True)
        yield FiledPlayer(name=player.name, characters=list(keys))


def _earlier_log(campaign: Campaign) -> Iterator[Logged]:
    earlier = EarlierEntry.objects.filter(campaign=campaign).order_by("number")
    rows = earlier.values_list("when", "text", "working", "status", "secret").iterator()
    return (Logged(at, text, tuple(steps), status, secret) for at, text, steps, status, secret in rows)  # type: ignore[arg-type]


def _journal(campaign: Campaign) -> Iterator[Logged]:
    """Newest first."""
    dates, page = dates_of(campaign), reading.page(campaign, AT_ONCE)
    hidden = hidden_in(store.load(campaign))
    while True:
        for line in page.lines:
            words, steps = "\n".join(paragraphs(line.events, dates.short)), tuple(working(line.events))
            secret = tells_of_hidden(line.events, hidden)
            yield Logged(when(line.revision.at, dates), words, steps, line.status, secret)  # type: ignore[arg-type]
        if page.next is None:
            return
        page = reading.page(campaign, AT_ONCE, page.next)


def _within_limits(file: CampaignFile) -> bytes:
    """Whatever downloads has to upload again, so past the limits the oldest of the log gives way."""
    log, kept = file.log, len(file.log)
    while True:
        data = file.model_dump_json(exclude_defaults=True, indent=1).encode()
        if not kept or (len(data) <= contents.MAX_FILE_BYTES and len(file.log) <= contents.MAX_LOG):
            return data
        kept = kept * 9 // 10
        note = Logged(
            log[0].when, f"The first {len(log) - kept:,} entries did not fit in the campaign’s file."
        )
        file = file.model_copy(update={"log": [note, *log[len(log) - kept :]]})
