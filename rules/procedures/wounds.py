"""A wound's life: how it opens, changes, is treated and ends."""

import re
from dataclasses import replace

from rules.dice.formula import parse
from rules.effects import Effect, fit_to_location, summed
from rules.errors import Refused
from rules.events import EventKind
from rules.locations import location_in_words
from rules.procedures.conditions import bring_back
from rules.procedures.consequences import current_time_of
from rules.scene import Scene
from rules.state import CareRecord, Character, Lasting, Wound
from rules.tables.table import Grade, Row, Table, WoundKind
from rules.time import after, day_of
from rules.values import MAX_NAME, MAX_OPEN_WOUNDS, MAX_WOUNDS_IN_PLAY
from rules.words import count_of

WORD = re.compile(r"\w+")


def name_for(name: str, location: str | None) -> str:
    place = location_in_words(location)
    joined = f"{name} to the {place}" if name.lower().endswith(("wound", "injury")) else f"{name} ({place})"
    return (name if place in name.lower() else joined)[:MAX_NAME]


def effects_in_words(effects: tuple[Effect, ...]) -> str:
    return "; ".join(map(str, summed(effects)))


def changed(kind: WoundKind, **parts: object) -> WoundKind:
    """Returns the kind with those parts replaced. Unlike `model_copy`, this validates the result."""
    return WoundKind.model_validate(dict(kind) | parts)


def fitted(kind: WoundKind, location: str | None) -> WoundKind:
    return changed(
        kind,
        until_treated=fit_to_location(kind.until_treated, location),
        until_healed=fit_to_location(kind.until_healed, location),
        lasting={grade: fit_to_location(effects, location) for grade, effects in kind.lasting.items()},
    )


def rows_to_become(table: Table, kind: WoundKind) -> tuple[Row, ...]:
    """Every row that pushing or surviving can turn this wound into, however many steps away."""
    rows: dict[str, Row] = {}
    waiting = [kind]
    while waiting:
        kind = waiting.pop()
        for name in filter(None, (kind.pushed, kind.survived)):
            row = table.wound_row(name)
            if row and row.wound and row.name not in rows:
                rows[row.name] = Row(name=row.name, text=row.text, wound=row.wound)
                waiting.append(row.wound)
    return tuple(rows.values())


def open_wound(
    scene: Scene, character: Character, name: str, kind: WoundKind, location: str | None, place: int = 0
) -> Wound:
    """`place` tells apart the wounds that one entry gives to one character."""
    if len(character.wounds) >= MAX_OPEN_WOUNDS:
        raise Refused(f"A character can have at most {MAX_OPEN_WOUNDS} open wounds.", "character")
    require_room_for(scene, 1)
    id, order = scene.entry_ref.id_for(f"{character.id}:{place}"), scene.entry_ref.order_for(place)
    now = current_time_of(character, scene.state.now)
    wound = Wound(id, order, name, kind, now, now, location=location)
    _take_kind(wound, kind)
    character.wounds.append(wound)
    return wound


def require_room_for(scene: Scene, wounds: int) -> None:
    """Refuses that many more open wounds, if the roster would then have too many to work out quickly."""
    if (
        wounds
        and wounds + sum(len(character.wounds) for character in scene.state.roster) > MAX_WOUNDS_IN_PLAY
    ):
        limit = f"A campaign can have at most {MAX_WOUNDS_IN_PLAY:,} open wounds in play."
        raise Refused(f"{limit} Heal some, or retire those who have them.", "character")


def _take_kind(wound: Wound, kind: WoundKind) -> None:
    wound.kind = fitted(kind, wound.location)
    wound.unfitted = None if wound.kind == kind else kind
    wound.treated = kind.dc is None


def announce(scene: Scene, kind: EventKind, character: Character, wound: Wound, *working: str) -> None:
    """Tells of a wound that is new or has changed its kind, and starts its timer."""
    bring_back(scene, character, {effect.name or effect.kind for effect in wound.effects}, wound.hidden)
    effects = effects_in_words(wound.effects)
    scene.emit(kind, character, wound, text=effects, working=working)
    read_out(scene, character, wound, wound.text, said=f"{wound.name} {effects}")
    start_timer(scene, character, wound)


def read_out(scene: Scene, character: Character, wound: Wound | None, text: str, said: str) -> None:
    """A row's text, unless its name or its notes have `said` it all."""
    if not set(WORD.findall(text.lower())) <= set(WORD.findall(said.lower())):
        text = text.removeprefix(f"{wound.name}: " if wound else "")
        scene.emit(EventKind.REMINDER, character, wound, text=text + "." * text[-1].isalnum())


