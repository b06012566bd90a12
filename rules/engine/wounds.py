"""Opening, changing, healing and closing a wound."""

from dataclasses import replace
from typing import Any, Literal

from rules.budget import WORK_OF_WOUND
from rules.dice.formula import parse
from rules.effects import Effect, fit_to_location, summed
from rules.engine.added import merged
from rules.engine.conditions import restore_cleared
from rules.engine.death import current_time_of
from rules.engine.sources import lacking_in, runnable_rules
from rules.errors import Refused, require
from rules.events import EventKind
from rules.locations import location_beside, location_in_words
from rules.notation.rule import Rule
from rules.notation.rule_list import NO_RULES, Rules
from rules.notation.sentences import rule_in_words
from rules.notation.steps import Die
from rules.scene import Scene
from rules.sharing import cached_if_short
from rules.state import LASTING_ID_SUFFIX, CareRecord, Character, Lasting, Wound
from rules.state.copying import copy_with
from rules.state.fields import KINDS
from rules.tables.table import Grade, Row, Table, WoundKind
from rules.time import after, day_of
from rules.values import MAX_NAME, MAX_OPEN_WOUNDS, MAX_WOUNDS_IN_PLAY
from rules.words import count_of, join_names, not_yet_said


def name_for(name: str, location: str | None) -> str:
    """Returns a wound's name with its location, as in "Gash (left arm)"."""
    where = location_beside(name, location)
    joined = f"{name} to the {where}" if name.lower().endswith(("wound", "injury")) else f"{name} ({where})"
    return (joined if where else name)[:MAX_NAME]


def effects_in_words(effects: tuple[Effect, ...]) -> str:
    return "; ".join(map(str, summed(effects)))


def changed(kind: WoundKind, **parts: object) -> WoundKind:
    """Returns a copy of the wound kind with those fields replaced. Unlike `model_copy`, this validates the result."""
    return WoundKind.model_validate(dict(kind) | parts)


def fitted(kind: WoundKind, location: str | None) -> WoundKind:
    """Returns the wound kind with only the effects that apply at the location, and with {place} filled in."""
    return _fitted_from_json(KINDS.write(kind), location)


@cached_if_short
def _fitted_from_json(stored: str, location: str | None) -> WoundKind:
    """Does the work of `fitted`. It takes the kind as stored JSON, so that the result can be cached."""
    kind = KINDS.read(stored)
    kind = changed(
        kind,
        until_treated=fit_to_location(kind.until_treated, location),
        until_healed=fit_to_location(kind.until_healed, location),
        lasting={grade: fit_to_location(effects, location) for grade, effects in kind.lasting.items()},
    )
    return KINDS.read(KINDS.write(kind))


def rows_to_become(table: Table, start: Row) -> tuple[Row, ...]:
    """Returns every row that the wound of `start` can become, in any number of steps: by a push, survival or a rule."""
    rows: dict[str, Row] = {}
    waiting = [start]
    while waiting:
        row = waiting.pop()
        by_the_gm = (row.wound.pushed, row.wound.survived) if row.wound else ()
        for name in filter(None, (*by_the_gm, *row.next_rows)):
            if not (found := table.wound_row(name)):
                continue
            if found.name not in rows:
                rows[found.name] = Row(name=found.name, text=found.text, wound=found.wound, rules=found.rules)
                waiting.append(found)
            # Only `become` brings a row's immediate effects.
            if name in row.next_rows:
                rows[found.name] = rows[found.name].model_copy(update={"at_once": found.at_once})
    return tuple(rows.values())


def open_wound(
    scene: Scene,
    character: Character,
    name: str,
    kind: WoundKind,
    location: str | None,
    rules: Rules = NO_RULES,
) -> Wound:
    """Gives the character a new wound."""
    if len(character.wounds) >= MAX_OPEN_WOUNDS:
        raise Refused(f"A character can have at most {MAX_OPEN_WOUNDS} open wounds.", "character")
    require_room_for(scene, 1)
    index = scene.wounds_opened[character.id]
    scene.wounds_opened[character.id] += 1
    id, order = scene.entry_ref.wound_id(character.id, index), scene.entry_ref.order_for(index)
    now = current_time_of(character, scene.state.now)
    wound = Wound(id, order, name, kind, now, now, location=location)
    _take_kind(wound, kind, rules)
    # A new list, since the old one may be being read.
    character.wounds = [*character.wounds, wound]
    return wound


