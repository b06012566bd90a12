"""A ruleset: one game's stats, tracks, conditions, events, rules and tables. `rules.rulesets` reads one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from rules.effects import Effect
from rules.hooks import Procedure
from rules.notation import names
from rules.notation.amounts import Span
from rules.notation.rule import Rule
from rules.notation.rule_list import NO_RULES, KeyedRule, Rules
from rules.notation.steps import LookUp, RollOn
from rules.settings import Settings
from rules.tables.table import Row, Table
from rules.tables.table_set import PublishedTable
from rules.time import HOUR, after
from rules.values import MAX_POINTS
from rules.words import amount_of, is_plural


@dataclass(frozen=True)
class Stat:
    """A number on every sheet. `label` is its name within a sentence."""

    name: str
    label: str
    default: int = 0
    min: int = -MAX_POINTS
    max: int = MAX_POINTS


class Level(NamedTuple):
    """Effects that hold while a track's value is from `low` to `high`."""

    low: int
    high: int
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class Track:
    """A number that changes in play. `label` follows an amount, as in "3 hit points"."""

    name: str
    label: str
    max: int | Literal["sheet"] | None = None
    min: int = 0
    start: int | Literal["max"] = 0
    overflows: str | None = None
    levels: tuple[Level, ...] = ()

    @property
    def is_on_sheet(self) -> bool:
        """True if each character has a maximum of their own."""
        return self.max == "sheet"

    def in_words(self, value: int) -> str:
        """Returns a value as it is said: "12 Guard" or "2 failures" if it starts full or is plural, else "stress 3"."""
        return (
            amount_of(value, self.label)
            if self.start == "max" or is_plural(self.label)
            else f"{self.label} {value}"
        )

    def effects_at(self, value: int) -> list[Effect]:
        """Returns the effects of the levels that hold that value."""
        return [e for low, high, effects in self.levels if low <= value <= high for e in effects]

    @cached_property
    def conditions(self) -> frozenset[str]:
        """The conditions that its levels bring."""
        return frozenset(e.condition for level in self.levels for e in level.effects if e.condition)


@dataclass(frozen=True)
class Condition:
    name: str
    text: str = ""
    effects: tuple[Effect, ...] = ()
    stacks: bool = False
    unable: bool = False
    # True if, once added, it lasts only until the fight ends or the next morning.
    ends_with_fight: bool = False
    rules: Rules = NO_RULES


PLAIN_LABEL = Condition("")


class Meaning(NamedTuple):
    """What a name in a rule stands for. `subject` is the stat, track, tag or event, or else the built-in name."""

    kind: Literal["stat", "track", "max", "lost", "tag", "hours", "built in"]
    subject: str


