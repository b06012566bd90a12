"""Rows that lead to other tables: where they may lead, and what is reached that way."""

from collections.abc import Iterable, Mapping

from injuries.drafts.draft import Draft
from injuries.drafts.review import Review
from injuries.models import WoundTable
from injuries.reading.limits import quoted
from injuries.reading.links import loop_in
from injuries.shelves import USUAL_ROLES
from injuries.tables.bookcase import Bookcase
from rules.tables import LOCATION

USUAL_WORDS = {LOCATION: "The character’s hit locations", "injury": "The campaign’s injury check"}


def review(bookcase: Bookcase, key: str, draft: Draft) -> Review:
    tables = bookcase.tables
    roles = {other: table.role for other, table in tables.items()} | {key: draft.head["role"]}
    leads_to = {other: table.leads_to for other, table in tables.items()}
    # Any table with one of these roles may be the one that a campaign or a character has for it.
    for role in USUAL_ROLES:
        leads_to[role] = [*leads_to[role], *(other for other in roles if roles[other] == role != other)]

    def fault(target: str) -> str | None:
        if target not in tables:
            return f"There is no table {quoted(target)} here."
        graph = leads_to | {key: [target]}
        if key not in (ahead := reached([target], graph)):
            return None
        loop = loop_in({step: graph.get(step, []) for step in ahead})
        return f"This makes a loop: {' leads to '.join(quoted(name_of(tables, step)) for step in loop)}."

    return Review(draft, fault)


def reached(starts: Iterable[str], leads_to: Mapping[str, Iterable[str]]) -> list[str]:
    """Those keys, and every key that they lead to."""
    found = list(dict.fromkeys(starts))
    for key in found:
        found += [target for target in leads_to.get(key, ()) if target not in found]
    return found


def links_in(draft: Draft) -> list[str]:
    return sorted({row["then"].strip() for row in draft.rows if row.counts} - {""})


def waiting(bookcase: Bookcase, key: str, draft: Draft) -> list[WoundTable]:
    """The tables that this draft leads to and that have never been published. They go out with it."""
    tables = bookcase.tables
    ahead = reached(links_in(draft), {other: table.leads_to for other, table in tables.items()})
    return [
        tables[other] for other in ahead if other in tables and other != key and not tables[other].version
    ]


def name_of(tables: Mapping[str, WoundTable], key: str) -> str:
    return USUAL_WORDS.get(key) or (tables[key].name if key in tables else key)