def start_timer(scene: Scene, character: Character, wound: Wound) -> None:
    healing, now = wound.kind.healing, current_time_of(character, scene.state.now)
    wound.due_at = None
    if healing.dice is None:
        return
    count, working = parse(healing.dice).constant, []
    if parse(healing.dice).pools:
        rolled = scene.roll(character, "duration", healing.dice, f"healing time in {healing.unit}s")
        if rolled.faces is None and rolled.total < 1:
            raise Refused("A healing time is at least 1.", "roll_duration")
        count, working = rolled.total, [rolled.working]
    wound.due_at = after(now, max(count, 1), healing.unit, scene.state.settings.days_per_month)
    span = count_of(max(count, 1), healing.unit)
    scene.emit(
        EventKind.HEALS_ON, character, wound, text=span, day=day_of(wound.due_at), working=tuple(working)
    )


def become(
    scene: Scene, kind: EventKind, character: Character, wound: Wound, row: Row | None, *working: str
) -> None:
    """The wound starts afresh as that row's, and keeps its id and its place in the order."""
    assert row
    assert row.wound
    _take_kind(wound, row.wound)
    wound.text = row.text
    wound.name = wound.name if wound.renamed else name_for(row.name, wound.location)
    wound.since, wound.record = current_time_of(character, scene.state.now), CareRecord()
    wound.stanched = wound.pushed = False
    announce(scene, kind, character, wound, *working)


def move(wound: Wound, location: str | None) -> None:
    """The wound's name and effects follow it to another place, unless the GM has made them their own."""
    if wound.unfitted:
        here, there = fitted(wound.unfitted, wound.location), fitted(wound.unfitted, location)
        untouched = [
            f
            for f in ("until_treated", "until_healed", "lasting")
            if getattr(wound.kind, f) == getattr(here, f)
        ]
        # The GM may have taken away the DC, and with it anything to treat.
        moved = {f: getattr(there, f) for f in untouched if wound.kind.dc or f != "until_treated"}
        wound.kind = changed(wound.kind, **moved)
    if not wound.renamed:
        place = location_in_words(wound.location)
        wound.name = name_for(
            wound.name.removesuffix(f" to the {place}").removesuffix(f" ({place})"), location
        )
    wound.location = location


def reveal(scene: Scene, character: Character, injury: Wound | Lasting) -> None:
    """Tells of a wound or lasting effect that is no longer hidden, and shows what was kept back with it."""
    scene.emit(EventKind.WOUND_SHOWN, character, injury)
    if isinstance(injury, Wound):
        character.care_unseen = False
    present: list[Wound | Lasting] = [*character.wounds, *character.lasting]
    if not any(other.hidden for other in present):
        character.fatigue_unseen = 0


def heal(scene: Scene, character: Character, wound: Wound, leaves: Grade | None, *working: str) -> None:
    spared = "with no lasting effect" if wound.kind.leaves and not leaves else ""
    scene.emit(EventKind.HEALED, character, wound, day=scene.state.day, text=spared, working=working)
    close(scene, character, replace(wound, ended="healed"))
    if leaves:
        # A severity is no name for a scar.
        name = (
            name_for("Old wound", wound.location) if wound.kind.severity and not wound.renamed else wound.name
        )
        id, order = f"{wound.id}s", scene.entry_ref.order_for(len(character.lasting))
        effects = wound.kind.lasting.get(leaves, ())
        scar = Lasting(id, order, name, leaves, scene.state.now, wound.location, "", effects, wound.hidden)
        add_lasting(scene, character, scar)


def close(scene: Scene, character: Character, ended: Wound) -> None:
    character.wounds = [wound for wound in character.wounds if wound.id != ended.id]
    if not ended.hidden:
        # A condition that it gave at once outlasts it, and players may go on seeing that.
        character.marks = tuple(replace(m, wound=None) if m.wound == ended.id else m for m in character.marks)
    character.con_unseen += ended.con_drained * ended.hidden
    character.past += (replace(ended, ended_at=scene.state.now, pressure=None, treatment=None),)


def add_lasting(scene: Scene, character: Character, scar: Lasting) -> None:
    character.lasting += (scar,)
    scene.emit(EventKind.SCARRED, character, scar, text="; ".join([scar.grade, *map(str, scar.effects)]))
