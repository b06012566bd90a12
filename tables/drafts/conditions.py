"""Finds a ruleset's own conditions in a row's effects, such as "2 Bleeding", and rewrites them so that they apply."""

import re

from rules.cells.phrases import read_effects, write_effects
from rules.effects import Effect
from rules.notation.amounts import Amount, Term
from rules.notation.steps import Add
from rules.ruleset import Ruleset
from rules.values import MAX_NOTE
from rules.words import normalized
from tables.drafts.draft import Line

COLUMNS = ("at_once", "until_treated", "until_healed", "lasting")
CLAUSE = re.compile(r"[^,;\n]+")
COUNT = r"[x×]?([1-9][0-9]{0,2})"
NAMED = re.compile(rf"(?:condition: ?|gain )?(?:\+?{COUNT} )?(.+?)(?: {COUNT})?(?: conditions?)?\.?")


def unapplied(line: Line, ruleset: Ruleset) -> list[str]:
    """Returns the row's clauses that name one of the ruleset's conditions, but do not yet apply it."""
    clauses = (clause.strip() for column in COLUMNS for clause in CLAUSE.findall(line[column][:MAX_NOTE]))
    return list(dict.fromkeys(clause for clause in clauses if _unapplied_condition(clause, ruleset)))


def apply_conditions(line: Line, ruleset: Ruleset) -> None:
    """Rewrites the row's clauses that name one of the ruleset's conditions, so that they apply it.

    A clause under At once becomes a rule, so that its condition outlasts the fight.
    """
    for column in COLUMNS:
        text = line[column]
        for found in reversed(list(CLAUSE.finditer(text))):
            if not (effect := _unapplied_condition(found[0], ruleset)):
                continue
            before, after = text[: found.start()], text[found.end() :]
            if column == "at_once":
                step = Add(effect.name, Amount((Term(effect.amount or 1),)))
                line.put("rules", f"at once: {step}\n{line['rules']}".strip())
                text = (before + after[1:]).strip(",;\n ")
            else:
                text = before + " " * found[0].startswith(" ") + write_effects([effect]) + after
        if text != line[column]:
            line.put(column, text)


def _unapplied_condition(clause: str, ruleset: Ruleset) -> Effect | None:
    """Returns the condition that the clause names, or None if it names none or already applies it."""
    found = len(clause) <= MAX_NOTE and NAMED.fullmatch(normalized(clause))
    if not found or found[2] not in ruleset.conditions:
        return None
    stacks = int(found[1] or found[3] or 0)
    if stacks and not ruleset.conditions[found[2]].stacks:
        return None
    effect = Effect(kind="condition", name=found[2], amount=stacks)
    is_read = [(each.condition, each.amount) for each in read_effects(clause)] == [(effect.name, stacks)]
    return None if is_read else effect