def require_room_for(scene: Scene, wounds: int) -> None:
    """Raises `Refused` if that many more open wounds would put the roster over `MAX_WOUNDS_IN_PLAY`."""
    if wounds and wounds + sum(len(each.wounds) for each in scene.state.roster) > MAX_WOUNDS_IN_PLAY:
        limit = f"A campaign can have at most {MAX_WOUNDS_IN_PLAY:,} open wounds in play."
        raise Refused(f"{limit} Heal some, or retire those who have them.", "character")


def _take_kind(wound: Wound, kind: WoundKind, rules: Rules) -> None:
    """Gives the wound that kind, fitted to its location, and those rules, and resets its progress and treatment."""
    wound.kind = fitted(kind, wound.location)
    wound.unfitted = None if wound.kind == kind else kind
    wound.rules, wound.progress = rules, {}
    wound.treated = not wound.is_treatable


def require_untreated(wound: Wound) -> None:
    require(not wound.treated, f"{wound.name} has nothing left to treat.", "wound")


def mark_treated(scene: Scene, kind: EventKind, patient: Character, wound: Wound, *working: str) -> None:
    """Makes the wound treated, and emits an event of that kind."""
    wound.treated = True
    wound.pressure = wound.treatment = None
    scene.emit(kind, patient, wound, working=working)


def reminder_of(rule: Rule, lacking: set[str]) -> str:
    """Returns the reminder that stands in for a rule which names tracks or stats that the campaign lacks."""
    return f"By hand, because this campaign has no {join_names(sorted(lacking), 'or')}: {rule}."


def begin_wound(
    scene: Scene, event_kind: EventKind, character: Character, wound: Wound, *working: str
) -> None:
    """Emits the events for a wound that is new or has changed its kind, and starts its timer."""
    restore_cleared(scene, character, {effect.condition for effect in wound.effects}, wound.hidden)
    effects = effects_in_words(wound.effects)
    scene.budget.count_work(
        WORK_OF_WOUND + 8 * len(wound.effects) + len(wound.text) + 10 * len(wound.becomes)
    )
    # A wound that goes back and forth between stages is tallied.
    scene.repeat(event_kind, character, working, text=effects, cause=wound.cause, **facts_of(wound))
    scene.mark_changed(character)
    emit_row_text(scene, character, wound, wound.text, said=f"{wound.name} {effects}")
    for rule, names in lacking_in(wound, scene.state.ruleset).items():
        scene.repeat(EventKind.REMINDER, character, text=reminder_of(rule, names), **facts_of(wound))
    start_timer(scene, character, wound)
    _warn_if_lethal(scene, character, wound)


def _warn_if_lethal(scene: Scene, character: Character, wound: Wound) -> None:
    """Reports each of the wound's recurring rules that can kill. A deadline is reported when its span starts."""
    for rule in runnable_rules(wound, scene.state.ruleset) if wound.rules else ():
        if (rule.event or rule.when == "every") and Die() in rule.all_steps:
            text = f"it can be lethal. {rule_in_words(rule).removesuffix('.')}"
            scene.repeat(EventKind.DEADLINE, character, text=text, **facts_of(wound))


def facts_of(wound: Wound | None) -> dict[str, Any]:
    """Returns the fields of an event that is about the wound."""
    return {"wound": wound.id, "name": wound.name, "was_hidden": wound.hidden} if wound else {}


def emit_row_text(scene: Scene, character: Character, wound: Wound | None, text: str, said: str) -> None:
    """Emits a row's text as a reminder, without the sentences that are already in `said`."""
    if text := not_yet_said(text, said):
        text = text.removeprefix(f"{wound.name}: " if wound else "")
        scene.repeat(EventKind.REMINDER, character, text=text + "." * text[-1].isalnum(), **facts_of(wound))


