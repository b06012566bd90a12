"""The shape of a campaign's state in the API's responses, and the functions that build it."""

from typing import Any

from typing_extensions import TypedDict

from rules import state
from rules.danger import dies_in
from rules.effects import Effect
from rules.procedures import care
from rules.procedures.carers import care_given
from rules.status import status_of
from rules.time import day_of


class Situational(TypedDict):
    trait: str
    amount: int
    when: str


class Wound(TypedDict):
    id: str
    name: str
    text: str
    severity: str | None
    location: str | None
    dc: int | None
    effects: list[str]
    treated: bool
    held_by: str | None
    treated_by: str | None
    due_day: int | None
    lapsed: bool
    stalled: bool
    pushed: bool
    hidden: bool


class Lasting(TypedDict):
    id: str
    grade: str
    location: str | None
    name: str
    effects: list[str]
    hidden: bool


class Character(TypedDict):
    id: str
    name: str
    kind: str
    hp: int | None
    max_hp: int | None
    con_damage: int
    fatigue: int
    bleeding: int
    dies_in: int | None
    next_recovery_day: int | None
    conditions: list[str]
    modifiers: dict[str, int]
    situational: list[Situational]
    care: dict[str, Any]
    wounds: list[Wound]
    lasting: list[Lasting]


class Game(TypedDict):
    system: str
    settings: dict[str, Any]
    now: int
    day: int
    characters: list[Character]


def game(present: state.State) -> Game:
    """Returns the state as the API shows it to the GM."""
    return {
        "system": present.system,
        "settings": dict(present.settings),
        "now": present.now,
        "day": present.day,
        "characters": [_character(present, character) for character in present.roster],
    }


def _character(present: state.State, character: state.Character) -> Character:
    status, given = status_of(character, present.settings), care_given(present, character)
    return {
        "id": character.id,
        "name": character.name,
        "kind": character.kind,
        "hp": character.hp,
        "max_hp": character.max_hp,
        "con_damage": character.con_damage,
        "fatigue": status.fatigue,
        "bleeding": status.bleeding,
        "dies_in": dies_in(present, character),
        "next_recovery_day": _day(character.recovery_at),
        "conditions": list(status.conditions),
        "modifiers": status.modifiers,
        "situational": [
            {"trait": e.name, "amount": e.amount, "when": e.when} for e, *_ in status.situational
        ],
        "care": dict(character.care),
        "wounds": [_wound(wound, given) for wound in character.wounds],
        "lasting": [_lasting(lasting) for lasting in character.lasting],
    }


def _wound(wound: state.Wound, given: state.Care) -> Wound:
    return {
        "id": wound.id,
        "name": wound.name,
        "text": wound.text,
        "severity": wound.kind.severity,
        "location": wound.location,
        "dc": wound.kind.dc,
        "effects": _words(wound.effects),
        "treated": wound.treated,
        "held_by": wound.pressure.healer if wound.pressure else None,
        "treated_by": wound.treatment.healer if wound.treatment else None,
        "due_day": _day(wound.due_at),
        "lapsed": wound.record.lapsed,
        "stalled": care.is_stalled(wound, given),
        "pushed": wound.pushed,
        "hidden": wound.hidden,
    }


def _lasting(lasting: state.Lasting) -> Lasting:
    return {
        "id": lasting.id,
        "grade": lasting.grade,
        "location": lasting.location,
        "name": lasting.name,
        "effects": _words(lasting.effects),
        "hidden": lasting.hidden,
    }


def _words(effects: tuple[Effect, ...]) -> list[str]:
    return [str(effect) for effect in effects]


def _day(second: int | None) -> int | None:
    return None if second is None else day_of(second)
