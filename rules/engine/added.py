"""Conditions that a rule, a row or the GM has added: adding, removing and ending them.

A condition has one end, but is kept in parts, one for each wound that added some of it, so that a part can be
hidden with its wound.
"""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.conditions import condition_in_detail, restore_cleared
from rules.engine.hit import VISIBLE, Origin
from rules.engine.values import SpanEnd
from rules.events import EventKind
from rules.ruleset import Ruleset
from rules.scene import Scene
from rules.state import AppliedCondition, Character
from rules.values import MAX_POINTS
from rules.visibility import without_hidden


def add(
    scene: Scene,
    character: Character,
    name: str,
    stacks: int = 1,
    end: SpanEnd | None = None,
    origin: Origin = VISIBLE,
    passing: bool = False,
) -> None:
    """Adds stacks of a condition, until `end` if one is given. A `passing` one ends with the fight."""
    ruleset, was = scene.state.ruleset, _stacks_and_time_left(scene, character, name, origin)
    is_tied = origin.hidden or any(wound.id == origin.wound for wound in character.wounds)
    new = AppliedCondition(
        name,
        scene.state.now,
        passing=passing or (ruleset.condition(name).ends_with_fight and not end),
        wound=origin.wound if is_tied else None,
        hidden=origin.hidden and not origin.wound,
        stacks=stacks if ruleset.condition(name).stacks else 1,
        ends_at=end.at if end else None,
        in_days=bool(end and end.in_days),
    )
    marks = (*character.marks, new)
    if not new.passing:
        # A hidden part neither takes nor gives an end where players would notice. See `end_due`.
        same = [each for each in marks if each.name == name and not each.passing]
        last = _last_to_end(each for each in same if origin.hidden or not character.hides(each))
        moved = [e for e in same if character.hides(e) or not origin.hidden]
        marks = tuple(_ending_with(each, last) if each in moved else each for each in marks)
    character.marks = merged(marks, ruleset)
    restore_cleared(scene, character, {name}, origin.hidden)
    _report_change(scene, character, name, origin, was)


def remove(
    scene: Scene,
    character: Character,
    name: str,
    stacks: int | None = None,
    origin: Origin = VISIBLE,
    hidden: int = 0,
) -> None:
    """Takes off that many of the stacks that were added, or else all of them.

    As many as are `hidden` come from hidden parts, if there are enough. The rest come from visible ones first.
    """
    was = _stacks_and_time_left(scene, character, name, origin)
    parts = sorted((each for each in character.marks if each.name == name), key=character.hides)
    left = {}
    if stacks is not None and scene.state.ruleset.condition(name).stacks:
        left = {part: part.stacks for part in parts}
        taken = _take_stacks(left, filter(character.hides, parts), min(hidden, stacks))
        _take_stacks(left, parts, stacks - taken)
    character.marks = tuple(
        replace(each, stacks=left[each]) if each in left else each
        for each in character.marks
        if each.name != name or left.get(each)
    )
    _report_change(scene, character, name, origin, was)


def _take_stacks(left: dict[AppliedCondition, int], parts: Iterable[AppliedCondition], stacks: int) -> int:
    """Subtracts up to `stacks` from the counts in `left`, part by part in order, and returns how many it took."""
    taken = 0
    for part in parts:
        some = max(0, min(left[part], stacks - taken))
        left[part], taken = left[part] - some, taken + some
    return taken


def end_due(scene: Scene, character: Character) -> bool:
    """Ends the character's conditions whose time is up, and returns whether there were any."""
    now = scene.state.now
    due = [each for each in character.marks if each.ends_at is not None and each.ends_at <= now]
    if not due:
        return False
    marks = [each for each in character.marks if each not in due]
    for part in due:
        # Its stacks go on, out of sight, if a hidden part of it lasts longer.
        if longer := [each for each in marks if each.name == part.name and not each.passing]:
            marks.append(replace(_last_to_end(longer), stacks=part.stacks))
    character.marks = merged(marks, scene.state.ruleset)
    scene.mark_changed(character)
    return True


def merged(marks: Iterable[AppliedCondition], ruleset: Ruleset) -> tuple[AppliedCondition, ...]:
    """Returns the added conditions, with the parts that have the same name and origin merged into one."""
    found: dict[object, AppliedCondition] = {}
    for mark in marks:
        key = mark.name, mark.passing, mark.wound, mark.hidden
        if earlier := found.get(key):
            stacks = (
                min(earlier.stacks + mark.stacks, MAX_POINTS) if ruleset.condition(mark.name).stacks else 1
            )
            mark = replace(_ending_with(earlier, _last_to_end([earlier, mark])), stacks=stacks)
        found[key] = mark
    return tuple(found.values())


def _last_to_end(marks: Iterable[AppliedCondition]) -> AppliedCondition:
    """Returns the added condition that ends last. One with no end counts as the last."""
    return max(marks, key=lambda each: (each.ends_at is None, each.ends_at or 0))


def _ending_with(mark: AppliedCondition, last: AppliedCondition) -> AppliedCondition:
    """Returns the added condition, extended to the end of `last` if that is later."""
    last = _last_to_end([mark, last])
    return mark if last is mark else replace(mark, ends_at=last.ends_at, in_days=last.in_days)


def _stacks_and_time_left(scene: Scene, character: Character, name: str, origin: Origin) -> str | None:
    """Describes an added condition, or returns None if it is absent. Hidden parts count only for a hidden origin."""
    seen = character if origin.hidden else without_hidden(character)
    return condition_in_detail(seen, name, scene.state) if any(m.name == name for m in seen.marks) else None


def _report_change(scene: Scene, character: Character, name: str, origin: Origin, was: str | None) -> None:
    """Reports a change of stacks or of time left. Gaining and losing a condition are reported elsewhere."""
    scene.mark_changed(character)
    now = _stacks_and_time_left(scene, character, name, origin)
    if was is not None and now is not None and was != now:
        event = scene.repeat(EventKind.CONDITION_CHANGED, character, name=name, **origin.facts)
        event.text, event.times = now, 1