def start_timer(scene: Scene, character: Character, wound: Wound) -> None:
    """Sets when the wound heals, rolling its duration if that has dice."""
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
    span, day = count_of(max(count, 1), healing.unit), day_of(wound.due_at)
    event = scene.repeat(EventKind.HEALS_ON, character, tuple(working), **facts_of(wound))
    event.text, event.day, event.times = span, day, 1


def become(
    scene: Scene, event_kind: EventKind, character: Character, wound: Wound, row: Row | None, *working: str
) -> None:
    """Turns the wound into the row's wound, starting afresh. It keeps its id and its order."""
    assert row
    assert row.wound
    _take_kind(wound, row.wound, row.rules)
    wound.text = row.text
    wound.name = wound.name if wound.renamed else name_for(row.name, wound.location)
    wound.since, wound.record = current_time_of(character, scene.state.now), CareRecord()
    wound.stanched = wound.pushed = False
    begin_wound(scene, event_kind, character, wound, *working)


def move(wound: Wound, location: str | None) -> None:
    """Moves the wound to another location, and refits its name and effects unless the GM has edited them."""
    if wound.unfitted:
        here, there = fitted(wound.unfitted, wound.location), fitted(wound.unfitted, location)
        effect_fields = "until_treated", "until_healed", "lasting"
        untouched = [f for f in effect_fields if getattr(wound.kind, f) == getattr(here, f)]
        wound.kind = changed(wound.kind, **{f: getattr(there, f) for f in untouched})
    if not wound.renamed:
        where = location_in_words(wound.location)
        stem = wound.name.removesuffix(f" to the {where}").removesuffix(f" ({where})")
        wound.name = name_for(stem, location)
    wound.location = location


def reveal(scene: Scene, character: Character, injury: Wound | Lasting) -> None:
    """Emits that a wound or lasting effect is now visible, and shows what was hidden with it."""
    scene.emit(EventKind.WOUND_SHOWN, character, injury)
    if isinstance(injury, Wound):
        character.care_unseen = False
    for procedure in scene.state.ruleset.procedures:
        procedure.on_reveal(character)


def heal(scene: Scene, character: Character, wound: Wound, leaves: Grade | None, *working: str) -> None:
    """Closes the wound as healed, leaving a lasting effect of that grade if one is given."""
    spared = "with no lasting effect" if wound.kind.leaves and not leaves else ""
    scene.emit(EventKind.HEALED, character, wound, day=scene.state.day, text=spared, working=working)
    close(scene, character, wound, "healed")
    if leaves:
        # A name that is only a severity would not suit a lasting effect.
        is_named_by_severity = wound.kind.severity and not wound.renamed
        name = name_for("Old wound", wound.location) if is_named_by_severity else wound.name
        id, order = wound.id + LASTING_ID_SUFFIX, scene.entry_ref.order_for(len(character.lasting))
        effects = wound.kind.lasting.get(leaves, ())
        lasting = Lasting(
            id, order, name, leaves, scene.state.now, wound.location, "", effects, wound.hidden, wound.cause
        )
        add_lasting(scene, character, lasting)


def close(scene: Scene, character: Character, wound: Wound, how: Literal["healed", "removed"]) -> None:
    """Moves a wound from the character's open wounds to their past ones."""
    character.wounds = [each for each in character.wounds if each is not wound]
    if wound.hidden:
        for track, amount in wound.drained.items():
            character.set_unseen(track, character.unseen.get(track, 0) + amount)
    elif character.marks:
        # The conditions that it added remain after it closes, and stay visible.
        marks = (replace(each, wound=None) if each.wound == wound.id else each for each in character.marks)
        character.marks = merged(marks, scene.state.ruleset)
    wound.progress = {}
    character.past += (copy_with(wound, ended=how, ended_at=scene.state.now, pressure=None, treatment=None),)


def add_lasting(
    scene: Scene, character: Character, lasting: Lasting, kind: EventKind = EventKind.SCARRED
) -> None:
    character.lasting += (lasting,)
    scene.emit(kind, character, lasting, text="; ".join([lasting.grade, *map(str, lasting.effects)]))
