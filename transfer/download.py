"""Writing a campaign's file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any, cast

from django.db.models import Q
from pydantic_core import to_json

from calendars.dates import calendar_of, load_anchored_calendar
from campaigns.batches import batches
from campaigns.models import Campaign
from campaigns.read_transaction import read_transaction
from characters import store as roster
from characters.models import Character as CharacterRow
from injuries import store as injuries
from injuries.models import Wound as WoundRow
from journal import nights
from rules.errors import Refused
from rules.state import Character, Wound
from rules.stored import Stored
from rules.tables import builtin
from rules.tables.table_set import TableSet
from rules.values import Value
from tables.table_sets import table_set_of
from transfer import file_format
from transfer.file_format import FiledCalendar, FiledPlayer, Heading
from transfer.log import log_lines
from transfer.progress import Report, counted, unreported
from transfer.tables import picks_of, tables_of

CHUNK_SIZE = 200
# Room for the entry that says how many were left out, and the end of the file.
RESERVED_BYTES = 1_000

CHARACTER, WOUND = Stored(Character), Stored(Wound)


def download(campaign_id: str, report: Report = unreported) -> bytes:
    """Returns the campaign's file: JSON with one line for each character, player, table and entry."""
    file = BytesIO()
    with read_transaction():
        campaign = Campaign.objects.get(pk=campaign_id)
        heading, present = _heading(campaign), roster.present(campaign)
        # The object is left open, for the lists to follow.
        file.write(_json(heading).removesuffix(b"}"))
        characters = counted(_character_lines(campaign), present.count(), "Writing the characters", report)
        _write_field(file, "characters", characters)
        notes = present.exclude(gm_notes="").order_by("order").values_list("key", "gm_notes")
        pairs = (to_json(id) + b":" + to_json(text) for id, text in notes.iterator(CHUNK_SIZE))
        _write_field(file, "gm_notes", pairs, b"{}")
        _write_field(file, "players", map(_json, _filed_players(campaign)))
        report("Writing the tables", 0, 0)
        _write_field(file, "tables", map(_json, tables_of(campaign, _used_table_keys(campaign, heading))))
        room = file_format.MAX_FILE_BYTES - RESERVED_BYTES - file.tell()
        _write_field(file, "log", log_lines(campaign, room, report))
    file.write(b"}\n")
    return file.getvalue()


def _json(value: Value) -> bytes:
    return Stored(type(value)).write(value).encode()


def _write_field(file: BytesIO, name: str, items: Iterable[bytes], brackets: bytes = b"[]") -> None:
    """Appends a field to the open JSON object, with one item on each line."""
    file.write(b',\n"%s":%s' % (name.encode(), brackets[:1]))
    for index, item in enumerate(items):
        file.write((b",\n" if index else b"\n") + item)
    file.write(brackets[1:])


def _heading(campaign: Campaign) -> Heading:
    """Returns the campaign's name, settings, calendar and picked tables."""
    state = campaign.empty_state()
    return Heading.model_construct(
        woundbook="campaign",
        format=2,
        name=campaign.name,
        system=cast(Any, campaign.system),
        ruleset=state.ruleset.text,
        settings=state.settings,
        now=state.now,
        ask_for_dice=campaign.ask_for_dice,
        players_roll=campaign.players_roll,
        players_see_party=campaign.players_see_party,
        next_night=nights.next_number(campaign),
        calendar=_filed_calendar(campaign),
        picks=picks_of(campaign),
    )


def _used_table_keys(campaign: Campaign, heading: Heading) -> list[str]:
    """Returns the keys of the tables that the campaign has picked or that its characters name."""
    table_set = table_set_of(campaign)
    named = roster.present(campaign).values_list("location_table", flat=True)
    on_sheets = (_table_key(table, table_set) for table in named.order_by("location_table").distinct())
    return [*(pick.key for pick in heading.picks), *filter(None, on_sheets)]


def _character_lines(campaign: Campaign) -> Iterator[bytes]:
    """Yields each character as JSON, with all their injuries. Only a few are in memory at a time."""
    table_set = table_set_of(campaign)
    ids = roster.present(campaign).order_by("order").values_list("pk", flat=True)
    for some in batches(ids):
        characters, past = roster.load(CharacterRow.objects.filter(pk__in=some)), defaultdict(list)
        injuries.attach(characters)
        ended = WoundRow.objects.filter(character__in=some, ended__isnull=False, absent=False)
        for owner, id in ended.order_by("order").values_list("character", "pk"):
            past[owner].append(id)
        for owner, character in characters.items():
            character.location_table = _table_key(character.location_table, table_set)
            line = CHARACTER.write(character).encode()
            if owner in past:
                wounds = b",".join(_wound_lines(owner, past[owner]))
                line = b'%s,"past":[%s]}' % (line.removesuffix(b"}"), wounds)
            yield line


def _wound_lines(owner: int, ids: list[int]) -> Iterator[bytes]:
    """Yields the JSON of the wounds with those row ids."""
    for some in batches(ids):
        for _, wound in injuries.wounds.load([owner], Q(pk__in=some)):
            yield WOUND.write(wound).encode()


def _table_key(table: str | None, table_set: TableSet) -> str | None:
    """Returns the key of a table that a character gives by key or name, or None if it no longer exists."""
    with suppress(Refused):
        return table if table is None or table in builtin.KEYS else table_set.find(table).key
    return None


def _filed_calendar(campaign: Campaign) -> FiledCalendar | None:
    if stored := calendar_of(campaign):
        return FiledCalendar(
            name=stored.name, reckoning=load_anchored_calendar(stored.reckoning), typed=stored.typed
        )
    return None


def _filed_players(campaign: Campaign) -> Iterator[FiledPlayer]:
    for player in campaign.players.all():
        ids = player.characters.filter(absent=False).order_by("order").values_list("key", flat=True)
        yield FiledPlayer(name=player.name, characters=list(ids), role=player.role)
