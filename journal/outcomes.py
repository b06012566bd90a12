"""What playing an entry did, and keeping the recorded outcome for whoever a fix does not reach.

The rules may have changed since an entry was recorded, and no old rule is kept. So the entry is played twice
on today's rules: with the fix, and as a control without it. Where those two agree the fix has had no effect,
and the record stands. If no rule has changed, the control equals the record and the replay stands whole.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from journal.models import Revision
from journal.snapshots import Snapshot
from rules.errors import Refused
from rules.events import Event
from rules.state import Character, State

T = TypeVar("T")
Rolls = list[dict[str, Any]]
# A character's id, or None for the events that are about nobody.
Who = str | None


@dataclass(frozen=True)
class Outcome:
    before: State
    # Those whom the entry touched, with the wounds that it ended.
    after: Snapshot
    status: str = Revision.Status.APPLIED
    refusal: Refused | None = None
    summary: str = ""
    events: list[Event] = field(default_factory=list)
    rolls: Rolls = field(default_factory=list)
    spare_rolls: Rolls = field(default_factory=list)
    tables: dict[str, Any] = field(default_factory=dict)
    answer: dict[str, Any] | None = None

    @property
    def shared(self) -> object:
        """The part that is the same for everyone."""
        return self.status, self.after.now, self.after.settings

    def character(self, id: Who) -> Character | None:
        return self.after.characters.get(id or "") or self.before.characters.get(id or "")

    def events_of(self, id: Who) -> list[Event]:
        return [event for event in self.events if event.character == id]

    def rolls_of(self, id: Who) -> Rolls:
        return [roll for roll in self.rolls if roll.get("character") == id]


def merge(recorded: Outcome, replayed: Outcome, play_control: Callable[[], Outcome]) -> Outcome:
    """Returns the replayed outcome for those whom the fix reaches, and the recorded one for the rest."""
    old, new = recorded.before, replayed.before
    if old.now != new.now:
        return replayed
    ids: set[Who] = {None, *recorded.after.characters, *replayed.after.characters}
    reached: set[Who] = {
        id for id in ids if id and not _is_alike(old.characters.get(id), new.characters.get(id))
    }
    renamed = replace(recorded, events=[_renamed(event, old, new) for event in recorded.events])
    if recorded.shared == replayed.shared and all(_agree(id, renamed, replayed) for id in ids - reached):
        return replayed
    control = play_control()
    if control.shared != replayed.shared:
        return replayed
    names = _names_in(control, replayed)
    reached |= {id for id in ids if not _agree(id, control, replayed, names)}
    reached = _with_helpers_and_patients(reached, new)
    kept = {id for id in ids - reached if not _agree(id, recorded, control)}
    if recorded.shared == control.shared:
        return _spliced(renamed, control, replayed, kept, reached) if kept else replayed
    # A changed rule refuses the entry, or ends it at another time. That cannot hold for only some in it.
    return replayed if reached else _spliced(renamed, control, replayed, ids, reached)


def _agree(id: Who, one: Outcome, other: Outcome, names: Collection[str] = ()) -> bool:
    """Whether both did the same to that character, apart from the `names` in their events."""
    told, also_told = one.events_of(id), other.events_of(id)
    if names:
        told, also_told = ([_without(names, event) for event in events] for events in (told, also_told))
    same_dice = one.rolls_of(id) == other.rolls_of(id)
    return told == also_told and same_dice and _is_alike(one.character(id), other.character(id))


def _is_alike(one: Character | None, other: Character | None) -> bool:
    """Whether they are equal, apart from their names and their carers' names."""
    return one is other or one == other or bool(one and other and _unnamed(one) == _unnamed(other))


def _unnamed(character: Character) -> Character:
    care = character.care
    return replace(character, name="", care=care.model_copy(update={"carer": ""}) if care.carer else care)


def _names_in(*outcomes: Outcome) -> list[str]:
    """Returns every character's and carer's name, the longest first."""
    characters = [c for each in outcomes for c in (*each.before.characters.values(), *each.after.present)]
    names = {name for c in characters for name in (c.name, c.care.carer) if name}
    return sorted(names, key=len, reverse=True)


def _without(names: Collection[str], event: Event) -> Event:
    words = "\n".join([event.text, *event.working])
    for name in names if words else ():
        words = words.replace(name, "")
    return replace(event, who="", healer_name="", text=words, working=())


def _renamed(event: Event, old: State, new: State) -> Event:
    for id, name in (event.character, "who"), (event.healer, "healer_name"):
        was, now = old.characters.get(id or ""), new.characters.get(id or "")
        if was and now and now.name != was.name == getattr(event, name):
            event = replace(event, **{name: now.name})  # type: ignore[arg-type]
    return event


def _with_helpers_and_patients(ids: set[Who], state: State) -> set[Who]:
    """A healer and their patient come from the same playing, or one could be left holding on to the dead."""
    pairs = [
        {patient.id, job.healer}
        for patient in state.characters.values()
        for wound in patient.wounds
        for job in (wound.pressure, wound.treatment)
        if job
    ]
    while joined := {id for pair in pairs if pair & ids for id in pair} - ids:
        ids = ids | joined
    return ids


def _unless_fixed(recorded: T, control: T, replayed: T) -> T:
    return recorded if replayed == control else replayed


def _spliced(
    recorded: Outcome, control: Outcome, replayed: Outcome, kept: set[Who], reached: set[Who]
) -> Outcome:
    characters = {id: c for id, c in replayed.after.characters.items() if id not in kept}
    for id, left in recorded.after.characters.items():
        if id in kept and left:
            characters[id] = _with_new_names(left, control.character(id), replayed.character(id))
    events = [e for e in recorded.events if e.character in kept]
    events += [e for e in replayed.events if e.character not in kept]

    def rolls(old: Rolls, new: Rolls) -> Rolls:
        staying = [roll for roll in old if roll.get("character") not in reached]
        return staying + [roll for roll in new if roll.get("character") in reached]

    return replace(
        recorded,
        before=replayed.before,
        after=replace(recorded.after, characters=characters),
        summary=replayed.summary if control.summary == recorded.summary else recorded.summary,
        events=list(_in_order_of(recorded.events, events)),
        rolls=rolls(recorded.rolls, replayed.rolls),
        spare_rolls=rolls(recorded.spare_rolls, replayed.spare_rolls),
        tables=recorded.tables | replayed.tables,
        answer=_unless_fixed(recorded.answer, control.answer, replayed.answer),
    )


def _with_new_names(recorded: Character, control: Character | None, replayed: Character | None) -> Character:
    if not (control and replayed):
        return recorded
    carer = recorded.care.carer and _unless_fixed(
        recorded.care.carer, control.care.carer, replayed.care.carer
    )
    return replace(
        recorded,
        name=_unless_fixed(recorded.name, control.name, replayed.name),
        care=recorded.care.model_copy(update={"carer": carer}),
    )


def _in_order_of(pattern: list[Event], events: list[Event]) -> Iterator[Event]:
    """Yields the events with their characters taking turns as they do in `pattern`."""
    waiting: dict[Who, list[Event]] = defaultdict(list)
    for event in events:
        waiting[event.character].append(event)
    last = {event.character: event for event in pattern}
    for turn in pattern:
        queue = waiting[turn.character]
        count = len(queue) if turn is last[turn.character] else 1
        yield from queue[:count]
        del queue[:count]
    yield from (event for queue in waiting.values() for event in queue)
