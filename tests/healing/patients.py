"""Gus, with whatever treated wounds a test describes, from a table of his own."""

from rules.settings import Settings
from rules.tables.table import Table
from rules.tables.table_set import PublishedTable, TableSet
from tests.games import RulesGame

BANDS = [{"at_least": 12, "leaves": "light"}, {"at_least": 16}]


def fort(amount):
    return {"kind": "modifier", "name": "fort", "amount": amount}


def wound(*effects, **kind):
    return {"until_healed": effects, **kind}


def weekly(dc, *effects, **kind):
    return wound(*effects, dc=dc, healing={"by": "weekly"}, **kind)


def timed(count, *effects, unit="day", care=(), stalls=False, **kind):
    healing = {"by": "time", "dice": str(count), "unit": unit, "care": care, "stalls": stalls}
    return wound(*effects, healing=healing, **kind)


def patient(*kinds, care=None, **options):
    """`options` are the campaign's settings and Gus's sheet. His wounds are Hurt 1, Hurt 2 and so on."""
    rows = [{"name": f"Hurt {n}", "wound": kind} for n, kind in enumerate(kinds, 1)]
    table = Table(name="Hurts", dice="1d6", rows=rows or [{}])
    settings = {name: options.pop(name) for name in options.keys() & Settings.model_fields}
    game = RulesGame(table_set=TableSet((PublishedTable("hurts", 1, table),)), **settings)
    game.add("Gus", **options)
    for n, row in enumerate(rows, 1):
        game.do("add_wound", character="Gus", like={"table": "hurts", "row": row["name"]})
        if "dc" in row["wound"]:
            game.do("treat_wound", wound=f"Gus#{n}")
    game.do("set_care", character="Gus", **care or {})
    return game
