"""Reads how a row ends from its statements. If they disagree, or leave out a word that may matter, it is unsure."""

from math import inf
from typing import NamedTuple

from rules.tables.table import Healing
from rules.time import DAY, HOUR
from tables.importers.deadlines import FIRST_AID, TREATMENT, Deadline, rules_on_events
from tables.importers.row_names import NO_ROWS, RowNames
from tables.importers.statements import WAITS, WORSENS, Statement, Wording
from tables.importers.times import SOON, can_start, seconds_of
from tables.importers.words import says

UNSURE, NEVER = Healing(by="unsure"), Healing()
ONCE_TREATED = "after {}, if treated: heal"


class Ending(NamedTuple):
    """How a row ends. `healing` is None if it makes no wound. `cures` are events."""

    healing: Healing | None
    cures: tuple[str, ...] = ()
    deadline: Deadline | None = None
    kills: bool = False
    # The words that leave it unsure.
    doubts: str = ""
    # The event from which its healing time counts, or "" if that counts from the wound.
    start: str = ""
    # True if the GM has said that it leaves no lasting effect.
    leaves_nothing: bool = False

    @property
    def by_itself(self) -> Healing | None:
        """How the wound heals without its rules."""
        return NEVER if self.start else self.healing

    @property
    def rules(self) -> list[str]:
        """The lines of rules for the deadline, for a healing time that starts with treatment, and for the cures."""
        deadline = self.deadline.rules if self.deadline else []
        timed = [*rules_on_events({self.start} - {TREATMENT}, "treat"), ONCE_TREATED.format(self.healing)]
        return list(
            dict.fromkeys([*deadline, *timed * bool(self.start), *rules_on_events(self.cures, "heal")])
        )


def read_ending(name: str, prose: str, events: tuple[str, ...] = (), rows: RowNames = NO_ROWS) -> Ending:
    """Returns how a row ends according to its name and prose. Its healing is UNSURE unless they say so plainly."""
    wording = Wording(name, prose, events, rows)
    said, doubts = wording.said, wording.doubts
    deadlines = [*dict.fromkeys(_deadline(each, wording.text) for each in said["deadline"])]
    is_stray = not deadlines and (said["survived"] or said["if_treated"])
    if None in deadlines or len(deadlines) > 1 or is_stray:
        doubts.append("death" if deadlines else "treated")
    deadline = deadlines[0] if deadlines and None not in deadlines else None
    doubts += [WORSENS] * (len(wording.next_rows) > bool(deadline and deadline.becomes))
    ending = None if doubts else _agreed_ending(wording, deadline)
    if ending and not (ending := _with_start(ending, wording)):
        doubts.append(TREATMENT)
    doubts += [WAITS] * bool(said["needs"] or said["starts"])
    spoken = [each.words for kind in ("heals", "lasts", "fades", "permanent", "death") for each in said[kind]]
    return (ending or Ending(UNSURE, doubts=" ".join(doubts + spoken)))._replace(deadline=deadline)


def _with_start(ending: Ending, wording: Wording) -> Ending | None:
    """Returns the ending with the event that its healing time counts from, or None if that is in doubt."""
    said, is_timed = wording.said, ending.healing and ending.healing.dice
    if not (starts := said["starts"] + said["if_treated"]):
        has_treatment = said["deadline"] or any(map(can_start, ending.cures))
        may_wait = wording.treatments or (wording.heals_later and has_treatment)
        return None if said["needs"] or (is_timed and may_wait) else ending
    named = {event for each in starts + said["needs"] for event in each.events}
    start = min(named, default=TREATMENT)
    # A wound is treated only once, so the event that starts its time has to be the one that meets its deadline.
    saves = {event for each in said["deadline"] for event in each.events or [TREATMENT]}
    if named and (len(named | saves) > 1 or not can_start(start) or start in ending.cures):
        return None
    return ending._replace(start=start) if is_timed else None


