"""The order of accepted actions. Each waits for any earlier one that concerns the same character."""

from collections.abc import Collection, Iterable

from characters.player_access import PlayerAccess
from rules.action_base import Action
from rules.actions.events import CallFor, EndFight
from rules.actions.hits import Heal, HitAction
from rules.actions.time import TimeAction
from rules.actions.wound_choices import Push
from rules.procedures.first_aid import Pressure, Treat
from rules.state import State
from waiting.models import WaitingAction
from waiting.progress import Progress, progress_of
from waiting.stored import action_of

# What happens in the story. Anything else, such as hiding a wound or editing a sheet, applies at once.
IN_ORDER = (HitAction, Heal, TimeAction, EndFight, Pressure, Treat, Push)


def progress_in_order(
    rows: Iterable[WaitingAction], state: State, players: Collection[PlayerAccess]
) -> dict[str, Progress]:
    """Returns what each accepted action in `rows` still needs, by its id, the earliest first."""
    found: dict[str, Progress] = {}
    # Each with the ids of those whom it concerns.
    ahead: list[tuple[WaitingAction, set[str]]] = []
    accepted = (each for each in rows if each.status == each.Status.ACCEPTED)
    for waiting in sorted(accepted, key=lambda each: each.accepted):
        concerned = _characters_concerned(waiting, state)
        first = next((other for other, theirs in ahead if theirs & concerned), None)
        progress = Progress(behind=first.summary) if first else progress_of(waiting, state, players)
        # One that cannot be done, or a request that is held for the GM, holds nothing up.
        if not (progress.refusal or (progress.warning and not waiting.gm)):
            ahead.append((waiting, concerned))
        found[waiting.id] = progress
    return found


def _characters_concerned(waiting: WaitingAction, state: State) -> set[str]:
    """Returns the ids of the characters for whom the action must keep its place in the order."""
    action = action_of(waiting)
    if not isinstance(action, IN_ORDER):
        return set()
    if is_for_everyone(action, state):
        return set(state.characters)
    helpers = filter(None, [waiting.character, getattr(action, "healer", None)])
    return {*characters_in(action, state), *helpers}


def characters_in(action: Action, state: State) -> set[str]:
    """Returns the ids of those whom the action names, and of the patient whose wound it names."""
    wound = getattr(action, "wound", None)
    patients = (character.id for character in state.roster for each in character.wounds if each.id == wound)
    return {*action.subjects, *patients}


def is_for_everyone(action: Action, state: State) -> bool:
    """Returns whether the action lets time pass, or is for the whole party."""
    if isinstance(action, CallFor) and action.characters:
        return state.ruleset.takes_time(action.name)
    return isinstance(action, TimeAction | EndFight)
