"""What a waiting action still needs. It is worked out from the present state, so it is never out of date.

The action is tried twice. Phones are asked only for the rolls that it calls for in the visible state, so they
learn nothing of a hidden wound. Whatever else the true state calls for is the GM's.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.secrets import digest
from characters.models import Player
from characters.player_access import PlayerAccess
from journal.reading import PAST_EVERY_ENTRY
from rules import game
from rules.action_base import Action
from rules.actions.events import CallFor
from rules.dice.rolls import Dice, Roll
from rules.entry_ref import EntryRef
from rules.errors import ChartNeeded, ConfirmNeeded, Refused, RollNeeded, RollRequest
from rules.state import State
from rules.visibility import visible_state
from rules.words import join_names
from waiting.models import WaitingAction
from waiting.stored import Answer, action_of, answers_of

# What a trial makes comes last, as it will when the action lands.
TRIAL_ENTRY = EntryRef("trial", PAST_EVERY_ENTRY)


class Question(NamedTuple):
    """A roll that is still to be made."""

    # It differs for each time that the action calls for the same roll, so an answer cannot count twice.
    key: str
    need: RollRequest
    # Whose phones show it. With none, it is for the GM alone.
    players: tuple[PlayerAccess, ...] = ()


@dataclass
class Progress:
    """What a waiting action still needs before it can land, and the rolls that it would land with."""

    questions: list[Question] = field(default_factory=list)
    # The summary of the earlier action that it waits for.
    behind: str = ""
    # What the GM has to confirm, and the keys that the action's `confirm` then gains.
    warning: str = ""
    to_confirm: tuple[str, ...] = ()
    # What the rules raise against it as things stand, and the words for that which its player may read.
    problem: Refused | None = None
    visible_refusal: str = ""
    # Every roll that it takes, and who made any of them.
    rolls: list[Roll] = field(default_factory=list)
    rolled_by: tuple[str, ...] = ()

    @property
    def refusal(self) -> str:
        """Why the rules refuse the action, or "" if they do not or the GM only has to confirm it."""
        return self.problem.message if self.problem and not self.warning else ""

    @property
    def is_ready(self) -> bool:
        return not (self.questions or self.behind or self.warning or self.problem)


class AnsweredDice(Dice):
    """Dice that use a waiting action's stored answers, each only for the very roll that it answered."""

    def __init__(
        self, seed: str, given: Iterable[Roll], answers: list[Answer], asks: Callable[[RollRequest], bool]
    ) -> None:
        super().__init__(seed, given)
        self.asks = asks
        self.answered: defaultdict[RollRequest, deque[Answer]] = defaultdict(deque)
        for answer in answers:
            self.answered[answer.need].append(answer)
        self.rolled_by: list[str] = []

    def is_asked(self, need: RollRequest) -> bool:
        return self.asks(need)

    def roll_missing(self, need: RollRequest) -> Roll:
        if not (queue := self.answered.get(need)):
            return super().roll_missing(need)
        answer = queue.popleft()
        self.rolled_by.append(answer.by)
        return answer.roll


def progress_of(waiting: WaitingAction, state: State, players: Iterable[PlayerAccess]) -> Progress:
    """Returns what an accepted action needs before it can land, if no other is ahead of it."""
    return _Trial(waiting, state, list(players)).progress()


def try_visibly(action: Action, state: State, dice: Dice) -> list[RollRequest]:
    """Tries the action on what players see. Returns the rolls that it stops for, or raises `Refused`."""
    action = action.model_copy(update={"confirm": True})
    try:
        game.apply(visible_state(state), action, dice, state.table_set, TRIAL_ENTRY)
    except RollNeeded as missing:
        return missing.needs
    return []


