"""`apply`, the one function through which an action is played."""

from dataclasses import dataclass, replace
from typing import Any

from rules.action_base import Action
from rules.dice.rolls import Dice, Roll
from rules.engine.consequences import apply_consequences
from rules.entry_ref import EntryRef
from rules.errors import Refused, RollNeeded, require
from rules.events import Event, EventKind, mentioned_in, without_repeats
from rules.scene import Scene
from rules.state import State
from rules.tables.table_set import PublishedTable, TableSet
from rules.time import span_in_words
from rules.words import join_names


@dataclass(frozen=True)
class Result:
    """The new state after an action, with its events, rolls and the tables that it rolled on."""

    # Characters whom the action neither changed nor mentioned are the very objects that it was given.
    state: State
    events: list[Event]
    rolls: list[Roll]
    outcome: dict[str, Any]
    rolled_on: dict[str, PublishedTable]
    summary: str


def apply(state: State, action: Action, dice: Dice, table_set: TableSet, entry_ref: EntryRef) -> Result:
    """Plays one action, or raises `Refused`. Either way `state` stays as it is."""
    require(action.is_of_use(state), f"This campaign’s ruleset has no “{action.type}” action.")
    for roll in action.rolls:
        is_for_someone = roll.character is None or roll.character in state.characters
        require(is_for_someone, f"The {roll.purpose} roll is for no such character.")
    scene = Scene(replace(state, picked_tables=lambda: table_set), dice, entry_ref)
    try:
        action.play(scene)
        apply_consequences(scene)
    except Refused:
        # Once a roll is missing, what follows was played on stand-in dice and may never happen.
        if not dice.needs:
            raise
    # Runners refer to their scene, which would leave every copied character to the garbage collector.
    scene.runners.clear()
    if dice.needs:
        raise RollNeeded(list(dice.needs.values()))
    scene.events = without_repeats(scene.events)
    mentioned = mentioned_in(scene.events)
    for id, character in state.characters.items():
        if id not in mentioned and scene.state.characters[id] == character:
            scene.state.characters[id] = character
    summary = _summary(action, scene)
    return Result(scene.state, scene.events, dice.used, scene.outcome, scene.rolled_on, summary)


def _summary(action: Action, scene: Scene) -> str:
    """Returns a few words that name the action, as in "Undo hit on Gus"."""
    characters, wound = scene.state.characters, getattr(action, "wound", None)
    ids = action.subjects or [e.character for e in scene.events if e.character and wound in (None, e.wound)]
    names = [characters[id].name for id in dict.fromkeys(ids)] or ["nobody"]
    who = join_names(names) if len(names) < 3 else f"{len(names)} characters"
    passed = sum(event.amount for event in scene.events if event.kind == EventKind.TIME_PASSED)
    return action.summary.format(who=who, span=span_in_words(passed), action=action)
