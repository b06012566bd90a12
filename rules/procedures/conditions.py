"""Events for conditions gained and lost, and the conditions that the GM has cleared."""

from collections.abc import Mapping
from dataclasses import replace

from rules.events import EventKind
from rules.scene import Conditions, Scene
from rules.state import Character, State
from rules.status import Status, status_of
from rules.visibility import has_hidden, visible_character, without_hidden


def _caused(scene: Scene, character: Character) -> set[str]:
    """Returns the conditions that the character would have if the GM had cleared none."""
    return set(scene.status(replace(character, cleared=())).conditions)


def prune_cleared(scene: Scene, character: Character, original: Character) -> None:
    """Drops each cleared condition whose cause has gone, or that has a new visible cause beside a hidden one."""
    staying = _caused(scene, character)
    if has_hidden(original):
        newly_visible = _caused(scene, without_hidden(character)) - _caused(scene, without_hidden(original))
        staying -= newly_visible.intersection(original.cleared)
    character.cleared = tuple(name for name in character.cleared if name in staying)


def restore_cleared(scene: Scene, character: Character, names: set[str], hidden: bool) -> None:
    """Ends the clearing of those conditions, unless their new cause is hidden and players would notice."""
    if hidden and character.cleared:
        names = names - _caused(scene, without_hidden(character))
    character.cleared = tuple(name for name in character.cleared if name not in names)


def _conditions_of(state: State, character: Character, status: Status) -> Conditions:
    """Returns the character's true conditions and those that players see."""
    visible = (
        status_of(visible_character(character, state), state.settings) if has_hidden(character) else status
    )
    return Conditions(status.conditions, visible.conditions)


def emit_condition_changes(scene: Scene, character: Character, status: Status) -> None:
    """Emits the conditions gained and lost: those that players see, and for the GM alone the others."""
    if character.id not in scene.last_conditions:
        scene.last_conditions[character.id] = Conditions({}, {})
        if (original := scene.before.characters.get(character.id)) and not original.dead:
            had = status_of(original, scene.before.settings)
            scene.last_conditions[character.id] = _conditions_of(scene.before, original, had)
    now = _conditions_of(scene.state, character, status)
    before, scene.last_conditions[character.id] = scene.last_conditions[character.id], now
    for kind, these, those in (
        (EventKind.CONDITION_LOST, before, now),
        (EventKind.CONDITION_GAINED, now, before),
    ):
        visible, true = _only_in(these.visible, those.visible), _only_in(these.true, those.true)
        for name, wound in visible.items():
            only_seems = kind == EventKind.CONDITION_LOST and name in now.true
            scene.emit(EventKind.SEEMS_TO_LOSE if only_seems else kind, character, name=name, wound=wound)
        for name, wound in true.items():
            if name not in visible:
                scene.emit(kind, character, name=name, wound=wound, secret=True, was_hidden=True)


def _only_in(these: Mapping[str, str | None], those: Mapping[str, str | None]) -> dict[str, str | None]:
    """Returns the conditions that are in `these` and not in `those`."""
    # Going from disabled to unconscious is no relief.
    same = {*those, "disabled"} if "unconscious" in those else those
    return {name: wound for name, wound in these.items() if name not in same}