class _Trial:
    """Plays a waiting action without saving it, to find out what it still needs."""

    def __init__(self, waiting: WaitingAction, state: State, players: list[PlayerAccess]) -> None:
        self.waiting, self.state, self.players = waiting, state, players
        self.action, self.answers = action_of(waiting), answers_of(waiting)
        self.times_answered = Counter(answer.need for answer in self.answers)

    def progress(self) -> Progress:
        if reason := self._why_it_needs_approval():
            return Progress(warning=reason)
        progress, for_phones = Progress(), {}
        try:
            for_phones = {need: players for need in self._visible_needs() if (players := self._rollers(need))}
        except Refused as refusal:
            # A GM may have added a foe to the request, whom the refusal could name.
            is_for_its_player = not (self.waiting.gm or isinstance(refusal, ChartNeeded))
            progress.visible_refusal = refusal.message if is_for_its_player else ""
        progress.questions = [self._question(need, players) for need, players in for_phones.items()]
        dice = self._trial_dice(for_phones.__contains__)
        try:
            result = game.apply(self.state, self.action, dice, self.state.table_set, TRIAL_ENTRY)
        except RollNeeded as missing:
            progress.questions += [self._question(need) for need in missing.needs if need not in for_phones]
        except Refused as problem:
            progress.problem = problem.with_traceback(None)
            if isinstance(problem, ConfirmNeeded):
                progress.warning, progress.to_confirm = problem.message, problem.keys
        else:
            progress.rolls, progress.rolled_by = result.rolls, tuple(dict.fromkeys(dice.rolled_by))
            if not progress.questions:
                progress.warning, progress.to_confirm = self._last_warning(result.state)
        return progress

    def _why_it_needs_approval(self) -> str:
        """Returns why a request that no GM has seen may not go ahead, or "" if it may."""
        waiting, action = self.waiting, self.action
        if waiting.gm:
            return ""
        if not any(
            (each.id, each.role) == (waiting.player_id, Player.Role.TRUSTED)
            and waiting.character in each.characters
            for each in self.players
        ):
            return "You no longer trust this player with that character."
        span = isinstance(action, CallFor) and self.state.ruleset.events.get(action.name)
        return f"This lets {span} pass for everyone." if span else ""

    def _last_warning(self, after: State) -> tuple[str, tuple[str, ...]]:
        """Returns any warning that the GM must accept before the action lands, and the ids of whom it would kill."""
        if self.state.now != self.waiting.at and after.now != self.state.now:
            return "The clock has moved since this was entered, and this would move it again.", ()
        # Even a hit asks, because the GM may not be looking when it lands.
        dying = {
            each.id: each.name
            for each in self.state.party
            if after.characters[each.id].dead and not each.dead
        }
        if self.action.confirm is True or dying.keys() <= set(self.action.confirm or ()):
            return "", ()
        return f"This would kill {join_names(dying.values())}.", tuple(dying)

    def _visible_needs(self) -> list[RollRequest]:
        """Returns the players' rolls that the action stops for in the visible state. A hidden action has none."""
        if getattr(self.action, "hidden", False):
            return []
        return try_visibly(self.action, self.state, self._trial_dice(lambda need: bool(self._rollers(need))))

    def _trial_dice(self, is_for_a_phone: Callable[[RollRequest], bool]) -> AnsweredDice:
        asks, Asks = self.waiting.asks, WaitingAction.Asks

        def is_asked(need: RollRequest) -> bool:
            return asks == Asks.EVERYONE or (asks == Asks.PLAYERS and is_for_a_phone(need))

        return AnsweredDice(self.waiting.seed, self.action.rolls, self.answers, is_asked)

    def _rollers(self, need: RollRequest) -> tuple[PlayerAccess, ...]:
        """Returns the players who may make the roll: it is their character's, and about someone whom they see."""
        # A rule's check names no healer, so one that a request for first aid sets off is for whoever gives it.
        is_first_aid = (
            isinstance(self.action, CallFor)
            and need.purpose == "check"
            and need.character in self.action.subjects
        )
        roller_id = need.roller or (is_first_aid and self.waiting.character) or need.character
        roller, about = (self.state.characters.get(id) for id in (roller_id, need.character))
        if not (roller and about):
            return ()
        return tuple(
            each for each in self.players if each.takes_part and each.plays(roller) and each.sees(about)
        )

    def _question(self, need: RollRequest, players: tuple[PlayerAccess, ...] = ()) -> Question:
        return Question(digest(f"{need} {self.times_answered[need]}")[:12], need, players)
