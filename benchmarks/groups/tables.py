"""Importing, reading and editing a wound table, short and long."""

from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random

from benchmarks.client import Site, new_site
from benchmarks.forms import fields_in
from benchmarks.game import Game
from benchmarks.report import ROWS, SMALL, Run
from benchmarks.samples import brief, interleave

HARMS = ("Cracked", "Torn", "Crushed", "Pierced", "Burnt", "Gashed")
PARTS = ("rib", "knee", "shoulder", "hand", "jaw", "hip", "ankle")
EFFECTS = ("-{} to all actions", "Bleeding {}", "Stunned for {} rounds", "-{} to attacks; half speed")


def csv_of(rows: int, seed: int) -> str:
    """No two are alike, so that no cache helps."""
    random, lines = Random(seed), [f"Mishaps {seed}", f"d{rows},Name,Description,Effects,DC,Heals"]
    for roll in range(1, rows + 1):
        part, effect = random.choice(PARTS), random.choice(EFFECTS).format(random.randint(1, 4))
        text = f'"The blow lands on the {part}, and {random.randint(2, 9999)} stars dance before your eyes."'
        heals = f"1d{random.choice((4, 6, 8))} {random.choice(('days', 'weeks'))}"
        lines.append(f"{roll},{random.choice(HARMS)} {part},{text},{effect},{random.randint(10, 25)},{heals}")
    return "\n".join(lines)


class EditorContext:
    """A campaign with one published table of that many rows."""

    def __init__(self, site: Site, rows: int) -> None:
        self.site, self.gm, self.rows, self.seeds = site, site.gm, rows, count()
        self.game = Game(site.gm, "charts")
        self.path = f"{self.game.home}tables/{self._import()[0]}/"

    def _csv(self) -> str:
        return csv_of(self.rows, next(self.seeds))

    def _import(self) -> tuple[str, float]:
        answer = self.game.api("/tables", {"text": self._csv()})
        (table,) = answer.json["tables"]
        if len(table["rows"]) != self.rows or not table["version"]:
            raise RuntimeError(f"The table was not published whole: {table['problems'][:3]}")
        return table["key"], answer.ms

    def preview(self):
        return self.gm.submit(f"{self.game.home}tables/import/", {"text": self._csv()})

    def publish(self) -> float:
        fields = fields_in(self.preview().text) | {"do": "publish"}
        return self.gm.submit(f"{self.game.home}tables/import/preview/", fields, expect=[302]).ms

    def page(self, path: str) -> float:
        return self.gm.get(self.path + path).ms

    def edit(self) -> float:
        fields = fields_in(self.gm.get(f"{self.path}edit/").text)
        cell = [name for name in fields if name.startswith("cell.") and ".name." in name][-1]
        sent = {name: value for name, value in fields.items() if not name.startswith("cell.")}
        typed = {cell: f"Bruise {next(self.seeds)}"}
        return self.gm.post(f"{self.path}edit/", sent | typed, {"HX-Request": "true"}).ms

    def read_table(self) -> float:
        file = self.site.installation.folder / "table.csv"
        file.write_text(self._csv())
        return self.site.installation.run("read-table", file).ms

    def by_name(self) -> dict[str, Callable[[], float]]:
        return {
            "Table": partial(self.page, ""),
            "Table export": partial(self.page, "1/export.csv"),
            "Table editor": partial(self.page, "edit/"),
            "Table editor, saving a cell": self.edit,
            "Import: preview": lambda: self.preview().ms,
            "Import: publish": self.publish,
            "Import: API": lambda: self._import()[1],
            "`woundbook read-table`": self.read_table,
        }


def measure(run: Run) -> None:
    """Import of a 1,000-row table, the editor, and `read-table`."""
    with new_site() as site:
        short, long = (EditorContext(site, rows).by_name() for rows in (20, 1000))
        for name in short:
            few, many = interleave(run.times(4), short[name], long[name], warm_ups=1)
            run.cell(name, SMALL, brief(few))
            run.cell(name, ROWS, brief(many))
            if name.startswith("Import"):
                run.row(name.replace("Import", "Import of a 1,000-row table"), many, "ms", 1000)
