"""Who is bleeding or untreated, who has hands on what, and each healer's chance."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from play.cards import Card, WoundCard
from rules.checks import heal_check, pressure_dc
from rules.danger import can_treat_in_time
from rules.state import Character

# A board with hundreds of patients shows the most urgent, their worst wounds, and the best healers for each.
MOST_PATIENTS = 12
MOST_WOUNDS = 5
MOST_HEALERS = 3


class Chance(NamedTuple):
    healer: Character
    percent: int
    # They would have to let go of another wound.
    is_busy: bool
    # The patient would die, or the healer collapse, before the treatment is rolled.
    is_too_late: bool = False

    @property
    def words(self) -> str:
        return "too late" if self.is_too_late else f"{self.percent}%"


class Case(NamedTuple):
    card: WoundCard
    pressure: list[Chance]
    treatment: list[Chance]


class Patient(NamedTuple):
    card: Card
    cases: list[Case]
    # How many more wounds need first aid.
    more: int


class Triage:
    def __init__(self, cards: list[Card]) -> None:
        self.cards = cards
        self.jobs = {
            job.healer: wound.id
            for card in cards
            for wound in card.character.wounds
            for job in (wound.pressure, wound.treatment)
            if job
        }

    def patients(self) -> list[Patient]:
        hurt = [card for card in self.cards if any(wound.cannot_wait for wound in card.wounds)]
        hurt.sort(key=lambda card: (card.character.kind == "foe", card.seconds_left or inf))
        return [self._patient(card) for card in hurt[:MOST_PATIENTS]]

    def _patient(self, card: Card) -> Patient:
        wounds = [wound for wound in card.worst_first if wound.cannot_wait]
        return Patient(card, list(map(self._case, wounds[:MOST_WOUNDS])), len(wounds[MOST_WOUNDS:]))

    def _case(self, card: WoundCard) -> Case:
        wound = card.wound
        can_hold, can_treat = card.bleeding and not wound.pressure, not (wound.treated or wound.treatment)
        return Case(
            card,
            _best(self.chances(card, "pressure")) if can_hold else [],
            self.treatments(card) if can_treat else [],
        )

    def treatments(self, card: WoundCard) -> list[Chance]:
        """Returns the best healers' chances of treating the wound."""
        return with_timing(card, _best(self.chances(card, "treat")))

    def chances(self, card: WoundCard, job: str) -> list[Chance]:
        """For everyone on the patient's side who can act: the free before the busy, and the likeliest first."""
        patient, wound, dc, found = card.owner.character, card.wound, card.wound.kind.dc, []
        for healer in self.cards:
            if dc and healer.status.able and healer.character.kind == patient.kind:
                who = healer.character
                check = heal_check(
                    who, healer.status, pressure_dc(who, patient, dc) if job == "pressure" else dc
                )
                is_busy = self.jobs.get(who.id, wound.id) != wound.id
                found.append(Chance(who, check.percent, is_busy))
        return sorted(found, key=lambda chance: (not chance.percent, chance.is_busy, -chance.percent))


def with_timing(card: WoundCard, chances: Iterable[Chance]) -> list[Chance]:
    """Returns the chances of treating the wound, with those that would end too late marked and put last."""
    patient, found = card.owner, []
    # Nothing can interrupt a free healer who is unhurt, so one forecast serves all of those.
    in_time: dict[str | None, bool] = {}
    for chance in chances:
        healer = chance.healer
        key = healer.id if chance.is_busy or healer.wounds or healer.marks else None
        if key not in in_time:
            in_time[key] = can_treat_in_time(patient.state, patient.character, card.wound, healer)
        found.append(chance._replace(is_too_late=not in_time[key]))
    return sorted(found, key=lambda chance: chance.is_too_late)


def _best(chances: list[Chance]) -> list[Chance]:
    """The likeliest, busy or not, and nobody who cannot succeed."""
    likeliest = sorted(chances, key=lambda chance: -chance.percent)[:MOST_HEALERS]
    return [chance for chance in chances if chance in likeliest and chance.percent]
