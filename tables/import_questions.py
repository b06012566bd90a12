"""What the preview asks about the rows whose ending an import could not read, and the rows that the answers make."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice

from rules.cells.columns import NO_WOUND
from rules.effects import AT_ONCE, MAX_EFFECTS, Effect
from rules.notation.rule_list import MAX_RULES, NO_RULES, read_rules
from rules.notation.steps import Die, Treat
from rules.tables.table import Healing, Row
from rules.words import capital, not_yet_said
from tables.import_events import GameEvents
from tables.importers import ImportedTable
from tables.importers.endings import NEVER, TIME, TREATMENT, UNSURE, Ending, read_ending
from tables.importers.hints import Hints
from tables.importers.wounds import DEATH, USUAL_DC, read_heals

GM_SAYS = Healing(by="gm")
# How an event is put as an answer, where its name would not read as one.
IN_WORDS = {"fight ends": "end of the fight", "healing": "any healing", "sleep": "a night’s sleep"}
MOST_SUGGESTED = 3
DEADLINE_STEPS = ((Die(),), (Treat(),))
HOW_TO_ANSWER = (
    "Write a time such as “2d4 weeks” or “3 weeks after surgery”, a cure such as “surgery”, "
    "both with “or” between, or a deadline such as “dies in 1d6 hours unless treated”."
)
OTHER_TREATMENT = (
    "Something else treats this wound too. Write “after treatment”, or a deadline with the same cure."
)
AT_ONCE_DIES, NOT_LETHAL, AS_TYPED = "Dies at once", "Not lethal", "Only what is typed"


@dataclass
class Question:
    """Asks how an unsure row ends or, if `row` is None, how every row with no answer of its own does.

    Its three answers (`chosen`, `chosen_death` and `typed`) combine into one ending, or else give an `error`.
    """

    field: str
    row: Row | None
    chosen: str
    chosen_death: str
    typed: str
    events: GameEvents

    @property
    def _has_deadline(self) -> bool:
        return bool(self.row and Die() in self.row.rules.steps)

    @cached_property
    def _hints(self) -> Hints:
        name, text = (self.row.name, self.row.text) if self.row else ("", "")
        return Hints(name, text, self.events.names, self._has_deadline)

    @cached_property
    def deaths(self) -> list[str]:
        """The one-tap answers to whether it kills. There are none unless the row's words leave that open."""
        deadlines = list(islice(filter(self._read_answer, self._hints.deadlines), MOST_SUGGESTED))
        return [*(deadlines or [AT_ONCE_DIES]), NOT_LETHAL] if deadlines or self._hints.lethal else []

    @property
    def answers(self) -> list[str]:
        """The one-tap answers to how it heals, starting with those that the row's own words suggest."""
        rules = self.row.rules if self.row else NO_RULES
        # A deadline, or the time of a passing effect, is not how long it takes to heal.
        taken = {time for line in rules.lines for time in re.findall(TIME, line.replace(" + ", "+"))}
        taken |= set(self._hints.times_to_die)
        named = [*dict.fromkeys(self.events.rests.get(each, each) for each in self._hints.endings)]
        named = [each for each in named if each.partition(" after ")[0] not in {*taken, *rules.by_event}]
        named = named[:MOST_SUGGESTED]
        usual = [each for each in ("1 week", *self.events.usual) if each not in taken]
        no_wound = [] if self._has_deadline else [NO_WOUND]
        answers = [*named, *usual, "permanent", *no_wound, "GM says"]
        # This answer is the only way to clear one that was tapped.
        answers += [AS_TYPED] * bool(self.typed and self.chosen)
        return [capital(IN_WORDS.get(each, each)) for each in dict.fromkeys(answers)]

    def _read_answer(self, answer: str) -> Ending | None:
        """Returns the ending that one answer states, or None. A deadline alone leaves the healing unsure."""
        if answer.lower() in (*self.events.names, *self.events.usual):
            return Ending(NEVER, (answer.lower(),))
        ending = read_heals(answer[:200], self.events.names)
        if ending.deadline and ending.healing == NEVER and answer == self.chosen_death:
            return ending._replace(healing=UNSURE)
        return None if ending.healing == UNSURE and (ending.doubts or not ending.deadline) else ending

    @cached_property
    def _given_answers(self) -> dict[str, Ending | None]:
        """Each answer that was given, with what it states."""
        given = (self.chosen_death, self.chosen, self.typed)
        return {each: self._read_answer(each) for each in given if each not in ("", NOT_LETHAL, AS_TYPED)}

    @property
    def error(self) -> str:
        if None in self._given_answers.values():
            return HOW_TO_ANSWER
        if self.chosen_death == NOT_LETHAL and any(
            e and (e.deadline or e.kills) for e in self._given_answers.values()
        ):
            return f"“{NOT_LETHAL}” and “{self.typed}” cannot both hold. Change one of them."
        for (one, first), (other, second) in combinations(self._given_answers.items(), 2):
            if first and second and _disagree(first, second):
                return f"“{one}” and “{other}” cannot both hold. Change one of them."
        given = [each for each in self._given_answers.values() if each]
        deadline = next((each.deadline for each in given if each.deadline), ())
        rules = read_rules(deadline, "row") or (self.row.rules if self.row else NO_RULES)
        treats = {rule.event for rule in rules if Treat() in rule.steps}
        if any(each.start not in ("", TREATMENT) and treats - {each.start} for each in given):
            return OTHER_TREATMENT
        return ""

    def ending(self, usual: Ending | None = None) -> Ending | None:
        """Returns the ending that the answers combine into, `usual` if there are no answers, or None for an error."""
        if self.error:
            return None
        given = [each for each in self._given_answers.values() if each]
        if not given:
            # An answer for all the rest must not take away the wound that holds a deadline.
            return None if usual and not usual.healing and self._has_deadline else usual
        if not given[0].healing:
            return given[0]
        healing = next(filter(None, map(_own_healing, given)), None)
        cures = tuple(cure for each in given for cure in each.cures)
        deadline = next((each.deadline for each in given if each.deadline), ())
        start = next((each.start for each in given if each.start), "")
        return Ending(healing or (NEVER if cures else GM_SAYS), cures, deadline, start=start)


