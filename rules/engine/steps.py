"""Carries out a rule's steps, or its check."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from rules import tracks
from rules.budget import WORK_OF_ADDING
from rules.condition_words import condition_after
from rules.engine import added, table_rolls, wound_steps
from rules.engine.death import die
from rules.engine.hit import Origin, TableRoll
from rules.engine.sources import Source
from rules.errors import Refused
from rules.events import Event, EventKind
from rules.notation import steps
from rules.notation.amounts import OPERATORS, Amount, Presence
from rules.notation.rule import Rule
from rules.notation.sentences import reason_for, when_in_words
from rules.notation.steps import RuleCheck, Step
from rules.tables.table import Table
from rules.words import capital, join_names, with_the

if TYPE_CHECKING:
    from rules.engine.runner import Runner


@dataclass(slots=True)
class Firing:
    """One run of one rule, with what its steps need: the runner, the rule's source and the origin of its results."""

    runner: Runner
    source: Source
    origin: Origin
    rule: Rule

    def run(self, key: str) -> None:
        """Makes the rule's check, if it has one, and carries out its steps. `key` finds the rule's progress."""
        runner = self.runner
        for step in self._outcome_of(key, self.rule.check) if self.rule.check else self.rule.steps:
            if runner.character.dead:
                return
            runner.scene.budget.count_steps(1)
            STEPS[type(step)](self, step)

    def amount(self, amount: Amount, label: str) -> tuple[int, tuple[str, ...]]:
        """Returns the amount's value, with the working of any dice."""
        if amount.constant is not None:
            return amount.constant, ()
        runner, source = self.runner, self.source
        if not amount.dice:
            return runner.values.amount(amount, source.wound), ()
        return runner.values.rolled(
            runner.scene, amount, source.wound, "amount", f"{label} {source.about}".strip()
        )

    def hidden_part(self, amount: Amount) -> int:
        """Returns how much of the amount is due to something hidden, or 0 if the whole rule is hidden."""
        secrets = self.runner.secrets if amount.names and not self.origin.hidden else None
        return secrets.hidden_part(amount, self.source.wound) if secrets else 0

    def report(self, kind: EventKind, working: tuple[str, ...] = (), **facts: Any) -> Event:
        """Emits an event about the rule's source, or counts a repeat of it."""
        runner = self.runner
        return runner.scene.repeat(
            kind, runner.character, working, name=self.source.name, **self.origin.facts | facts
        )

    def report_dice(self, working: tuple[str, ...]) -> None:
        """Records rolled dice in the entry's working, for a step that emits no event to carry them."""
        if working:
            self.report(EventKind.ROLLED, working)

    def _outcome_of(self, key: str, check: RuleCheck) -> tuple[Step, ...]:
        """Makes the check, counts its outcome, and returns the steps that this calls for."""
        passed, working = self._roll_check(check)
        outcome, count = check.passed if passed else check.failed, 1
        if outcome.times > 1:
            progress, field = self.source.progress_of(key), "passes" if passed else "fails"
            count = getattr(progress, field) + 1
            setattr(progress, field, count % outcome.times)
        event = self.report(
            EventKind.CHECK_PASSED if passed else EventKind.CHECK_FAILED, working, text=check.label
        )
        event.amount, event.total = (count, outcome.times) if outcome.times > 1 else (0, 0)
        return outcome.steps if count == outcome.times else ()

    def _roll_check(self, check: RuleCheck) -> tuple[bool, tuple[str, ...]]:
        """Returns whether the check is passed, and its working."""
        scene, values, test, wound = self.runner.scene, self.runner.values, check.test, self.source.wound
        scene.budget.count_steps(1)
        dice = test.left.dice if test else None
        scene.budget.count_roll(dice)
        label = f"{check.label} {self.source.about}".strip()
        asked = f"{label} ({test})" if test else label
        roll = scene.request(self.runner.character, "check", dice, asked)
        if test is None or roll.passed is not None:
            return bool(roll.passed), ()
        (total, [working]), target = (
            values.total(test.left, wound, roll, label),
            values.amount(test.right, wound),
        )
        return OPERATORS[test.operator](total, target), (f"{working}, and needs {test.operator} {target}",)


def _change_track(firing: Firing, step: steps.ChangeTrack) -> None:
    runner = firing.runner
    character, ruleset = runner.character, runner.ruleset
    kind, name = ruleset.meanings[step.track]
    track = ruleset.tracks[name]
    amount, working = firing.amount(step.amount, track.label)
    if amount < 0 and step.verb != "set":
        amount = 0
    if kind == "max":
        before = runner.values.name(step.track, None)
        wanted = {"lower": before - amount, "raise": before + amount, "set": amount}[step.verb]
        tracks.set_max(character, track, wanted)
        if has_changed := character.maxima[name] - before:
            _report_track_change(
                firing, f"maximum {track.label}", has_changed, character.maxima[name], working
            )
    elif step.verb == "lower":
        lost = tracks.lower(character, ruleset.chains[name], amount)
        for each, taken in lost.items():
            _report_track_change(firing, ruleset.tracks[each].label, -taken, character.tracks[each], working)
            working = ()
        has_changed = len(lost)
    else:
        wanted = amount if step.verb == "set" else tracks.value_of(character, track) + amount
        if has_changed := tracks.set_value(character, track, wanted):
            _report_track_change(firing, track.label, has_changed, character.tracks[name], working)
    if has_changed:
        runner.update_track(name)
    else:
        firing.report_dice(working)


