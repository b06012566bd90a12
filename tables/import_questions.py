"""What the preview asks about the rows whose ending an import could not read, and the rows that the answers make."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice

from rules.cells.columns import NO_WOUND
from rules.cells.phrases import read_effects
from rules.effects import AT_ONCE, MAX_EFFECTS, Effect
from rules.notation.rule import Rule
from rules.notation.rule_list import MAX_RULES, NO_RULES, read_rules
from rules.notation.steps import Become, Die, Treat
from rules.tables.table import Healing, Row, WoundKind
from rules.words import capital, not_yet_said
from tables.import_events import GameEvents
from tables.importers import ImportedTable
from tables.importers.deadlines import TREATMENT, Deadline
from tables.importers.endings import NEVER, UNSURE, Ending, read_ending
from tables.importers.hints import Hints
from tables.importers.row_names import NO_ROWS, RowNames
from tables.importers.times import TIME, can_start, event_called
from tables.importers.treatments import is_cure_name, marked, names_simple_aid, with_cures_marked
from tables.importers.words import says
from tables.importers.wounds import DEATH, USUAL_DC, read_heals

GM_SAYS = Healing(by="gm")
# How an event is put as an answer, where its name would not read as one.
IN_WORDS = {"fight ends": "end of the fight", "healing": "any healing", "sleep": "a night’s sleep"}
MOST_SUGGESTED = 3
HOW_TO_ANSWER = (
    "Write a time such as “2d4 weeks” or “3 weeks after surgery”, a cure such as “surgery” or "
    "“cured by holy water”, both with “or” between, or a deadline such as “dies in 1d6 hours unless treated” "
    "or “becomes Gangrene in 2 days without surgery”."
)
OTHER_TREATMENT = (
    "Something else treats this wound too. Write “after treatment”, or a deadline with the same cure."
)
AT_ONCE_DIES, NOT_LETHAL, AS_TYPED = "Dies at once", "Not lethal", "Only what is typed"
NO_WORSE = "Gets no worse"
# These follow a time, for a row that may leave a lasting effect.
LEAVES, LEAVES_NOTHING = ", then the lasting effect", ", with nothing lasting"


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
    # The rows of its table that the wound could become.
    rows: RowNames = NO_ROWS

    @property
    def _has_deadline(self) -> bool:
        return bool(self.row and (Die() in self.row.rules.steps or self.row.next_rows))

    @cached_property
    def _deadline(self) -> Deadline | None:
        """The deadline that was read. The game's usual treatment stands for any, unless the row names it."""
        if not self.row or not (rule := next(filter(_is_deadline, self.row.rules), None)):
            return None
        treats = tuple(each.event for each in self.row.rules if each.steps == (Treat(),) and each.event)
        if treats in ((), (self.events.treatment,)) and self.events.treatment not in self.row.text.lower():
            treats = (TREATMENT,)
        becomes = next((step.row for step in rule.steps if isinstance(step, Become)), "")
        time = str(rule.span).replace(" + ", "+")
        return Deadline(time, treats if rule.is_about_treatment else (), becomes=becomes)

    @cached_property
    def _hints(self) -> Hints:
        name, text = (self.row.name, self.row.text) if self.row else ("", "")
        return Hints(name, text, self.events.names, self.rows, self._deadline)

    @cached_property
    def deaths(self) -> list[str]:
        """The one-tap answers to whether it kills or worsens. There are none unless its words leave that open."""
        changes, deadlines = (
            list(islice(filter(self._read_answer, each), MOST_SUGGESTED))
            for each in (self._hints.changes, self._hints.deadlines)
        )
        if self._has_deadline:
            return changes + deadlines
        if deadlines or self._hints.lethal:
            return [*changes, *(deadlines or [AT_ONCE_DIES]), NOT_LETHAL]
        return [*changes, NO_WORSE] if changes else []

    @property
    def may_name_a_cure(self) -> bool:
        """Whether a typed cure would take the place of the usual treatment, against a deadline."""
        has_deadline = self._deadline.takes_any_treatment if self._deadline else bool(self.deaths)
        return has_deadline and not (self.row and names_simple_aid(self.row.text))

    @property
    def deaths_label(self) -> str:
        """The question that `deaths` answer."""
        if self._hints.changes:
            return "Does it get worse?"
        return "What saves them?" if self._has_deadline else "Does it kill?"

    @property
    def answers(self) -> list[str]:
        """The one-tap answers to how it heals, starting with those that the row's own words suggest."""
        rules = self.row.rules if self.row else NO_RULES
        may_leave = bool(self.row and self.row.wound and self.row.wound.lasting.get("severe"))
        # A deadline is not how long it takes to heal. Nor is the time of a passing effect, unless more follows it.
        lines = (rule.text for rule in rules if not (may_leave and rule.when == "at once"))
        taken = {time for line in lines for time in re.findall(TIME, line.replace(" + ", "+"))}
        taken |= {*self._hints.times_to_die, *re.findall(TIME, " ".join(self._hints.changes[:1]))}
        named = [*dict.fromkeys(self.events.rests.get(each, each) for each in self._hints.endings)]
        named = [each for each in named if each.partition(" after ")[0] not in {*taken, *rules.by_event}]
        named = named[:MOST_SUGGESTED]
        if may_leave:
            named = [*(each + LEAVES for each in named), *(each + LEAVES_NOTHING for each in named[:1])]
        usual = [each for each in ("1 week", *self.events.usual) if each not in taken]
        no_wound = [] if self._has_deadline else [NO_WOUND]
        answers = [*named, *usual, "permanent", *no_wound, "GM says"]
        # This answer is the only way to clear one that was tapped.
        answers += [AS_TYPED] * bool(self.typed and self.chosen)
        return [capital(IN_WORDS.get(each, each)) for each in dict.fromkeys(answers)]

    def _read_answer(self, answer: str) -> Ending | None:
        """Returns the ending that one answer states, or None. A deadline alone leaves the healing unsure."""
        plain = answer[:200].lower().replace("’", "'").removesuffix(LEAVES).removesuffix(LEAVES_NOTHING)
        if plain in (*self.events.names, *self.events.usual):
            ending: Ending | None = Ending(NEVER, (plain,))
        else:
            ending = self._read_plain(plain) or self._read_plain(self._with_own_cures(plain))
        if ending and ending.deadline and ending.healing == NEVER and answer == self.chosen_death:
            return ending._replace(healing=UNSURE)
        return ending and ending._replace(leaves_nothing=answer.endswith(LEAVES_NOTHING))

    def _read_plain(self, answer: str) -> Ending | None:
        ending = read_heals(answer, self.events.names, self.rows)
        return None if ending.healing == UNSURE and (ending.doubts or not ending.deadline) else ending

    def _with_own_cures(self, answer: str) -> str:
        """Returns an answer with its unknown cures marked. A name alone needs a deadline, or to be the row's word."""
        is_awaited = self._has_deadline or self.chosen_death not in ("", NOT_LETHAL, NO_WORSE)
        if is_cure_name(answer) and (is_awaited or (self.row and answer in self.row.text.lower())):
            return marked(answer)
        return with_cures_marked(answer)

    @cached_property
    def _given_answers(self) -> dict[str, Ending | None]:
        """Each answer that was given, with what it states."""
        given = (self.chosen_death, self.chosen, self.typed)
        silent = ("", NOT_LETHAL, NO_WORSE, AS_TYPED)
        return {each: self._read_answer(each) for each in given if each not in silent}

    @property
    def error(self) -> str:
        if None in self._given_answers.values():
            return HOW_TO_ANSWER
        given = [each for each in self._given_answers.values() if each]
        kills = any(each.kills or (each.deadline and not each.deadline.becomes) for each in given)
        worsens = kills or any(each.deadline for each in given)
        if {NOT_LETHAL: kills, NO_WORSE: worsens}.get(self.chosen_death):
            return f"“{self.chosen_death}” and “{self.typed}” cannot both hold. Change one of them."
        for (one, first), (other, second) in combinations(self._given_answers.items(), 2):
            if first and second and _disagree(first, second):
                return f"“{one}” and “{other}” cannot both hold. Change one of them."
        if deadline := self._combined(given).deadline if given else None:
            treats = {*deadline.treated_by} - {TREATMENT}
        else:
            treats = {rule.event for rule in self.row.rules if Treat() in rule.steps} if self.row else set()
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
        return self._combined(given)

    def _combined(self, given: list[Ending]) -> Ending:
        if not given[0].healing:
            return given[0]
        healing = next(filter(None, map(_own_healing, given)), None)
        cures = tuple(cure for each in given for cure in each.cures)
        deadline = next((each.deadline for each in given if each.deadline), None)
        start = next((each.start for each in given if each.start), "")
        ending = Ending(healing or (NEVER if cures else GM_SAYS), cures, deadline, start=start)
        return self._with_what_saves(ending)._replace(leaves_nothing=any(e.leaves_nothing for e in given))

    def _with_what_saves(self, ending: Ending) -> Ending:
        """Returns the ending with a deadline that only the GM's cure meets, in place of any treatment."""
        deadline = ending.deadline or self._deadline
        if not (deadline and deadline.takes_any_treatment) or (self.row and names_simple_aid(self.row.text)):
            return ending
        if ending.start not in ("", TREATMENT):
            return ending._replace(deadline=deadline._replace(treated_by=(ending.start,)))
        for answer, stated in self._given_answers.items():
            # Magic is on offer for every row, as a way to heal beside the usual treatment.
            cures = (
                [c for c in stated.cures if answer == self.typed or not says("magic", c)] if stated else []
            )
            if not (named := tuple(filter(can_start, cures))):
                continue
            if stated and stated.healing == ending.healing and self.chosen in ("", answer, AS_TYPED):
                return ending._replace(deadline=deadline._replace(treated_by=()))
            # Another answer says how it heals, so the cure only saves them.
            others = tuple(cure for cure in ending.cures if cure not in named)
            return ending._replace(deadline=deadline._replace(treated_by=named), cures=others)
        return ending


