"""The differences between two versions of a ruleset, in the words of its forms."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.doubts import doubts_about
from rules.notation.rule import Holder
from rules.notation.sentences import rule_in_words
from rules.ruleset import Ruleset
from rules.rulesets.comparison import changes_in_words
from rules.rulesets.reader import read_toml
from rules.status import stacking_in
from rules.words import capital
from ruleset_editor.kinds import GAME, LEVEL, PROCEDURE, STAT, TRACK
from ruleset_editor.parts import Part, read_parts
from tables.rule_builder.panel import listed_rules


def ruleset_changes(old: Ruleset, new: Ruleset, renamed: Mapping[str, str]) -> list[str]:
    """Returns a sentence for each difference, in the words of the forms."""
    were, found = read_parts(read_toml(old.text)), []
    for part in were:
        if part.kind in (TRACK, STAT) and part.name in renamed:
            found.append(f"The {part.kind.noun} {part.name} is now called {renamed[part.name]}.")
            part.cells["name"] = renamed[part.name]
    was, now = ({part.id: part for part in parts} for parts in (were, read_parts(read_toml(new.text), were)))
    for id, part in (was | now).items():
        title = _title(part, was | now)
        if id not in now:
            found += [f"The {title} is removed."] * (not part.owner or part.owner in now)
        elif id in was:
            found += [
                f"{capital(title)}. {words}" if title else words
                for words in _cell_changes(was[id], part, new)
            ]
        else:
            settings = "".join(f" {words}" for words in _cell_changes(Part(id=id), part, new))
            found.append(f"New {title}.{settings}")
    of_tables = replace(
        old,
        tables=new.tables,
        tables_with_naturals=new.tables_with_naturals,
        built_in_tables=new.built_in_tables,
    )
    found += [f"{capital(phrase)}." for phrase in changes_in_words(old, of_tables)]
    return found


def new_doubts(old: Ruleset, new: Ruleset) -> list[str]:
    """Returns the warnings about the new ruleset's rules that the old ruleset did not have."""
    had, has = (
        dict.fromkeys(doubt for rule in each.own_rules for doubt in doubts_about(rule, each))
        for each in (old, new)
    )
    return [doubt for doubt in has if doubt not in had]


def _title(part: Part, parts: dict[str, Part]) -> str:
    if part.kind is LEVEL:
        return f"level {part.name} of {parts[part.owner].name}"
    return {GAME.noun: "", PROCEDURE.noun: "procedures"}.get(part.kind.noun, f"{part.kind.noun} {part.name}")


def _cell_changes(old: Part, new: Part, ruleset: Ruleset) -> Iterator[str]:
    """Yields a sentence for each field, and each rule, that differs between two versions of a part."""
    for column, field in new.kind.fields.items():
        was, now = old[column].strip(), new[column].strip()
        if was == now or (column == "name" and new.kind is not GAME):
            continue
        if field.type == "rules":
            yield from _rule_changes(was, now, new, ruleset)
        elif field.type == "tick":
            yield f"{field.label}: {'yes' if now else 'no'}."
        else:
            before, after = (field.choices.get(text, text).replace("\n", ", ") for text in (was, now))
            words = f"{field.label}: {after.rstrip('.') or 'not set'}"
            yield f"{words} (was {before.rstrip('.')})." if was else f"{words}."


def _rule_changes(old: str, new: str, part: Part, ruleset: Ruleset) -> Iterator[str]:
    holder: Holder = "ruleset" if part.kind is GAME else "condition"
    was, now = (
        [rule_in_words(each.rule, stacking_in(ruleset)) for each in listed_rules(text, holder) if each.rule]
        for text in (old, new)
    )
    yield from (f"Rule removed: {sentence}" for sentence in was if sentence not in now)
    yield from (f"New rule: {sentence}" for sentence in now if sentence not in was)
    if [each for each in was if each in now] != [each for each in now if each in was]:
        yield "The rules run in another order."
