"""The result of playing an entry, and how a replayed result is merged with the recorded one.

The rules may have changed since an entry was recorded, and old rules are not kept. Playing it again could then
change characters who have nothing to do with the fix. To prevent that, `merge` compares three outcomes:

- `recorded`: what the journal says happened;
- `replayed`: the entry played on today's rules, with the fix;
- `control`: the entry played on today's rules, without the fix.

A character is *affected* if the fix has already changed them, or if `replayed` and `control` treat them
differently. The affected take the replayed outcome, and everyone else keeps the recorded one. A new name alone
affects nobody: it is copied into the recorded outcome. If no rule has changed, the result is simply `replayed`.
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
from rules.state.copying import copy_with

T = TypeVar("T")
# Rolls as they are stored.
Rolls = list[dict[str, Any]]
# A character's id, or None for the events and rolls that are about nobody.
Who = str | None


@dataclass(frozen=True)
class Outcome:
    """What one playing of an entry did. The fields from `summary` on are stored in its revision."""

    before: State
    # The characters whom the entry touched, with the wounds that it ended in their `past`.
    after: Snapshot
    status: str = Revision.Status.APPLIED
    refusal: Refused | None = None
    summary: str = ""
    events: list[Event] = field(default_factory=list)
    rolls: Rolls = field(default_factory=list)
    spare_rolls: Rolls = field(default_factory=list)
    tables: dict[str, Any] = field(default_factory=dict)
    # Stored as the revision's `outcome`.
    details: dict[str, Any] | None = None

    @classmethod
    def not_applied(cls, before: State, status: str, refusal: Refused | None = None) -> "Outcome":
        """Returns the outcome of a struck or skipped entry, which changes nothing."""
        return cls(before, Snapshot.of(before, []), status, refusal)

    @property
    def campaign_wide(self) -> object:
        """The part that cannot differ between characters: the status, clock, ruleset and settings."""
        return self.status, self.after.now, self.after.ruleset, self.after.settings

    def character(self, id: Who) -> Character | None:
        """Returns the character as the entry left them, whether or not it touched them."""
        return self.after.characters.get(id or "") or self.before.characters.get(id or "")

    def events_of(self, id: Who) -> list[Event]:
        return [event for event in self.events if event.character == id]

    def rolls_of(self, id: Who) -> Rolls:
        return [roll for roll in self.rolls if roll.get("character") == id]


def merge(recorded: Outcome, replayed: Outcome, play_control: Callable[[], Outcome]) -> Outcome:
    """Returns the replayed outcome for the characters whom the fix affects, and the recorded one for the rest."""
    old, new = recorded.before, replayed.before
    if old.now != new.now:
        # The fix has moved the clock, which affects everyone.
        return replayed
    ids: set[Who] = {None, *recorded.after.characters, *replayed.after.characters}
    affected: set[Who] = {
        id for id in ids if id and not _equal_but_for_names(old.characters.get(id), new.characters.get(id))
    }
    renamed = replace(recorded, events=[_event_with_new_names(e, old, new) for e in recorded.events])
    others_agree = (_agree_on(id, renamed, replayed) for id in ids - affected)
    if recorded.campaign_wide == replayed.campaign_wide and all(others_agree):
        # The usual case: the others came out as recorded, so there is no need to play the control.
        return replayed
    control = play_control()
    if control.campaign_wide != replayed.campaign_wide:
        # The fix itself has changed whether the entry applies, or the clock or the settings after it.
        return replayed
    names = _names_in(control, replayed)
    affected |= {id for id in ids if not _agree_on(id, control, replayed, names)}
    affected = _with_healers_and_patients(affected, new)
    if recorded.campaign_wide != control.campaign_wide:
        # A changed rule refuses the entry or ends it at another time, so everyone must take the same outcome.
        return replayed if affected else _combined(renamed, control, replayed, ids, affected)
    # Those whom only a changed rule would treat differently.
    kept = {id for id in ids - affected if not _agree_on(id, recorded, control)}
    return _combined(renamed, control, replayed, kept, affected) if kept else replayed


def _agree_on(id: Who, one: Outcome, other: Outcome, names: Collection[str] = ()) -> bool:
    """Returns whether both outcomes did the same to that character, ignoring those `names` in their events."""
    events, other_events = one.events_of(id), other.events_of(id)
    if names:
        events, other_events = ([_without_names(e, names) for e in each] for each in (events, other_events))
    same_story = events == other_events and one.rolls_of(id) == other.rolls_of(id)
    return same_story and _equal_but_for_names(one.character(id), other.character(id))


def _equal_but_for_names(one: Character | None, other: Character | None) -> bool:
    """Returns whether two characters are equal, apart from their own and their carers' names."""
    if not (one and other) or one is other:
        return one is other
    has_same_names = (one.name, one.care.carer) == (other.name, other.care.carer)
    return one == other if has_same_names else _unnamed(one) == _unnamed(other)


