"""Playing the story again in memory, from a corrected entry on. Nothing here writes."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace

from campaigns.models import Campaign
from injuries.shelves import shelf_of
from journal import revisions, snapshots
from journal.following import Move
from journal.models import Revision
from journal.perform import server_seed
from journal.snapshots import Snapshot
from rules import game
from rules.actions import read_action
from rules.actions.base import Action
from rules.dice import Dice, Roll
from rules.errors import ChartNeeded, Refused
from rules.events import mentioned_in
from rules.scene import Stamp
from rules.state import State, Wound

RECORDED = (
    "status",
    "reason",
    "summary",
    "at",
    "action",
    "rolls",
    "spare_rolls",
    "tables",
    "outcome",
    "events",
    "before",
)


@dataclass
class Replay:
    campaign: Campaign
    state: State
    # Each revision that came out differently, with the one that takes its place.
    revised: list[tuple[Revision, Revision]] = field(default_factory=list)
    # By entry number, the characters in each revised entry.
    mentions: dict[int, set[str]] = field(default_factory=dict)
    # Wounds that have ended along the way, by character. A revision's snapshot holds none of them.
    past: dict[str, tuple[Wound, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.shelf = shelf_of(self.campaign)
        self.move = Move()

    def correct(self, old: Revision, action: Action | None) -> None:
        if action is None:
            self._set_aside(old, Revision.Status.STRUCK)
            return
        was = read_action(old.action)
        self.move = Move.between(was, action, Stamp(old.entry.key, old.entry.number))
        action = action.correcting(was).model_copy(update={"rolls": tuple(map(self.move.roll, action.rolls))})
        self._play(old, action, _dice_for_new_subject(map(self.move.roll, revisions.dice_of(old)), action))

    def again(self, old: Revision, charts: Mapping[str, str]) -> None:
        """A later entry runs as already confirmed, with its own dice."""
        if old.status == Revision.Status.STRUCK:
            self._set_aside(old, old.status)
            return
        key = old.entry.key
        chart = {"chart": charts[key]} if key in charts and old.action["type"] == "damage" else {}
        try:
            dice = self.move.rolls(
                old.action, snapshots.read_events(old.events), [Roll(**r) for r in old.rolls]
            )
            dice += [self.move.roll(Roll(**r)) for r in old.spare_rolls]
            self._play(old, read_action(self.move.action(old.action) | chart), dice, confirmed=True)
        except Refused as refusal:
            # A hit is never dropped for want of a chart, or for a mistyped one.
            if isinstance(refusal, ChartNeeded):
                refusal.entry = key
            if isinstance(refusal, ChartNeeded) or (chart and refusal.field == "chart"):
                raise
            self._set_aside(old, Revision.Status.SKIPPED, refusal.message)

    def finish(self) -> State:
        characters = self.state.characters
        ended = {id: replace(characters[id], past=wounds) for id, wounds in self.past.items()}
        return replace(self.state, characters=characters | ended)

    def _play(self, old: Revision, action: Action, kept: list[Roll], confirmed: bool = False) -> None:
        entry, before = old.entry, self.state
        dice = Dice(server_seed(self.campaign, entry.key), action.rolls, action.ask, kept)
        shelf = replace(self.shelf, pinned=revisions.tables_of(old))
        played = as_played_again(action, before) if confirmed else action
        result = game.apply(before, played, dice, shelf, Stamp(entry.key, entry.number))
        new = revisions.record(action, before, result)
        new.spare_rolls, new.tables = revisions.write_rolls(dice.kept.left()), old.tables | new.tables
        if self._revise(old, new):
            self.mentions[entry.number] = mentioned_in(result.events)
        self.state = result.state
        for id, character in self.state.characters.items():
            if character.past:
                self.past[id] = self.past.get(id, ()) + character.past
                self.state.characters[id] = replace(character, past=())

    def _set_aside(self, old: Revision, status: str, reason: str = "") -> None:
        """The entry keeps its action, its dice and its words, and does nothing."""
        new = copy(old)
        new.pk, new._state.adding = None, True
        new.status, new.reason, new.outcome, new.at = status, reason, None, self.state.now
        new.before = snapshots.write(Snapshot.of(self.state, []))
        new.action = self.move.action(old.action)
        new.rolls = revisions.write_rolls(self.move.rolls(old.action, [], [Roll(**r) for r in old.rolls]))
        self._revise(old, new)

    def _revise(self, old: Revision, new: Revision) -> bool:
        differs = any(getattr(old, name) != getattr(new, name) for name in RECORDED)
        # The corrected entry comes first, and is always revised.
        if differs or not self.revised:
            new.entry = old.entry
            self.revised.append((old, new))
        return differs


def as_played_again(action: Action, state: State) -> Action:
    """Already confirmed, and passing over anyone in its lists whom a correction has taken out of play."""
    return action.among(state).model_copy(update={"confirm": True})


def _dice_for_new_subject(rolls: Iterable[Roll], action: Action) -> list[Roll]:
    """The old dice follow a corrected action to whoever it is now about."""
    if not (action.subjects or hasattr(action, "wound")):
        return list(rolls)
    return [
        roll if roll.character in action.subjects else roll.model_copy(update={"character": None})
        for roll in rolls
    ]
