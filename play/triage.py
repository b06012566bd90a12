"""Who is bleeding or untreated, who has hands on what, and each healer's chance."""

from typing import NamedTuple

from play.cards import Card, WoundCard
from rules.checks import heal_check, pressure_dc
from rules.time import DAY

# A board with hundreds of patients shows the most urgent, and the best hands for each.
MOST_PATIENTS = 12
MOST_HEALERS = 3


class Chance(NamedTuple):
    healer: str
    name: str
    percent: int
    # They would have to let go of another wound.
    is_busy: bool


class Case(NamedTuple):
    card: WoundCard
    pressure: list[Chance]
    treatment: list[Chance]


class Patient(NamedTuple):
    card: Card
    cases: list[Case]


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
        hurt.sort(key=lambda card: (card.character.kind == "foe", card.seconds_left or DAY + 1))
        return [
            Patient(card, [self._case(wound) for wound in card.worst_first if wound.cannot_wait])
            for card in hurt[:MOST_PATIENTS]
        ]

    def _case(self, card: WoundCard) -> Case:
        wound = card.wound
        can_hold, can_treat = card.bleeding and not wound.pressure, not (wound.treated or wound.treatment)
        return Case(
            card,
            _best(self.chances(card, "pressure")) if can_hold else [],
            _best(self.chances(card, "treat")) if can_treat else [],
        )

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
                found.append(Chance(who.id, who.name, check.percent, is_busy))
        return sorted(found, key=lambda chance: (not chance.percent, chance.is_busy, -chance.percent))


def _best(chances: list[Chance]) -> list[Chance]:
    """The likeliest, busy or not, and nobody who cannot succeed."""
    likeliest = sorted(chances, key=lambda chance: -chance.percent)[:MOST_HEALERS]
    return [chance for chance in chances if chance in likeliest and chance.percent]
