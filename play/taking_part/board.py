"""The waiting actions at the top of the board's Needs you."""

from typing import NamedTuple
from urllib.parse import urlencode

from play.campaign_view import CampaignView
from play.forms.base import ActionForm
from play.needs_you import Notice
from play.taking_part.pending import roll_in_words
from rules.actions.events import CallFor
from rules.actions.hits import Damage, Heal
from rules.actions.time import Advance
from rules.state import State
from rules.words import capital, join_names
from waiting import decisions
from waiting.models import WaitingAction
from waiting.progress import Progress
from waiting.queue import characters_in, is_for_everyone
from waiting.stored import action_of, answers_of

# A long downtime has many rolls, so only the latest are listed.
MAX_ANSWERS = 12


class WaitingCard(NamedTuple):
    waiting: WaitingAction
    # None for a request that the GM has not answered.
    progress: Progress | None
    state: State

    @property
    def notice(self) -> Notice:
        """The card in one line."""
        waiting = self.waiting
        return Notice(f"{waiting.asked_by} asks: {waiting}" if waiting.asked_by else f"Waiting: {waiting}")

    @property
    def form_path(self) -> str:
        """The address under "do/" of the GM's own form for a request, filled in as the player asked."""
        if not decisions.can_be_changed(self.waiting):
            return ""
        action = action_of(self.waiting)
        values = {name: _as_form_value(value) for name, value in action.stated().items()}
        return f"{action.type}/?{urlencode(values | {'request': self.waiting.id}, doseq=True)}"

    @property
    def answers(self) -> list[tuple[str, str, str]]:
        """For each of the latest rolls made: what it is for, who made it, and what it showed."""
        answers = answers_of(self.waiting)[-MAX_ANSWERS:]
        return [(each.need.label, each.by, roll_in_words(each.roll)) for each in answers]

    @property
    def has_dice(self) -> bool:
        return bool(self.progress and any(each.need.dice for each in self.progress.questions))

    @property
    def may_repeat_checks(self) -> bool:
        return is_for_everyone(action_of(self.waiting), self.state)

    @property
    def warning_token(self) -> str:
        """The value with which the GM accepts the warning that the card shows, and no other."""
        return decisions.warning_token(self.progress or Progress())


def _as_form_value(value: object) -> object:
    return "on" if value is True else "" if value is False or value is None else value


def summary_of(form: ActionForm) -> str:
    """Returns the label under which a valid form's action is listed while it waits, such as "Next round"."""
    action = form.action
    if isinstance(action, Advance):
        return f"Next {action.unit}" if action.count == 1 else f"{action.title} {action.count} {action.unit}s"
    names = [each.name for each in form.context.state.roster if each.id in action.subjects]
    if isinstance(action, CallFor):
        return capital(action.name) + (f" for {join_names(names)}" if names else "")
    heading = f"{action.title}: {join_names(names)}" if names else form.heading
    amount = [str(action.amount)] if isinstance(action, Damage | Heal) else []
    return ", ".join([heading, *amount, *getattr(action, "tags", ())])


def waiting_cards(view: CampaignView) -> list[WaitingCard]:
    """Returns the accepted actions in their order, and then the requests, oldest first."""
    by_id = {each.id: each for each in view.waiting if each.is_open}
    ids = dict.fromkeys([*view.progress, *by_id])
    return [WaitingCard(by_id[id], view.progress.get(id), view.state) for id in ids]


def summaries_by_character(cards: list[WaitingCard]) -> dict[str, list[str]]:
    """Returns the summaries to list in each character's row, by their id."""
    found: dict[str, list[str]] = {}
    for card in cards:
        for id in characters_in(action_of(card.waiting), card.state):
            found.setdefault(id, []).append(card.waiting.summary)
    return found
