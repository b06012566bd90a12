"""A character, with their plan of care and the conditions that they were given."""

from dataclasses import dataclass, field
from typing import Annotated, Self

from pydantic import Field

from rules.locations import Handedness
from rules.state.copying import shallow_copy
from rules.state.fields import (
    Amounts,
    Bonus,
    Id,
    InjuryName,
    Numbers,
    Phrase,
    Points,
    Rest,
    Second,
    Side,
    Text,
)
from rules.state.injuries import Lasting, SharedLasting, Wound
from rules.state.progress import Progress, ProgressByRule, copy_progress
from rules.values import MAX_OPEN_WOUNDS, Name, Value


class Care(Value):
    """How a character is looked after, until the GM changes it."""

    carer: Name | None = Field(None, description="Leave empty for nobody.")
    skill: Bonus = Field(0, title="Carer’s skill")
    bed_rest: bool = False
    expert: bool = Field(False, title="Expert doctor")
    medicine: bool = Field(False, title="Fine medicine")

    def without_carer(self) -> "Care":
        """Returns the plan with only bed rest and medicine, which need no carer."""
        return Care(bed_rest=self.bed_rest, medicine=self.medicine)


NO_CARE = Care()


@dataclass(frozen=True, slots=True)
class AppliedCondition:
    """A condition that was given to a character, and does not follow from their wounds or numbers."""

    name: Phrase
    since: Second
    # True if it ends with the fight, or on the next morning.
    passing: bool = False
    wound: Id | None = None
    # True if a hidden roll gave it and made no wound. Otherwise it is hidden whenever its wound is.
    hidden: bool = False
    stacks: Points = 1
    ends_at: Second | None = None
    # True if it was added for days or more, and so ends on a morning.
    in_days: bool = False


@dataclass(frozen=True, slots=True)
class Death:
    """What a character died of, as far as it is known. At most one of these is given."""

    # Its id alone, so that a story names it only while it is not hidden.
    wound: Id | None = None
    # Who or what dealt the hit that killed them.
    cause: InjuryName | None = None
    # Words that follow "died", such as "of being exhausted".
    how: Text = ""


@dataclass(slots=True)
class Character:
    id: Id
    order: int
    name: Name
    kind: Side = "party"
    minor: bool = False
    handedness: Handedness = "right"
    location_table: str | None = None
    stats: Numbers = field(default_factory=dict)
    # The tracks' values, and their maxima where those are on the sheet or a rule has changed them.
    tracks: Numbers = field(default_factory=dict)
    maxima: Numbers = field(default_factory=dict)
    # How much of a track is hidden from players, apart from what their open wounds have drained.
    unseen: Amounts = field(default_factory=dict)
    dead: bool = False
    retired: bool = False
    # True while they are left out of the party's fights, rests and travel. Time still passes for them.
    benched: bool = False
    # True if they were not fit when they were benched, so that their recovery is news.
    benched_to_heal: bool = False
    # When time stopped for a dead or retired character.
    stopped_at: Second | None = None
    recovery_at: Second | None = None
    care: Care = NO_CARE
    # True if downtime would have ended that care, but for a hidden wound.
    care_unseen: bool = False
    # Only what the downtime form offers next time: each advance says for itself how its nights are spent.
    downtime_rest: Rest | None = None
    marks: tuple[AppliedCondition, ...] = ()
    # Conditions that the GM has cleared although their cause is still there.
    cleared: tuple[Phrase, ...] = ()
    # By condition, the progress of its rules. That of the ruleset's own rules is under "".
    progress: dict[Text, ProgressByRule] = field(default_factory=dict)
    wounds: Annotated[list[Wound], Field(max_length=MAX_OPEN_WOUNDS)] = field(default_factory=list)
    lasting: tuple[SharedLasting, ...] = ()
    # Wounds that have ended since this value was loaded. Older history stays in the store.
    past: tuple[Wound, ...] = ()
    death: Death | None = None

    @property
    def in_play(self) -> bool:
        return not (self.dead or self.retired)

    @property
    def injuries(self) -> list[Wound | Lasting]:
        """Their open wounds, past wounds and lasting effects."""
        return [*self.wounds, *self.past, *self.lasting]

    @property
    def all_wounds(self) -> list[Wound]:
        """Their open wounds and past wounds."""
        return [*self.wounds, *self.past]

    @property
    def present_injuries(self) -> list[Wound | Lasting]:
        """Their open wounds and lasting effects."""
        return [*self.wounds, *self.lasting]

    @property
    def all_progress(self) -> list[Progress]:
        """The spans and counts of the ruleset's rules, their conditions' and their wounds'."""
        found = (
            [each for by_rule in self.progress.values() for each in by_rule.values()] if self.progress else []
        )
        for wound in self.wounds:
            found += wound.progress.values()
        return found

    def forget_progress(self) -> None:
        """Drops every span and count."""
        self.progress = {}
        for wound in self.wounds:
            wound.progress = {}

    def has_open(self, wound: Wound) -> bool:
        """Returns whether the character is alive, and this same wound object is among their open wounds."""
        return not self.dead and any(each is wound for each in self.wounds)

    def visible(self, track: str) -> int:
        """Returns a track's value, less the part that procedures hide from players."""
        hidden = self.unseen.get(track, 0) + sum(w.drained.get(track, 0) for w in self.wounds if w.hidden)
        return max(0, self.tracks.get(track, 0) - hidden) if hidden else self.tracks.get(track, 0)

    def set_unseen(self, track: str, amount: int) -> None:
        """Sets how much of the track's value is hidden from players."""
        self.unseen = {name: n for name, n in (self.unseen | {track: amount}).items() if n}

    def hides(self, applied: AppliedCondition) -> bool:
        """Returns whether an added condition is hidden: by its own flag, or because its wound is hidden or closed."""
        if applied.hidden or applied.wound is None:
            return applied.hidden
        return applied.wound not in [wound.id for wound in self.wounds if not wound.hidden]

    def copy(self) -> Self:
        character = shallow_copy(self)
        character.wounds = [wound.copy() for wound in self.wounds]
        character.tracks, character.maxima = self.tracks.copy(), self.maxima.copy()
        if self.progress:
            character.progress = {name: copy_progress(each) for name, each in self.progress.items()}
        return character
