"""The board's Triage panel: who is bleeding or untreated, and each healer's chance of helping."""

from functools import cached_property, partial
from math import inf
from typing import NamedTuple

from play.buttons import action_path
from play.cards import CharacterCard
from play.wound_cards import WoundCard
from rules.danger import can_treat_in_time, is_steady
from rules.memo import memoized
from rules.procedures.first_aid import AidKind, Treat, busy_healers, first_aid_check
from rules.state import Character

# A board with hundreds of patients shows the most urgent, their worst wounds, and the best healers for each.
MAX_PATIENTS, MAX_WOUNDS, MAX_HEALERS = 12, 5, 3
AID_LABELS: dict[AidKind, str] = {"pressure": "Hold", "treat": "Treat"}


class HealerChance(NamedTuple):
    """One healer's chance of holding or treating one wound."""

    healer: Character
    percent: int
    # The healer would have to let go of another wound.
    is_busy: bool
    # The patient would die, or the healer collapse, before the treatment is rolled.
    is_too_late: bool = False

    @property
    def words(self) -> str:
        return "too late" if self.is_too_late else f"{self.percent}%"


class AidButton(NamedTuple):
    path: str
    # All of it in words, for a screen reader.
    description: str
    healer: str
    words: str
    is_too_late: bool


class TriageWound(NamedTuple):
    card: WoundCard
    # Each kind of aid that someone could give: its label, and a button for each of the best healers.
    aids: list[tuple[str, list[AidButton]]]


class TriagePatient(NamedTuple):
    card: CharacterCard
    wounds: list[TriageWound]
    # How many more wounds need first aid.
    more: int


class Triage:
    """Works out who needs first aid, and each healer's chance of giving it in time."""

    def __init__(self, cards: list[CharacterCard]) -> None:
        self.cards = cards
        self.busy = busy_healers(cards[0].state) if cards else {}
        # By the wound's id and the kind of aid. It is cached because Needs you asks for some of the same chances.
        self.best: dict[tuple[str, AidKind], list[HealerChance]] = {}

    def patients(self) -> list[TriagePatient]:
        """Returns those who need first aid: the party before foes, and the nearest to death first."""
        if not (self.cards and Treat.is_of_use(self.cards[0].state)):
            return []
        hurt = [card for card in self.cards if any(map(_is_for_triage, card.wounds))]
        hurt.sort(key=lambda card: (card.character.kind == "foe", card.seconds_to_live or inf))
        return [self._patient_with_chances(card) for card in hurt[:MAX_PATIENTS]]

    def _patient_with_chances(self, card: CharacterCard) -> TriagePatient:
        wounds = [wound for wound in card.wounds_worst_first if _is_for_triage(wound)]
        shown = [TriageWound(wound, self._aid_buttons(wound)) for wound in wounds[:MAX_WOUNDS]]
        return TriagePatient(card, shown, len(wounds) - len(shown))

    def _aid_buttons(self, card: WoundCard) -> list[tuple[str, list[AidButton]]]:
        chances = {kind: self.best_chances(card, kind) for kind in AID_LABELS}
        return [
            (AID_LABELS[kind], [_aid_button(card, kind, each) for each in best])
            for kind, best in chances.items()
            if best
        ]

    def best_chances(self, card: WoundCard, kind: AidKind) -> list[HealerChance]:
        """Returns the chances of the few healers who are likeliest to succeed, if the wound can be given that aid."""
        if (key := (card.wound.id, kind)) not in self.best:
            chances = self._untimed_chances(card, kind) if card.allows(kind) else []
            likeliest = sorted(chances, key=lambda chance: -chance.percent)[:MAX_HEALERS]
            self.best[key] = self._mark_too_late(
                card, kind, [c for c in chances if c in likeliest and c.percent]
            )
        return self.best[key]

    def all_chances(self, card: WoundCard, kind: AidKind) -> list[HealerChance]:
        """Returns the chance of everyone on the patient's side who can act, the best choice first."""
        return self._mark_too_late(card, kind, self._untimed_chances(card, kind))

    def _untimed_chances(self, card: WoundCard, kind: AidKind) -> list[HealerChance]:
        """Returns each able ally's chance, free healers before busy ones, without checking whether there is time."""
        patient, wound, found = card.owner.character, card.wound, []
        for healer in self.cards:
            is_at_hand = (healer.character.kind, healer.character.benched) == (patient.kind, patient.benched)
            if wound.kind.dc and healer.status.able and is_at_hand:
                check = first_aid_check(kind, healer.character, healer.status, patient, wound)
                is_busy = self.busy.get(healer.character.id, wound.id) != wound.id
                found.append(HealerChance(healer.character, check.percent, is_busy))
        return sorted(found, key=lambda chance: (not chance.percent, chance.is_busy, -chance.percent))

    def _mark_too_late(
        self, card: WoundCard, kind: AidKind, chances: list[HealerChance]
    ) -> list[HealerChance]:
        """Returns the chances with any treatment that would end too late marked and put last."""
        if kind == "pressure":
            return chances
        patient, found = card.owner, []
        if patient.dies_sooner_than_treatment and not any(w.first_aid for w in patient.character.wounds):
            return [chance._replace(is_too_late=True) for chance in chances]
        # Nothing interrupts a healer who is free and steady, so one forecast serves all of those.
        in_time: dict[str | None, bool] = {None: True} if patient.character.id in self.steady else {}
        for chance in chances:
            healer = chance.healer
            id = None if healer.id in self.steady and not chance.is_busy else healer.id
            if id not in in_time:
                in_time[id] = self._is_in_time(card, healer)
            found.append(chance._replace(is_too_late=not in_time[id]))
        return sorted(found, key=lambda chance: chance.is_too_late)

    def _is_in_time(self, card: WoundCard, healer: Character) -> bool:
        """Returns whether the healer could finish treating the wound. It is cached until either character changes."""
        patient, healers_card = card.owner, next(each for each in self.cards if each.character is healer)
        forecast = partial(can_treat_in_time, patient.state, patient.character, card.wound, healer)
        return memoized(
            ("in time", card.wound.id, healer.id), (patient.inputs, healers_card.inputs), forecast
        )

    @cached_property
    def steady(self) -> set[str]:
        """The ids of the characters to whom nothing can happen in the time that a treatment takes."""
        return {card.character.id for card in self.cards if _is_steady(card)}


def _is_steady(card: CharacterCard) -> bool:
    """Returns whether nothing can happen to the character in the time that a treatment takes."""
    return memoized(
        ("steady", card.character.id), card.inputs, partial(is_steady, card.state, card.character)
    )


def _aid_button(card: WoundCard, kind: AidKind, chance: HealerChance) -> AidButton:
    healer, aid = chance.healer, f"{AID_LABELS[kind]} {card.owner.character.name}’s {card.wound.name}"
    return AidButton(
        action_path(kind, wound=card.wound.id, healer=healer.id),
        f"{aid}: {healer.name} {chance.words}" + ", busy" * chance.is_busy,
        healer.name,
        chance.words + " busy" * (chance.is_busy and not chance.is_too_late),
        chance.is_too_late,
    )


def _is_for_triage(card: WoundCard) -> bool:
    """Returns whether the wound needs first aid, and is not one that only its own rules can treat."""
    return card.needs_first_aid and bool(card.wound.kind.dc or card.bleeding or not card.wound.rules)