def _unnamed(character: Character) -> Character:
    """Returns the character with their name and their carer's name blanked."""
    care = character.care
    return copy_with(character, name="", care=care.model_copy(update={"carer": ""}) if care.carer else care)


def _names_in(*outcomes: Outcome) -> list[str]:
    """Returns every character's and carer's name, longest first, since one may contain another."""
    characters = [c for each in outcomes for c in (*each.before.characters.values(), *each.after.existing)]
    names = {name for c in characters for name in (c.name, c.care.carer) if name}
    return sorted(names, key=len, reverse=True)


def _without_names(event: Event, names: Collection[str]) -> Event:
    """Returns the event with those names removed from all of its words. It is only for comparing."""
    words = "\n".join([event.text, *event.working])
    for name in names if words else ():
        words = words.replace(name, "")
    return replace(event, who="", healer_name="", text=words, working=())


def _event_with_new_names(event: Event, old: State, new: State) -> Event:
    """Returns a recorded event with its character and its healer under the names that they have in `new`."""
    for id, name in (event.character, "who"), (event.healer, "healer_name"):
        was, now = old.characters.get(id or ""), new.characters.get(id or "")
        if was and now and now.name != was.name == getattr(event, name):
            event = replace(event, **{name: now.name})  # type: ignore[arg-type]
    return event


def _with_healers_and_patients(ids: set[Who], state: State) -> set[Who]:
    """Returns those ids and everyone linked to them by first aid in progress, directly or through others.

    A healer and their patient must take the same outcome, or one could be left treating the dead.
    """
    pairs = [
        {patient.id, aid.healer}
        for patient in state.characters.values()
        for wound in patient.wounds
        for aid in wound.first_aid
    ]
    while joined := {id for pair in pairs if pair & ids for id in pair} - ids:
        ids = ids | joined
    return ids


def _combined(
    recorded: Outcome, control: Outcome, replayed: Outcome, kept: set[Who], affected: set[Who]
) -> Outcome:
    """Returns one outcome that is as recorded for the `kept` characters, and as replayed for the others."""
    characters = {id: c for id, c in replayed.after.characters.items() if id not in kept}
    for id, character in recorded.after.characters.items():
        if id in kept and character:
            characters[id] = _with_new_names(character, control.character(id), replayed.character(id))
    events = [e for e in recorded.events if e.character in kept]
    events += [e for e in replayed.events if e.character not in kept]

    def rolls(old: Rolls, new: Rolls) -> Rolls:
        staying = [roll for roll in old if roll.get("character") not in affected]
        return staying + [roll for roll in new if roll.get("character") in affected]

    return replace(
        recorded,
        before=replayed.before,
        after=replace(recorded.after, characters=characters),
        summary=replayed.summary if control.summary == recorded.summary else recorded.summary,
        events=list(_in_order_of(recorded.events, events)),
        rolls=rolls(recorded.rolls, replayed.rolls),
        spare_rolls=rolls(recorded.spare_rolls, replayed.spare_rolls),
        tables=recorded.tables | replayed.tables,
        details=_recorded_unless_fixed(recorded.details, control.details, replayed.details),
    )


def _recorded_unless_fixed(recorded: T, control: T, replayed: T) -> T:
    """Returns the replayed value if the fix has changed it, and otherwise the recorded one."""
    return recorded if replayed == control else replayed


def _with_new_names(recorded: Character, control: Character | None, replayed: Character | None) -> Character:
    """Returns the recorded character with any new name that the fix has given to them or to their carer."""
    if not (control and replayed):
        return recorded
    name = _recorded_unless_fixed(recorded.name, control.name, replayed.name)
    carer = _recorded_unless_fixed(recorded.care.carer, control.care.carer, replayed.care.carer)
    care = recorded.care.model_copy(update={"carer": recorded.care.carer and carer})
    return replace(recorded, name=name, care=care)


def _in_order_of(pattern: list[Event], events: list[Event]) -> Iterator[Event]:
    """Yields the events interleaved by character as those in `pattern` are. A character's extras follow their last."""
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
