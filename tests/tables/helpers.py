"""Working the table pages from a test, as a browser with no scripts would."""

import re
from html.parser import HTMLParser
from pathlib import Path

from rules.cells.phrases import read_effects
from rules.tables.table import Healing, Row, Table, WoundKind
from tables import draft_store, publishing
from tables.drafts.draft import draft_of
from tables.models import WoundTable
from tables.scope import TableScope

GRIM = (Path(__file__).parents[1] / "scenarios/grim.toml").read_text()
BLOG = """Lingering hurts

When someone drops, roll a d6 on this.

1-2. Wrenched knee: -5 ft. movement. Heals in 1d4 days.
3-5. Cracked ribs: -2 all actions. Heals in 1d4 weeks.
6. Lost ear: -2 Perception. Permanent.
"""


def fire(name="Fire", bleeding=1, role="chart", then=None):
    burn = WoundKind(dc=12, until_treated=read_effects(f"bleeding {bleeding}"), healing=Healing(by="weekly"))
    rows = [Row(low=1, high=3, name="Burn", wound=burn), Row(low=4, high=6, name="Flare", then=then)]
    return Table(name=name, role=role, dice="1d6", rows=rows)


def horse():
    return Table(name="Horse", role="location", dice="1d4", rows=[Row(low=1, high=4, location="flank")])


def with_rules(*rules, name="Ailments", role="other"):
    """A table whose one rolled row has those rules, and can become the stage Fever."""
    week = WoundKind(healing=Healing(by="time", dice="1", unit="week"))
    rows = [
        Row(low=1, high=6, name="Bite", wound=week, rules=rules),
        Row(stage=True, name="Fever", wound=week),
    ]
    return Table(name=name, role=role, dice="1d6", rows=rows)


def table_scope_of(game):
    return TableScope(game.campaign.owner, game.campaign)


def drafted(table_scope, table):
    return draft_store.create(table_scope, draft_of(table)).key


def copied(table_scope, key):
    return draft_store.create(table_scope, draft_store.copy_of(table_scope, key)).key


def published(table_scope, table, key=None, **options):
    """A new table, or with `key` the next version of one."""
    key = key or drafted(table_scope, table)
    with draft_store.changing(table_scope, key) as (_, draft):
        draft.head, draft.rows = draft_of(table).head, draft_of(table).rows
    return publishing.publish(table_scope, key, **options).key


class Fields(HTMLParser):
    """What the first form with an action would send, by the id or else the name of each field."""

    def __init__(self, html):
        super().__init__()
        self.names, self.values, self.inside = {}, {}, None
        self.feed(html.partition("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "option" and ("selected" in attrs or self.inside not in self.values):
            self.values[self.inside] = attrs["value"]
        if tag in ("input", "select", "textarea"):
            id = attrs.get("id", attrs["name"]).removeprefix("id_")
            self.names[id], self.inside = attrs["name"], None if tag == "input" else id
            if tag != "select" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
                self.values[id] = attrs.get("value", "on" if "checked" in attrs else "")

    def handle_data(self, data):
        if self.inside and self.lasttag == "textarea":
            self.values[self.inside] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.inside = self.inside if tag == "option" else None

    def sent(self, changes):
        return {self.names[id]: value for id, value in (self.values | changes).items() if value is not None}


class Editor:
    """One open copy of the editor. A cell is named as `dice`, or with its row on the page as `range_2`."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self.show(client.get(url))

    def show(self, response):
        if response.status_code == 200:
            self.html = response.content.decode()
            self.fields = Fields(self.html)
            self.rows = re.findall(r'id="row-([0-9a-f]+)"', self.html)
        return response

    def id(self, cell):
        column, _, row = cell.rpartition("_")
        if row.isdigit():
            return f"{column}-{self.rows[int(row) - 1]}"
        return cell if cell in self.fields.names else f"{cell}-table"

    def __getitem__(self, cell):
        return self.fields.values[self.id(cell)]

    def send(self, do="", **typed):
        sent = self.fields.sent({self.id(cell): text for cell, text in typed.items()})
        return self.show(self.client.post(self.url, sent | {"do": do}))

    def press(self, verb, row, **typed):
        return self.send(f"{verb}:{self.rows[row - 1]}", **typed)

    def fault(self, cell):
        found = re.search(rf'id="fault-{self.id(cell)}">([^<]*)', self.html)
        return found and found[1]

    @property
    def odds(self):
        return re.findall(r"</meter> ([^<]*)", self.html)


def stored():
    """Returns every stored table, by name."""
    return {table.name: table for table in WoundTable.objects.all()}
