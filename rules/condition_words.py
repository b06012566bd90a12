"""Conditions in sentences. A ruleset may name one with an adjective or a noun."""

from collections.abc import Mapping

from rules.words import ADJECTIVE, join_names

REWORDED = {"shock": "in shock", "fainted": "in a faint"}


def as_adjective(name: str) -> str:
    """Returns words that follow "is", such as "poisoned" or "in shock", or "" if the name may be a noun."""
    return REWORDED.get(name, name if ADJECTIVE.fullmatch(name) else "")


def as_noun(name: str) -> str:
    """Returns words that suit any name, such as "the exhaustion condition"."""
    return f"the {name.removeprefix('the ').removesuffix(' condition')} condition"


def condition_after(name: str, be: str, have: str) -> str:
    """Returns the condition after the verb that suits it: "is poisoned", but "has the fear condition"."""
    return conditions_after({name: ""}, be, have)


def conditions_after(details: Mapping[str, str], be: str, have: str, joiner: str = "and") -> str:
    """Returns conditions after the verbs that suit them, each with its details, such as "for 2 rounds"."""
    by_verb: dict[str, list[str]] = {be: [], have: []}
    for name, detail in details.items():
        adjective = as_adjective(name)
        by_verb[be if adjective else have].append(
            (adjective or as_noun(name)) + f" ({detail})" * bool(detail)
        )
    parts = (
        f"{verb} {join_names(some, joiner if verb == be else 'and')}"
        for verb, some in by_verb.items()
        if some
    )
    return ", and ".join(parts).strip()
