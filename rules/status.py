"""A character's present status: all that follows from their wounds, lasting effects, tracks and conditions."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from rules.effects import Effect, SourcedEffect
from rules.ruleset import Ruleset
from rules.state import Character, State, Wound
from rules.tracks import value_of
from rules.values import MAX_POINTS
from rules.words import capital


@dataclass(frozen=True)
class Status:
    bleeding: int
    # Each condition, the worst first, with the id of the wound that brings it, if one does.
    conditions: dict[str, str | None]
    # The stacks of each condition that stacks.
    stacks: dict[str, int]
    sources: tuple[SourcedEffect, ...]
    # False if a condition stops them from acting.
    able: bool

    @cached_property
    def modifiers(self) -> dict[str, int]:
        """By trait, the total of the modifiers that always apply. Totals of 0 are left out."""
        totals: Counter[str] = Counter()
        for source in self.sources:
            if source.effect.kind == "modifier" and not source.effect.when:
                totals[source.effect.name] += source.effect.amount
        return {trait: total for trait, total in totals.items() if total}

    @property
    def all_stacks(self) -> dict[str, int]:
        """Each condition with its stacks, which is 1 for one that does not stack."""
        return dict.fromkeys(self.conditions, 1) | self.stacks

    @property
    def situational(self) -> list[SourcedEffect]:
        """The modifiers that hold only at times."""
        return [source for source in self.sources if source.effect.kind == "modifier" and source.effect.when]


DEAD = Status(0, {"dead": None}, {}, (), able=False)


def status_of(character: Character, state: State) -> Status:
    """Returns the character's bleeding, conditions and effects, under the state's ruleset and settings."""
    if character.dead:
        return DEAD
    ruleset, sources = state.ruleset, _sourced_effects(character, state)
    causes = [(e.condition, wound) for e, _, wound in sources if e.kind in ("condition", "shock")]
    causes += [(applied.name, applied.wound) for applied in character.marks]
    found = {name: wound for name, wound in causes if name not in character.cleared}
    names = list(found)
    # The list grows as it is read, with the conditions that conditions bring.
    for name in names:
        for effect in ruleset.condition(name).effects:
            if (brought := effect.condition) and brought not in found and brought not in character.cleared:
                found[brought] = found[name]
                names.append(brought)
    stacks = {}
    if names:
        of_conditions = [(effect, name) for name in names for effect in ruleset.condition(name).effects]
        effects = [source.effect for source in sources] + [effect for effect, _ in of_conditions]
        stacks = {
            name: _total_stacks(character, name, effects) for name in names if ruleset.condition(name).stacks
        }
        sources += [
            SourcedEffect(_stacked(effect, stacks.get(name, 1)), capital(name), found[name])
            for effect, name in of_conditions
        ]
    if len(found) > 1:
        found = {name: found[name] for name in ruleset.worst_first if name in found} | found
    bleeding = sum(bleeding_of(wound, state) for wound in character.wounds)
    return Status(bleeding, found, stacks, tuple(sources), ruleset.unable.isdisjoint(found))


def status_inputs(character: Character, state: State) -> tuple[object, ...]:
    """Returns all that a character's conditions depend on under one ruleset. It is far quicker than `status_of`."""
    ruleset = state.ruleset
    wounds = [(w.id, w.kind, w.treated, w.pushed, w.stanched) for w in character.wounds]
    tracks = character.tracks.copy() if ruleset.procedures or ruleset.tracks_with_levels else None
    return (
        character.dead,
        character.marks,
        character.cleared,
        character.lasting,
        wounds,
        tracks,
        state.settings,
    )


def _sourced_effects(character: Character, state: State) -> list[SourcedEffect]:
    """Returns the effects of the character's wounds, lasting effects and tracks, and those of procedures."""
    sources = [SourcedEffect(e, wound.name, wound.id) for wound in character.wounds for e in wound.effects]
    for each in character.lasting:
        sources += each.sourced_effects
    for procedure in state.ruleset.procedures:
        sources += procedure.effects(character, state.settings)
    for track in state.ruleset.tracks_with_levels:
        value = value_of(character, track)
        sources += [SourcedEffect(e, f"{capital(track.label)} {value}") for e in track.effects_at(value)]
    return sources


def _total_stacks(character: Character, name: str, effects: list[Effect]) -> int:
    """Returns a condition's added stacks plus those that the effects bring, or 1 if there are none."""
    brought = sum(max(effect.amount, 0) for effect in effects if effect.condition == name)
    return min(added_stacks(character, name) + brought, MAX_POINTS) or 1


def _stacked(effect: Effect, stacks: int) -> Effect:
    """Returns a modifier counted once for each stack, and any other effect as it is."""
    is_counted = effect.kind == "modifier" and stacks > 1
    return effect.with_amount(effect.amount * stacks) if is_counted else effect


def stacking_in(ruleset: Ruleset) -> tuple[str, ...]:
    """Returns the ruleset's conditions that stack."""
    return tuple(name for name, each in ruleset.conditions.items() if each.stacks)


def added_stacks(character: Character, name: str) -> int:
    """Returns how many stacks of the condition have been added to the character."""
    return min(sum(applied.stacks for applied in character.marks if applied.name == name), MAX_POINTS)


def bleeding_of(wound: Wound, state: State) -> int:
    """Returns the points that the wound bleeds each round; 0 if the ruleset has no track for hits."""
    return sum(e.amount for e in wound.effects if e.kind == "bleeding") if state.ruleset.hit_tracks else 0


def is_reminder(effect: Effect, state: State) -> bool:
    """Returns whether the effect is only shown: a note, or one on something that is not tracked."""
    if effect.kind == "bleeding":
        return not state.ruleset.hit_tracks
    if effect.kind in ("modifier", "condition", "shock", "death_save", "death"):
        return False
    return not any(procedure.applies(effect, state.settings) for procedure in state.ruleset.procedures)


def cause_of_death(character: Character, state: State) -> list[str] | None:
    """Returns lines of working if a procedure says that the character's numbers kill them, and otherwise None."""
    for procedure in state.ruleset.procedures:
        if (working := procedure.cause_of_death(character, state.settings)) is not None:
            return working
    return None


def should_die(character: Character, state: State) -> bool:
    return cause_of_death(character, state) is not None
