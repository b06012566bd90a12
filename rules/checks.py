"""Fortitude saves and Heal checks: what goes into each, and its chance."""

from dataclasses import dataclass
from fractions import Fraction

from rules.settings import Settings
from rules.state import Care, Character, Wound
from rules.status import Status, status_of


@dataclass(frozen=True)
class Check:
    """A d20 and its bonuses, which succeeds on meeting the DC."""

    name: str
    dc: int
    bonuses: dict[str, int]
    # On a save, a natural 20 always succeeds and a natural 1 always fails.
    is_save: bool = False

    @property
    def needs(self) -> int:
        """The lowest face that succeeds; 21 if none does."""
        lowest, highest = (2, 20) if self.is_save else (1, 21)
        return max(lowest, min(self.dc - sum(self.bonuses.values()), highest))

    @property
    def chance(self) -> Fraction:
        return Fraction(21 - self.needs, 20)

    @property
    def percent(self) -> int:
        return (21 - self.needs) * 5


def fortitude_save(character: Character, dc: int, settings: Settings) -> Check:
    modifiers = status_of(character, settings).modifiers
    bonuses = {
        "Fortitude": character.fort,
        "wounds": modifiers.get("fort", 0),
        "lost Constitution": (character.con - character.con_damage) // 2 - character.con // 2,
        "pain": modifiers.get("all_actions", 0) if settings.pain_hinders_saves else 0,
    }
    return Check("Fortitude save", dc, bonuses, is_save=True)


def heal_check(healer: Character, status: Status, dc: int) -> Check:
    """Returns the healer's Heal check against that DC. `status` is the healer's."""
    return Check("Heal check", dc, {"Heal": healer.heal, "pain": status.modifiers.get("all_actions", 0)})


def skill_check(skill: int, dc: int) -> Check:
    """Returns a Heal check with a stated bonus, for a carer or a caster."""
    return Check("Heal check", dc, {"skill": skill})


def dc_of(wound: Wound) -> int:
    """Returns the DC of a wound that is known to have one."""
    assert wound.kind.dc is not None, "only a wound with a DC is rolled against"
    return wound.kind.dc


def recovery_queue(character: Character) -> list[Wound]:
    """Returns the wounds that weekly rolls go to, in order: visible first, then lowest DC, then oldest."""
    weekly = (wound for wound in character.wounds if wound.heals_weekly)
    return sorted(weekly, key=lambda wound: (wound.hidden, dc_of(wound)))


def recovery_check(character: Character, wound: Wound, care: Care, settings: Settings) -> Check:
    """Returns the weekly roll: the carer's Heal check on bed rest, unless the patient's save is likelier."""
    save = fortitude_save(character, dc_of(wound), settings)
    if not (care.carer and care.bed_rest):
        return save
    return max(skill_check(care.skill, save.dc), save, key=lambda check: check.chance)
