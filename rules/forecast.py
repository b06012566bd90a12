"""The forecast of a death: the real clock, run on a copy, with nobody doing anything new and every check failed."""

from collections.abc import Callable
from typing import NamedTuple

from rules.dice.rolls import FailingDice
from rules.engine import clock
from rules.engine.bleeding import may_bleed
from rules.engine.carers import Carers
from rules.engine.morning import NIGHTLY, Nights, night_events
from rules.engine.reach import Reach
from rules.errors import Refused
from rules.memo import memoized
from rules.scene import Scene
from rules.state import Character, State, Wound
from rules.time import DAY, ROUND

FORECAST_DAYS = 30
MAX_RULES = 2_000
# Enough work for MAX_RULES rules, unless they are very costly. See `rules.budget`.
MAX_WORK = 250_000
# The events that its nights can have, since it takes everyone to sleep.
RESTFUL_EVENTS = NIGHTLY - {"no sleep"}


class Forecast(NamedTuple):
    # The scene at the character's death, or None if they outlive the forecast.
    death: Scene | None = None
    # True if there were too many rules to follow, so that they may die all the same.
    gave_up: bool = False

    @property
    def dies_in(self) -> int | None:
        """The seconds until the death."""
        return self.death.state.now - self.death.before.now if self.death else None


def forecast(
    state: State, character: Character, dice: Callable[[bool], FailingDice] = FailingDice
) -> Forecast:
    """Forecasts the character's death, as the sooner of two runs: with every die at its lowest, and at its highest."""
    if not _is_at_risk(character, state) or _is_death_ruled_out(character, state):
        return Forecast()
    lowest = dice(False)
    first = _run_clock(state, character, lowest, state.now + FORECAST_DAYS * DAY)
    if not lowest.has_rolled:
        return first
    # Only a sooner death matters.
    limit = first.dies_in - ROUND if first.dies_in else FORECAST_DAYS * DAY
    second = _run_clock(state, character, dice(True), state.now + limit)
    death = second.death or first.death
    return Forecast(death, gave_up=not death and (first.gave_up or second.gave_up))


def _run_clock(state: State, character: Character, dice: FailingDice, until: int) -> Forecast:
    """Runs the clock on a copy of the character until they die or are safe, or `until` comes."""
    scene = scene_for(state, [character], dice)
    scene.fails_every_check = True
    patient, last_morning = scene.state.characters[character.id], None

    def is_safe() -> bool:
        nonlocal last_morning
        if not _is_at_risk(patient, state):
            return True
        if scene.state.now % DAY:
            return False
        # After a whole day that has changed nothing, every later one is the same.
        before, last_morning = last_morning, _morning_fingerprint(scene, until)
        return before is not None and before == last_morning

    try:
        clock.run(scene, until, Nights(), is_safe, "forecast")
    except Refused:
        return Forecast(scene if patient.dead else None, gave_up=not patient.dead)
    return Forecast(scene if patient.dead else None)


def _morning_fingerprint(scene: Scene, until: int) -> object:
    """Returns a value that is equal on mornings that lead to the same day, or None if something is due by `until`."""
    found = []
    for character in scene.state.living:
        ends = [each.due_at for each in character.all_progress] + [each.ends_at for each in character.marks]
        ends += [wound.due_at for wound in character.wounds if _end_matters(wound, character, scene)]
        if any(end is not None and end <= until for end in ends):
            return None
        wounds = [(w.id, w.since, w.treated, w.pushed, w.first_aid) for w in character.wounds]
        progress = [(each.done, each.times, each.passes, each.fails) for each in character.all_progress]
        conditions = character.marks, character.cleared, len(character.lasting)
        found.append((dict(character.tracks), dict(character.maxima), conditions, wounds, progress, ends))
    return found


def _end_matters(wound: Wound, character: Character, scene: Scene) -> bool:
    """Returns whether the wound's healing could change what a rule does."""
    lasting = (effect for effects in wound.kind.lasting.values() for effect in effects)
    has_effects = any(each.kind not in ("modifier", "note") for each in (*wound.effects, *lasting))
    # A table can count open wounds too, in its roll or in its rows' rules.
    may_be_counted = scene.state.ruleset.counts_wounds or bool(scene.rolled_on)
    return has_effects or may_be_counted or any(each.rules for each in character.wounds)


def _is_at_risk(character: Character, state: State) -> bool:
    """Returns False if time cannot kill the character. A mistaken True only makes the forecast slower."""
    if not character.in_play:
        return False
    ruleset = state.ruleset
    # A pushed wound counts too: its effects are back in the morning.
    if may_bleed(character, state):
        return True
    if any(procedure.could_kill(character, state) for procedure in ruleset.procedures):
        return True
    return not character.minor and _may_run_rules(character, state)


def _is_death_ruled_out(character: Character, state: State) -> bool:
    """Returns True only if no rule that time could set off leads to a death. It is far quicker than the clock."""
    if state.ruleset.procedures or character.minor:
        return False

    def may_die() -> bool:
        events = night_events(character.care, Nights().of(character))
        return Reach(state, character, events, character.care, for_forecast=True).rules_may_kill

    # The time is no input, so this is kept from round to round. A scene may go on to change the character.
    inputs = character.copy(), state.ruleset
    return not memoized(("may die", character.id), inputs, may_die)


def _may_run_rules(character: Character, state: State) -> bool:
    """Returns whether time alone could set off a rule that might lead to the character's death."""
    ruleset = state.ruleset
    rules = [rule for wound in character.wounds for rule in wound.rules]
    if not (ruleset.can_kill or any(rule.may_lead_to_death or ruleset.procedures for rule in rules)):
        return False
    changes = character.marks or character.wounds or ruleset.procedures or any(character.progress.values())
    return bool(
        rules or not RESTFUL_EVENTS.isdisjoint(ruleset.own_events) or (changes and ruleset.watches_changes)
    )


def scene_for(state: State, characters: list[Character], dice: FailingDice) -> Scene:
    """Returns a forecast's scene with only these characters, their healers and carers, and in turn theirs."""
    found, waiting = {character.id: character for character in characters}, list(characters)
    while waiting:
        character = waiting.pop()
        helpers = [state.characters[aid.healer] for wound in character.wounds for aid in wound.first_aid]
        if character.care.carer and state.has_rules_for(character):
            helpers += Carers(state).named(character.care.carer)
        waiting += [each for each in helpers if each.id not in found]
        found |= {each.id: each for each in helpers}
    scene = Scene.forecast(state, found, dice)
    scene.budget.max_firings, scene.budget.max_work = MAX_RULES, MAX_WORK
    return scene
