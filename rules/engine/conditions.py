"""Events for conditions gained and lost, and the conditions that the GM has cleared."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.death import current_time_of
from rules.events import SEEMING, EventKind
from rules.ruleset import Ruleset
from rules.scene import Conditions, Scene
from rules.state import Character, State
from rules.status import Status, added_stacks, status_of
from rules.time import span_in_words, time_until
from rules.visibility import has_hidden, visible_character, without_hidden
from rules.words import count_of


def _conditions_if_none_cleared(scene: Scene, character: Character) -> set[str]:
    """Returns the conditions that the character would have if the GM had cleared none."""
    return set(scene.status(replace(character, cleared=())).conditions)


def before_action(scene: Scene, character: Character) -> Character:
    """Returns the character as they were before this action, with what it revealed counted as visible."""
    original = scene.before.characters.get(character.id, character)
    if not has_hidden(original):
        return original
    visible = {injury.id for injury in character.injuries if not injury.hidden}
    return replace(
        original,
        wounds=[replace(wound, hidden=False) if wound.id in visible else wound for wound in original.wounds],
        lasting=tuple(
            replace(each, hidden=False) if each.id in visible else each for each in original.lasting
        ),
    )


def prune_cleared(scene: Scene, character: Character) -> None:
    """Undoes the GM's clearing of a condition once its cause has gone, or a visible cause joins a hidden one."""
    staying, original = _conditions_if_none_cleared(scene, character), before_action(scene, character)
    if has_hidden(original):
        newly_visible = _conditions_if_none_cleared(
            scene, without_hidden(character)
        ) - _conditions_if_none_cleared(scene, without_hidden(original))
        staying -= newly_visible.intersection(original.cleared)
    character.cleared = tuple(name for name in character.cleared if name in staying)


def restore_cleared(scene: Scene, character: Character, names: set[str], hidden: bool) -> None:
    """Lets cleared conditions apply again for a new cause, unless that cause is hidden and players would notice."""
    if hidden and character.cleared:
        names = names - _conditions_if_none_cleared(scene, without_hidden(character))
    character.cleared = tuple(name for name in character.cleared if name not in names)


def time_left(character: Character, name: str, now: int) -> int | None:
    """Returns the seconds until an added condition ends, or None if it has no end or was not added."""
    parts = [applied for applied in character.marks if applied.name == name]
    ends = [time_until(each.ends_at, each.in_days, now) for each in parts if each.ends_at is not None]
    return max(ends) if parts and len(ends) == len(parts) else None


def condition_in_detail(character: Character, name: str, state: State) -> str:
    """Returns a condition's stacks and time left, such as "2 stacks, for 3 rounds", or "" if it has neither."""
    stacks = added_stacks(character, name) if state.ruleset.condition(name).stacks else 0
    left = time_left(character, name, current_time_of(character, state.now))
    parts = [count_of(stacks, "stack") if stacks else "", f"for {span_in_words(left)}" if left else ""]
    return ", ".join(filter(None, parts))


def _conditions_of(state: State, character: Character, status: Status) -> Conditions:
    """Returns the character's true conditions and those that players see."""
    visible = status_of(visible_character(character, state), state) if has_hidden(character) else status
    return Conditions(status.conditions, visible.conditions)


def emit_condition_changes(scene: Scene, character: Character, status: Status) -> None:
    """Emits the conditions gained and lost: those that players see, and for the GM alone the others."""
    if character.id not in scene.last_conditions:
        scene.last_conditions[character.id] = Conditions({}, {})
        if (original := scene.before.characters.get(character.id)) and not original.dead:
            had = status_of(original, scene.before)
            scene.last_conditions[character.id] = _conditions_of(scene.before, original, had)
    now, ruleset = _conditions_of(scene.state, character, status), scene.state.ruleset
    before, scene.last_conditions[character.id] = scene.last_conditions[character.id], now
    if before == now:
        return
    for seeming, these, those in (
        (EventKind.SEEMS_TO_LOSE, before, now),
        (EventKind.SEEMS_TO_GAIN, now, before),
    ):
        kind = SEEMING[seeming]
        visible = _only_in(these.visible, those.visible, ruleset)
        for name, wound in visible.items():
            if name not in these.true or (kind == EventKind.CONDITION_LOST and name in now.true):
                scene.repeat(seeming, character, name=name, wound=wound)
            else:
                event = scene.repeat(kind, character, name=name, wound=wound)
                event.text = condition_in_detail(without_hidden(character), name, scene.state)
        for name, wound in _only_in(these.true, those.true, ruleset).items():
            if name not in visible:
                event = scene.repeat(kind, character, name=name, wound=wound, secret=True, was_hidden=True)
                event.text = condition_in_detail(character, name, scene.state)


def _only_in(
    these: Mapping[str, str | None], those: Mapping[str, str | None], ruleset: Ruleset
) -> dict[str, str | None]:
    """Returns the conditions that are in `these` and not in `those`."""
    # A track's milder conditions are not reported as lost or gained beside one that stops the character acting.
    worse = [
        track for track in ruleset.tracks_with_levels if track.conditions & ruleset.unable & those.keys()
    ]
    same = {*those, *(name for track in worse for name in track.conditions - ruleset.unable)}
    return {name: wound for name, wound in these.items() if name not in same}
