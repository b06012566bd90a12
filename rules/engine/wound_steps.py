"""The steps that act on a rule's own wound, and the end of a wound's healing time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.engine import care, table_rolls, wounds
from rules.engine.hit import TableRoll
from rules.engine.values import latest_end
from rules.events import EventKind
from rules.notation import steps
from rules.state import Wound
from rules.time import DAY, ROUND, after, day_of, span_in_words, time_until
from rules.words import join_names

if TYPE_CHECKING:
    from rules.engine.runner import Runner
    from rules.engine.steps import Firing

KINDS = (steps.Heal, steps.Treat, steps.Become, steps.HalveTime, steps.MoveEnd)


def run(firing: Firing, step: steps.WoundStep) -> None:
    """Carries the step out, unless the wound has ended or has nothing for it to change."""
    runner, wound = firing.runner, firing.source.wound
    if wound is None or not runner.character.has_open(wound):
        return
    match step:
        case steps.Heal():
            runner.heal(wound, wound.kind.usually_leaves)
        case steps.Treat() if not wound.treated:
            wounds.mark_treated(runner.scene, EventKind.TREATED, runner.character, wound)
            runner.update()
        case steps.Become(name) if row := wound.row_called(name):
            wounds.become(runner.scene, EventKind.BECAME, runner.character, wound, row)
            table_rolls.start_rows(runner, TableRoll(runner.character, hidden=wound.hidden), [(row, wound)])
        case steps.HalveTime() if wound.due_at is not None:
            unit = DAY if wound.kind.healing.ends_on_a_morning else ROUND
            left = time_until(wound.due_at, unit == DAY, runner.scene.state.now) // unit
            if left > 1:
                _move_end(firing, wound, wound.due_at - left // 2 * unit)
        case steps.MoveEnd() if wound.due_at is not None:
            _shorten_or_lengthen(firing, wound, wound.due_at, step)


def _shorten_or_lengthen(firing: Firing, wound: Wound, due_at: int, step: steps.MoveEnd) -> None:
    runner, span, state = firing.runner, step.span, firing.runner.scene.state
    label = f"{span.unit}s to {step.verb} {wound.name} by"
    count, working = runner.values.rolled(runner.scene, span.amount, wound, "duration", label)
    firing.report_dice(working)
    seconds, in_days = (
        after(0, max(count, 1), span.unit, state.settings.days_per_month),
        wound.kind.healing.ends_on_a_morning,
    )
    seconds -= seconds % DAY if in_days else 0
    if step.verb == "lengthen":
        _move_end(firing, wound, max(due_at, min(due_at + seconds, latest_end(state.now, in_days))))
    elif due_at - seconds > state.now:
        _move_end(firing, wound, due_at - seconds)
    else:
        end_timer(runner, wound)


def _move_end(firing: Firing, wound: Wound, due_at: int) -> None:
    """Sets when the wound heals, and reports the new time if it has changed."""
    if due_at != wound.due_at:
        wound.due_at = due_at
        if wound.kind.healing.ends_on_a_morning:
            event = firing.report(EventKind.REDATED)
            event.day = day_of(due_at)
        else:
            event = firing.report(EventKind.RETIMED)
            event.text = span_in_words(due_at - firing.runner.scene.state.now)
        event.times = 1


def end_timer(runner: Runner, wound: Wound) -> None:
    """Heals a timed wound that is due, rolling its care check if it has earned one."""
    check = care.care_check(wound)
    if check is None:
        why = "care lapsed" if wound.record.lapsed else "it never had a carer"
        total, working = None, [f"No care check: {why}"] if wound.kind.healing.care else []
    else:
        extras = f", with {join_names(check.advantages)}" if check.advantages else ""
        label = f"care check for {wound.name}{extras}"
        rolled = runner.scene.roll(runner.character, "care", check.dice, label, {"skill": check.skill})
        total, working = rolled.total, [rolled.working]
    runner.heal(wound, wound.kind.left_by(total), *working)
