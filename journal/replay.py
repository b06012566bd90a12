"""Working out a fix in memory, by playing the fixed entry and the later entries that it affects again.

The replay steps through the entries from the fixed one to the present, and keeps two states side by side:
`original`, as the journal recorded it, and `fixed`, as it is with the fix. For each later entry:

1. If the fix cannot affect it, both states take its recorded result, and no rule is run.
2. Otherwise its action is pointed at whatever the fix has moved or renamed (`journal.references`), and is played
   on the fixed state with its recorded dice and table versions. If the rules now refuse it, it is skipped.
3. That result is merged with the recorded one, in case a rule has changed since (`journal.outcomes`).
4. If anything about the entry now differs, it gets a new, unsaved revision.

The replay stops early once the two states agree again. `journal.fixes` saves what it has found.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from campaigns.models import Campaign
from journal import revisions, snapshots, write_guard
from journal.models import Revision
from journal.outcomes import Outcome, Rolls, merge
from journal.past import Past, named_in
from journal.perform import server_seed
from journal.references import Move, with_carers_renamed
from journal.replay_state import ReplayState
from journal.snapshots import Snapshot
from rules import game
from rules.action_base import Action
from rules.actions import read_recorded
from rules.dice.rolls import Dice, Roll
from rules.entry_ref import EntryRef
from rules.errors import ChartNeeded, Refused, RollNeeded
from rules.events import mentioned_in
from rules.state import Character, State, Wound
from rules.tables.table_set import TableSet
from rules.values import MAX_OPEN_WOUNDS

APPLIED, STRUCK, SKIPPED = Revision.Status.APPLIED, Revision.Status.STRUCK, Revision.Status.SKIPPED
# Actions that involve only the characters whom they name, and any patient whom one of those is holding or
# treating. Every other action is taken to involve the whole roster.
PERSONAL = frozenset(
    {
        *("damage", "injury", "roll_table", "heal", "push", "settle_mortal", "pressure", "treat", "let_go"),
        *("restoration", "fatigue", "exert", "draw", "set_numbers", "set_condition"),
        *("add_wound", "edit_wound", "worsen_wound", "treat_wound", "heal_wound", "remove_wound"),
        *("hide_wound", "waive_lapse", "add_lasting", "edit_lasting", "remove_lasting"),
        *("start_night", "note"),
    }
)


class Revised(NamedTuple):
    """A new revision, with the status of the one that it replaces."""

    new: Revision
    old_status: str


class Answers(NamedTuple):
    """The GM's answers, by entry id, to what a fix makes entries ask: which chart, and whether a check passed."""

    # The chart for each later hit that now wounds.
    charts: Mapping[str, str]
    # Passed or failed, for each check that has no dice and was not made before.
    checks: Mapping[str, Sequence[Roll]]


