"""First aid for a wound with a DC: pressure, treatment, letting go, and the ten-minute save."""

from collections.abc import Collection, Iterator
from typing import Literal

from rules.action_base import CharacterAction, CharacterId, WoundAction
from rules.checks import Check, dc_of
from rules.engine import wounds
from rules.engine.hit import Hit
from rules.engine.runner import runner_of
from rules.errors import require
from rules.events import EventKind
from rules.hooks import Looking, Procedure
from rules.procedures.fortitude import FORT, fortitude_save
from rules.scene import Scene, require_in_play
from rules.settings import Settings
from rules.state import Character, FirstAid, State, Wound
from rules.status import Status, bleeding_of
from rules.time import MINUTE, TEN_MINUTES, is_interval_end, next_interval_end

HEAL = "heal"
TREATMENT_SECONDS = MINUTE
OWN_WOUND_PENALTY = 5

AidKind = Literal["pressure", "treat"]


def heal_bonus(healer: Character) -> int:
    return healer.stats.get(HEAL, 0)


def first_aid_check(
    kind: AidKind, healer: Character, status: Status, patient: Character, wound: Wound
) -> Check:
    """Returns the healer's check to hold or treat the wound. `status` is the healer's."""
    penalty = OWN_WOUND_PENALTY if kind == "pressure" and healer.id == patient.id else 0
    bonuses = {"Heal": heal_bonus(healer), "pain": status.modifiers.get("all_actions", 0)}
    return Check("Heal check", dc_of(wound) + penalty, bonuses)


def treatment_ends_at(treatment: FirstAid) -> int:
    return treatment.since + TREATMENT_SECONDS


def busy_healers(state: State) -> dict[str, str]:
    """Returns the id of the wound that each healer is holding or treating, by the healer's id."""
    return {aid.healer: w.id for patient in state.roster for w in patient.wounds for aid in w.first_aid}


def hold(scene: Scene, healer: Character, patient: Character, wound: Wound) -> None:
    """Rolls for the healer to get pressure on the wound."""
    let_go(scene, [healer.id], keep=wound)
    check = first_aid_check("pressure", healer, scene.status(healer), patient, wound)
    held, working = scene.attempt(
        patient, "pressure", check, f"{wound.name}, held by {healer.name}", healer.id
    )
    wound.pressure = FirstAid(healer.id, scene.state.now) if held else None
    kind = EventKind.HELD if held else EventKind.HOLD_FAILED
    scene.emit(kind, patient, wound, healer=healer.id, working=(working,))


def start_treatment(scene: Scene, healer: Character, patient: Character, wound: Wound) -> None:
    let_go(scene, [healer.id], keep=wound)
    wound.treatment = FirstAid(healer.id, scene.state.now)
    scene.emit(EventKind.TREATING, patient, wound, healer=healer.id)


def finish_treatment(scene: Scene, healer: Character, patient: Character, wound: Wound) -> None:
    """Rolls the Heal check that ends a treatment."""
    check = first_aid_check("treat", healer, scene.status(healer), patient, wound)
    treated, working = scene.attempt(
        patient, "treat", check, f"{wound.name}, treated by {healer.name}", healer.id
    )
    wound.treatment = None
    if treated:
        wounds.mark_treated(scene, EventKind.TREATED, patient, wound, working)
        runner_of(scene, patient).update()
    else:
        scene.emit(EventKind.TREATMENT_FAILED, patient, wound, healer=healer.id, working=(working,))


def _ten_minute_save(scene: Scene, character: Character, wound: Wound) -> None:
    """Rolls an untreated wound's ten-minute Fortitude save. On a success the wound counts as treated."""
    save = fortitude_save(character, dc_of(wound), scene.state)
    about = f"ten-minute save for {wound.name}{scene.try_suffix(EventKind.SAVE_FAILED, character, wound)}"
    saved, working = scene.attempt(character, "natural", save, about)
    if saved:
        wounds.mark_treated(scene, EventKind.CLOSED_ITSELF, character, wound, working)
        runner_of(scene, character).update()
    else:
        scene.tally(EventKind.SAVE_FAILED, character, wound, 1, working)


def let_go(scene: Scene, healers: Collection[str], keep: Wound | None = None) -> None:
    """Ends those healers' pressure and treatment on every wound but `keep`."""
    for patient in scene.state.characters.values():
        for wound in patient.wounds:
            if wound is keep or not (wound.pressure or wound.treatment):
                continue
            for healer in dict.fromkeys(aid.healer for aid in wound.first_aid if aid.healer in healers):
                scene.emit(EventKind.LET_GO, patient, wound, healer=healer)
            if wound.pressure and wound.pressure.healer in healers:
                wound.pressure = None
            if wound.treatment and wound.treatment.healer in healers:
                wound.treatment = None


