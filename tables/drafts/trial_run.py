"""The editor's test run, which lets time pass for the made-up character of a test roll, and tells the story."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rules.action_base import Action
from rules.actions.edit_wound import EditWound
from rules.actions.events import CallFor
from rules.budget import Budget
from rules.dice.rolls import NOT_CHECKS, Dice, Roll
from rules.engine import clock
from rules.engine.consequences import apply_consequences
from rules.engine.morning import Nights
from rules.entry_ref import EntryRef
from rules.errors import Refused, RollRequest
from rules.events import EventKind, without_repeats
from rules.narration import sentences
from rules.scene import Scene
from rules.state import Care, Character, State, Wound
from rules.time import DAY, span_in_words
from rules.words import capital, join_names

LONGEST = 365 * DAY
# The run is played again at every save, so the clock stops only this often.
MOST_STOPS = 1_200
MOST_CURES = 100
FIRST_SHOWN, LAST_SHOWN = 10, 4
# The capital keeps this apart from events, whose names are in lower case.
FIRST_AID = "First aid"
NIGHTS = {"full rest": Nights("full"), "no sleep": Nights("none")}
EVERY_NIGHT = {"full rest": "Full rest, every day", "no sleep": "No sleep", "care": "A carer, every day"}
# These events happen by themselves, so they are not offered as cures.
UNASKED = frozenset({"night", "sleep"})
SURE_TOTAL = 999


class TrialDice(Dice):
    """Dice on which every check passes, or every one fails. Other rolls are as usual."""

    def __init__(self, seed: str, passes: bool, given: Sequence[Roll] = ()) -> None:
        super().__init__(seed, given)
        self.passes = passes

    def roll(self, need: RollRequest) -> Roll:
        if need.purpose in NOT_CHECKS:
            return super().roll(need)
        if need.purpose == "check":
            return Roll(purpose="check", passed=self.passes)
        return Roll(purpose=need.purpose, total=SURE_TOTAL if self.passes else -SURE_TOTAL)


class Moment(NamedTuple):
    when: str
    told: str


def cures_for(wounds: list[Wound]) -> dict[str, str]:
    """Returns the labels of what could be done for those wounds or for their later stages, by value."""
    rules = [*(wound.rules for wound in wounds), *(row.rules for wound in wounds for row in wound.becomes)]
    events = dict.fromkeys(event for each in rules for event in each.by_event if event not in UNASKED)
    first_aid = {FIRST_AID: FIRST_AID} if any(wound.kind.dc and not wound.treated for wound in wounds) else {}
    return first_aid | {event: EVERY_NIGHT.get(event, capital(event)) for event in events}


class TrialRun:
    """Plays on from a state with one character, until they are dead or well. `old` has the wounds to ignore."""

    def __init__(self, state: State, old: list[Wound], dice: TrialDice, cure: str) -> None:
        self.state, self.old, self.dice, self.cure = state, {wound.id for wound in old}, dice, cure
        # One budget serves the whole run, so that it takes no more work than one action may.
        self.stops, self.budget = 0, Budget()
        self.told: list[tuple[int, str]] = []
        self.nights = NIGHTS.get(cure, Nights())
        if cure == "care":
            self.patient.care = Care(carer="A carer")
        try:
            while not self._is_over() and self.state.now < LONGEST and self.stops < MOST_STOPS:
                self._apply_cure()
                self._pass_time()
            self.ending = self._describe_ending()
        except Refused as refusal:
            self.ending = refusal.message

    @property
    def patient(self) -> Character:
        return self.state.roster[0]

    @property
    def wounds(self) -> list[Wound]:
        return [wound for wound in self.patient.wounds if wound.id not in self.old]

    @property
    def moments(self) -> list[Moment]:
        """What happened and when, with repeats told once and the middle of a long story left out."""
        found = []
        for words, alike in groupby(self.told, key=lambda pair: pair[1]):
            first, *later = (at for at, _ in alike)
            again = f" ({len(later) + 1} times, until {span_in_words(later[-1])} in)" if later else ""
            found.append(Moment(f"After {span_in_words(first)}" if first else "At once", words + again))
        left_out = len(found) - FIRST_SHOWN - LAST_SHOWN
        if left_out > 1:
            found[FIRST_SHOWN:-LAST_SHOWN] = [Moment("…", f"{left_out} more moments are left out.")]
        return found

    def _is_over(self) -> bool:
        return self.patient.dead or not (self.wounds or self.patient.marks)

    def _apply_cure(self) -> None:
        """Applies the cure, once, as soon as a wound waits for it."""
        if self.cure == FIRST_AID:
            self.told.append((self.state.now, "First aid succeeds."))
            for wound in self.wounds:
                self._play(EditWound(wound=wound.id, treated=True, confirm=True))
            self.cure = ""
        waiting = [each.rule for wound in self.wounds for each in wound.rules.by_event.get(self.cure, ())]
        if waiting and self.cure not in EVERY_NIGHT:
            times = min(max(rule.times for rule in waiting), MOST_CURES)
            for _ in range(times):
                if not self._is_over():
                    self._play(CallFor(name=self.cure, confirm=True))
            self.cure = ""

    def _play(self, action: Action) -> None:
        scene = self._new_scene()
        action.play(scene)
        apply_consequences(scene)
        self._record_outcome(scene)

    def _pass_time(self) -> None:
        """Runs the clock until something happens."""
        scene = self._new_scene()

        def is_done() -> bool:
            self.stops += 1
            return bool(scene.events) or self.stops >= MOST_STOPS

        if not self._is_over():
            clock.run(scene, LONGEST, self.nights, is_done)
            self._record_outcome(scene)

    def _new_scene(self) -> Scene:
        """Returns a scene with a new entry, so that the wounds that it opens have ids of their own."""
        self.stops += 1
        scene = Scene(self.state, self.dice, EntryRef(f"trial{self.stops}", self.stops + 1))
        scene.budget = self.budget
        return scene

    def _record_outcome(self, scene: Scene) -> None:
        self.state, events = scene.state, without_repeats(scene.events)
        kept = (
            event for event in events if event.kind not in (EventKind.TIME_PASSED, EventKind.WOUND_EDITED)
        )
        if words := " ".join(sentences(kept)):
            self.told.append((self.state.now, words))

    def _describe_ending(self) -> str:
        """Returns a sentence on how things stand when the run stops."""
        if self.patient.dead:
            return f"Dead after {span_in_words(self.state.now)}." if self.state.now else "Dead at once."
        if self._is_over():
            return (
                f"Over after {span_in_words(self.state.now)}."
                if self.state.now
                else "Nothing is left to heal."
            )
        left = [*(wound.name for wound in self.wounds), *(each.name for each in self.patient.marks)]
        span = span_in_words(self.state.now) if self.state.now < LONGEST else "a year"
        return f"Still there after {span}, when the test stops: {join_names(left)}."
