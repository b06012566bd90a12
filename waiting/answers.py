"""Making one of the rolls that a waiting action asks for, on a phone or on the board."""

from campaigns.models import Campaign
from journal.reading import JournalEntry
from rules.dice.rolls import Dice, Roll
from rules.errors import BadDiceFaces
from waiting import store
from waiting.models import WaitingAction
from waiting.progress import Question
from waiting.stored import Answer, add_answer


def open_question(campaign: Campaign, waiting: WaitingAction, key: str, player_id: str | None) -> Question:
    """Returns the question with that key, or raises `Gone`. With `player_id`, it has to be on that player's phone."""
    is_accepted = waiting.status == waiting.Status.ACCEPTED
    for question in store.present_progress(campaign, waiting).questions if is_accepted else ():
        if question.key == key and player_id in (None, *(each.id for each in question.players)):
            return question
    raise store.Gone


def answer(
    campaign: Campaign, id: str, key: str, typed: Roll | None, by: str, player_id: str | None = None
) -> JournalEntry | None:
    """Stores a roll for a waiting action: `typed`, or else Woundbook's own. Returns the entry if the action lands."""

    def prepare() -> WaitingAction:
        waiting = store.find_open(campaign, id)
        need = open_question(campaign, waiting, key, player_id).need
        if not (typed or need.dice):
            raise BadDiceFaces(f"{need.label} has no dice here. Say whether it is passed.")
        roll = Dice(f"{waiting.seed}:{key}", [typed] if typed else []).roll(need)
        # `Dice.roll` drops `for_the_rest`, so such an answer is stored as it was typed.
        add_answer(waiting, Answer(need, typed if typed and typed.for_the_rest else roll, by, player_id))
        return waiting

    return store.update(campaign, prepare)