def _own_healing(ending: Ending) -> Healing | None:
    """Returns how an answer says that time heals the wound, or None if it names only a cure or a deadline."""
    is_silent = ending.healing == UNSURE or (ending.healing == NEVER and ending.cures)
    return None if is_silent else ending.healing


def _disagree(one: Ending, other: Ending) -> bool:
    if not (one.healing and other.healing):
        return one.healing != other.healing
    pairs = (_own_healing(one), _own_healing(other)), (one.deadline, other.deadline), (one.start, other.start)
    return any(a and b and a != b for a, b in pairs)


def for_game(imported: ImportedTable, events: GameEvents) -> ImportedTable:
    """Returns a table whose rows wait for the game's own events. Woundbook's exports stay as they are."""

    def read_again(row: Row) -> Row:
        written = imported.written_rules(row)
        if row.unsure and any(name in row.text.lower() for name in events.names):
            ending = read_ending(row.name, row.text, events.names)
            row = settled(row, ending) if ending.rules else row
        return events.fitted(row, written)

    if imported.is_export:
        return imported
    return imported.with_table(rows=tuple(map(read_again, imported.table.rows)))


def settled(row: Row, ending: Ending) -> Row:
    """Returns an unsure row with that ending. A wound keeps its rules, and stays unsure if it has no room for more."""
    assert row.wound
    if ending.healing:
        dc = row.wound.dc or (USUAL_DC if ending.healing.by == "weekly" else None)
        wound = row.wound.model_copy(update={"healing": ending.by_itself, "dc": dc})
        # An answer's deadline takes the place of the one that was read.
        kept_rules = (rule for rule in row.rules if not (ending.deadline and rule.steps in DEADLINE_STEPS))
        lines = dict.fromkeys([*(rule.text for rule in kept_rules), *ending.rules])
        fits = len(lines) <= MAX_RULES["row"]
        return row.model_copy(update={"wound": wound, "rules": read_rules(lines, "row")}) if fits else row
    # With no wound to carry them, its effects happen at once, or are said if the text does not have them.
    effects = [*row.wound.until_treated, *row.wound.until_healed]
    kept = [
        e if e.kind in AT_ONCE else Effect(kind="note", text=str(e))
        for e in effects
        if (e.kind in AT_ONCE and e.kind != "note") or not_yet_said(str(e), row.text)
    ]
    at_once = (*[DEATH] * ending.kills, *row.at_once, *kept)[:MAX_EFFECTS]
    rules = read_rules((line for line in row.rules.lines if line.startswith("at once: add")), "row")
    return row.model_copy(update={"wound": None, "at_once": at_once, "rules": rules})
