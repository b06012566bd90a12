"""Reading a campaign's file, which anybody may have written. It stops at the first part that is wrong."""

from collections.abc import Callable
from io import SEEK_END, BytesIO
from typing import IO, Any, Generic, TypeVar

from pydantic import ValidationError

from rules.errors import Refused
from rules.problems import dotted, first_problem
from rules.state import Character, Wound
from rules.stored import Stored
from rules.values import Note, Value
from transfer.bounds import Bounds, CharacterBounds, WoundBounds
from transfer.file_checks import DAMAGED, check
from transfer.file_format import (
    MAX_EVER,
    MAX_FILE_BYTES,
    MAX_FILED,
    MAX_LOG,
    CampaignFile,
    FiledPlayer,
    FiledTable,
    Heading,
    Id,
    Lists,
    Logged,
)
from transfer.parsing import Malformed, Parser, Split
from transfer.progress import Report, unreported
from transfer.spool import Spool

FOREIGN = "That is not a campaign’s file. Download one from a campaign’s settings."

Item = TypeVar("Item")


class Part(Value, Generic[Item]):
    """Holds a dataclass or a plain type to the rules of a `Value`."""

    item: Item


def read(data: IO[bytes] | bytes, report: Report = unreported) -> CampaignFile:
    source = BytesIO(data) if isinstance(data, bytes) else data
    size = source.seek(0, SEEK_END)
    if size > MAX_FILE_BYTES:
        raise Refused(f"A campaign’s file is at most {MAX_FILE_BYTES // 10**6} MB.")
    source.seek(0)
    parser = Parser(source, lambda: report("Reading the file", source.tell(), size))
    found: dict[str, Any] = {}
    lists = Lists()
    splits = _splits(lists)
    try:
        parser.parse_into(found, splits)
    except Malformed as fault:
        raise Refused(f"That file is damaged or cut short. {fault}") from None
    finally:
        # Being of another kind is the cause of any other fault.
        _require_our_kind(found)
    heading = {name: value for name, value in found.items() if name not in splits or value not in ([], {})}
    file = CampaignFile(_valid(Part[Heading], heading), lists)
    check(file, report)
    return file


def _require_our_kind(found: dict[str, Any]) -> None:
    if found.get("woundbook") != "campaign":
        raise Refused(FOREIGN)
    if isinstance(found.get("format"), int) and found["format"] > 1:
        raise Refused("That file comes from a newer Woundbook. Upgrade this one first.")


def _splits(lists: Lists) -> dict[str, Split]:
    orders: list[int] = []

    def take_past(place: object, given: object) -> None:
        wound = _valid(Part[Wound], given, ("characters", len(lists.characters), "past", place), WoundBounds)
        lists.past.append(wound)
        orders.append(wound.order)

    def take_character(place: object, given: object) -> None:
        character = _valid(Part[Character], given, ("characters", place), CharacterBounds)
        _add(lists.characters, character, MAX_EVER, "characters")
        if orders:
            lists.past_orders[character.id] = orders.copy()
            orders.clear()

    def take_note(id: object, given: object) -> None:
        _add(lists.gm_notes, _valid(Part[tuple[Id, Note]], (id, given), ("gm_notes",)), MAX_EVER, "notes")

    return {
        "characters": Split(take_character, {"past": Split(take_past)}),
        "gm_notes": Split(take_note),
        "players": Split(_taker(lists.players, Part[FiledPlayer], "players", MAX_FILED)),
        "tables": Split(_taker(lists.tables, Part[FiledTable], "tables", MAX_FILED)),
        "log": Split(_taker(lists.log, Part[Logged], "log", MAX_LOG)),
    }


def _taker(spool: Spool[Item], part: type[Part[Item]], name: str, most: int) -> Callable[[Any, Any], None]:
    return lambda place, given: _add(spool, _valid(part, given, (name, place)), most, f"entries in “{name}”")


def _add(spool: Spool[Item], item: Item, most: int, what: str) -> None:
    if len(spool) >= most:
        raise Refused(f"A campaign’s file has at most {most:,} {what}.")
    spool.append(item)


def _valid(
    part: type[Part[Item]], given: object, at: tuple[object, ...] = (), bounds: type[Bounds] | None = None
) -> Item:
    try:
        item = Stored(part).load({"item": given}).item
        if bounds:
            bounds.model_validate(item)
    except ValidationError as error:
        problem = first_problem(error)
        path = problem.path[1:] if problem.field == "item" else problem.path
        raise Refused(f"{DAMAGED} At {dotted(*at, *path)}: {problem.sentence}") from None
    return item
