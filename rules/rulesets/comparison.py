"""How one version of a ruleset differs from another, in words."""

from collections.abc import Iterator, Mapping

from rules.notation.sentences import rule_in_words
from rules.ruleset import Ruleset
from rules.status import stacking_in


def changes_in_words(old: Ruleset, new: Ruleset) -> list[str]:
    """Returns a phrase for each part that is new, gone or changed, such as "new track stress"."""
    renamed = [f"it is now called {new.name}"] * (old.name != new.name)
    parts = zip(_parts_by_kind(old).items(), _parts_by_kind(new).values(), strict=True)
    return [*renamed, *(phrase for (noun, was), now in parts for phrase in _change_phrases(noun, was, now))]


def _parts_by_kind(ruleset: Ruleset) -> dict[str, Mapping[str, object]]:
    """Returns the ruleset's stats, tracks, rules and so on, by the noun for their kind and then by name."""
    sentences = (rule_in_words(rule, stacking_in(ruleset)) for rule in ruleset.rules)
    tables = {each.name: (each.table, ruleset.has_naturals(each.table)) for each in ruleset.tables}
    return {
        "stat": ruleset.stats,
        "track": ruleset.tracks,
        "track for hits": {name: index for index, name in enumerate(ruleset.hit_tracks)},
        "tag": dict.fromkeys(ruleset.hit_tags),
        "event": ruleset.events,
        "condition": ruleset.conditions,
        "rule": dict.fromkeys(f"“{sentence.removesuffix('.')}”" for sentence in sentences),
        "procedure": dict.fromkeys(each.name for each in ruleset.procedures),
        "table": tables | dict.fromkeys(ruleset.built_in_tables),
    }


def _change_phrases(noun: str, was: Mapping[str, object], now: Mapping[str, object]) -> Iterator[str]:
    for name in {**was, **now}:
        if name not in now:
            yield f"removed {noun} {name}"
        elif name not in was:
            yield f"new {noun} {name}"
        elif was[name] != now[name]:
            yield f"changed {noun} {name}"
