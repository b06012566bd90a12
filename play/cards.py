"""A character's status, laid out for a board row, a character page or a phone."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from calendars.dates import Dates
from healing.prognosis import heals_when, wound_prognoses
from rules import fatigue
from rules.checks import OWN_WOUND_PENALTY
from rules.danger import Danger, danger_of
from rules.effects import Effect, modifier_in_words, summed
from rules.locations import location_in_words
from rules.procedures.care import care_in_words
from rules.state import Care, Character, FirstAid, State, Wound
from rules.status import bleeding_of, is_reminder, status_of
from rules.time import MINUTE, day_of, span_in_words

GRAVE = frozenset({"dead", "dying", "unconscious", "fainted", "shock"})
GRAVEST = ("mortal", "heavy", "medium", "light", None)
LONGEST_NOTE = 60


class Total(NamedTuple):
    trait: str
    words: str
    # Each part of it, and where that comes from.
    sources: list[str]


class Chip(NamedTuple):
    words: str
    is_reminder: bool


@dataclass
class Card:
    state: State
    character: Character
    dates: Dates
    # Whom the viewer may see named as a healer.
    names: Mapping[str, str]

    def __post_init__(self) -> None:
        self.status = status_of(self.character, self.state.settings)
        self.wounds = [WoundCard(self, wound) for wound in self.character.wounds]

    @cached_property
    def danger(self) -> Danger | None:
        return danger_of(self.state, self.character)

    @property
    def seconds_left(self) -> int | None:
        return self.danger.dies_in if self.danger else None

    @property
    def dies_soon(self) -> bool:
        """Sooner than treatment takes."""
        return bool(self.seconds_left and self.seconds_left < MINUTE)

    @cached_property
    def conditions(self) -> list[tuple[str, bool]]:
        """The worst first, each with whether it is grave."""
        return [(name, name in GRAVE) for name in self.status.conditions]

    @cached_property
    def totals(self) -> list[Total]:
        always = [s for s in self.status.sources if s.effect.kind == "modifier" and not s.effect.when]
        return [
            Total(
                trait,
                modifier_in_words(trait, total),
                [f"{effect.amount:+} from {name}" for effect, name, _ in always if effect.name == trait],
            )
            for trait, total in self.status.modifiers.items()
        ]

    @cached_property
    def situational(self) -> list[str]:
        """What holds only at times, after any note short enough to stand beside the totals."""
        effects = [source.effect for source in self.status.sources]
        notes = [e.text for e in effects if e.kind == "note" and len(e.text) <= LONGEST_NOTE]
        return [*dict.fromkeys(notes), *map(str, summed(tuple(s.effect for s in self.status.situational)))]

    @property
    def percent_hp(self) -> int:
        return max(0, 100 * (self.character.hp or 0) // (self.character.max_hp or 1))

    @property
    def fatigue_track(self) -> str:
        """A filled or an empty pip for each level; nothing where fatigue is not tracked."""
        settings, level = self.state.settings, self.status.fatigue
        return "●" * level + "○" * (fatigue.fainting_level(settings) - level) if settings.fatigue else ""

    @property
    def care(self) -> str:
        return care_in_words(self.character.care) if self.character.care != Care() else ""

    @property
    def care_in_brief(self) -> str:
        care = self.character.care
        return ", ".join(filter(None, ["bed rest" * care.bed_rest, care.carer])) or self.care

    @property
    def worst_first(self) -> list["WoundCard"]:
        """What bleeds most, then the most severe, then the newest."""
        return sorted(
            self.wounds,
            key=lambda each: (-each.bleeding, GRAVEST.index(each.wound.kind.severity), -each.wound.order),
        )

    @cached_property
    def to_push(self) -> Wound | None:
        """The newest wound that they could push through."""
        return next((each.wound for each in reversed(self.wounds) if each.can_push), None)

    @property
    def has_hands_on(self) -> bool:
        jobs = (
            job for c in self.state.roster for wound in c.wounds for job in (wound.pressure, wound.treatment)
        )
        return any(job and job.healer == self.character.id for job in jobs)

    @property
    def is_unhurt(self) -> bool:
        character = self.character
        return not (character.wounds or self.status.conditions or character.hp != character.max_hp)

    @cached_property
    def prognosis(self) -> dict[str, list[str]]:
        return wound_prognoses(self.state, self.character, self.dates)

    def chips(self, effects: tuple[Effect, ...]) -> list[Chip]:
        settings = self.state.settings
        return [
            Chip(str(e), bool(e.when) or is_reminder(e, self.character, settings)) for e in summed(effects)
        ]

    @property
    def scars(self) -> list[dict[str, object]]:
        return [
            {"scar": scar, "effects": self.chips(scar.effects), "since": self.dates.short(day_of(scar.since))}
            for scar in self.character.lasting
        ]


@dataclass
class WoundCard:
    owner: Card
    wound: Wound

    @cached_property
    def bleeding(self) -> int:
        return bleeding_of(self.owner.character, self.wound) if self.owner.character.in_play else 0

    @property
    def place(self) -> str:
        """Unless the name says it already."""
        place = location_in_words(self.wound.location)
        return "" if place in self.wound.name.lower() else place

    @property
    def taken(self) -> str:
        return self.owner.dates.short(day_of(self.wound.taken_at))

    @property
    def effects_now(self) -> list[Chip]:
        return self.owner.chips(self.wound.effects)

    @property
    def effects_once_treated(self) -> list[Chip]:
        return self.owner.chips(self.wound.kind.until_healed)

    @property
    def shown_text(self) -> str:
        """Unless its notes say it all again, as they do for a row that was imported from prose."""
        notes = {effect.text for effect in self.wound.effects}
        return "" if self.wound.text in notes else self.wound.text

    @cached_property
    def brief(self) -> str:
        """The one thing about it that a board row has room for."""
        owner, wound = self.owner, self.wound
        if not owner.character.in_play:
            return ""
        if self.bleeding:
            return f"bleeding {self.bleeding}" + (", held" if wound.pressure else "")
        if wound.pushed or not wound.treated:
            return "pushed" if wound.pushed else "untreated"
        heals = heals_when(owner.state, owner.character, wound, owner.dates)
        return heals[0].lower() + heals[1:]

    @property
    def prognosis(self) -> list[str]:
        return self.owner.prognosis[self.wound.id]

    @property
    def can_push(self) -> bool:
        return bool(self.wound.kind.pushed) and not self.wound.pushed and self.owner.status.able

    @property
    def hands_on(self) -> str:
        """Who is holding it or treating it."""
        pressure, treatment = self.wound.pressure, self.wound.treatment
        jobs = [f"held by {self._healer(pressure)}"] if pressure else []
        if treatment:
            left = span_in_words(treatment.since + MINUTE - self.owner.state.now)
            is_too_late = self.owner.danger and self.wound.id in self.owner.danger.treated_too_late
            outcome = ", and will not finish in time" if is_too_late else ""
            jobs.append(f"{self._healer(treatment)} is treating it, {left} to go{outcome}")
        return "; ".join(jobs)

    @property
    def cannot_wait(self) -> bool:
        return self.owner.character.in_play and (not self.wound.treated or bool(self.bleeding))

    @property
    def first_aid(self) -> str:
        """What is wrong, and what would help."""
        wound, dc = self.wound, self.wound.kind.dc
        parts = [
            f"{wound.name}: bleeding {self.bleeding}." if self.bleeding else f"{wound.name} is untreated."
        ]
        if self.hands_on:
            parts.append(f"{self.hands_on[0].upper()}{self.hands_on[1:]}.")
        if self.bleeding and dc and not wound.pressure:
            parts.append(f"Pressure: Heal DC {dc} ({dc + OWN_WOUND_PENALTY} on yourself).")
        if not (wound.treated or wound.treatment):
            parts.append(f"Treatment: 10 rounds, then Heal DC {dc}.")
        return " ".join(parts)

    def _healer(self, job: FirstAid) -> str:
        return self.owner.names.get(job.healer, "someone")


def cards_for_gm(state: State, dates: Dates) -> list[Card]:
    names = {id: character.name for id, character in state.characters.items()}
    return [Card(state, character, dates, names) for character in state.roster]
