"""Reads a ruleset from the text of its TOML file, or raises `BadRuleset`."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2s
from typing import Any, Literal

from rules import effects
from rules.cells.phrases import read_effects
from rules.effects import MAX_EFFECTS, Effect
from rules.notation.amounts import Span
from rules.notation.parser import read_span
from rules.notation.rule import Holder
from rules.notation.rule_list import NO_RULES, Rules, read_rules
from rules.procedures import PROCEDURES
from rules.ruleset import Condition, Level, Ruleset, Stat, Track
from rules.rulesets import references
from rules.rulesets.file import FORMAT, ConditionSection, RulesetFile, StatSection, TrackSection
from rules.rulesets.mistakes import BadRuleset, Mistake, Mistakes
from rules.rulesets.positions import Path
from rules.rulesets.tables import read_tables
from rules.settings import Settings
from rules.tables import builtin
from rules.tables.ranges import closed, read_range
from rules.time import DAY, after
from rules.values import MAX_ADVANCE_DAYS, MAX_NOTE, MAX_POINTS
from rules.words import join_names

MAX_RULESET_BYTES = 1_000_000
TOO_LARGE = "A ruleset’s file is at most 1 MB."
NOT_A_RANGE = "Write a range such as 3, 1-2, 5+ or 0 or less."
# Each of these may start a key or a value, and the TOML library is slow to read those.
MAX_MARKS = 100_000
# The TOML library's time and memory grow with the square of a key's parts.
LONG_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){30}""", re.M
)


@lru_cache(maxsize=16)
def read_ruleset(text: str) -> Ruleset:
    """Returns the ruleset that the text states. It does not check that tables named from outside the file exist."""
    mistakes = Mistakes(text)
    with mistakes.at(()):
        file = RulesetFile.model_validate(read_toml(text))
    mistakes.raise_any()
    ruleset = _Reader(file, mistakes).ruleset(text)
    mistakes.raise_any()
    references.check(ruleset, mistakes)
    mistakes.raise_any()
    return ruleset


def read_toml(text: str) -> dict[str, Any]:
    """Returns the data of a ruleset's file, or raises `BadRuleset` if it is not one."""
    try:
        if len(text.encode()) > MAX_RULESET_BYTES:
            raise ValueError(TOO_LARGE)
        if sum(map(text.count, "\n,.=[")) > MAX_MARKS:
            raise ValueError(
                f"A ruleset’s file has at most {MAX_MARKS:,} line breaks and signs (, . = and [)."
            )
        if LONG_KEY.search(text):
            raise ValueError("A key has too many dots in it.")
        data = tomllib.loads(text.removeprefix("\ufeff"))
        heading = {key.lower(): value for key, value in data.items()}
        if heading.get("woundbook") != "ruleset":
            raise ValueError('This is not a ruleset. Its file starts with: woundbook = "ruleset"')
        if isinstance(version := heading.get("format"), int) and version > FORMAT:
            raise ValueError("This ruleset was made for a newer Woundbook. Upgrade this one first.")
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        sentence = f'This is not valid TOML: {error}. A line looks like: name = "My game"'
        raise BadRuleset([Mistake((), sentence, line)]) from None
    except RecursionError:
        raise BadRuleset([Mistake((), "Its brackets are nested too deeply.")]) from None
    except ValueError as error:
        raise BadRuleset([Mistake((), str(error))]) from None
    return data


