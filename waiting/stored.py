"""Reading and writing a waiting action's JSON: the action, and the rolls that have been made for it."""

from typing import NamedTuple

from pydantic import TypeAdapter

from journal.revisions import write_rolls
from rules.action_base import Action
from rules.actions import read_recorded, write_recorded
from rules.dice.rolls import LoneNumber, Roll
from rules.errors import RollRequest
from waiting.models import WaitingAction


class Answer(NamedTuple):
    """A roll that someone has made for a waiting action."""

    need: RollRequest
    roll: Roll
    # The name of whoever made it, and their id if they are a player.
    by: str
    player_id: str | None = None


ANSWERS = TypeAdapter(list[Answer])


def action_of(waiting: WaitingAction) -> Action:
    """Returns the action, with the rolls that the GM typed in its form."""
    action = read_recorded(waiting.action)
    rolls = tuple((LoneNumber if is_lone else Roll)(**roll) for roll, is_lone in waiting.typed_rolls)
    # With no list of accepted deaths, an action counts as a program's, which is asked less.
    return action.model_copy(update={"rolls": rolls, "confirm": action.confirm or ()})


def set_action(waiting: WaitingAction, action: Action) -> None:
    waiting.action = write_recorded(action)
    are_lone = (isinstance(roll, LoneNumber) for roll in action.rolls)
    waiting.typed_rolls = list(zip(write_rolls(action.rolls), are_lone, strict=True))


def answers_of(waiting: WaitingAction) -> list[Answer]:
    return ANSWERS.validate_python(waiting.answers)


def add_answer(waiting: WaitingAction, answer: Answer) -> None:
    waiting.answers = [*waiting.answers, *ANSWERS.dump_python([answer], mode="json")]
