"""Asking whether a new track or stat is a removed one under another name, where the draft cannot tell."""

from collections.abc import Iterator, Mapping

from django import forms

from rules.ruleset import Ruleset
from tables.drafts.draft import text_hash


class Renames:
    """The renames of tracks and stats from `old` to `new`: those already `known`, and those that the GM answers."""

    def __init__(
        self, old: Ruleset, new: Ruleset, known: Mapping[str, str], answers: Mapping[str, object]
    ) -> None:
        self.fields: dict[str, forms.ChoiceField] = {}
        # By field, what is wrong with its answer.
        self.faults: dict[str, str] = {}
        # The new name, by the old one.
        self.names = dict(known)
        for kind, name, removed in _possible_renames(old, new, known):
            field = f"was_{text_hash(name)}"
            choices = [("", "None: it starts afresh"), *zip(removed, removed, strict=True)]
            self.fields[field] = forms.ChoiceField(
                label=f"The new {kind} {name} takes the values of", choices=choices, required=False
            )
            if (was := str(answers.get(field, ""))) in removed and self.names.setdefault(was, name) != name:
                self.faults[field] = f"Only one can take the values of {was}."


def _possible_renames(
    old: Ruleset, new: Ruleset, known: Mapping[str, str]
) -> Iterator[tuple[str, str, list[str]]]:
    """Yields each new track or stat, as its kind and its name, with the names of the removed ones of that kind."""
    not_removed = {*new.tracks, *new.stats, *known}
    not_new = {*old.tracks, *old.stats, *known.values()}
    for kind, were, are in ("track", old.tracks, new.tracks), ("stat", old.stats, new.stats):
        if removed := [name for name in were if name not in not_removed]:
            yield from ((kind, name, removed) for name in are if name not in not_new)
