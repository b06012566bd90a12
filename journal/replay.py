"""Playing the entries that a fix can reach again, in memory. Nothing here writes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from campaigns.models import Campaign
from journal import following, revisions, snapshots, write_guard
from journal.following import Move
from journal.models import Revision
from journal.outcomes import Outcome, Rolls, merge
from journal.past import Past, named_in
from journal.perform import server_seed
from journal.running_state import RunningState
from journal.snapshots import Snapshot
from rules import game
from rules.actions import read_recorded
from rules.actions.base import Action
from rules.dice.rolls import Dice, Roll
from rules.errors import ChartNeeded, Refused
from rules.events import mentioned_in
from rules.scene import EntryRef
from rules.state import Character, State, Wound
from rules.tables.table_set import TableSet

APPLIED, STRUCK, SKIPPED = Revision.Status.APPLIED, Revision.Status.STRUCK, Revision.Status.SKIPPED
# Actions that involve only those whom they name, and any patient whom one of those is holding or treating.
# Every other action is taken to involve the whole roster.
PERSONAL = frozenset(
    {
        *("damage", "injury", "roll_table", "heal", "push", "settle_mortal", "pressure", "treat", "let_go"),
        *("restoration", "fatigue", "exert", "draw", "set_numbers", "set_condition"),
        *("add_wound", "edit_wound", "worsen_wound", "treat_wound", "heal_wound", "remove_wound"),
        *("hide_wound", "waive_lapse", "add_lasting", "edit_lasting", "remove_lasting"),
    }
)


class Revised(NamedTuple):
    new: Revision
    # The revision that it takes the place of.
    old_pk: int
    old_status: str


class Replay:
    """Steps through the past twice over: as it was recorded (`old`), and as it is with the fix (`new`)."""

    def __init__(
        self, campaign: Campaign, table_set: TableSet, past: Past, charts: Mapping[str, str]
    ) -> None:
        self.campaign, self.table_set, self.past, self.charts = campaign, table_set, past, charts
        self.old, self.new = RunningState(past.then), RunningState(past.then)
        self.move = Move()
        # The characters who differ between the two at this point.
        self.differing: set[str] = set()
        # Each revision that came out differently. The corrected entry's is first.
        self.revised: list[Revised] = []
        # By entry number, the characters who are new to a revised entry.
        self.mentions: dict[int, set[str]] = {}
        # The wounds that have ended since the corrected entry, for each character in a replayed one.
        self.ended: dict[str, dict[str, Wound]] = {}

    def run(self, action: Action | None) -> State:
        """Returns the present with `action` in the first entry's place, or with that entry struck out."""
        steps = self.past.steps()
        self._correct(*next(steps), action)
        for revision, after in steps:
            if not (self.differing or self._clock_or_settings_differ or self.move.characters):
                return self._present(self.past.now)
            if self._is_reached(revision, after):
                self._replay(revision, after)
            else:
                self.old.step(after)
                self.new.step(after)
        return self._present(self.new.snapshot(self.differing).laid_over(self.past.now))

    def _present(self, state: State) -> State:
        characters = dict(state.characters)
        for id in characters.keys() & self.ended.keys():
            past = tuple(sorted(self.ended[id].values(), key=lambda wound: wound.order))
            characters[id] = replace(characters[id], past=past)
        return replace(state, characters=characters)

    # Which entries to play

    @property
    def _clock_or_settings_differ(self) -> bool:
        return self.old.now != self.new.now or self.old.settings != self.new.settings

    def _is_reached(self, revision: Revision, after: Snapshot) -> bool:
        """Whether the fix could make any difference to that entry."""
        if self._clock_or_settings_differ or self.move.action(revision.action) != revision.action:
            return True
        involved = {*after.characters, *named_in(revision.action)}
        if not involved.isdisjoint(self.differing):
            return True
        if any(roll.get("character") in self.move.characters for roll in revision.spare_rolls):
            return True
        versions = (c for side in (self.old, self.new) for c in self._differing_in(side))
        if revision.status == APPLIED and revision.action["type"] in PERSONAL:
            return any(wound.pressure or wound.treatment for c in versions for wound in c.wounds)
        return any(versions)

    def _differing_in(self, side: RunningState) -> list[Character]:
        """Retired foes are left out: they matter only to an action that names them."""
        ids = (self.differing & side.roster) | (self.differing & side.retired_party.keys())
        return [side.characters[id] for id in ids]

    # Playing one

    def _correct(self, old: Revision, after: Snapshot, action: Action | None) -> None:
        recorded = self._recorded(old, after, action.subjects if action else ())
        if action is None:
            self._take(old, recorded, _set_aside(recorded.before, STRUCK), old.action, old.rolls)
            return
        was = read_recorded(old.action)
        self.move = Move.between(was, action, self.past.entry_ref)
        action = action.correcting(was).model_copy(update={"rolls": tuple(map(self.move.roll, action.rolls))})
        outcome = self._play(old, recorded.before, action, self.move.dice_for(action, revisions.dice_of(old)))
        if outcome.refusal:
            raise outcome.refusal
        if old.status == APPLIED:
            outcome = merge(recorded, outcome, lambda: self._control(old, recorded))
        self._take(old, recorded, outcome, write_guard.action(action), old.rolls)

    def _replay(self, old: Revision, after: Snapshot) -> None:
        recorded, key = self._recorded(old, after), old.entry.key
        renamed = {
            was.id: now.name
            for was in self._differing_in(self.old)
            if (now := self.new.get(was.id)) and now.name != was.name
        }
        action = following.with_carers_renamed(self.move.action(old.action), renamed, recorded.before)
        rolls = self.move.rolls(old.action, recorded.events, revisions.read_rolls(old.rolls))
        before = self.new.state([*after.characters, *named_in(action)])
        if old.status == STRUCK:
            outcome = _set_aside(before, STRUCK)
        else:
            chart = {"chart": self.charts[key]} if key in self.charts and action["type"] == "damage" else {}
            action = action | chart
            dice = [*rolls, *map(self.move.roll, revisions.read_rolls(old.spare_rolls))]
            replayed = self._play(old, before, as_played_again(read_recorded(action), before), dice)
            outcome = merge(recorded, replayed, lambda: self._control(old, recorded))
            _require_chart(outcome.refusal, key, was_given=bool(chart))
        self._take(
            old,
            recorded,
            outcome,
            action,
            revisions.write_rolls(rolls) if self.move.characters else old.rolls,
        )

    def _recorded(self, old: Revision, after: Snapshot, also: tuple[str, ...] = ()) -> Outcome:
        before = self.old.state([*after.characters, *named_in(old.action), *also])
        if old.status != APPLIED:
            return _set_aside(before, old.status)
        return Outcome(
            before,
            after,
            summary=old.summary,
            events=snapshots.read_events(old.events),
            rolls=old.rolls,
            spare_rolls=old.spare_rolls,
            tables=old.tables,
            answer=old.outcome,
        )

    def _control(self, old: Revision, recorded: Outcome) -> Outcome:
        action = as_played_again(read_recorded(old.action), recorded.before)
        return self._play(old, recorded.before, action, revisions.dice_of(old))

    def _play(self, old: Revision, before: State, action: Action, kept: list[Roll]) -> Outcome:
        entry = old.entry
        dice = Dice(server_seed(self.campaign, entry.key), action.rolls, action.ask, kept)
        table_set = replace(self.table_set, pinned=revisions.tables_of(old))
        try:
            result = game.apply(before, action, dice, table_set, EntryRef(entry.key, entry.number))
        except Refused as refusal:
            return _set_aside(before, SKIPPED, refusal)
        after = Snapshot.of(result.state, snapshots.touched(before, result.state))
        for character in after.present:
            # As the store gives them.
            character.past = tuple(sorted(character.past, key=lambda wound: wound.order))
        return Outcome(
            before,
            after,
            summary=result.summary,
            events=result.events,
            rolls=revisions.write_rolls(result.rolls),
            spare_rolls=revisions.write_rolls(dice.kept.left()),
            tables=old.tables | revisions.write_tables(result),
            answer=result.outcome or None,
        )

    # Moving on

    def _take(
        self, old: Revision, recorded: Outcome, outcome: Outcome, action: dict[str, Any], rolls: Rolls
    ) -> None:
        """Revises the entry if it has come out differently. One that is set aside keeps its words and `rolls`."""
        before = self.new.snapshot(outcome.after.characters)
        is_as_recorded = not self._clock_or_settings_differ and self.differing.isdisjoint(before.characters)
        is_as_recorded &= before.characters.keys() == recorded.after.characters.keys()
        self._step(recorded.after, outcome.after)
        if unchecked := {id: c for id, c in outcome.after.characters.items() if id in self.differing}:
            write_guard.require_characters(before, replace(outcome.after, characters=unchecked))
        changes: dict[str, Any] = {
            "status": outcome.status,
            "reason": outcome.refusal.message if outcome.refusal else "",
            "at": before.now,
            "action": action,
            "rolls": rolls,
            "outcome": outcome.answer,
            "before": old.before if is_as_recorded else snapshots.write(before),
        }
        if outcome.status == APPLIED:
            events = (
                old.events if outcome.events == recorded.events != [] else write_guard.events(outcome.events)
            )
            changes |= {"summary": outcome.summary, "events": events, "tables": outcome.tables}
            changes |= {"rolls": outcome.rolls, "spare_rolls": outcome.spare_rolls}
        elif outcome.status == SKIPPED and not outcome.refusal:
            changes["reason"] = old.reason
        if not self.revised or any(getattr(old, name) != value for name, value in changes.items()):
            self.revised.append(Revised(revisions.revised(old, changes), old.pk, old.status))
            self.mentions[old.entry.number] = mentioned_in(outcome.events) - mentioned_in(recorded.events)

    def _step(self, recorded: Snapshot, replayed: Snapshot) -> None:
        self.old.step(recorded)
        self.new.step(replayed)
        for id in recorded.characters | replayed.characters:
            if self.new.is_same(id, self.old):
                self.differing.discard(id)
            else:
                self.differing.add(id)
            if id not in self.ended:
                present = self.past.now.characters.get(id)
                self.ended[id] = {wound.id: wound for wound in (present.past if present else ())}
        # A wound that the replay has already ended is no longer the recorded one.
        for character in recorded.present:
            for wound in character.past:
                if self.ended[character.id].get(wound.id) is wound:
                    del self.ended[character.id][wound.id]
        for character in replayed.present:
            self.ended[character.id] |= {wound.id: wound for wound in character.past}


def as_played_again(action: Action, state: State) -> Action:
    """Already confirmed, and passing over anyone in its lists whom a correction has taken out of play."""
    return action.among(state).model_copy(update={"confirm": True})


def _set_aside(before: State, status: str, refusal: Refused | None = None) -> Outcome:
    return Outcome(before, Snapshot.of(before, []), status, refusal)


def _require_chart(refusal: Refused | None, entry: str, was_given: bool) -> None:
    """A later hit is never skipped for want of a chart, or for a mistyped one."""
    if isinstance(refusal, ChartNeeded):
        refusal.entry = entry
        raise refusal
    if refusal and was_given and refusal.field == "chart":
        raise refusal
