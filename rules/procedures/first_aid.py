"""Pressure and treatment: who may give them to which wound, their checks, and letting go."""

from collections.abc import Collection
from typing import Literal

from rules.checks import Check, dc_of, heal_check
from rules.errors import require
from rules.events import EventKind
from rules.scene import Scene
from rules.state import Character, FirstAid, State, Wound
from rules.status import Status, bleeding_of
from rules.time import MINUTE

TREATMENT_SECONDS = MINUTE
OWN_WOUND_PENALTY = 5

AidKind = Literal["pressure", "treat"]


def require_can_hold(patient: Character, wound: Wound) -> None:
    """Raises `Refused` unless someone could start to hold pressure on the wound."""
    require(bleeding_of(patient, wound), f"{wound.name} is not bleeding.", "wound")
    require(not wound.pressure, f"Someone is already holding {wound.name}.", "wound")
    require(wound.kind.dc, f"{wound.name} has no DC to roll against. Give it one first.", "wound")


def require_untreated(wound: Wound) -> None:
    require(not wound.treated, f"{wound.name} has nothing left to treat.", "wound")


def require_can_treat(wound: Wound) -> None:
    """Raises `Refused` unless someone could start to treat the wound."""
    require_untreated(wound)
    require(not wound.treatment, f"Someone is already treating {wound.name}.", "wound")


def first_aid_check(
    kind: AidKind, healer: Character, status: Status, patient: Character, wound: Wound
) -> Check:
    """Returns the healer's check to hold or treat the wound. `status` is the healer's."""
    penalty = OWN_WOUND_PENALTY if kind == "pressure" and healer.id == patient.id else 0
    return heal_check(healer, status, dc_of(wound) + penalty)


def treatment_ends_at(treatment: FirstAid) -> int:
    return treatment.since + TREATMENT_SECONDS


def busy_healers(state: State) -> dict[str, str]:
    """Returns the id of the wound that each healer is holding or treating, by the healer's id."""
    return {aid.healer: w.id for patient in state.roster for w in patient.wounds for aid in w.first_aid}


def hold(scene: Scene, healer: Character, patient: Character, wound: Wound) -> None:
    """Rolls for the healer to get pressure on the wound."""
    let_go(scene, [healer.id], keep=wound)
    check = first_aid_check("pressure", healer, scene.status(healer), patient, wound)
    held, working = scene.attempt(patient, "pressure", check, f"{wound.name}, held by {healer.name}")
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
    treated, working = scene.attempt(patient, "treat", check, f"{wound.name}, treated by {healer.name}")
    wound.treatment = None
    if treated:
        mark_treated(scene, EventKind.TREATED, patient, wound, working)
    else:
        scene.emit(EventKind.TREATMENT_FAILED, patient, wound, healer=healer.id, working=(working,))


def mark_treated(scene: Scene, kind: EventKind, patient: Character, wound: Wound, *working: str) -> None:
    wound.treated = True
    wound.pressure = wound.treatment = None
    scene.emit(kind, patient, wound, working=working)


def break_treatments(scene: Scene, character: Character) -> None:
    """Ends every treatment that a character who has been hit was giving or getting."""
    for patient in scene.state.characters.values():
        for wound in patient.wounds:
            if wound.treatment and character.id in (patient.id, wound.treatment.healer):
                wound.treatment = None
                scene.emit(EventKind.TREATMENT_BROKEN, patient, wound)


def end_needless_aid(patient: Character, wound: Wound) -> None:
    """Ends pressure on a wound that no longer bleeds, and the treatment of one that no longer needs it."""
    if wound.pressure and not (patient.in_play and bleeding_of(patient, wound)):
        wound.pressure = None
    if wound.treated or not patient.in_play:
        wound.treatment = None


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
