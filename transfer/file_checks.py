"""Checking that the parts of a campaign's file agree with each other."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from rules.errors import Refused
from rules.state import LASTING_ID_SUFFIX, State
from rules.tables import builtin
from rules.tables.table_set import is_of_a_ruleset
from rules.values import MAX_CHARACTERS
from tables.drafts.columns import COLUMNS, HEADING
from tables.importers.tables import loop_in
from tables.table_sets import links_of
from transfer.character_checks import Claim, claims_about, claims_about_past
from transfer.file_format import CampaignFile, Lists
from transfer.progress import Report, counted

DAMAGED = "That file cannot be played."


def check(file: CampaignFile, report: Report) -> None:
    """Raises `Refused` at the first inconsistency in the file."""
    heading, lists = file
    state, used = (
        State(heading.read_ruleset(), heading.settings, heading.now),
        {pick.key for pick in heading.picks},
    )
    _require([(len(used) == len(heading.picks), "A table is picked twice")])
    _require(_roster_claims(lists, state, used))
    _require(_table_claims(lists, used - {table.key for table in state.ruleset.tables}, report))
    past, injuries = iter(lists.past), set[str]()
    for character in counted(lists.characters, len(lists.characters), "Checking the characters", report):
        _require(claims_about(character, state), character.name)
        ids = [injury.id for injury in character.injuries]
        ids += [wound.id + LASTING_ID_SUFFIX for wound in character.wounds]
        for wound in islice(past, len(lists.past_orders.get(character.id, ()))):
            _require(claims_about_past(wound, state.now), character.name)
            ids.append(wound.id)
        _require((_is_new(id, injuries), "Two injuries have the same id") for id in ids)


def _require(claims: Iterable[Claim], about: str = "") -> None:
    """Raises `Refused` at the first claim that does not hold. `about` names the character at fault."""
    for holds, fault in claims:
        if not holds:
            raise Refused(f"{DAMAGED} {f'{about}: ' if about else ''}{fault}.")


def _is_new(id: str, seen: set[str]) -> bool:
    """Adds the id to `seen`, and returns whether it was new."""
    is_new = id not in seen
    seen.add(id)
    return is_new


def _roster_claims(lists: Lists, state: State, used: set[str]) -> Iterator[Claim]:
    """Yields what must hold of the characters, notes and players.

    As it goes, it adds those in play to `state`, without injuries, and their location tables to `used`.
    """
    ids: set[str] = set()
    for character in lists.characters:
        yield _is_new(character.id, ids), "Two characters have the same id"
        if not character.retired:
            state.characters[character.id] = replace(character, wounds=[], lasting=(), marks=(), cleared=())
        yield len(state.characters) <= MAX_CHARACTERS, f"At most {MAX_CHARACTERS} characters can be in play"
        if character.location_table is not None:
            used.add(character.location_table)
    yield all(id in ids for id, _ in lists.gm_notes), "A note is about a character who is not in it"
    yield (
        all(ids.issuperset(p.characters) for p in lists.players),
        "A player has a character who is not in it",
    )


def _table_claims(lists: Lists, used: set[str], report: Report) -> Iterator[Claim]:
    """Yields what must hold of the tables and the links between them."""
    keys, leads_to = set[str](), {}
    for table in counted(lists.tables, len(lists.tables), "Checking the tables", report):
        yield _is_new(table.key, keys), "Two tables have the same key"
        yield table.published or (table.draft and not table.retired), "A table has no published version"
        if table.draft:
            known = table.draft.head.keys() <= HEADING.keys()
            known = known and all(row.keys() <= COLUMNS.keys() for row in table.draft.rows)
            yield known, "A draft has odd cells"
        if table.published:
            leads_to[table.key] = links_of(table.published)
    stored = {key for key in used.union(*leads_to.values()) if not is_of_a_ruleset(key)}
    yield stored <= {*leads_to, *builtin.KEYS}, "It uses a table that is not in it"
    yield not loop_in(leads_to), "Its tables lead round in a loop"
