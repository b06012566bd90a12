"""What follows from a change: rules made true, deaths, and conditions that come and go."""

from rules import tracks
from rules.budget import WORK_OF_CONSEQUENCES
from rules.engine.conditions import before_action, emit_condition_changes, prune_cleared
from rules.engine.death import die_of_numbers
from rules.engine.runner import runner_of
from rules.events import EventKind
from rules.scene import Scene
from rules.state import Care, Character
from rules.visibility import without_hidden


def apply_consequences(scene: Scene) -> None:
    """Brings every character who has changed up to date, and tells the procedures who cannot act."""
    if not scene.changed:
        return
    scene.budget.count_work(WORK_OF_CONSEQUENCES)
    unable = {id for id, character in list(scene.changed.items()) if not _apply_to(scene, character)}
    for procedure in scene.state.ruleset.procedures if unable else ():
        procedure.on_unable(scene, unable)
    scene.changed.clear()


def _apply_to(scene: Scene, character: Character) -> bool:
    """Applies one character's consequences, and returns whether they are able to act."""
    ruleset = scene.state.ruleset
    die_of_numbers(scene, character)
    runner = runner_of(scene, character)
    runner.update()
    if character.minor:
        character.forget_progress()
    original = before_action(scene, character)
    for procedure in ruleset.procedures:
        procedure.after_change(scene, character, original)
    for procedure in ruleset.procedures_off:
        procedure.while_off(character)
    if character.unseen or any(wound.drained for wound in character.wounds):
        _cap_unseen(character)
    if character.care_unseen:
        _end_care_that_would_show(scene, character)
    if not character.in_play:
        return False
    if character.cleared:
        prune_cleared(scene, character)
    status = runner.status()
    emit_condition_changes(scene, character, status)
    return status.able


def _cap_unseen(character: Character) -> None:
    """Caps the hidden part of each track, and what each wound has drained from it, at the track's value."""
    for name in {*character.unseen, *(name for wound in character.wounds for name in wound.drained)}:
        whole = max(0, character.tracks.get(name, 0))
        character.set_unseen(name, min(character.unseen.get(name, 0), whole))
        left = whole - character.unseen.get(name, 0)
        for wound in character.wounds:
            drained = min(wound.drained.get(name, 0), left if wound.hidden else whole)
            wound.drained = {track: n for track, n in (wound.drained | {name: drained}).items() if n}
            left -= drained if wound.hidden else 0


def _end_care_that_would_show(scene: Scene, character: Character) -> None:
    """Ends care that went on only for a hidden wound, before it helps with anything that players can see."""
    visible, ruleset = without_hidden(character), scene.state.ruleset
    # The loss of a sheet track may itself be due to the hidden wound.
    if visible.wounds or any(
        not ruleset.tracks[name].is_on_sheet for name in tracks.losses(visible, ruleset)
    ):
        if character.care != Care() or character.downtime_rest:
            rest = "in downtime they rest as the party does again" if character.downtime_rest else ""
            scene.emit(EventKind.UNSEEN_CARE_ENDED, character, text=rest, was_hidden=True)
        end_care(character)


def end_care(character: Character) -> None:
    character.care, character.care_unseen, character.downtime_rest = Care(), False, None
