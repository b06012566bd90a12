"""The shape of a campaign's state in the API's responses, and the functions that build it."""

from functools import partial
from typing import Any

from typing_extensions import TypedDict

from characters.inputs import inputs_of
from rules import state, tracks
from rules.danger import dies_in
from rules.effects import Effect
from rules.engine import care
from rules.engine.carers import Carers
from rules.memo import memoized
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
    cause: str | None
    dc: int | None
    effects: list[str]
    rules: list[str]
    treated: bool
    held_by: str | None
    treated_by: str | None
    taken_day: int
    due_day: int | None
    lapsed: bool
    stalled: bool
    pushed: bool
    hidden: bool


class Lasting(TypedDict):
    id: str
    grade: str
    location: str | None
    cause: str | None
    name: str
    since_day: int
    effects: list[str]
    hidden: bool


class Track(TypedDict):
    value: int
    max: int | None


class Character(TypedDict):
    id: str
    name: str
    kind: str
    benched: bool
    stats: dict[str, int]
    tracks: dict[str, Track]
    # These four repeat the tracks of those names.
    hp: int | None
    max_hp: int | None
    con_damage: int
    fatigue: int
    bleeding: int
    dies_in: int | None
    next_recovery_day: int | None
    conditions: list[str]
    stacks: dict[str, int]
    modifiers: dict[str, int]
    situational: list[Situational]
    care: dict[str, Any]
    wounds: list[Wound]
    lasting: list[Lasting]


class Game(TypedDict):
    # The ruleset's name.
    ruleset: str
    settings: dict[str, Any]
    now: int
    day: int
    characters: list[Character]


def game(present: state.State) -> Game:
    """Returns the state as the API shows it to the GM."""
    carers = Carers(present)
    return {
        "ruleset": present.ruleset.name,
        "settings": dict(present.settings),
        "now": present.now,
        "day": present.day,
        "characters": [_cached_character_schema(present, character, carers) for character in present.roster],
    }


def _cached_character_schema(present: state.State, character: state.Character, carers: Carers) -> Character:
    work_out = partial(_character_schema, present, character, carers)
    return memoized(("api", character.id), inputs_of(character, present, carers), work_out)


def _character_schema(present: state.State, character: state.Character, carers: Carers) -> Character:
    status, given = status_of(character, present), carers.care_given(character)
    shown = {
        each.track.name: Track(value=each.value, max=each.max) for each in tracks.readings(character, present)
    }
    values = {name: track["value"] for name, track in shown.items()}
    return {
        "id": character.id,
        "name": character.name,
        "kind": character.kind,
        "benched": character.benched,
        "stats": {name: tracks.stat_of(character, stat) for name, stat in present.ruleset.stats.items()},
        "tracks": shown,
        "hp": values.get("hp"),
        "max_hp": shown["hp"]["max"] if "hp" in shown else None,
        "con_damage": values.get("con_damage", 0),
        "fatigue": values.get("fatigue", 0),
        "bleeding": status.bleeding,
        "dies_in": dies_in(present, character),
        "next_recovery_day": _day_or_none(character.recovery_at),
        "conditions": list(status.conditions),
        "stacks": status.stacks,
        "modifiers": status.modifiers,
        "situational": [
            {"trait": e.name, "amount": e.amount, "when": e.when} for e, *_ in status.situational
        ],
        "care": dict(character.care),
        "wounds": [_wound_schema(wound, given) for wound in character.wounds],
        "lasting": [_lasting_schema(lasting) for lasting in character.lasting],
    }


def _wound_schema(wound: state.Wound, given: state.Care) -> Wound:
    return {
        "id": wound.id,
        "name": wound.name,
        "text": wound.text,
        "severity": wound.kind.severity,
        "location": wound.location,
        "cause": wound.cause,
        "dc": wound.kind.dc,
        "effects": _effects_in_words(wound.effects),
        "rules": wound.rules.lines,
        "treated": wound.treated,
        "held_by": wound.pressure.healer if wound.pressure else None,
        "treated_by": wound.treatment.healer if wound.treatment else None,
        "taken_day": day_of(wound.taken_at),
        "due_day": _day_or_none(wound.due_at),
        "lapsed": wound.record.lapsed,
        "stalled": care.is_stalled(wound, given),
        "pushed": wound.pushed,
        "hidden": wound.hidden,
    }


def _lasting_schema(lasting: state.Lasting) -> Lasting:
    return {
        "id": lasting.id,
        "grade": lasting.grade,
        "location": lasting.location,
        "cause": lasting.cause,
        "name": lasting.name,
        "since_day": day_of(lasting.since),
        "effects": _effects_in_words(lasting.effects),
        "hidden": lasting.hidden,
    }


def _effects_in_words(effects: tuple[Effect, ...]) -> list[str]:
    return [str(effect) for effect in effects]


def _day_or_none(second: int | None) -> int | None:
    return None if second is None else day_of(second)
