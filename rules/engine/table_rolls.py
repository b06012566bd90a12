"""Rolling on a table for a character, and all that the result does to them at once."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import shorten
from typing import TYPE_CHECKING

from rules.budget import WORK_OF_TABLE
from rules.dice.rolls import Purpose
from rules.effects import Effect, fit_to_location
from rules.engine import added, wounds
from rules.engine.death import die
from rules.engine.hit import Hit, Origin, TableRoll
from rules.engine.sources import Source, lacking, source_of
from rules.errors import ChartNeeded, Refused
from rules.events import EventKind
from rules.locations import by_hand, location_in_words
from rules.notation.parser import read_rule
from rules.notation.rule_list import Rules
from rules.scene import Scene
from rules.state import Character, Wound, id_of
from rules.status import should_die
from rules.tables.table import LOCATION, Row, Table
from rules.values import MAX_NAME

if TYPE_CHECKING:
    from rules.engine.runner import Runner

# What the effect "death save" means, unless a procedure rolls it.
DEATH_SAVE = read_rule("at once: check Death save; fail: die", "row")
# The purpose of a roll on a table, by the table's role.
PURPOSE_OF_ROLE: dict[str, Purpose] = {
    "chart": "chart",
    "injury": "injury",
    "location": "location",
    "other": "table",
}


def location_table(scene: Scene, character: Character) -> Table:
    """Returns the character's own location table, or else the campaign's."""
    return scene.table(character.location_table or LOCATION)


def locations_on(table: Table, character: Character) -> list[str]:
    """Returns the locations that the table can give for this character."""
    locations = (by_hand(row.location, character.handedness) for row in table.rows if row.location)
    return list(dict.fromkeys(locations))


def chosen_table(scene: Scene, hit: Hit) -> Table | None:
    """Returns the chart that the hit names, or else the only one in play. With several, the GM has to choose."""
    if chart := scene.table(hit.chart) if hit.chart else scene.only_chart():
        return chart
    if not scene.table_set.with_role("chart"):
        return None
    cause = f"{hit.amount} damage" if hit.amount else "The hit"
    raise ChartNeeded(f"{cause} wounds {hit.character.name}. Which type is it?", "chart")


def roll_on(runner: Runner, table: Table, roll: TableRoll) -> None:
    """Rolls on the table, opens any wounds, and applies what happens at once."""
    scene, character = runner.scene, roll.character
    results, working = _roll_through_tables(scene, table, roll)
    roll.location = roll.location or _location_from_rows(character, [row for _, row in results])
    rows = [(row, _open_wound(scene, roll, table, row)) for table, row in results]
    opened = [wound for _, wound in rows if wound]
    wound = opened[0] if opened else None
    if not opened:
        _report_row(scene, roll, results, tuple(working))
    with _hidden_with(scene, roll, wound):
        for index, each in enumerate(opened):
            wounds.begin_wound(scene, EventKind.WOUNDED, character, each, *(() if index else working))
        for table, row in results:
            if not row.wound and table.role != "location":
                wounds.emit_row_text(scene, character, wound, row.text, said=_row_name(table, row))
    start_rows(runner, roll, rows)
    with _hidden_with(scene, roll, wound):
        _remind_of_susceptibility(scene, character, roll.location)


def _report_row(
    scene: Scene, roll: TableRoll, results: list[tuple[Table, Row]], working: tuple[str, ...]
) -> None:
    """Reports a roll that has opened no wound."""
    facts = Origin(hidden=roll.hidden).facts | {
        "name": wounds.name_for(_row_name(*results[0]), roll.location)
    }
    if any(row.wound for _, row in results):
        # A reminder has said that there was no room for it.
        scene.repeat(EventKind.ROLLED, roll.character, working, **facts)
    elif any(row.rules or row.at_once for _, row in results):
        scene.repeat(EventKind.ROW_ROLLED, roll.character, working, text=results[0][0].name, **facts)
    else:
        scene.repeat(EventKind.UNHURT, roll.character, working, **facts)


def start_rows(runner: Runner, roll: TableRoll, rows: list[tuple[Row, Wound | None]]) -> None:
    """Starts the spans of the rows' wounds, and then runs each row's `at once` effects and rules."""
    scene, opened = runner.scene, [wound for _, wound in rows if wound]
    first = opened[0] if opened else None
    origin, location = Origin(id_of(first), roll.hidden), first.location if first else roll.location
    sources = [_source_of_row(runner, row, wound, origin) for row, wound in rows]
    for wound in opened:
        runner.start_spans(wound)
    for (row, _), source in zip(rows, sources, strict=True):
        for effect in fit_to_location(row.at_once, location):
            if not (roll.character.dead or should_die(roll.character, scene.state)):
                _apply_immediate_effect(runner, roll, first, effect)
                runner.update()
        runner.run_row(source, "at once", Origin(id_of(source.wound), roll.hidden))


def _source_of_row(runner: Runner, row: Row, wound: Wound | None, origin: Origin) -> Source:
    """Returns a row's rules, ready to run. If the row gave no wound, it emits a reminder for each that cannot run."""
    if wound:
        return source_of(wound, runner.ruleset)
    left_out = lacking(row.rules, row.effects, runner.ruleset)
    for rule, names in left_out.items():
        text = wounds.reminder_of(rule, names)
        runner.scene.repeat(EventKind.REMINDER, runner.character, text=text, **origin.facts)
    return Source(Rules(rule for rule in row.rules if rule not in left_out) if left_out else row.rules, {})