class FirstAidProcedure(Procedure):
    name = "first aid"
    about = "A Heal check holds or treats a wound that has a DC, and every ten minutes a save may treat it."
    stats = (HEAL, FORT)
    treats_wounds = True

    def form_fields(self, settings: Settings) -> tuple[str, ...]:
        return ("dc",)

    def after_change(self, scene: Scene, character: Character, original: Character) -> None:
        """Ends pressure on a wound that no longer bleeds, and the treatment of one that no longer needs it."""
        for wound in character.wounds:
            if wound.pressure and not (character.in_play and bleeding_of(wound, scene.state)):
                wound.pressure = None
            if wound.treated or not (character.in_play and wound.kind.dc):
                wound.treatment = None

    def while_off(self, character: Character) -> None:
        for wound in character.wounds:
            wound.pressure = wound.treatment = None

    def on_unable(self, scene: Scene, ids: Collection[str]) -> None:
        let_go(scene, ids)

    def before_hit(self, scene: Scene, hit: Hit) -> None:
        """Ends every treatment that a character who takes damage was giving or getting."""
        for patient in scene.state.characters.values() if hit.amount else ():
            for wound in patient.wounds:
                if wound.treatment and hit.character.id in (patient.id, wound.treatment.healer):
                    wound.treatment = None
                    scene.emit(EventKind.TREATMENT_BROKEN, patient, wound)

    def moments(self, character: Character, state: State, looking: Looking) -> Iterator[int]:
        for wound in character.wounds:
            if wound.treatment:
                yield treatment_ends_at(wound.treatment)
            # In a forecast every save fails, and stopping for each would be most of the work.
            if not wound.treated and wound.kind.dc and looking != "forecast":
                yield next_interval_end(state.now, wound.since, TEN_MINUTES)

    def before_bleeding(self, scene: Scene, characters: list[Character]) -> None:
        for patient in characters:
            for wound in patient.wounds:
                is_due = wound.treatment and treatment_ends_at(wound.treatment) == scene.state.now
                if wound.treatment and is_due and wound.kind.dc and patient.has_open(wound):
                    finish_treatment(scene, scene.state.characters[wound.treatment.healer], patient, wound)

    def after_bleeding(self, scene: Scene, characters: list[Character]) -> None:
        for patient in characters:
            for wound in patient.wounds:
                is_due = not wound.treated and is_interval_end(scene.state.now, wound.since, TEN_MINUTES)
                if is_due and wound.kind.dc and patient.has_open(wound):
                    _ten_minute_save(scene, patient, wound)


def _require_dc(wound: Wound) -> None:
    require(wound.kind.dc, f"{wound.name} has no DC to roll against. Give it one first.", "wound")


class Pressure(WoundAction):
    title, summary = "Apply pressure", "pressure on {who}"
    purposes = ("pressure",)
    procedure = FirstAidProcedure.name
    type: Literal["pressure"] = "pressure"
    healer: CharacterId

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        require_in_play(patient, "wound")
        require(bleeding_of(wound, state), f"{wound.name} is not bleeding.", "wound")
        require(not wound.pressure, f"Someone is already holding {wound.name}.", "wound")
        _require_dc(wound)

    def play(self, scene: Scene) -> None:
        patient, wound = self.target(scene)
        hold(scene, scene.actor(self.healer, "healer"), patient, wound)


class Treat(WoundAction):
    title, summary = "Start treatment", "treatment of {who}"
    procedure = FirstAidProcedure.name
    type: Literal["treat"] = "treat"
    healer: CharacterId

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        require_in_play(patient, "wound")
        wounds.require_untreated(wound)
        require(not wound.treatment, f"Someone is already treating {wound.name}.", "wound")
        _require_dc(wound)

    def play(self, scene: Scene) -> None:
        patient, wound = self.target(scene)
        start_treatment(scene, scene.actor(self.healer, "healer"), patient, wound)


class LetGo(CharacterAction):
    title, summary = "Let go", "{who} letting go"
    procedure = FirstAidProcedure.name
    type: Literal["let_go"] = "let_go"

    @classmethod
    def is_available(cls, state: State, character: Character) -> bool:
        # Letting go of nothing is not refused, but there is no point in offering it.
        return character.id in busy_healers(state)

    def play(self, scene: Scene) -> None:
        let_go(scene, [self.target(scene).id])
