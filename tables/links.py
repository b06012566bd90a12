"""Checks and follows the links by which a row leads to another table."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from rules.tables.table import LOCATION, Table
from rules.tables.table_set import USUAL_ROLES
from tables.drafts.draft import Draft, Line
from tables.drafts.review import Review
from tables.importers.limits import quoted
from tables.models import WoundTable
from tables.scope import TableScope
from tables.table_sets import reachable, reachable_keys

USUAL_TABLE_NAMES = {LOCATION: "The character’s hit locations", "injury": "The campaign’s injury check"}
KEY = re.compile("[0-9a-fr][0-9a-f]{11}")
MOST_STEPS_NAMED = 6


def review(scope: TableScope, key: str, draft: Draft, source: Table | None = None) -> Review:
    """Returns a draft's review, including links to missing or retired tables and links that make a loop."""
    tables = scope.tables
    next_steps = cache(lambda: _next_steps_to(tables, key, draft.head))

    def fault(target: str) -> str | None:
        if target not in tables:
            if KEY.fullmatch(target):
                return "There is no table to roll on: it was deleted. Choose another, or Nothing."
            return f"There is no table {quoted(target)} here."
        if tables[target].retired and scope.owns(tables[target]) and not tables[key].retired:
            return f"{tables[target].name} is retired. Bring it back, or choose another table."
        if target not in next_steps():
            return None
        loop = [key, target]
        while loop[-1] != key and len(loop) < MOST_STEPS_NAMED:
            loop.append(next_steps()[loop[-1]])
        steps = " leads to ".join(quoted(name_of(tables, step)) for step in loop)
        return f"This makes a loop: {steps}{'' if loop[-1] == key else ', and so on'}."

    return Review(draft, fault, source)


def _next_steps_to(tables: Mapping[str, WoundTable], key: str, head: Line) -> dict[str, str]:
    """Maps each table from which a roll can reach this one to the next table on the way."""
    led_from = defaultdict(list)
    for other, table in tables.items():
        for target in () if other == key else table.leads_to:
            led_from[target].append(other)
        # Any table with one of these roles may be the one that a campaign or a character has for it.
        if (its_role := head["role"] if other == key else table.role) in USUAL_ROLES:
            led_from[other].append(its_role)
        # What leads to a ruleset's table leads to the one that replaces it.
        if table.source == "ruleset" and table.name.casefold() == head.name.casefold():
            led_from[key].append(other)
    steps = {key: key}
    for target in reachable([key], led_from):
        for other in led_from[target]:
            steps.setdefault(other, target)
    return steps


def links_in(draft: Draft) -> list[str]:
    """Returns the keys of the tables that a draft's rows lead to."""
    return sorted({row["then"].strip() for row in draft.rows if row.is_filled} - {""})


def reachable_tables(scope: TableScope, keys: list[str]) -> list[WoundTable]:
    """Returns those tables, and every table that can be reached from them."""
    tables = scope.tables
    found = reachable_keys(keys, tables) if keys else []
    return [tables[key] for key in found if key in tables]


def unpublished_targets(scope: TableScope, key: str, draft: Draft) -> list[WoundTable]:
    """Returns the never-published tables that a draft leads to, which are published along with it."""
    return [
        table for table in reachable_tables(scope, links_in(draft)) if table.key != key and not table.version
    ]


def published_parents(scope: TableScope, key: str) -> list[WoundTable]:
    """Returns the scope's own published tables that lead straight to this one and are not retired."""
    live = (table for table in scope.tables.values() if table.version and not table.retired)
    return [table for table in live if key in table.leads_to and scope.owns(table)]


def drafts_leading_to(scope: TableScope, key: str) -> list[WoundTable]:
    """Returns the scope's other tables whose drafts have a row that leads to this one."""
    drafts = WoundTable.objects.filter(campaign=scope.campaign, draft__contains=f'"then":"{key}"')
    return list(drafts.exclude(key=key).defer("draft").order_by("name"))


def name_of(tables: Mapping[str, WoundTable], key: str) -> str:
    """Returns the name to show for a link's target, even if that table is gone."""
    if key in tables:
        return USUAL_TABLE_NAMES.get(key, tables[key].name)
    return "A deleted table" if KEY.fullmatch(key) else key
