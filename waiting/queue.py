"""The order of accepted actions. One waits for any earlier one about the same character, so that none overtakes it."""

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
from waiting.stored import action_of, answers_of

# What happens in the story. Anything else, such as hiding a wound or editing a sheet, applies at once.
IN_ORDER = (HitAction, Heal, TimeAction, EndFight, Pressure, Treat, Push)


def progress_in_order(
    rows: Iterable[WaitingAction], state: State, players: Collection[PlayerAccess]
) -> dict[str, Progress]:
    """Returns what each accepted action among those still needs, by its id, the earliest first."""
    found: dict[str, Progress] = {}
    ahead: list[tuple[WaitingAction, set[str]]] = []
    accepted = (each for each in rows if each.status == each.Status.ACCEPTED)
    for waiting in sorted(accepted, key=lambda each: each.accepted):
        action, progress = action_of(waiting), progress_of(waiting, state, players)
        needs = [each.need for each in progress.questions] + [each.need for each in answers_of(waiting)]
        characters = characters_in(action, state) | {need.character for need in needs}
        # A request that the GM has yet to approve has no place in the order.
        has_place = isinstance(action, IN_ORDER) and not (progress.warning and not waiting.gm)
        earlier = (other for other, theirs in ahead if theirs & characters or _is_for_everyone(action, state))
        if has_place and (first := next(earlier, None)):
            progress = Progress(behind=first.summary, problem=progress.problem)
        if has_place and not progress.refusal:
            ahead.append((waiting, characters))
        found[waiting.id] = progress
    return found


def characters_in(action: Action, state: State) -> set[str]:
    """Returns the ids of those whom the action names, and of the patient whose wound it names."""
    wound = getattr(action, "wound", None)
    patients = (character.id for character in state.roster for each in character.wounds if each.id == wound)
    return {*action.subjects, *patients}


def _is_for_everyone(action: Action, state: State) -> bool:
    if isinstance(action, CallFor) and action.characters:
        return bool(state.ruleset.events.get(action.name))
    return isinstance(action, TimeAction | EndFight)