def _is_deadline(rule: Rule) -> bool:
    return rule.when == "after" and len(rule.steps) == 1 and isinstance(rule.steps[0], Die | Become)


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
    # A row that names only events which the importer knows has been read already, and with all its cells.
    unknown = [name for name in events.names if event_called(name) != name]

    def read_again(row: Row) -> Row:
        written = imported.written_rules(row)
        if row.unsure and any(name in row.text.lower() for name in unknown):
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
        wound = _settled_wound(row.wound, ending)
        kept_rules = (rule for rule in row.rules if not _is_replaced(rule, ending.deadline))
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


def _is_replaced(rule: Rule, deadline: Deadline | None) -> bool:
    """Returns whether an answer's deadline takes the place of a rule that was read."""
    if not deadline or len(rule.steps) != 1:
        return False
    return isinstance(rule.steps[0], (Treat, Become if deadline.becomes else Die))


def _settled_wound(wound: WoundKind, ending: Ending) -> WoundKind:
    """Returns an unsure wound with that ending, and with its effects in the stages that follow from it."""
    dc = wound.dc or (USUAL_DC if ending.healing == Healing(by="weekly") else None)
    effects = [each for effect in wound.until_healed for each in _while_open(effect, ending.healing)]
    # A lasting modifier takes over from one to the same trait, and does not add to it.
    lasting = wound.lasting.get("severe", ())
    replaced = {each.name for each in effects if each.kind == "modifier" and each not in lasting}
    effects = [each for each in effects if not (each in lasting and each.name in replaced)]
    never_ends = ending.healing == NEVER and not ending.cures
    changes: dict[str, object] = {"healing": ending.by_itself, "dc": dc}
    if wound.leaves == "severe" and (never_ends or ending.leaves_nothing):
        effects += [each for each in lasting if never_ends and each not in effects]
        changes |= {"leaves": None, "lasting": {}}
    return wound.model_copy(update=changes | {"until_healed": tuple(effects[:MAX_EFFECTS])})


def _while_open(effect: Effect, healing: Healing | None) -> tuple[Effect, ...]:
    """Returns the modifier for a reminder such as "-2 melee for 3 weeks", if the wound lasts just that long."""
    words = effect.text.removesuffix(f" for {healing}")
    effects = read_effects(words) if words != effect.text else ()
    return effects if effects and all(each.kind == "modifier" for each in effects) else (effect,)
