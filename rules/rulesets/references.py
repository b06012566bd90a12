"""Checks that every name that a ruleset uses is defined, and means only one thing."""

from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter

from rules.notation import names, steps
from rules.notation.rule import Rule
from rules.notation.rule_list import Rules
from rules.ruleset import Ruleset
from rules.rulesets.mistakes import Mistakes
from rules.rulesets.positions import Path
from rules.tables.stages import TOO_MANY_STAGES, with_ambiguous_stages, with_too_many_stages
from rules.tables.table import LOCATION, Table
from rules.words import join_names


def check(ruleset: Ruleset, mistakes: Mistakes) -> None:
    """Records a mistake for each undefined or clashing name, and each loop. `require_tables` checks tables' names."""
    _check_clashes(ruleset, mistakes)
    _check_overflows(ruleset, mistakes)
    for procedure in ruleset.procedures:
        lacking = [f"the track “{name}”" for name in procedure.tracks if name not in ruleset.tracks]
        lacking += [f"the stat “{name}”" for name in procedure.stats if name not in ruleset.stats]
        if lacking:
            mistakes.add(("procedures",), f"“{procedure.name}” needs {join_names(lacking)}.")
    for published in ruleset.tables:
        _check_rows(published.table, mistakes)
    _check_links(ruleset, mistakes)
    for rule, path in _rules_of(ruleset):
        for sentence in _name_faults(rule, ruleset):
            mistakes.add(path, f"“{rule}”. {sentence}", rule.line)


def require_tables(ruleset: Ruleset, has_table: Callable[[str], bool] = lambda name: False) -> None:
    """Raises `BadRuleset` if the ruleset names a table that is not its own, and for which `has_table` is false.

    It also refuses a rule that names two different rows. A stored ruleset is read without these checks.
    """
    mistakes = Mistakes(ruleset.text)
    own = {LOCATION, *ruleset.built_in_tables, *(each.name.casefold() for each in ruleset.tables)}
    named: list[tuple[Path, str, int | None]] = [
        (path, step.table, rule.line)
        for rule, path in _rules_of(ruleset)
        for step in rule.all_steps
        if isinstance(step, steps.RollOn | steps.LookUp) and step.table
    ]
    for each in ruleset.tables:
        rows = enumerate(each.table.rows)
        named += [(("tables", each.name, "rows", n, "then"), row.then, None) for n, row in rows if row.then]
        for index, sentence in with_ambiguous_stages(each.table.rows):
            mistakes.add(("tables", each.name, "rows", index, "rules"), sentence)
    for path, name, line in named:
        if name.casefold() not in own and not has_table(name):
            ways = f"Publish it on the campaign’s Tables page, or add it as [tables.{names.quoted(name)}]."
            mistakes.add(path, f"There is no table “{name}”. {ways}", line)
    mistakes.raise_any()


def _rules_of(ruleset: Ruleset) -> Iterator[tuple[Rule, Path]]:
    """Yields every rule in the ruleset, in its conditions and in its tables, with the field that holds it."""
    fields: list[tuple[Path, Rules]] = [(("rules",), ruleset.rules)]
    fields += [(("conditions", name, "rules"), each.rules) for name, each in ruleset.conditions.items()]
    for each in ruleset.tables:
        fields += [
            (("tables", each.name, "rows", n, "rules"), row.rules) for n, row in enumerate(each.table.rows)
        ]
    for path, rules in fields:
        yield from ((rule, path) for rule in rules)


