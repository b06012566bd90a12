"""Which of a ruleset's events are rests for the whole party, and not cures for one character."""

from functools import lru_cache

from rules.actions.events import AUTOMATIC, OF_HEALING
from rules.engine.values import Values
from rules.notation import steps
from rules.ruleset import Ruleset
from rules.state import Character


@lru_cache(maxsize=256)
def rests_of(ruleset: Ruleset) -> tuple[str, ...]:
    """Returns the events that are for the whole party.

    Those are the ones with "rest" in their name, and the ones with a rule of the ruleset that would run for
    someone unhurt, and that fills a track. Any other is for one character, such as "treat wounds".
    """
    maxima = {track.name: 10 for track in ruleset.sheet_tracks}
    unhurt = Values(Character("", 0, "Unhurt", maxima=maxima), ruleset, {})

    def is_rest(event: str) -> bool:
        rules = (each.rule for each in ruleset.rules.by_event.get(event, ()))
        done = [step for rule in rules if unhurt.all_hold(rule.tests, None) for step in rule.all_steps]
        return "rest" in event.split() or any(map(_fills_a_track, done))

    called_for = [*ruleset.events, *(event for event in ruleset.rules.by_event if is_called_for(event))]
    return tuple(filter(is_rest, dict.fromkeys(called_for)))


def is_called_for(event: str) -> bool:
    """Returns whether the event happens only when the GM calls for it, and not by itself or through healing."""
    return event not in AUTOMATIC and event not in OF_HEALING


def _fills_a_track(step: steps.Step) -> bool:
    return (
        isinstance(step, steps.ChangeTrack)
        and step.verb != "lower"
        and str(step.amount) == f"max {step.track}"
    )
