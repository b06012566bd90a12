"""What the preview asks about the rows whose ending an import could not read, and the rows that the answers make."""

from dataclasses import dataclass

from rules.cells.columns import NO_WOUND
from rules.effects import AT_ONCE, MAX_EFFECTS, Effect
from rules.notation.rule_list import MAX_RULES, read_rules
from rules.tables.table import Healing, Row
from rules.words import capital
from tables.import_events import GameEvents
from tables.importers import ImportedTable
from tables.importers.endings import NEVER, UNSURE, Ending, Wording, read_ending
from tables.importers.words import says
from tables.importers.wounds import DEATH, USUAL_DC, read_heals

GM_SAYS = Healing(by="gm")
# How an event is put as an answer, where its name would not read as one.
IN_WORDS = {"fight ends": "end of the fight", "healing": "any healing", "sleep": "a night’s sleep"}
MOST_SUGGESTED = 3
HOW_TO_ANSWER = "Write a time such as “2d4 weeks”, a cure such as “surgery”, or both with “or” between."


@dataclass
class Question:
    """How one unsure row ends, or all the rest if `row` is None. `typed` wins over `chosen`."""

    field: str
    row: Row | None
    chosen: str
    typed: str
    events: GameEvents

    @property
    def answers(self) -> list[str]:
        """The one-tap answers, starting with those that the row's own words suggest."""
        text = f"{self.row.name}. {self.row.text}" if self.row else ""
        # A time that one of its rules has taken, such as a deadline, is not how long it takes to heal.
        taken = " ".join(self.row.rules.lines) if self.row else ""
        values = map(str, Wording("", text, self.events.names).values)
        named = [
            self.events.rests.get(each, each) for each in values if "," not in each and each not in taken
        ]
        if self.row and says("of_death", text) and not self.row.rules.timed:
            deadlines = [f"dies in {each} unless treated" for each in named[:1] if each[0].isdigit()]
            named = [*deadlines, "dies", *named]
        answers = [*named[:MOST_SUGGESTED], "1 week", *self.events.usual, "permanent", NO_WOUND, "GM says"]
        return [capital(IN_WORDS.get(each, each)) for each in dict.fromkeys(answers)]

    @property
    def ending(self) -> Ending | None:
        """The answer, or None if there is none that can be read."""
        answer = (self.typed or self.chosen)[:200]
        if answer.lower() in (*self.events.names, *self.events.usual):
            return Ending(NEVER, (answer.lower(),))
        ending = read_heals(answer, self.events.names)
        if ending.healing == UNSURE and ending.deadline and not ending.doubts:
            return ending._replace(healing=GM_SAYS)
        return None if ending.healing == UNSURE else ending

    @property
    def error(self) -> str:
        return HOW_TO_ANSWER if self.typed and not self.ending else ""


def for_game(imported: ImportedTable, events: GameEvents) -> ImportedTable:
    """Returns a table whose rows wait for the game's own events. Woundbook's exports stay as they are."""

    def read_again(row: Row) -> Row:
        if row.unsure and any(name in row.text.lower() for name in events.names):
            ending = read_ending(row.name, row.text, events.names)
            row = settled(row, ending) if ending.cures else row
        return events.fitted(row)

    if not imported.grid or imported.grid.exported_as:
        return imported
    return imported.with_table(rows=tuple(map(read_again, imported.table.rows)))


def settled(row: Row, ending: Ending) -> Row:
    """Returns an unsure row with that ending. A wound keeps its rules, and stays unsure if it has no room for more."""
    assert row.wound
    if ending.healing:
        dc = row.wound.dc or (USUAL_DC if ending.healing.by == "weekly" else None)
        wound = row.wound.model_copy(update={"healing": ending.healing, "dc": dc})
        lines = dict.fromkeys([*row.rules.lines, *ending.rules])
        fits = len(lines) <= MAX_RULES["row"]
        return row.model_copy(update={"wound": wound, "rules": read_rules(lines, "row")}) if fits else row
    # With no wound to carry them, its effects happen at once, or are said if the text does not have them.
    effects = [*row.wound.until_treated, *row.wound.until_healed]
    kept = [
        e if e.kind in AT_ONCE else Effect(kind="note", text=str(e))
        for e in effects
        if e.kind in AT_ONCE or str(e) not in row.text
    ]
    at_once = (*[DEATH] * ending.kills, *row.at_once, *kept)[:MAX_EFFECTS]
    rules = read_rules((line for line in row.rules.lines if line.startswith("at once: add")), "row")
    return row.model_copy(update={"wound": None, "at_once": at_once, "rules": rules})