@contextmanager
def _hidden_with(scene: Scene, roll: TableRoll, wound: Wound | None) -> Iterator[None]:
    """Hides the events that are emitted inside the `with` block, if the roll is hidden."""
    first = len(scene.events)
    yield
    for event in scene.events[first:] if roll.hidden else ():
        # What is tied to the wound follows it in and out of hiding, and a death is never hidden.
        event.secret = event.kind != EventKind.DIED and not (wound and event.wound == wound.id)
        event.was_hidden |= event.secret


def _roll_through_tables(
    scene: Scene, table: Table, roll: TableRoll
) -> tuple[list[tuple[Table, Row]], list[str]]:
    """Rolls on the table and on each that it leads to. Returns each table with its row, and the working."""
    results: list[tuple[Table, Row]] = []
    working = list(roll.working)
    while not (results and table.role == "location" and roll.location):
        if any(table == earlier for earlier, _ in results):
            raise Refused(f"The table “{table.name}” leads back to itself.")
        row, line = _roll_one_table(scene, table, roll, after=_row_name(*results[-1]) if results else "")
        results.append((table, row))
        told = 25 * len(row.at_once) + (0 if row.wound else len(row.text))
        scene.budget.count_work(WORK_OF_TABLE + len(table.rows) + 3 * len(results) + told)
        working.append(f"{line}: {_row_name(table, row)}")
        if not row.then:
            break
        table = location_table(scene, roll.character) if row.then == LOCATION else scene.table(row.then)
    return results, working


def _roll_one_table(scene: Scene, table: Table, roll: TableRoll, after: str) -> tuple[Row, str]:
    """Rolls on one table, and returns the row and its working.

    `after` names the result that led here, if one did. The modifier is for the first roll alone.
    """
    if roll.total is not None and not after:
        return table.row_for(roll.total), f"{table.name}, at {roll.total}"
    if table.role == "location" and roll.location_face:
        face, roll.location_face = roll.location_face, None
        return table.row_for(face), f"{table.name}: the melee die shows {face}"
    bonuses = {
        "modifier": 0 if after else roll.modifier,
        "for open wounds": len(roll.character.wounds) if table.adds_wounds else 0,
    }
    label = f"{table.name} chart" if table.role == "chart" else table.name
    label += f" for {after}" if after else ""
    if roll.by_rule:
        scene.budget.count_roll(table.dice)
    rolled = scene.roll(roll.character, PURPOSE_OF_ROLE[table.role], table.dice, label, bonuses)
    without_ends = rolled.faces is None and scene.state.ruleset.has_naturals(table)
    return table.row_for(rolled.total, without_ends), rolled.working


def _location_from_rows(character: Character, rows: list[Row]) -> str | None:
    location = None
    for found in filter(None, (row.location for row in rows)):
        # One table may give the part, and the next its side.
        location = f"{found}_{location}" if location and found in ("left", "right") else found
    return location and by_hand(location, character.handedness)[:MAX_NAME]


def _row_name(table: Table, row: Row) -> str:
    """Returns a row's name, or else the start of its text, or else its table's name."""
    return row.name or shorten(row.text, 40, placeholder="…").lstrip("…").rstrip(".") or table.name


def _open_wound(scene: Scene, roll: TableRoll, table: Table, row: Row) -> Wound | None:
    """Opens the wound that a rolled row gives, if any. Past the limit on wounds, a rule's roll emits a reminder."""
    if row.wound is None:
        return None
    name = roll.name or wounds.name_for(_row_name(table, row), roll.location)
    try:
        wound = wounds.open_wound(scene, roll.character, name, row.wound, roll.location, row.rules)
    except Refused as refusal:
        if not roll.by_rule:
            raise
        text = f"{roll.character.name} also has {name}, to track by hand. {refusal.message}"
        scene.repeat(EventKind.REMINDER, roll.character, text=text, **Origin(hidden=roll.hidden).facts)
        return None
    wound.text, wound.becomes = row.text, wounds.rows_to_become(table, row)
    wound.renamed, wound.hidden, wound.cause = bool(roll.name), roll.hidden, roll.cause
    return wound


def _apply_immediate_effect(runner: Runner, roll: TableRoll, wound: Wound | None, effect: Effect) -> None:
    scene, character, origin = runner.scene, roll.character, Origin(id_of(wound), roll.hidden)
    with _hidden_with(scene, roll, wound):
        if any(procedure.at_once(scene, roll, wound, effect) for procedure in runner.ruleset.procedures):
            return
        if effect.kind in ("note", "fatigue"):
            scene.repeat(EventKind.REMINDER, character, text=f"At once: {effect}.", **wounds.facts_of(wound))
    if effect.kind == "condition":
        added.add(scene, character, effect.name, max(effect.amount, 1), origin=origin, passing=True)
    elif effect.kind == "death_save":
        runner.fire(Source(Rules(), {}, wound=wound), "", DEATH_SAVE, origin)
    elif effect.kind == "death":
        die(scene, character, wound=wound)


def _remind_of_susceptibility(scene: Scene, character: Character, location: str | None) -> None:
    """Reminds the GM of each susceptible lasting effect at the location that was hit."""
    for lasting in character.lasting:
        if location and lasting.location == location and lasting.grade == "susceptible":
            text = (
                wounds.effects_in_words(lasting.effects)
                or f"susceptible in the {location_in_words(location)}"
            )
            scene.emit(EventKind.SORE_PLACE, character, lasting, text=text)
