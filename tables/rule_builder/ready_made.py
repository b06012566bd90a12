"""The common rules, which one tap adds."""

from typing import NamedTuple

from rules.notation.names import MAX, written
from rules.notation.rule import Holder
from rules.ruleset import Track
from rules.tracks import starts_full
from rules.values import MAX_NAME
from tables.rule_builder.choices import A_REST, Choices

EVERY_HIT = "on hit: roll the chosen table"


class ReadyMade(NamedTuple):
    label: str
    line: str
    # The builder's control that is most likely to be changed.
    control: str
    # A rule that it takes the place of, because with both a hit would wound twice.
    replaces: str = ""


def ready_made(holder: Holder, choices: Choices) -> dict[str, ReadyMade]:
    """Returns the rules to offer that holder, by key."""
    events = (choices.ruleset and choices.ruleset.events) or choices.called_events
    event = written(next(iter(events), "surgery" if holder == "row" else "long rest"))
    if holder == "row":
        worse = written(f"Worsened {choices.subject.lower() or 'wound'}"[:MAX_NAME].strip())
        return {
            "lethal": ReadyMade("Lethal unless treated", "after 1d6 hours, if untreated: die", "span"),
            "magic": ReadyMade("Cured by magic", "on magical healing: heal", "event"),
            "cured": ReadyMade("Cured by…", f"on {event}: heal", "event"),
            "worse": ReadyMade("Gets worse", f"after 3 days, if untreated: become {worse}", "span"),
            "daily": ReadyMade("Check each day", "every day: check Endurance; pass 2 times: heal", "check"),
        }
    track = _track_of_health(choices)
    if holder == "condition":
        itself = written(choices.subject.lower() or "this condition")
        daily = f"every day: check Endurance; pass: remove {itself}"
        offered = {
            "lethal": ReadyMade("Lethal in time", "after 1d6 hours: die", "span"),
            "cured": ReadyMade("Ended by…", f"on {event}: remove {itself}", "event"),
            "daily": ReadyMade("Check each day", daily, "check"),
        }
        if track:
            hurts = f"every round: {'lower' if _runs_down(track, choices) else 'raise'} {written(track.name)} by 1"
            offered["hurts"] = ReadyMade("Hurts each round", hurts, "then0_track")
        return offered
    return _for_a_ruleset(track, choices)


def _for_a_ruleset(track: Track | None, choices: Choices) -> dict[str, ReadyMade]:
    if not track:
        return {"wounds": ReadyMade("A hit wounds", EVERY_HIT, "if0")}
    name, runs_down = written(track.name), _runs_down(track, choices)
    empty = max(track.min, 0)
    spent = f"on hit, if {name} <= {empty}: roll the chosen table"
    offered = {"wounds": ReadyMade("A hit wounds", EVERY_HIT, "if0", replaces=spent)}
    if runs_down:
        offered["spent"] = ReadyMade(f"A hit wounds at {empty}", spent, "if0", replaces=EVERY_HIT)
    rest = written(next(filter(A_REST.search, choices.called_events), "sleep"))
    restores = f"on {rest}: {'raise' if runs_down else 'lower'} {name} by 1d6"
    offered["rest"] = ReadyMade("A rest restores", restores, "event")
    if runs_down:
        offered["death"] = ReadyMade(f"Death at {empty}", f"when {name} <= {empty}: die", "watched_left")
    elif track.max is not None:
        full = f"when {name} >= {written(MAX + track.name)}: die"
        offered["death"] = ReadyMade("Death at the maximum", full, "watched_left")
    return offered


def _track_of_health(choices: Choices) -> Track | None:
    """Returns the track that hits lower, or else the first that starts full, or else the first."""
    if not (ruleset := choices.ruleset):
        return None
    tracks = list(ruleset.tracks.values())
    return next(
        iter([*map(ruleset.tracks.get, ruleset.hit_tracks), *filter(starts_full, tracks), *tracks]), None
    )


def _runs_down(track: Track, choices: Choices) -> bool:
    """Returns whether harm lowers the track, as it does stamina, and does not raise it, as it does stress."""
    return starts_full(track) or bool(choices.ruleset and track.name in choices.ruleset.hit_tracks)
