"""Who is fit, who is still healing, and who will not get better as things stand."""

from functools import lru_cache

from rules import tracks
from rules.engine.care import is_stalled
from rules.engine.carers import care_given
from rules.engine.morning import HARD_TRAVEL, NIGHT_EVENTS, Nights, night_events
from rules.engine.reach import Reach
from rules.notation import steps
from rules.ruleset import Ruleset, Track
from rules.state import Care, Character, Rest, State, Wound
from rules.words import join_names

# Of the events that a character's rules wait for, only so many are tried for whether they would help.
MAX_EVENTS_TRIED = 20
NO_HELP = frozenset({"hit", "fight ends", "night", "no sleep", HARD_TRAVEL})
HELP_WORDS = {"care": "a carer", "full rest": "full days of rest"}


def harm(character: Character, state: State) -> dict[str, int]:
    """Returns, by track, the losses that keep the character from being fit. Spent luck, say, is not one."""
    ruleset = state.ruleset
    return {
        name: lost
        for name, lost in tracks.losses(character, ruleset).items()
        if name in _tracks_of_health(ruleset) or _hinders(character, ruleset.tracks[name])
    }


@lru_cache(maxsize=64)
def _tracks_of_health(ruleset: Ruleset) -> frozenset[str]:
    """Returns the tracks that hits lower, that procedures use, or that the ruleset restores as time passes."""
    names = {track.name for name in ruleset.hit_tracks for track in ruleset.chains[name]}
    names.update(name for procedure in ruleset.procedures for name in procedure.tracks)
    events = [*NIGHT_EVENTS["full"], "care", ""]
    # The list grows as it is read, with the events that these rules trigger.
    for event in events:
        rules = (rule for rule in ruleset.own_rules if rule.event == event and not rule.watched)
        for step in (step for rule in rules for step in rule.all_steps):
            if isinstance(step, steps.Trigger) and step.event not in events:
                events.append(step.event)
            if isinstance(step, steps.ChangeTrack) and (track := ruleset.tracks.get(step.track)):
                names.update(
                    [track.name] * (step.verb != ("lower" if tracks.starts_full(track) else "raise"))
                )
    return frozenset(names)


def _hinders(character: Character, track: Track) -> bool:
    """Returns whether the track has left its starting level for one that has any effect other than a bonus."""
    value, start = tracks.value_of(character, track), tracks.start_of(character, track)
    levels = (
        each for each in track.levels if each.low <= value <= each.high and not each.low <= start <= each.high
    )
    effects = (effect for level in levels for effect in level.effects)
    return any(
        e.kind != "modifier" or e.amount < 0 or e.name in ("disadvantage", "encumbrance") for e in effects
    )


def wounds_to_heal(character: Character) -> list[Wound]:
    """Returns the wounds that keep the character from being fit: all open ones but the permanent."""
    return [wound for wound in character.wounds if not wound.is_permanent]


def is_fit(character: Character, state: State) -> bool:
    """Returns whether the character has no wounds to heal and no harm to a track."""
    return not (wounds_to_heal(character) or harm(character, state))


def reach_of(state: State, character: Character, care: Care, rest: Rest, *also: str) -> Reach:
    """Returns what could happen to the character over nights of that care and rest, plus the events in `also`."""
    return Reach(state, character, [*night_events(care, rest), *also], care)


def may_mend(state: State, character: Character, care: Care, rest: Rest) -> bool:
    """Returns whether more time could heal one of the character's wounds, or restore a track."""
    if any(w.heals_weekly or (w.due_at is not None and not is_stalled(w, care)) for w in character.wounds):
        return True
    if is_fit(character, state):
        return False
    reach = reach_of(state, character, care, rest)
    return bool(reach.healed) or any(map(reach.may_restore, harm(character, state)))


def obstacles(state: State, character: Character, nights: Nights) -> list[str]:
    """Returns a phrase for each wound or loss that time alone will not heal, with what would help."""
    care, rest = care_given(state, character), nights.of(character)
    reach = reach_of(state, character, care, rest)
    wounds = [wound for wound in wounds_to_heal(character) if wound.id not in reach.healed]
    stuck = [name for name in harm(character, state) if not reach.may_restore(name)]
    if not (wounds or stuck):
        return []
    tried = {e: reach_of(state, character, care, rest, e) for e in _other_events(reach)}
    found = [f"{w.name} {_need_in_words(w, [e for e in tried if w.id in tried[e].healed])}" for w in wounds]
    helps = [event for event, helped in tried.items() if any(map(helped.may_restore, stuck))]
    if stuck and rest == "none" and any(map(reach_of(state, character, care, "sleep").may_restore, stuck)):
        found.append("they get no rest")
    elif stuck:
        if (healed := state.ruleset.healed_track) and healed.name in stuck:
            helps.append("healing")
        labels = join_names(state.ruleset.tracks[name].label for name in stuck)
        takes = f" (that takes {_help_in_words(helps)})" if helps else ""
        found.append(f"this rest does nothing for their {labels}{takes}")
    return found


def _other_events(reach: Reach) -> list[str]:
    """Returns the events that the character's rules wait for, and that time will not bring."""
    events = dict.fromkeys(event for holder in reach.holders.values() for event in holder.rules.by_event)
    return [event for event in events if event not in reach.events | NO_HELP][:MAX_EVENTS_TRIED]


def _help_in_words(events: list[str]) -> str:
    return join_names(dict.fromkeys(HELP_WORDS.get(event, event) for event in events), "or")


def _need_in_words(wound: Wound, cures: list[str]) -> str:
    """Returns what a wound that time will not heal needs, such as "needs surgery". `cures` are events that could."""
    # A wound that has a timer and still does not heal has stalled for lack of a carer.
    if cures := ["care"] * (wound.due_at is not None) + cures:
        return f"needs {_help_in_words(cures)}"
    if wound.kind.healing.waits_for_the_gm:
        return "heals when the GM says"
    if wound.kind.survived:
        return "has to be settled"
    if any(rule.ends_wound for rule in wound.rules):
        return "will not heal by itself"
    return "never heals" if wound.treated else "needs treatment"