class Replay:
    """One fix being worked out. In its methods, `old` is an entry's current revision and `after` its result."""

    def __init__(self, campaign: Campaign, table_set: TableSet, past: Past, answers: Answers) -> None:
        self.campaign, self.table_set, self.past, self.answers = campaign, table_set, past, answers
        self.original, self.fixed = ReplayState(past.then), ReplayState(past.then)
        # The ids of the characters who differ between those two states at this point.
        self.differing: set[str] = set()
        self.move = Move()
        # The running states drop a wound once it ends, so ended wounds are kept here: by character, then by id.
        self.ended: dict[str, dict[str, Wound]] = {}
        # The entries that came out differently. The fixed entry is always the first.
        self.revised: list[Revised] = []
        # By entry number, the characters whom a revised entry did not mention before.
        self.mentions: dict[int, set[str]] = {}
        # How many rolls the later entries now need for which they had no dice.
        self.new_rolls = 0

    def run(self, action: Action | None) -> State:
        """Returns the present state with `action` replacing the first entry's. None strikes the entry out."""
        steps = self.past.steps()
        self._play_fixed_entry(*next(steps), action)
        for old, after in steps:
            if not (self.differing or self._differs_for_everyone or self.move.characters):
                return self._with_ended_wounds(self.past.now)
            if self._is_affected(old, after):
                self._play_later_entry(old, after)
            else:
                self.original.step(after)
                self.fixed.step(after)
        return self._with_ended_wounds(self.fixed.snapshot(self.differing).applied_to(self.past.now))

    def _with_ended_wounds(self, state: State) -> State:
        """Returns the state with each replayed character's past wounds as the replay has left them."""
        characters = dict(state.characters)
        for id in characters.keys() & self.ended.keys():
            past = tuple(sorted(self.ended[id].values(), key=lambda wound: wound.order))
            characters[id] = replace(characters[id], past=past)
        return replace(state, characters=characters)

    # Choosing the entries to play

    @property
    def _differs_for_everyone(self) -> bool:
        """True if the clock, the ruleset or the settings differ between the two states."""
        was, now = self.original, self.fixed
        return (was.now, was.ruleset, was.settings) != (now.now, now.ruleset, now.settings)

    def _is_affected(self, old: Revision, after: Snapshot) -> bool:
        """Returns whether the fix could change this entry. A false positive only costs time."""
        if self._differs_for_everyone or self.move.later_action(old.action) != old.action:
            return True
        if not self.differing.isdisjoint([*after.characters, *named_in(old.action)]):
            return True
        # Its unused dice have to follow the move too, or a second fix would not find them.
        if any(roll.get("character") in self.move.characters for roll in old.spare_rolls):
            return True
        # The entry did not involve anyone who differs. What is left is whether it could do so now.
        differing = [*self._differing_in(self.original), *self._differing_in(self.fixed)]
        if old.status == APPLIED and old.action["type"] in PERSONAL:
            return any(wound.pressure or wound.treatment for c in differing for wound in c.wounds)
        return bool(differing)

    def _differing_in(self, side: ReplayState) -> list[Character]:
        """Returns that state's differing characters, less retired foes, who matter only where they are named."""
        ids = (self.differing & side.roster) | (self.differing & side.retired_party.keys())
        return [side.characters[id] for id in ids]

    # Playing an entry

    def _play_fixed_entry(self, old: Revision, after: Snapshot, action: Action | None) -> None:
        """Plays the GM's new action with the entry's dice. Raises `Refused` if the rules do not allow it."""
        if action is None:
            recorded = self._recorded_outcome(old, after)
            struck = Outcome.not_applied(recorded.before, STRUCK)
            self._keep_outcome(old, recorded, struck, old.action, old.rolls)
            return
        also = tuple(self.original.characters) if action.changes_the_retired else action.subjects
        recorded = self._recorded_outcome(old, after, also)
        was = read_recorded(old.action)
        # Rules that heal wounds as they give them can give more than may be open. A struck entry has no record.
        wounds = max([MAX_OPEN_WOUNDS, *(len(c.wounds) + len(c.past) for c in after.existing)])
        self.move = Move.between(was, action, self.past.entry_ref, wounds)
        action = action.replacing(was).model_copy(update={"rolls": tuple(map(self.move.roll, action.rolls))})
        dice = self.move.fixed_entry_rolls(action, revisions.dice_of(old))
        outcome = self._play(old, recorded.before, action, dice)
        _require_checks(outcome.refusal, old.entry.key)
        if outcome.refusal:
            raise outcome.refusal
        if old.status == APPLIED:
            outcome = merge(recorded, outcome, lambda: self._play_without_fix(old, recorded.before))
        self._keep_outcome(old, recorded, outcome, write_guard.stored_action(action), old.rolls)

    def _play_later_entry(self, old: Revision, after: Snapshot) -> None:
        """Plays a later entry again on the fixed state. One that was struck out stays struck out."""
        recorded, entry_id = self._recorded_outcome(old, after), old.entry.key
        action = self.move.later_action(old.action)
        action = self.move.later_cure(action, recorded.events, recorded.before, self.fixed.get)
        action = with_carers_renamed(action, self._new_names(), recorded.before)
        rolls = self.move.later_rolls(old.action, recorded.events, revisions.read_rolls(old.rolls))
        before = self.fixed.state([*after.characters, *named_in(action)])
        if old.status == STRUCK:
            outcome = Outcome.not_applied(before, STRUCK)
        else:
            if has_chart := (entry_id in self.answers.charts and action["type"] in ("damage", "injury")):
                action = action | {"chart": self.answers.charts[entry_id]}
            dice = [*rolls, *map(self.move.roll, revisions.read_rolls(old.spare_rolls))]
            replayed = self._play(old, before, as_played_again(read_recorded(action), before), dice)
            outcome = merge(recorded, replayed, lambda: self._play_without_fix(old, recorded.before))
            _require_checks(outcome.refusal, entry_id)
            _require_chart(outcome.refusal, entry_id, has_chart)
            rolled = sum("passed" not in roll for roll in (*outcome.rolls, *outcome.spare_rolls))
            self.new_rolls += max(0, rolled - sum(roll.passed is None for roll in dice))
        moved_rolls = revisions.write_rolls(rolls) if self.move.characters else old.rolls
        self._keep_outcome(old, recorded, outcome, action, moved_rolls)

    def _new_names(self) -> dict[str, str]:
        """Returns, by id, the new name of each character whom the fix has renamed."""
        pairs = ((was, self.fixed.get(was.id)) for was in self._differing_in(self.original))
        return {was.id: now.name for was, now in pairs if now and now.name != was.name}

    def _recorded_outcome(self, old: Revision, after: Snapshot, also: tuple[str, ...] = ()) -> Outcome:
        """Returns what the journal says that the entry did. `also` names more characters to include."""
        before = self.original.state([*after.characters, *named_in(old.action), *also])
        if old.status != APPLIED:
            return Outcome.not_applied(before, old.status)
        return Outcome(
            before,
            after,
            summary=old.summary,
            events=snapshots.read_events(old.events),
            rolls=old.rolls,
            spare_rolls=old.spare_rolls,
            tables=old.tables,
            details=old.outcome,
        )

    def _play_without_fix(self, old: Revision, before: State) -> Outcome:
        """Plays the entry as it was recorded, but on today's rules. `journal.outcomes` calls this the control."""
        action = as_played_again(read_recorded(old.action), before)
        return self._play(old, before, action, revisions.dice_of(old))

    def _play(self, old: Revision, before: State, action: Action, kept: list[Roll]) -> Outcome:
        """Runs the rules on the entry's table versions. Dice come from `kept` where they fit, or are new."""
        answers = self.answers.checks.get(old.entry.key, ())
        dice = Dice(server_seed(self.campaign, old.entry.key), action.rolls, action.ask, kept, answers)
        table_set = replace(self.table_set, pinned=revisions.tables_of(old))
        try:
            result = game.apply(before, action, dice, table_set, EntryRef(old.entry.key, old.entry.number))
        except Refused as refusal:
            return Outcome.not_applied(before, SKIPPED, refusal)
        after = Snapshot.of(result.state, snapshots.touched(before, result.state))
        for character in after.existing:
            # In the order in which they are loaded, so that they compare equal to the recorded ones.
            character.past = tuple(sorted(character.past, key=lambda wound: wound.order))
        return Outcome(
            before,
            after,
            summary=result.summary,
            events=result.events,
            rolls=revisions.write_rolls(result.rolls),
            spare_rolls=revisions.write_rolls(dice.kept.left()),
            tables=old.tables | revisions.write_tables(result),
            details=result.outcome or None,
        )

    # Keeping the result

    def _keep_outcome(
        self, old: Revision, recorded: Outcome, outcome: Outcome, action: dict[str, Any], rolls: Rolls
    ) -> None:
        """Moves both states past the entry, and makes a new revision of it if it has come out differently.

        A struck or skipped entry keeps its old words and these `rolls`, so that a later fix can bring it back.
        """
        fields: dict[str, Any] = {
            "status": outcome.status,
            "reason": outcome.refusal.message if outcome.refusal else "",
            "at": self.fixed.now,
            "action": action,
            "rolls": rolls,
            "outcome": outcome.details,
        }
        before = self._stored_before(old, recorded, outcome)
        if outcome.status == APPLIED:
            is_same = outcome.events == recorded.events != []
            fields["events"] = old.events if is_same else write_guard.stored_events(outcome.events)
            fields |= {name: getattr(outcome, name) for name in ("summary", "tables", "rolls", "spare_rolls")}
        elif outcome.status == SKIPPED and not outcome.refusal:
            fields["reason"] = old.reason
        is_different = before != old.before or any(getattr(old, name) != new for name, new in fields.items())
        if is_different or not self.revised:
            self.revised.append(Revised(revisions.revised(old, fields, before), old.status))
            self.mentions[old.entry.number] = mentioned_in(outcome.events) - mentioned_in(recorded.events)
        self._step(recorded.after, outcome.after)

    def _stored_before(self, old: Revision, recorded: Outcome, outcome: Outcome) -> str:
        """Returns the stored snapshot of those whom the entry touches, as they were before it with the fix."""
        ids = outcome.after.characters.keys()
        touches_the_same = ids == recorded.after.characters.keys()
        if touches_the_same and self.differing.isdisjoint(ids) and not self._differs_for_everyone:
            return old.before
        return write_guard.stored_snapshot(self.fixed.snapshot(ids))

    def _step(self, recorded: Snapshot, replayed: Snapshot) -> None:
        """Moves each state on by its own result of an entry, and updates `differing` and `ended`."""
        self.original.step(recorded)
        self.fixed.step(replayed)
        for id in recorded.characters | replayed.characters:
            if self.fixed.agrees_on(id, self.original):
                self.differing.discard(id)
            else:
                self.differing.add(id)
            if id not in self.ended:
                present = self.past.now.characters.get(id)
                self.ended[id] = {wound.id: wound for wound in (present.past if present else ())}
        # The wounds that the entry ended on record give way to those that it ends now. One that is no longer
        # the recorded object was ended by an earlier entry of this replay, and stays.
        for character in recorded.existing:
            for wound in character.past:
                if self.ended[character.id].get(wound.id) is wound:
                    del self.ended[character.id][wound.id]
        for character in replayed.existing:
            self.ended[character.id] |= {wound.id: wound for wound in character.past}


def as_played_again(action: Action, state: State) -> Action:
    """Returns the action already confirmed, and without anyone in its lists who is no longer in play."""
    return action.limited_to_roster(state).model_copy(update={"confirm": True})


def _require_checks(refusal: Refused | None, entry_id: str) -> None:
    """Raises the refusal if the entry now has checks that only the table can make, so that the GM is asked."""
    if isinstance(refusal, RollNeeded) and (checks := [need for need in refusal.needs if need.dice is None]):
        asking = RollNeeded(checks)
        asking.entry = entry_id
        raise asking


def _require_chart(refusal: Refused | None, entry_id: str, has_chart: bool) -> None:
    """Raises the refusal if a later hit lacks a valid chart, so that the GM is asked and it is not skipped."""
    if isinstance(refusal, ChartNeeded):
        refusal.entry = entry_id
        raise refusal
    if refusal and has_chart and refusal.field == "chart":
        raise refusal