def _name_faults(rule: Rule, ruleset: Ruleset) -> Iterator[str]:
    """Yields a sentence for each name in the rule that is undefined, or names the wrong kind of thing."""
    tracks = f"The tracks are {join_names(ruleset.tracks)}." if ruleset.tracks else "Add it as a track first."
    added = {step.condition for step in rule.all_steps if isinstance(step, steps.Add | steps.Remove)}
    for name in sorted(ruleset.lacks(rule)):
        if name in rule.tracks and name in ruleset.conditions:
            yield f"“{name}” is a condition, and not a track. Change it like: add 2 {name}, or remove {name}"
        elif name in rule.tracks:
            yield f"There is no track “{name}”, and a rule can change only a track. {tracks}"
        else:
            yield f"There is no stat, track, tag or condition “{name}”. Add it, or check its spelling."
    for name in sorted(rule.labels - added - ruleset.meanings.keys() - ruleset.conditions.keys()):
        if name.startswith((names.MAX, names.LOST)):
            yield f"There is no track “{name.partition(' ')[2]}”. {tracks}"
    for name in sorted(added & ruleset.meanings.keys()):
        yield f"“{name}” is not a condition, so it cannot be added or removed. A track changes like: raise hp by 1"
    if "dead" in added:
        yield "Death is not a condition to add or remove. The step that kills is: die"


def _check_clashes(ruleset: Ruleset, mistakes: Mistakes) -> None:
    """Records each name that is given to two things, or that the notation reserves."""
    taken = dict.fromkeys((*names.BUILT_IN, "dead"), "a word of the rules")
    taken |= {
        prefix + name: f"part of the track “{name}”"
        for name in ruleset.tracks
        for prefix in (names.MAX, names.LOST)
    }
    kinds = {"tracks": "a track", "stats": "a stat", "hit_tags": "a tag", "conditions": "a condition"}
    for field, kind in kinds.items():
        for name in getattr(ruleset, field):
            if name in taken:
                path = (field,) if field == "hit_tags" else (field, name)
                mistakes.add(path, f"“{name}” is already {taken[name]}. Give it another name.")
            taken[name] = kind


def _check_overflows(ruleset: Ruleset, mistakes: Mistakes) -> None:
    """Records each track that overflows into a missing track, and any loop of overflows."""
    flows = {name: [track.overflows] for name, track in ruleset.tracks.items() if track.overflows}
    for name, [target] in flows.items():
        if target not in ruleset.tracks:
            sentence = f"There is no track “{target}”. Choose from {join_names(ruleset.tracks)}."
            mistakes.add(("tracks", name, "overflows"), sentence)
    if loop := _loop_in(flows):
        sentence = (
            f"These overflow in a loop: {', '.join(loop)}. The last track of a chain overflows nowhere."
        )
        mistakes.add(("tracks", loop[0], "overflows"), sentence)


def _check_links(ruleset: Ruleset, mistakes: Mistakes) -> None:
    """Records tables whose rows lead to each other in a loop."""
    by_name = {each.name.casefold(): each.name for each in ruleset.tables}
    links = {
        each.name: [by_name.get(row.then.casefold(), "") for row in each.table.rows if row.then]
        for each in ruleset.tables
    }
    if loop := _loop_in(links):
        mistakes.add(("tables", loop[0]), f"These lead to each other in a loop: {', '.join(loop)}.")


def _loop_in(graph: dict[str, list[str]]) -> list[str]:
    """Returns the nodes of a loop in order, with the first again at the end, or nothing if there is none."""
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _check_rows(table: Table, mistakes: Mistakes) -> None:
    """Records each row whose wound can become a row that the table lacks, or more rows than the limit."""
    for index in with_too_many_stages(table.rows):
        mistakes.add(("tables", table.name, "rows", index, "rules"), TOO_MANY_STAGES)
    with_wounds = {row.name.casefold() for row in table.rows if row.wound}
    for index, row in enumerate(table.rows):
        targets: list[tuple[str, str, int | None]] = [
            ("rules", step.row, rule.line)
            for rule in row.rules
            for step in rule.all_steps
            if isinstance(step, steps.Become)
        ]
        targets += [
            (cell, name, None) for cell in ("pushed", "survived") if (name := getattr(row.wound, cell, None))
        ]
        for cell, name, line in targets:
            if name.casefold() not in with_wounds:
                sentence = f"No row of this table with a wound is named “{name}”. Add one, with no range for a stage."
                mistakes.add(("tables", table.name, "rows", index, cell), sentence, line)