def _deadline(statement: Statement, text: str) -> Deadline | None:
    """Returns the deadline that a statement sets, or None if it may hang on a roll."""
    deadline, events = Deadline(str(statement.times[0]), becomes=statement.becomes), statement.events
    if not says("avertable", statement.words):
        return None if says("may_be_averted", text) else deadline._replace(treated_by=())
    if events and says("aid_or_event", statement.words):
        events = [FIRST_AID, *events]
    if events and all(says("magic", event) for event in events):
        return deadline._replace(treated_by=(), cured_by=tuple(events))
    return deadline._replace(treated_by=tuple(events)) if events else deadline


def _agreed_ending(wording: Wording, deadline: Deadline | None) -> Ending | None:
    """Returns the one ending that the statements agree on, or None."""
    said, text = wording.said, wording.text
    heals, lasts = said["heals"], said["lasts"] + said["fades"]
    is_permanent = said["permanent"] or said["never"]
    if said["death"]:
        return None if heals or lasts or deadline or says("chancy", text) else Ending(None, kills=True)
    if deadline and not deadline.treated_by:
        return None if heals or is_permanent or said["survived"] else Ending(NEVER)
    cures = tuple(event for s in heals + lasts for event in s.events if s in heals or event not in SOON)
    if times := {time for each in heals for time in each.times}:
        # Treatment that is named apart from the time may be needed before that time starts.
        needs_care = any({"surgery", "first aid"} & {*s.events} for s in heals + lasts if not s.times)
        is_outlasted = any(each.seconds > max(map(seconds_of, times)) for each in lasts if each.times)
        is_doubtful = len(times) > 1 or is_permanent or needs_care or is_outlasted or says("maimed", text)
        return None if is_doubtful else Ending(times.pop(), cures)
    if is_permanent or any(each.seconds == inf for each in lasts):
        # A harm that lasts for days beside a permanent one may be a wound that heals, and leaves the other.
        is_partly_timed = any(each.times and (each in said["fades"] or each.seconds >= DAY) for each in lasts)
        return None if is_partly_timed else Ending(NEVER, cures)
    if cures and all(each.seconds < DAY for each in lasts):
        # What heals may be only the stump.
        return None if says("maimed", text) and "regeneration" not in cures else Ending(NEVER, cures)
    if says("lost", text) and not (cures or said["harmless"] or said["fades"] or says("roll", text)):
        return Ending(NEVER)
    if said["scar"]:
        return None if lasts or said["harmless"] else Ending(NEVER)
    if lasts:
        return _by_longest_effect(wording, cures, bool(deadline))
    is_slight = said["moment"] and not (wording.says_more or wording.names_an_injury)
    is_no_wound = said["harmless"] or (is_slight and not (says("grave", text) or says("maimed", text)))
    return Ending(None) if is_no_wound and not (deadline or wording.hinders or said["open"]) else None


def _by_longest_effect(wording: Wording, cures: tuple[str, ...], is_lethal: bool) -> Ending | None:
    """Returns the ending of a row that lasts as long as its longest effect, or None if any harm may outlast that."""
    said, text = wording.said, wording.text
    longest = max(said["lasts"] + said["fades"], key=lambda each: each.seconds)
    is_short = longest.seconds < DAY and "short rest" not in longest.events
    goes_on = wording.hinders or said["open"] or (wording.says_more and longest.times)
    # "It fades in a week" speaks for all that came before it, and "the pain fades in an hour" does not.
    if longest in said["fades"]:
        goes_on = is_short and longest.words.startswith("the ")
    if goes_on or says("maimed", text) or (is_short and (is_lethal or says("grave", text))):
        return None
    if longest.seconds < HOUR and not longest.events and says("helpless", text) and not says("penalty", text):
        # A condition that is over within minutes needs no wound to carry it.
        return None if wording.names_an_injury else Ending(None)
    return Ending(longest.times[0] if longest.times else NEVER, (*cures, *longest.events))
