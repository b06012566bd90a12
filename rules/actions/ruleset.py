"""The action that publishes a new version of the campaign's ruleset."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules import tracks
from rules.action_base import Action
from rules.actions.numbers import GivenNumber, NumbersByName, write_on_sheet
from rules.engine.runner import runner_of
from rules.errors import Refused, require
from rules.events import EventKind
from rules.ruleset import Ruleset
from rules.rulesets.comparison import changes_in_words
from rules.rulesets.file import MAX_STATS, MAX_TRACKS
from rules.rulesets.reader import MAX_RULESET_BYTES, read_ruleset
from rules.rulesets.references import require_tables
from rules.scene import Scene
from rules.state import Character
from rules.values import MAX_CHARACTERS, Name, plain_text

RulesetText = Annotated[str, Field(max_length=MAX_RULESET_BYTES), AfterValidator(plain_text)]
MOST_CHANGES_TOLD = 12


class ChangeRuleset(Action):
    title, summary = "Change the ruleset", "the change of ruleset"
    needs_version = True
    type: Literal["change_ruleset"] = "change_ruleset"
    text: RulesetText = Field(description="The ruleset's file.")
    numbers_for: dict[Name, NumbersByName] = Field(
        {},
        max_length=MAX_CHARACTERS,
        description="By character, numbers for their sheet, such as the maximum of a new track.",
    )
    renamed: dict[Name, Name] = Field(
        {},
        max_length=MAX_STATS + MAX_TRACKS,
        description="The new name of each track or stat that keeps its values, by its old name.",
    )

    @property
    def changes_the_retired(self) -> bool:
        return bool(self.renamed)

    def play(self, scene: Scene) -> None:
        old, new = scene.state.ruleset, read_ruleset(self.text)
        scene.state.ruleset = new
        require_tables(new, lambda name: _has_table(scene, name))
        renamed = {was.lower(): now.lower() for was, now in sorted(self.renamed.items())}
        old = _with_names(old, new, renamed)
        changes = [
            *(f"{was} is now called {now}" for was, now in renamed.items()),
            *changes_in_words(old, new),
        ]
        more = [f"and {len(changes) - MOST_CHANGES_TOLD} more"] * (len(changes) > MOST_CHANGES_TOLD)
        scene.emit(EventKind.RULESET_CHANGED, text="; ".join([*changes[:MOST_CHANGES_TOLD], *more]))
        scene.characters(self.numbers_for, "numbers_for")
        # The retired are fitted to the rest of the ruleset only when they come back.
        for character in scene.state.characters.values() if renamed else ():
            tracks.rename(character, renamed)
        for character in scene.state.roster:
            if renamed:
                runner_of(scene, character).compare_with(character)
            character.maxima = dict(_kept_maxima(character, old, new))
            # First, so that a new track starts from the character's own maximum.
            for name, value in sorted(self.numbers_for.get(character.id, {}).items()):
                given = GivenNumber(name, value, f"numbers_for.{character.id}.{name}")
                write_on_sheet(character, given, scene.state)
            tracks.fit_to_ruleset(character, new)
            scene.mark_changed(character)
        self.require_deaths_confirmed(scene)


def _with_names(old: Ruleset, new: Ruleset, renamed: Mapping[str, str]) -> Ruleset:
    """Returns the old ruleset with its tracks and stats renamed. Raises `Refused` for a name that its ruleset lacks."""
    for was, now in renamed.items():
        is_in_both = (was in old.tracks and now in new.tracks) or (was in old.stats and now in new.stats)
        require(is_in_both, f"“{was}” and “{now}” are not the old and the new name of a track or a stat.")
    require(len({*renamed.values()}) == len(renamed), "Two tracks or stats cannot take the same name.")
    return replace(
        old,
        stats={name: replace(each, name=name) for name, each in tracks.rekeyed(old.stats, renamed).items()},
        tracks={name: replace(each, name=name) for name, each in tracks.rekeyed(old.tracks, renamed).items()},
        hit_tracks=tuple(renamed.get(name, name) for name in old.hit_tracks),
    )


def _has_table(scene: Scene, name: str) -> bool:
    try:
        return bool(scene.table(name))
    except Refused:
        return False


def _kept_maxima(character: Character, old: Ruleset, new: Ruleset) -> Iterator[tuple[str, int]]:
    """Yields each track's name with the maximum that the character keeps for it under the new ruleset."""
    for name, track in new.tracks.items():
        if (was := old.tracks.get(name)) and track.is_on_sheet:
            highest = tracks.max_of(character, was)
            yield name, max(0, tracks.value_of(character, was)) if highest is None else highest
        elif was and was.max == track.max and name in character.maxima:
            yield name, character.maxima[name]
