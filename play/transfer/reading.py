"""Reading a campaign's file, which anybody may have written."""

import json
from collections.abc import Collection, Iterable, Iterator

from pydantic import ValidationError

from healing.tracks import LEFT_BY_WOUND
from injuries.drafts.columns import COLUMNS, HEADING
from injuries.reading.links import loop_in
from injuries.shelves import links_of
from play.transfer.bounds import CharacterBounds
from play.transfer.contents import MAX_FILE_BYTES, CampaignFile
from play.transfer.soundness import Claim, claims_about
from rules import builtin
from rules.errors import Refused
from rules.values import MAX_CHARACTERS, MAX_NAME, message_of

FOREIGN = "That is not a campaign’s file. Download one from a campaign’s settings."
DAMAGED = "That file cannot be played."


def read(data: bytes) -> CampaignFile:
    if len(data) > MAX_FILE_BYTES:
        raise Refused(f"A campaign’s file is at most {MAX_FILE_BYTES // 10**6} MB.")
    file = _parsed(data)
    state = file.state
    for place, character in enumerate(file.characters):
        try:
            CharacterBounds.model_validate(character)
        except ValidationError as error:
            raise _out_of_bounds(error, "characters", place) from None
    _require(_roster(file))
    _require(_tables(file))
    for character in file.characters:
        _require(claims_about(character, state), character.name)
    return file


def _parsed(data: bytes) -> CampaignFile:
    try:
        return CampaignFile.model_validate_json(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError:
        raise Refused(FOREIGN) from None
    except ValidationError as error:
        faults = {fault["loc"]: fault for fault in error.errors(include_url=False)}
        if () in faults and b'"campaign"' in data[:100]:
            raise Refused(f"That file is damaged or cut short. {message_of(faults[()])}") from None
        if () in faults or ("woundbook",) in faults:
            raise Refused(FOREIGN) from None
        if ("format",) in faults and isinstance(faults["format",]["input"], int):
            raise Refused("That file comes from a newer Woundbook. Upgrade this one first.") from None
        raise _out_of_bounds(error) from None


def _out_of_bounds(error: ValidationError, *within: object) -> Refused:
    fault = error.errors(include_url=False)[0]
    place = ".".join(str(step)[:MAX_NAME] for step in (*within, *fault["loc"]))
    return Refused(f"{DAMAGED} At {place}: {message_of(fault)}")


def _require(claims: Iterable[Claim], about: str = "") -> None:
    for holds, fault in claims:
        if not holds:
            raise Refused(f"{DAMAGED} {f'{about}: ' if about else ''}{fault}.")


def _are_distinct(ids: Collection[str]) -> bool:
    return len(set(ids)) == len(ids)


def _roster(file: CampaignFile) -> Iterator[Claim]:
    state = file.state
    yield len(state.characters) == len(file.characters), "Two characters have the same id"
    yield len(state.roster) <= MAX_CHARACTERS, f"At most {MAX_CHARACTERS} characters can be in play"
    injuries = [injury.id for character in file.characters for injury in character.injuries]
    scars_to_come = [wound.id + LEFT_BY_WOUND for character in file.characters for wound in character.wounds]
    yield _are_distinct(injuries + scars_to_come), "Two injuries have the same id"
    named = {*file.gm_notes, *(id for player in file.players for id in player.characters)}
    yield named <= state.characters.keys(), "A note or a player belongs to a character who is not in it"


def _tables(file: CampaignFile) -> Iterator[Claim]:
    yield _are_distinct([table.key for table in file.tables]), "Two tables have the same key"
    yield _are_distinct([pick.key for pick in file.picks]), "A table is picked twice"
    for table in file.tables:
        yield table.published or (table.draft and not table.retired), "A table has no published version"
        if table.draft:
            known = table.draft.head.keys() <= HEADING.keys()
            yield (
                known and all(row.keys() <= COLUMNS.keys() for row in table.draft.rows),
                "A draft has odd cells",
            )
    leads_to = {table.key: links_of(table.published) for table in file.tables if table.published}
    used = {pick.key for pick in file.picks}.union(*leads_to.values())
    used |= {
        character.location_table for character in file.characters if character.location_table is not None
    }
    yield used <= {*leads_to, *builtin.KEYS}, "It uses a table that is not in it"
    yield not loop_in(leads_to), "Its tables lead round in a loop"
