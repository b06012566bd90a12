"""A character's present status: all that follows from their wounds, lasting effects and numbers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules import fatigue
from rules.effects import Effect, condition, modifier
from rules.settings import Settings
from rules.state import Character, Wound, id_of

SHOCK = (condition("staggered"), modifier("all_actions", -4))
UNABLE = frozenset({"dead", "unconscious", "fainted"})
# The worst first. Conditions that a table or the GM has named come after these.
CONDITIONS_WORST_FIRST = (
    "dead",
    "dying",
    "unconscious",
    "fainted",
    "shock",
    "downed",
    "disabled",
    "staggered",
)


class SourcedEffect(NamedTuple):
    """An effect, and what it comes from."""

    effect: Effect
    name: str
    wound: str | None = None


@dataclass(frozen=True)
class Status:
    fatigue: int
    bleeding: int
    # Each condition, the worst first, with the id of the wound that brings it, if one does.
    conditions: dict[str, str | None]
    sources: tuple[SourcedEffect, ...]

    @property
    def able(self) -> bool:
        """False if a condition stops them from acting."""
        return UNABLE.isdisjoint(self.conditions)

    @cached_property
    def modifiers(self) -> dict[str, int]:
        """The always-on totals, without zeros."""
        totals: Counter[str] = Counter()
        for source in self.sources:
            if source.effect.kind == "modifier" and not source.effect.when:
                totals[source.effect.name] += source.effect.amount
        return {trait: total for trait, total in totals.items() if total}

    @property
    def situational(self) -> list[SourcedEffect]:
        """The modifiers that hold only at times."""
        return [source for source in self.sources if source.effect.kind == "modifier" and source.effect.when]


DEAD = Status(0, 0, {"dead": None}, ())


def status_of(character: Character, settings: Settings) -> Status:
    """Returns the character's fatigue, bleeding, conditions and effects."""
    if character.dead:
        return DEAD
    sources = [SourcedEffect(e, wound.name, wound.id) for wound in character.wounds for e in wound.effects]
    sources += [
        SourcedEffect(e, lasting.name, lasting.id) for lasting in character.lasting for e in lasting.effects
    ]
    extra = sum(source.effect.amount for source in sources if source.effect.kind == "fatigue")
    level = fatigue.capped(character.fatigue + extra, settings)
    sources += [SourcedEffect(effect, f"Fatigue {level}") for effect in fatigue.effects_at(level, settings)]
    if shock := shock_of(character):
        sources += [SourcedEffect(effect, "Shock", id_of(shock.wound)) for effect in SHOCK]
    found = {name: wound for name, wound in _causes(character, sources) if name not in character.cleared}
    conditions = {name: found[name] for name in CONDITIONS_WORST_FIRST if name in found} | found
    bleeding = sum(bleeding_of(character, wound) for wound in character.wounds)
    return Status(level, bleeding, conditions, tuple(sources))


def _causes(character: Character, sources: list[SourcedEffect]) -> Iterator[tuple[str, str | None]]:
    """Yields each condition that the character has a cause for, with the id of any wound behind it."""
    for effect, _, wound in sources:
        if effect.kind in ("condition", "shock"):
            yield effect.name or "shock", wound
    for applied in character.marks:
        yield applied.name, applied.wound
    if character.hp is not None and character.hp <= 0:
        yield "disabled" if character.hp == 0 else "unconscious", None


class Shock(NamedTuple):
    hidden: bool
    since: int
    wound: Wound | None


def shock_of(character: Character) -> Shock | None:
    """Returns the cause that started the shock timer: the oldest, visible ones first. None if no shock."""
    if "shock" in character.cleared:
        return None
    wounds = (wound for wound in character.wounds if any(e.kind == "shock" for e in wound.effects))
    causes = [Shock(wound.hidden, wound.since, wound) for wound in wounds]
    causes += [Shock(character.hides(m), m.since, None) for m in character.marks if m.name == "shock"]
    return min(causes, key=lambda shock: (shock.hidden, shock.since), default=None)


def bleeding_of(character: Character, wound: Wound) -> int:
    """Returns the hit points that the wound bleeds each round; 0 in a system without hit points."""
    return 0 if character.hp is None else sum(e.amount for e in wound.effects if e.kind == "bleeding")


def is_reminder(effect: Effect, character: Character, settings: Settings) -> bool:
    """Returns whether the effect is only shown: a note, or one on something that is not tracked."""
    untracked = {"bleeding": character.hp is None, "fatigue": not settings.fatigue}
    return effect.kind == "note" or untracked.get(effect.kind, False)


def death_point(character: Character, settings: Settings) -> int:
    """Returns the hit points at which the character dies."""
    if character.minor:
        return 0
    return -10 if settings.death_at == "minus_ten" else -character.con


def should_die(character: Character, settings: Settings) -> bool:
    """Returns whether the character's hit points or Constitution are low enough to kill them."""
    if character.hp is None:
        return False
    return character.hp <= death_point(character, settings) or character.con_damage >= character.con
