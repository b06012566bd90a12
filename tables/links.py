"""Rows that lead to other tables: where they may lead, and what is reached that way."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from rules.tables.table import LOCATION
from tables.drafts.draft import Draft
from tables.drafts.review import Review
from tables.importers.limits import quoted
from tables.models import WoundTable
from tables.scope import TableScope
from tables.table_sets import USUAL_ROLES, reached

USUAL_WORDS = {LOCATION: "The character’s hit locations", "injury": "The campaign’s injury check"}
KEY = re.compile("[0-9a-f]{12}")
MOST_STEPS_NAMED = 6


def review(table_scope: TableScope, key: str, draft: Draft) -> Review:
    tables = table_scope.tables
    ways_back = cache(lambda: _ways_back(tables, key, draft.head["role"]))

    def fault(target: str) -> str | None:
        if target not in tables:
            if KEY.fullmatch(target):
                return "There is no table to roll on: it was deleted. Choose another, or Nothing."
            return f"There is no table {quoted(target)} here."
        if tables[target].retired and table_scope.keeps(tables[target]) and not tables[key].retired:
            return f"{tables[target].name} is retired. Bring it back, or choose another table."
        if target not in ways_back():
            return None
        loop = [key, target]
        while loop[-1] != key and len(loop) < MOST_STEPS_NAMED:
            loop.append(ways_back()[loop[-1]])
        steps = " leads to ".join(quoted(name_of(tables, step)) for step in loop)
        return f"This makes a loop: {steps}{'' if loop[-1] == key else ', and so on'}."

    return Review(draft, fault)


def _ways_back(tables: Mapping[str, WoundTable], key: str, role: str) -> dict[str, str]:
    """Each table from which a roll can come to this one, with its next step on the way."""
    led_from = defaultdict(list)
    for other, table in tables.items():
        for target in () if other == key else table.leads_to:
            led_from[target].append(other)
        # Any table with one of these roles may be the one that a campaign or a character has for it.
        if (its_role := role if other == key else table.role) in USUAL_ROLES:
            led_from[other].append(its_role)
    steps = {key: key}
    for target in reached([key], led_from):
        for other in led_from[target]:
            steps.setdefault(other, target)
    return steps


def links_in(draft: Draft) -> list[str]:
    return sorted({row["then"].strip() for row in draft.rows if row.counts} - {""})


def ahead(table_scope: TableScope, keys: list[str]) -> list[WoundTable]:
    """Those tables, and all that they lead to."""
    tables = table_scope.tables
    found = reached(keys, {key: table.leads_to for key, table in tables.items()}) if keys else []
    return [tables[key] for key in found if key in tables]


def waiting(table_scope: TableScope, key: str, draft: Draft) -> list[WoundTable]:
    """The tables that this draft leads to and that have never been published. They go out with it."""
    return [table for table in ahead(table_scope, links_in(draft)) if table.key != key and not table.version]


def parents(table_scope: TableScope, key: str) -> list[WoundTable]:
    """The published tables that are kept here, are not retired, and lead straight to this one."""
    live = (table for table in table_scope.tables.values() if table.version and not table.retired)
    return [table for table in live if key in table.leads_to and table_scope.keeps(table)]


def name_of(tables: Mapping[str, WoundTable], key: str) -> str:
    if key in tables:
        return USUAL_WORDS.get(key, tables[key].name)
    return "A deleted table" if KEY.fullmatch(key) else key
