"""A ruleset and its tables in plain words, for the rules page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.effects import Effect, fit_to_location
from rules.notation.sentences import rule_in_words
from rules.prognosis.rows import bears_on_the_end, row_ending
from rules.ruleset import Condition, Ruleset, Track
from rules.rulesets.file import RulesetFile
from rules.rulesets.reader import read_toml
from rules.status import stacking_in
from rules.tables.ranges import write_range
from rules.tables.table import Row, Table
from rules.tables.table_set import PublishedTable
from rules.values import MAX_POINTS
from rules.words import capital, first_few

# A campaign can have a thousand tables in play, so the page prints only the first few.
MAX_ROWS_PRINTED = 500
# How many of the conditions and rows that wait for an event are named beside it.
MAX_NAMED = 5
LIMBS = {None: "", "arm": "On an arm: ", "leg": "On a leg: ", "other": "Elsewhere: "}


class Term(NamedTuple):
    """A name, what it means, and further points about it."""

    name: str
    meaning: str
    points: Sequence[str] = ()


class RuleGroup(NamedTuple):
    """Rules as sentences, under the comment that comes before them in the file."""

    comment: str
    sentences: list[str]


class RowInWords(NamedTuple):
    # The rolls that give the row. Empty for a stage, which is not rolled.
    range: str
    name: str
    text: str
    # Each is a label, such as "Until healed", and what it labels.
    facts: list[tuple[str, str]]
    other_rules: list[str]


class Rulebook(NamedTuple):
    """A ruleset's parts in words. Each list of terms is under its heading."""

    groups: list[RuleGroup]
    terms: dict[str, list[Term]]


@lru_cache(maxsize=16)
def rulebook_of(ruleset: Ruleset) -> Rulebook:
    """Returns all that the ruleset says, apart from its tables."""
    terms = {
        "Procedures": [Term(each.name, each.about) for each in ruleset.procedures],
        "Tracks": [track_term(track, ruleset) for track in ruleset.tracks.values()],
        "Stats": [
            Term(s.label, f"{s.default} unless the sheet says otherwise.") for s in ruleset.stats.values()
        ],
        "Rests and cures": [_event_term(name, ruleset) for name in ruleset.events],
        "Conditions": [_condition_term(each, ruleset) for each in ruleset.conditions.values()],
    }
    return Rulebook(_rule_groups(ruleset), {heading: each for heading, each in terms.items() if each})


def _rule_groups(ruleset: Ruleset) -> list[RuleGroup]:
    """Returns the ruleset's own rules, starting a new group at each comment."""
    lines = RulesetFile.model_validate(read_toml(ruleset.text)).rules.split("\n")
    rules, comment = iter(ruleset.rules), ""
    groups: list[RuleGroup] = []
    for line in filter(None, map(str.strip, lines)):
        if line.startswith("#"):
            comment = f"{comment} {line.lstrip('# ')}".strip()
        elif rule := next(rules, None):
            if comment or not groups:
                groups.append(RuleGroup(comment, []))
            groups[-1].sentences.append(rule_in_words(rule, stacking_in(ruleset)))
            comment = ""
    return groups


def track_term(track: Track, ruleset: Ruleset) -> Term:
    """Returns a track's range and levels, in words."""
    maximum = "a maximum on the sheet" if track.is_on_sheet else track.max
    highest = " up" if maximum is None else f" to {maximum}"
    lowest = "below 0" if track.min == -MAX_POINTS else track.min
    sentences = [
        f"From {lowest}{highest}, starting {'full' if track.start == 'max' else f'at {track.start}'}."
    ]
    if track.name in ruleset.hit_tracks:
        sentences.append("A hit lowers it." if len(ruleset.hit_tracks) == 1 else "A hit can lower it.")
    if track.overflows:
        sentences.append(f"What it cannot take comes off {ruleset.tracks[track.overflows].label}.")
    if track.name != track.label.lower() and ruleset.own_rules:
        sentences.append(f"Rules call it “{track.name}”.")
    levels = [
        f"At {write_range(*(end if abs(end) < MAX_POINTS else None for end in (low, high)))}: {_effects_line(effects)}."
        for low, high, effects in track.levels
    ]
    return Term(track.label, " ".join(sentences), levels)


def _condition_term(condition: Condition, ruleset: Ruleset) -> Term:
    flags = {
        f"Brings: {_effects_line(condition.effects)}.": condition.effects,
        "Cannot act.": condition.unable and not condition.text,
        "It stacks.": condition.stacks,
        "It ends with the fight, or the next morning.": condition.ends_with_fight,
    }
    points = [sentence for sentence, holds in flags.items() if holds]
    return Term(
        condition.name,
        condition.text,
        [*points, *(rule_in_words(rule, stacking_in(ruleset)) for rule in condition.rules)],
    )


def _effects_line(effects: Sequence[Effect]) -> str:
    """Returns effects on one line: those that hold anywhere, and then those for each kind of limb."""
    sentences = []
    for limb, label in LIMBS.items():
        kept = tuple(replace(each, limb=None) for each in effects if each.limb == limb)
        if words := "; ".join(str(each).rstrip(".") for each in fit_to_location(kept, None)):
            sentences.append(label + words)
    return ". ".join(sentences)


def _event_term(name: str, ruleset: Ruleset) -> Term:
    span = ruleset.events[name]
    heard_by = [capital(each.name) for each in ruleset.conditions.values() if name in each.rules.by_event]
    heard_by += [row.name for row in ruleset.rows if row.name and name in row.rules.by_event]
    # "And 1 more" would be no shorter than the name.
    most = MAX_NAMED + (len(heard_by) == MAX_NAMED + 1)
    points = [f"For {first_few(heard_by, most)}."] if heard_by else []
    return Term(name, f"Takes {span}." if span else "Takes no time.", points)


def printed_tables(tables: Iterable[PublishedTable]) -> Iterator[tuple[Table, list[RowInWords]]]:
    """Yields each table with its rows in words, stopping once `MAX_ROWS_PRINTED` rows have been yielded."""
    rows = 0
    for published in tables:
        if rows >= MAX_ROWS_PRINTED:
            return
        rows += len(published.table.rows)
        yield published.table, [_row_in_words(row) for row in published.table.rows]


def _row_in_words(row: Row) -> RowInWords:
    facts = {"At once": _effects_line(row.at_once)}
    if wound := row.wound:
        facts |= {
            "DC": str(wound.dc or ""),
            "Until treated": _effects_line(wound.until_treated),
            "Until healed": _effects_line(wound.until_healed),
            "Leaves": _effects_line(wound.lasting.get(wound.usually_leaves, ()))
            if wound.usually_leaves
            else "",
        }
    if wound or any(map(bears_on_the_end, row.rules)):
        facts["Ends"] = row_ending(row)
    return RowInWords(
        "" if row.stage else write_range(row.low, row.high),
        row.name,
        row.text,
        [(label, capital(words)) for label, words in facts.items() if words],
        [rule_in_words(rule) for rule in row.rules if not bears_on_the_end(rule)],
    )
