"""Rolling on a table for a character, and all that the result does to them at once."""

from dataclasses import dataclass
from textwrap import shorten

from rules import fatigue
from rules.checks import fortitude_save
from rules.dice.rolls import Purpose
from rules.effects import Effect, fit_to_location
from rules.errors import Refused
from rules.events import EventKind
from rules.locations import by_hand, location_in_words
from rules.procedures import wounds
from rules.procedures.conditions import restore_cleared
from rules.procedures.consequences import die
from rules.scene import Scene
from rules.state import AppliedCondition, Character, Wound, id_of
from rules.status import should_die
from rules.tables.table import LOCATION, Row, Table
from rules.values import MAX_NAME

# A death save's DC on a row whose wound has none.
PLAIN_DC = 15
# The purpose of a roll on a table, by the table's role.
PURPOSE_OF_ROLE: dict[str, Purpose] = {
    "chart": "chart",
    "injury": "injury",
    "location": "location",
    "other": "table",
}


@dataclass
class Hit:
    """What the GM has said about a hit, before any dice."""

    character: Character
    modifier: int = 0
    # A location that the GM picked, or the face of a melee die to look up, instead of a roll for location.
    location: str | None = None
    location_face: int | None = None
    name: str | None = None
    hidden: bool = False


def location_table(scene: Scene, character: Character) -> Table:
    """Returns the character's own location table, or else the campaign's."""
    return scene.table(character.location_table or LOCATION)


def locations_on(table: Table, character: Character) -> list[str]:
    """Returns the locations that the table can give for this character."""
    locations = (by_hand(row.location, character.handedness) for row in table.rows if row.location)
    return list(dict.fromkeys(locations))


def roll_on(scene: Scene, table: Table, hit: Hit) -> None:
    """Rolls on the table for a hit, opens any wounds, and applies what happens at once."""
    results, working = _follow(scene, table, hit)
    location = hit.location or _location(hit.character, [row for _, row in results])
    first_event = len(scene.events)
    made = [(table, row) for table, row in results if row.wound]
    opened = [_open(scene, hit, table, row, location, index) for index, (table, row) in enumerate(made)]
    for index, each in enumerate(opened):
        wounds.begin_wound(scene, EventKind.WOUNDED, hit.character, each, *(() if index else working))
    if not opened:
        name = wounds.name_for(_name(*results[0]), location)
        scene.emit(EventKind.UNHURT, hit.character, name=name, working=tuple(working))
    wound = opened[0] if opened else None
    for table, row in results:
        if not row.wound and table.role != "location":
            wounds.emit_row_text(scene, hit.character, wound, row.text, said=_name(table, row))
        for effect in fit_to_location(row.at_once, location):
            _at_once(scene, hit, wound, effect)
    _remind_of_susceptibility(scene, hit.character, location)
    for event in scene.events[first_event:]:
        # What is tied to the wound follows it in and out of hiding, and a death is never hidden.
        event.secret = hit.hidden and event.kind != EventKind.DIED and not (wound and event.wound == wound.id)
        event.was_hidden |= event.secret


def _follow(scene: Scene, table: Table, hit: Hit) -> tuple[list[tuple[Table, Row]], list[str]]:
    """Rolls on the table and on each that it leads to. Returns each table with its row, and the working."""
    results: list[tuple[Table, Row]] = []
    working = []
    while not (results and table.role == "location" and hit.location):
        if any(table == earlier for earlier, _ in results):
            raise Refused(f"The table “{table.name}” leads back to itself.")
        total, line = _total(scene, table, hit, after=_name(*results[-1]) if results else "")
        row = table.row_for(total)
        results.append((table, row))
        working.append(f"{line}: {_name(table, row)}")
        if not row.then:
            break
        table = location_table(scene, hit.character) if row.then == LOCATION else scene.table(row.then)
    return results, working


def _total(scene: Scene, table: Table, hit: Hit, after: str) -> tuple[int, str]:
    """Rolls on one table, and returns the total and its working.

    `after` names the result that led here, if one did. The GM's modifier is for the first roll alone.
    """
    if table.role == "location" and hit.location_face:
        face, hit.location_face = hit.location_face, None
        return face, f"{table.name}: the melee die shows {face}"
    bonuses = {
        "modifier": 0 if after else hit.modifier,
        "for open wounds": len(hit.character.wounds) if table.adds_wounds else 0,
    }
    label = f"{table.name} chart" if table.role == "chart" else table.name
    label += f" for {after}" if after else ""
    rolled = scene.roll(hit.character, PURPOSE_OF_ROLE[table.role], table.dice, label, bonuses)
    return rolled.total, rolled.working