def _report_track_change(
    firing: Firing, label: str, change: int, value: int, working: tuple[str, ...]
) -> None:
    """Reports a track's change, summed into one event for each source, track and direction."""
    # This is the hot path in a long advance, and `changes` finds the event faster than `report` would.
    scene, key = firing.runner.scene, (firing.source.name, label, change > 0, firing.origin)
    if (event := firing.runner.changes.get(key)) and not working:
        scene.events.append(event)
    else:
        kind = EventKind.TRACK_RAISED if change > 0 else EventKind.TRACK_LOWERED
        event = firing.runner.changes[key] = firing.report(kind, working, track=label)
    event.amount, event.total, event.times, event.at = event.amount + abs(change), value, 1, scene.state.now


def _add_condition(firing: Firing, step: steps.Add) -> None:
    runner, end = firing.runner, None
    stacks, working = firing.amount(step.stacks, f"stacks of {step.condition}")
    if step.span:
        end = runner.values.span_end(
            runner.scene, step.span, firing.source.wound, condition_after(step.condition, "of being", "of")
        )
    firing.report_dice(working + (end.working if end else ()))
    if stacks > 0:
        runner.scene.budget.count_work(WORK_OF_ADDING)
        hidden = min(stacks, firing.hidden_part(step.stacks))
        for count, origin in (stacks - hidden, firing.origin), (hidden, Origin(hidden=True)):
            if count:
                added.add(runner.scene, runner.character, step.condition, count, end, origin)
        runner.update()


def _remove_condition(firing: Firing, step: steps.Remove) -> None:
    runner, stacks, hidden = firing.runner, None, 0
    if step.stacks:
        stacks, working = firing.amount(step.stacks, f"stacks of {step.condition}")
        hidden = stacks if firing.origin.hidden else firing.hidden_part(step.stacks)
        firing.report_dice(working)
    if stacks != 0 and any(applied.name == step.condition for applied in runner.character.marks):
        added.remove(runner.scene, runner.character, step.condition, stacks, firing.origin, hidden)
        runner.update()


def _roll_on_table(firing: Firing, step: steps.RollOn | steps.LookUp) -> None:
    runner, hit = firing.runner, firing.runner.values.hit
    if (hit and hit.no_wound) or not (table := _find_table(firing, step)):
        return
    roll = TableRoll(runner.character, cause=firing.source.wound.cause if firing.source.wound else None)
    if hit:
        roll = replace(hit.roll) if step.table is None else replace(hit.roll, modifier=0, name=None)
    roll.hidden, roll.by_rule = roll.hidden or firing.origin.hidden, True
    if isinstance(step, steps.LookUp):
        total, roll.working = firing.amount(step.amount, f"total on {table.name}")
        roll.total = total + roll.modifier
    elif step.plus:
        plus, roll.working = firing.amount(step.plus, f"modifier on {table.name}")
        roll.modifier += plus
    table_rolls.roll_on(runner, table, roll)


def _find_table(firing: Firing, step: steps.RollOn | steps.LookUp) -> Table | None:
    """Returns the step's table. If there is none in play, it emits a reminder and returns None."""
    scene, hit = firing.runner.scene, firing.runner.values.hit
    if step.table is None:
        table = table_rolls.chosen_table(scene, hit) if hit else None
    else:
        try:
            table = scene.table(step.table)
        except Refused:
            table = None
    if table is None:
        why = "there is no such table in play" if step.table or hit else "no hit has named a chart"
        firing.report(EventKind.REMINDER, text=f"By hand, because {why}: {step}.")
    return table


def _trigger_event(firing: Firing, step: steps.Trigger) -> None:
    firing.runner.trigger(step.event, firing.origin)


def _die(firing: Firing, step: steps.Die) -> None:
    runner, working = firing.runner, f"{capital(firing.source.name) or 'The rule'}: {firing.rule}"
    # The report is read aloud, so only the working names what is hidden.
    cause = "" if firing.origin.hidden else _cause_of_death_in_words(firing)
    die(runner.scene, runner.character, working, cause=cause, wound=firing.source.wound)


def _cause_of_death_in_words(firing: Firing) -> str:
    """Returns words that follow "dies", such as "of the Fever", or "" if the report already shows the cause."""
    source, rule, values = firing.source, firing.rule, firing.runner.values
    if source.wound:
        return f"of {with_the(source.name)}"
    if source.condition:
        return "" if source.condition == "dying" else condition_after(source.condition, "of being", "of")
    for track in values.ruleset.tracks.values():
        if rule.watched and track.name in rule.watched.names:
            return f"at {track.in_words(values.name(track.name, None))}"
    labels = {name: track.label for name, track in values.ruleset.tracks.items()}
    tests = [reason_for(t, labels) for t in (rule.watched, *rule.tests) if t and t != Presence("foe")]
    return f"because {join_names(tests)}" if tests else rule.event and f"({when_in_words(rule)})"


def _say(firing: Firing, step: steps.Say) -> None:
    firing.report(EventKind.SAID, text=step.words + "." * step.words[-1].isalnum())


STEPS: dict[type[Step], Callable[[Firing, Any], None]] = {
    steps.ChangeTrack: _change_track,
    steps.Add: _add_condition,
    steps.Remove: _remove_condition,
    steps.RollOn: _roll_on_table,
    steps.LookUp: _roll_on_table,
    steps.Trigger: _trigger_event,
    steps.Die: _die,
    steps.Say: _say,
    **dict.fromkeys(wound_steps.KINDS, wound_steps.run),
}
