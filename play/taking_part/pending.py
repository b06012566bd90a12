"""What a player may see of the waiting actions: the rolls asked of them, their requests, and how the last one went."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from characters.player_access import PlayerAccess
from journal import reading
from play.campaign_view import CampaignView
from play.lately import lately
from recaps.party import party_in
from rules.actions.hits import Damage
from rules.dice.rolls import Roll
from rules.events import Event
from rules.memo import memoized
from rules.narration import story
from rules.visibility import visible_character, visible_events
from waiting.models import WaitingAction
from waiting.progress import Question
from waiting.queue import characters_in
from waiting.stored import Answer, action_of, answers_of

# The last action's outcome is shown until game time moves, within these limits of real time.
SHOWN_AT_LEAST, SHOWN_AT_MOST = timedelta(seconds=30), timedelta(minutes=10)


class OpenRequest(NamedTuple):
    id: str
    summary: str
    is_for_the_gm: bool
    # Why it cannot be done as things stand.
    refusal: str


class AskedRoll(NamedTuple):
    waiting_id: str
    question: Question
    # None unless the action is a hit with an amount.
    damage: int | None
    # What the player's earlier rolls of the same kind showed, such as the death saves of one rest.
    so_far: list[str]


class Pending(NamedTuple):
    rolls: list[AskedRoll]
    requests: list[OpenRequest]
    # What they last rolled, and what came of the last action that they had a part in.
    outcome: str


def pending_for(view: CampaignView, player: PlayerAccess) -> Pending | None:
    """Returns the rolls asked of the player, their requests and the last outcome, or None if they do not take part."""
    if not player.takes_part:
        return None
    rolls = [
        _as_asked_roll(view, player, id, question)
        for id, progress in view.progress.items()
        for question in progress.questions
        if player in question.players
    ]
    requests = [
        _as_open_request(view, each) for each in view.waiting if each.is_open and each.player_id == player.id
    ]
    newest_first = sorted(view.waiting, key=lambda each: each.updated, reverse=True)
    had_part = (
        each
        for each in newest_first
        if (each.player_id == player.id and not each.is_open) or _answers_by(player, each)
    )
    last = next(had_part, None)
    return Pending(
        rolls, requests, _outcome_in_words(view, player, last) if last and _is_news(view, last) else ""
    )


def _as_asked_roll(view: CampaignView, player: PlayerAccess, id: str, question: Question) -> AskedRoll:
    [waiting] = (each for each in view.waiting if each.id == id)
    action = action_of(waiting)
    same = [each for each in _answers_by(player, waiting) if each.need.label == question.need.label]
    return AskedRoll(
        id,
        question._replace(players=()),
        action.amount if isinstance(action, Damage) else None,
        [roll_in_words(each.roll) for each in same],
    )


def _as_open_request(view: CampaignView, waiting: WaitingAction) -> OpenRequest:
    progress = view.progress.get(waiting.id)
    return OpenRequest(
        waiting.id,
        _visible_summary(view, waiting),
        progress is None,
        progress.visible_refusal if progress else "",
    )


def _visible_summary(view: CampaignView, request: WaitingAction) -> str:
    """Returns the request's summary, or only its action's title if it is about a wound that is hidden or gone."""
    if request.was_changed:
        # The summary is then the GM's, and may name foes.
        return "your request, as the GM changed it"
    action = action_of(request)
    visible = {wound.id for each in view.state.roster for wound in each.wounds if not wound.hidden}
    return request.summary if getattr(action, "wound", None) in {None, *visible} else action.title


def _answers_by(player: PlayerAccess, waiting: WaitingAction) -> list[Answer]:
    return [each for each in answers_of(waiting) if each.player_id == player.id]


def _is_news(view: CampaignView, waiting: WaitingAction) -> bool:
    """Returns whether the action is still open, or ended recently enough for its outcome to be shown."""
    age = timezone.now() - waiting.updated
    return waiting.is_open or age < (SHOWN_AT_MOST if view.state.now == waiting.at else SHOWN_AT_LEAST)


def _outcome_in_words(view: CampaignView, player: PlayerAccess, waiting: WaitingAction) -> str:
    """Returns what the player rolled for the action and what came of it, in sentences."""
    answers, is_theirs = _answers_by(player, waiting), waiting.player_id == player.id
    rolled = _roll_in_a_sentence(answers[-1].roll) if answers else ""
    if waiting.is_open:
        return rolled
    if waiting.status == waiting.Status.DECLINED:
        return (
            f"The GM declined: {_visible_summary(view, waiting)}."
            if is_theirs
            else "The GM cancelled what you rolled for."
        )
    if waiting.status == waiting.Status.WITHDRAWN:
        return ""
    about = {each.need.character for each in answers}
    about |= characters_in(action_of(waiting), view.state) if is_theirs else set()
    inputs = waiting.entry, about, view.campaign.cache_key, player, view.dates
    told = memoized(
        ("outcome", player.id), inputs, lambda: _entry_in_words(view, player, waiting.entry, about)
    )
    if not told:
        return "" if told is None else rolled
    return f"{rolled or ('The GM changed it.' if waiting.was_changed else 'Done.')} {told}"


def _entry_in_words(view: CampaignView, player: PlayerAccess, id: str, about: set[str]) -> str | None:
    """Returns what the entry visibly did to the characters in `about`, except the player's own with a later entry.

    It is None if the entry no longer applies, or is about a wound that has since been hidden or removed.
    """
    entry = reading.find_entry(view.campaign, id)
    if entry.status != "applied":
        return None
    names = {each.id: each.name for each in view.state.roster if player.sees(each)}
    told: list[Event] = []
    for who, events in party_in(
        view.campaign, (e for e in entry.events if e.character in about & names.keys())
    ):
        known = {None, *(injury.id for injury in who.injuries)}
        if any(event.wound not in known and not (event.was_hidden or event.secret) for event in events):
            return None
        if not player.plays(who) or _latest_visible_entry_id(view, player, who.id) == id:
            told += visible_events(events, who, names)
    return story(told, view.dates.short) if told else ""


def _latest_visible_entry_id(view: CampaignView, player: PlayerAccess, character_id: str) -> str | None:
    """Returns the id of the newest entry in the Lately list of one of the player's characters."""
    character = visible_character(view.state.characters[character_id], view.state)
    return next((item.id for item in lately(view, character, player.characters[character_id], {})), None)


def roll_in_words(roll: Roll) -> str:
    """Returns what a roll showed, such as "4, 8", "a total of 12" or "passed"."""
    if roll.passed is not None:
        return "passed" if roll.passed else "failed"
    return f"a total of {roll.total}" if roll.faces is None else ", ".join(map(str, roll.faces))


def _roll_in_a_sentence(roll: Roll) -> str:
    return f"You {'rolled ' if roll.passed is None else ''}{roll_in_words(roll)}."