def _location(character: Character, rows: list[Row]) -> str | None:
    """Returns the location that the rolled rows give, if any."""
    location = None
    for found in filter(None, (row.location for row in rows)):
        # One table may give the part, and the next its side.
        location = f"{found}_{location}" if location and found in ("left", "right") else found
    return location and by_hand(location, character.handedness)[:MAX_NAME]


def _name(table: Table, row: Row) -> str:
    """Returns a row's name, or else the start of its text, or else its table's name."""
    return row.name or shorten(row.text, 40, placeholder="…").lstrip("…").rstrip(".") or table.name


def _open(scene: Scene, hit: Hit, table: Table, row: Row, location: str | None, index: int) -> Wound:
    """Opens the wound that a rolled row gives."""
    assert row.wound
    name = hit.name or wounds.name_for(_name(table, row), location)
    wound = wounds.open_wound(scene, hit.character, name, row.wound, location, index)
    wound.text, wound.becomes = row.text, wounds.rows_to_become(table, row.wound)
    wound.renamed, wound.hidden = bool(hit.name), hit.hidden
    return wound


def _at_once(scene: Scene, hit: Hit, wound: Wound | None, effect: Effect) -> None:
    """Applies one of a row's immediate effects, unless the character is already dead or about to die."""
    character = hit.character
    if character.dead or should_die(character, scene.state.settings):
        return
    if effect.kind == "condition":
        hidden = hit.hidden and not wound
        applied = AppliedCondition(
            effect.name, scene.state.now, passing=True, wound=id_of(wound), hidden=hidden
        )
        character.marks += (applied,)
        restore_cleared(scene, character, {effect.name}, hit.hidden)
    elif effect.kind == "death_save":
        _death_save(scene, character, wound)
    elif effect.kind == "death":
        die(scene, character)
    elif effect.kind == "fatigue" and scene.state.settings.fatigue:
        tire(scene, character, effect.amount, hidden=hit.hidden)
    else:
        scene.emit(EventKind.REMINDER, character, wound, text=f"At once: {effect}.")


def _death_save(scene: Scene, character: Character, wound: Wound | None) -> None:
    """Rolls a death save, and kills the character if it fails."""
    save = fortitude_save(character, (wound and wound.kind.dc) or PLAIN_DC, scene.state.settings)
    saved, working = scene.attempt(character, "death_save", save, "death save")
    kind = EventKind.DEATH_SAVED if saved else EventKind.DEATH_SAVE_FAILED
    scene.emit(kind, character, wound, working=(working,))
    if not saved:
        die(scene, character)


def _remind_of_susceptibility(scene: Scene, character: Character, location: str | None) -> None:
    """Reminds the GM of each susceptible lasting effect at the location that was hit."""
    for lasting in character.lasting:
        if location and lasting.location == location and lasting.grade == "susceptible":
            note = f"susceptible in the {location_in_words(location)}"
            scene.emit(
                EventKind.SORE_PLACE,
                character,
                lasting,
                text=wounds.effects_in_words(lasting.effects) or note,
            )


def tire(scene: Scene, character: Character, levels: int, reason: str = "", hidden: bool = False) -> None:
    """Adds levels of fatigue, or takes them away if `levels` is negative."""
    settings, before, visible_before = scene.state.settings, character.fatigue, character.visible_fatigue
    character.fatigue = fatigue.capped(before + levels, settings)
    visible = visible_before if hidden else fatigue.capped(visible_before + levels, settings)
    character.fatigue_unseen = character.fatigue - visible
    # At either end of the track, the true level and the one that players see can move by different amounts.
    visible_change = abs(visible - visible_before)
    if change := max(abs(character.fatigue - before), visible_change):
        kind = EventKind.TIRED if levels > 0 else EventKind.REFRESHED
        scene.emit(kind, character, amount=change, unseen=change - visible_change, text=reason)
