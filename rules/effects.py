"""What a wound, a lasting effect, a condition or a level of a track does to a character."""

from copy import copy
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import ConfigDict, Field, model_validator
from pydantic.dataclasses import dataclass

from rules.locations import Limb, limb_of, location_in_words
from rules.values import MAX_NAME, MAX_NOTE, MAX_POINTS, Label, Note

MAX_EFFECTS = 50
EffectKind = Literal["modifier", "bleeding", "shock", "condition", "fatigue", "death_save", "death", "note"]

# The built-in traits in words. Tables may name others, which read as they are written.
TRAITS = {
    "all_actions": "all actions",
    "fort": "Fortitude",
    "movement_ft": "ft. movement",
    "melee": "melee",
    "disadvantage": "disadvantage",
    "movement_rate": "movement rate",
    "encumbrance": "encumbrance",
}


# A table can have 150,000 of these, and as models they would take six times the memory.
@dataclass(frozen=True, slots=True, kw_only=True, config=ConfigDict(extra="forbid", defer_build=True))
class Effect:
    """One effect. `name` is a modifier's trait or a condition's name; `text` is a note's words.

    A condition's `amount`, if it has one, is its stacks.
    A modifier with `when` is situational, and `when` completes its phrase: "with the {place}".
    In a table, `limb` keeps the effect for one kind of location, and {place} stands for the wound's location.
    """

    kind: EffectKind
    name: Label = ""
    amount: Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS)] = 0
    when: Note = ""
    text: Note = ""
    limb: Limb | None = None

    @model_validator(mode="after")
    def has_its_parts(self) -> Self:
        """Raises `ValueError` if the effect lacks the name, amount or text that its kind needs."""
        if self.kind == "modifier" and not (self.name and self.amount):
            raise ValueError("A modifier needs a trait and an amount other than 0.")
        if self.kind in ("bleeding", "fatigue") and self.amount < 1:
            raise ValueError(f"{self.kind.capitalize()} needs an amount of 1 or more.")
        if self.kind == "condition" and (not self.name or self.name != self.name.lower()):
            raise ValueError(f"A condition needs a name in lower case, of up to {MAX_NAME} characters.")
        if self.kind == "note" and not self.text:
            raise ValueError("A note needs its words.")
        return self

    def __str__(self) -> str:
        if self.kind == "modifier":
            return f"{modifier_in_words(self.name, self.amount)} {self.when}".strip()
        if self.kind in ("bleeding", "fatigue"):
            return f"{self.kind} {self.amount}"
        if self.kind == "condition" and self.amount > 0:
            return f"{self.name} ×{self.amount}"
        return {"condition": self.name, "note": self.text}.get(self.kind, self.kind.replace("_", " "))

    def with_amount(self, amount: int) -> Self:
        """Returns a copy with that amount, unchecked: a total may be 0 or past the limit, so never store it."""
        changed = copy(self)
        object.__setattr__(changed, "amount", amount)
        return changed

    @property
    def condition(self) -> str:
        """The name of the condition that it brings, or "" if it brings none."""
        return self.name if self.kind == "condition" else "shock" if self.kind == "shock" else ""

    @property
    def is_automatic(self) -> bool:
        """False for what the GM has to remember to apply."""
        return self.kind != "note" and not self.when


Effects = Annotated[tuple[Effect, ...], Field(max_length=MAX_EFFECTS)]

# When each kind of effect can happen.
AT_ONCE: frozenset[EffectKind] = frozenset({"condition", "fatigue", "death_save", "death", "note"})
WHILE_OPEN: frozenset[EffectKind] = frozenset(
    {"modifier", "bleeding", "shock", "condition", "fatigue", "note"}
)
LASTING: frozenset[EffectKind] = frozenset({"modifier", "condition", "fatigue", "note"})
OF_A_RULESET: frozenset[EffectKind] = frozenset({"modifier", "shock", "condition", "note"})


class SourcedEffect(NamedTuple):
    """An effect, and what it comes from."""

    effect: Effect
    name: str
    wound: str | None = None


def only(kinds: frozenset[EffectKind], effects: tuple[Effect, ...], stage: str) -> tuple[Effect, ...]:
    """Returns the effects unchanged, or raises `ValueError`, naming `stage`, if one is not of the allowed `kinds`."""
    for effect in effects:
        if effect.kind not in kinds:
            raise ValueError(f"“{effect}” cannot be an effect {stage}.")
    return effects


def modifier(trait: str, amount: int) -> Effect:
    return Effect(kind="modifier", name=trait, amount=amount)


def condition(name: str, stacks: int = 0) -> Effect:
    return Effect(kind="condition", name=name, amount=stacks)


def modifier_in_words(trait: str, amount: int) -> str:
    if trait == "disadvantage" and amount > 0:
        return f"disadvantage {amount}"
    return f"{amount:+} {TRAITS.get(trait, trait.replace('_', ' ').capitalize())}"


def summed(effects: tuple[Effect, ...]) -> list[Effect]:
    """Returns the effects with like modifiers added up. For display only: a sum may be no valid effect."""
    found: dict[object, Effect] = {}
    for index, effect in enumerate(effects):
        key = (effect.name, effect.when) if effect.kind == "modifier" else index
        earlier = found.get(key)
        found[key] = effect.with_amount(earlier.amount + effect.amount) if earlier else effect
    return list(found.values())


def fit_to_location(effects: tuple[Effect, ...], location: str | None) -> tuple[Effect, ...]:
    """Returns those of a table's effects that apply at that location, with {place} filled in."""
    limb, where = limb_of(location), location_in_words(location) or "wounded part"

    def filled(words: str) -> str:
        return words.replace("{place}", where)[:MAX_NOTE]

    return tuple(
        Effect(kind=e.kind, name=e.name, amount=e.amount, when=filled(e.when), text=filled(e.text))
        if e.limb or "{place}" in e.when or "{place}" in e.text
        else e
        for e in effects
        if e.limb in (None, limb)
    )