class _Reader:
    """Reads each field of a file. Where one has a mistake, it records that and goes on with an empty value."""

    def __init__(self, file: RulesetFile, mistakes: Mistakes) -> None:
        self.file, self.mistakes = file, mistakes

    def ruleset(self, text: str) -> Ruleset:
        file, settings = self.file, Settings()
        with self.mistakes.at(("settings",)):
            settings = Settings(**file.settings)
        procedures = self._checked_names("procedures", file.procedures, PROCEDURES)
        return Ruleset(
            id=blake2s(text.encode(), digest_size=12).hexdigest(),
            text=text,
            name=file.name,
            about=file.about,
            stats={name: self._stat(name, section) for name, section in file.stats.items()},
            tracks={name: self._track(name, section) for name, section in file.tracks.items()},
            hit_tracks=self._checked_names("hit_tracks", file.hit_tracks, file.tracks),
            hit_tags=tuple(dict.fromkeys(file.hit_tags)),
            events={name: self._event_duration(name, time) for name, time in file.events.items()},
            rules=self._rules(("rules",), file.rules, "ruleset"),
            conditions={name: self._condition(name, section) for name, section in file.conditions.items()},
            tables=read_tables(file.tables, self.mistakes),
            tables_with_naturals=frozenset(
                name.lower() for name, each in file.tables.items() if each.naturals
            ),
            built_in_tables=self._checked_names("built_in_tables", file.built_in_tables, builtin.KEYS),
            procedures=tuple(each for name, each in PROCEDURES.items() if name in procedures),
            procedures_off=tuple(each for name, each in PROCEDURES.items() if name not in procedures),
            settings=settings,
        )

    def _checked_names(self, field: str, names: tuple[str, ...], known: Iterable[str]) -> tuple[str, ...]:
        """Returns a list's names without repeats, and records a mistake for each that is not among the `known`."""
        known = list(known)
        for name in names:
            if name not in known:
                choice = (
                    f"Choose from {join_names(known)}." if known else f"Add it first, as [tracks.{name}]."
                )
                self.mistakes.add((field,), f"There is no “{name}”. {choice}")
        return tuple(dict.fromkeys(names))

    def _stat(self, name: str, section: StatSection) -> Stat:
        if not section.min <= section.default <= section.max:
            self.mistakes.add(("stats", name, "default"), "The default has to be from the min to the max.")
        return Stat(name, section.label or name, section.default, section.min, section.max)

    def _track(self, name: str, section: TrackSection) -> Track:
        path = "tracks", name
        highest = self._number_or((*path, "max"), section.max, "sheet")
        start = self._number_or((*path, "start"), section.start, "max")
        if isinstance(highest, int) and highest < max(0, section.min):
            self.mistakes.add((*path, "max"), "The max cannot be below 0, or below the min.")
        if start == "word" and highest is None:
            self.mistakes.add((*path, "start"), "To start at its max, a track needs one.")
        if isinstance(start, int) and not section.min <= start <= (
            highest if isinstance(highest, int) else start
        ):
            self.mistakes.add((*path, "start"), "The start has to be from the min to the max.")
        levels = (
            self._level((*path, "levels", totals), totals, text) for totals, text in section.levels.items()
        )
        return Track(
            name,
            section.label or name,
            "sheet" if highest == "word" else highest,
            section.min,
            "max" if start == "word" or (start is None and highest == "word") else start or 0,
            section.overflows,
            tuple(levels),
        )

    def _number_or(self, path: Path, text: str, word: str) -> int | Literal["word"] | None:
        """Returns a field's number, the literal "word" if its text is `word`, or None if it is empty or wrong."""
        text = text.strip().lower()
        if re.fullmatch(r"-?[0-9]{1,4}", text):
            return int(text)
        if text not in ("", word):
            self.mistakes.add(path, f'Give a whole number up to {MAX_POINTS:,}, or "{word}".')
        return "word" if text == word else None

    def _level(self, path: Path, totals: str, text: str) -> Level:
        if not (ends := read_range(totals)):
            self.mistakes.add(path, NOT_A_RANGE)
        return Level(*closed(ends or (0, 0)), self._effects(path, text))

    def _effects(self, path: Path, text: str) -> tuple[Effect, ...]:
        with self.mistakes.at(path):
            if len(text) > MAX_NOTE or len(found := read_effects(text)) > MAX_EFFECTS:
                raise ValueError(f"Give at most {MAX_EFFECTS} effects, in {MAX_NOTE:,} characters.")
            return effects.only(effects.OF_A_RULESET, found, "of a condition or a level. Use a rule for it")
        return ()

    def _event_duration(self, name: str, text: str) -> Span | None:
        if not text.strip():
            return None
        advice = f"Give a time of up to {MAX_ADVANCE_DAYS:,} days with no dice, such as 10 minutes, or leave it empty."
        with self.mistakes.at(("events", name)):
            try:
                span = read_span(text)
            except ValueError:
                raise ValueError(advice) from None
            if not 0 < after(0, span.amount.constant or 0, span.unit, 30) <= MAX_ADVANCE_DAYS * DAY:
                raise ValueError(advice)
            return span
        return None

    def _rules(self, path: Path, text: str, holder: Holder) -> Rules:
        with self.mistakes.at(path):
            return read_rules(text.split("\n"), holder)
        return NO_RULES

    def _condition(self, name: str, section: ConditionSection) -> Condition:
        path = "conditions", name
        return Condition(
            name,
            section.text,
            self._effects((*path, "effects"), section.effects),
            section.stacks,
            section.unable,
            section.ends_with_fight,
            self._rules((*path, "rules"), section.rules, "condition"),
        )