@dataclass(frozen=True, eq=False)
class Ruleset:
    """One version of a ruleset. It never changes. Every name in it is in lower case, except those of tables."""

    # A digest of the text. It is "" for the file that a campaign of format 1 began with.
    id: str
    text: str
    name: str
    about: str = ""
    stats: Mapping[str, Stat] = field(default_factory=dict)
    tracks: Mapping[str, Track] = field(default_factory=dict)
    hit_tracks: tuple[str, ...] = ()
    hit_tags: tuple[str, ...] = ()
    # The time that each takes when the GM calls for it.
    events: Mapping[str, Span | None] = field(default_factory=dict)
    rules: Rules = NO_RULES
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    tables: tuple[PublishedTable, ...] = ()
    # The names, in lower case, of the tables whose lowest and highest rows a typed total does not reach.
    tables_with_naturals: frozenset[str] = frozenset()
    # The keys of the built-in tables that are in play until the campaign picks others.
    built_in_tables: tuple[str, ...] = ()
    procedures: tuple[Procedure, ...] = ()
    procedures_off: tuple[Procedure, ...] = ()
    # The settings that a new campaign starts with.
    settings: Settings = field(default_factory=Settings)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ruleset) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def has_naturals(self, table: Table) -> bool:
        """Returns whether only the dice themselves reach the table's lowest and highest rows."""
        return table.name.lower() in self.tables_with_naturals

    def has(self, procedure: str | None) -> bool:
        """Returns whether the ruleset turns on the named procedure. None, for no procedure, always gives True."""
        return procedure is None or any(each.name == procedure for each in self.procedures)

    def procedures_roll_on(self, table: str | None) -> bool:
        """Returns whether a procedure rolls on that table for a hit. None is the chart that the hit names."""
        return any(table in procedure.tables_on_hit for procedure in self.procedures)

    def condition(self, name: str) -> Condition:
        """Returns the ruleset's definition of a condition, or one with no effects or rules if it has none."""
        return self.conditions.get(name, PLAIN_LABEL)

    def takes_time(self, event: str) -> bool:
        return bool(self.events.get(event))

    def hours_of(self, event: str) -> int:
        """Returns the whole hours that one of its events takes, with 30 days to a month."""
        span = self.events[event]
        return after(0, span.amount.constant or 0, span.unit, 30) // HOUR if span else 0

    def lowest_maximum(self, track: Track) -> int:
        """Returns the lowest maximum that a sheet may give the track."""
        return max(0, track.min, *(each.lowest_maxima.get(track.name, 0) for each in self.procedures))

    @property
    def treats_wounds(self) -> bool:
        """True if a procedure lets the GM treat any wound that has a DC."""
        return any(procedure.treats_wounds for procedure in self.procedures)

    @cached_property
    def sheet_tracks(self) -> tuple[Track, ...]:
        return tuple(track for track in self.tracks.values() if track.is_on_sheet)

    @cached_property
    def healed_track(self) -> Track | None:
        """The track that healing raises unless another is named: the first on the sheet, or else the last to be hit."""
        last_hit = [self.chains[name][-1] for name in self.hit_tracks]
        return next(iter([*self.sheet_tracks, *last_hit]), None)

    @cached_property
    def tracks_with_levels(self) -> tuple[Track, ...]:
        return tuple(track for track in self.tracks.values() if track.levels)

    @cached_property
    def chains(self) -> dict[str, tuple[Track, ...]]:
        """Each track, followed by those that it overflows into."""
        chains = {}
        for name, track in self.tracks.items():
            chain = [track]
            while following := chain[-1].overflows:
                chain.append(self.tracks[following])
            chains[name] = tuple(chain)
        return chains

    @cached_property
    def tracks_to_conditions(self) -> frozenset[str]:
        """The tracks whose change can bring or end a condition."""
        return frozenset(name for name, chain in self.chains.items() if any(t.conditions for t in chain))

    @cached_property
    def unable(self) -> frozenset[str]:
        """The conditions that stop a character from acting."""
        return frozenset({"dead", *(name for name, each in self.conditions.items() if each.unable)})

    @cached_property
    def worst_first(self) -> tuple[str, ...]:
        """The order in which conditions are shown. Any that are not listed come after these."""
        unable = (name for name in self.conditions if name in self.unable)
        return tuple(dict.fromkeys(("dead", "dying", *unable, *self.conditions)))

    @cached_property
    def meanings(self) -> dict[str, Meaning]:
        """What each name in a rule stands for. A name that is not here is a condition."""
        found = {name: Meaning("built in", name) for name in names.BUILT_IN}
        for name in self.tracks:
            found[name] = Meaning("track", name)
            found |= {names.MAX + name: Meaning("max", name), names.LOST + name: Meaning("lost", name)}
        found |= {names.HOURS + name: Meaning("hours", name) for name in self.events}
        found |= {name: Meaning("tag", name) for name in self.hit_tags}
        return found | {name: Meaning("stat", name) for name in self.stats}

    @cached_property
    def own_rules(self) -> tuple[Rule, ...]:
        """Its own rules and those of its conditions, but not those of its tables."""
        return (*self.rules, *(rule for each in self.conditions.values() for rule in each.rules))

    @cached_property
    def rule_holders(self) -> tuple[tuple[str, Rules], ...]:
        """Pairs of a condition's name and its rules, after the ruleset's own under "". Empty ones are left out."""
        holders = [("", self.rules), *((name, each.rules) for name, each in self.conditions.items())]
        return tuple((name, rules) for name, rules in holders if rules)

    @cached_property
    def own_events(self) -> frozenset[str]:
        """The events that `own_rules` wait for."""
        return frozenset(rule.event for rule in self.own_rules if rule.event)

    @cached_property
    def has_spans_with_tests(self) -> bool:
        """True if a condition has an `after` or `every` rule with an "if"."""
        return any(rule.span and rule.tests for rule in self.own_rules)

    @cached_property
    def uses_charts(self) -> bool:
        """True if a hit can roll on a damage chart."""
        steps = (step for rule in self.own_rules for step in rule.all_steps)
        by_a_rule = any(isinstance(step, RollOn | LookUp) and step.table is None for step in steps)
        return by_a_rule or self.procedures_roll_on(None)

    @cached_property
    def watches_changes(self) -> bool:
        """True if it has a rule that waits for something other than an event."""
        return any(not rule.event for rule in self.own_rules)

    @cached_property
    def counts_wounds(self) -> bool:
        """True if one of `own_rules` names `open wounds`."""
        return any("open wounds" in rule.numbers | rule.labels for rule in self.own_rules)

    @cached_property
    def can_kill(self) -> bool:
        """True if one of `own_rules` might lead to a death."""
        return any(rule.may_lead_to_death or self.procedures for rule in self.own_rules)

    @cached_property
    def when_rules(self) -> tuple[KeyedRule, ...]:
        return tuple(self.rules.starting("when"))

    @cached_property
    def when_rules_of(self) -> dict[str, tuple[KeyedRule, ...]]:
        """By track, the `when` rules whose test a change to that track can affect."""
        found = {}
        for name, chain in self.chains.items():
            changing = {prefix + track.name for track in chain for prefix in ("", names.MAX)}
            watching = (e for e in self.when_rules if e.rule.watched and e.rule.watched.names & changing)
            found[name] = tuple(watching)
        return found

    @cached_property
    def brought_conditions(self) -> frozenset[str]:
        """The conditions that a level of a track or another condition brings."""
        effects = [effect for each in self.conditions.values() for effect in each.effects]
        return frozenset(conditions_in((), effects)).union(*(t.conditions for t in self.tracks.values()))

    @property
    def rows(self) -> list[Row]:
        """The rows of all its tables."""
        return [row for each in self.tables for row in each.table.rows]

    @cached_property
    def known_conditions(self) -> frozenset[str]:
        """Every condition that it defines, brings, tests, adds or removes."""
        effects = [effect for row in self.rows for effect in row.effects]
        rules = [*self.own_rules, *(rule for row in self.rows for rule in row.rules)]
        known = {*self.conditions, *self.brought_conditions, *conditions_in(rules, effects)}
        return frozenset(known - self.meanings.keys())

    def lacks(self, rule: Rule, conditions: Iterable[str] = ()) -> set[str]:
        """Returns the tracks and stats that the rule needs and the ruleset lacks. `conditions` are also known names."""
        unknown = {name for name in rule.numbers if name not in self.meanings}
        if unknown:
            unknown -= self.known_conditions.union(conditions)
        changed = ((name, self.meanings.get(name)) for name in rule.tracks)
        return unknown | {
            name for name, meaning in changed if not meaning or meaning.kind not in ("track", "max")
        }


def conditions_in(rules: Iterable[Rule], effects: Iterable[Effect]) -> set[str]:
    """Returns the names that those rules test, add or remove, and the conditions among those effects."""
    return {name for rule in rules for name in rule.labels} | {e.condition for e in effects if e.condition}
