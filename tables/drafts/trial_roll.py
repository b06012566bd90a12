"""A test roll: the real rules, played on a character made for the purpose."""

from dataclasses import dataclass, replace

from rules import game
from rules.actions.severity import RollTable
from rules.dice.rolls import Dice, Roll
from rules.narration import story
from rules.procedures.hits import PURPOSES
from rules.scene import EntryRef
from rules.state import Character, State, Wound
from rules.status import Status, status_of
from rules.tables.table import WoundKind
from rules.tables.table_set import PublishedTable, TableSet
from rules.time import span_in_words

HIT_POINTS = 20


@dataclass(frozen=True)
class Trial:
    told: str
    working: list[str]
    name: str
    status: Status
    # Each new wound, with how it heals in words.
    wounds: list[tuple[Wound, str]]


def stand_in(state: State, wounds: int = 0) -> Character:
    """Someone unhurt but for that many wounds, which do nothing except count."""
    hp = HIT_POINTS if state.system == "charts" else None
    old = [Wound(f"old{n}", n, "Old wound", WoundKind(), 0, 0, treated=True) for n in range(wounds)]
    return Character("stand-in", 0, "The patient", max_hp=hp, hp=hp, wounds=old)


def try_out(
    tried: PublishedTable, table_set: TableSet, empty: State, seed: str, wounds: int, total: int | None
) -> Trial:
    patient = stand_in(empty, wounds)
    state = replace(empty, now=0, characters={patient.id: patient})
    rolls = [] if total is None else [Roll(purpose=PURPOSES[tried.table.role], total=total)]
    action = RollTable(character=patient.id, table=tried.key)
    table_set = replace(table_set, pinned={**table_set.pinned, tried.key: tried})
    result = game.apply(state, action, Dice(seed, rolls), table_set, EntryRef("trial", 1))
    after = result.state.characters[patient.id]
    return Trial(
        told=story(result.events),
        working=[step for event in result.events for step in event.working],
        name=after.name,
        status=status_of(after, state.settings),
        wounds=[(wound, _healing(wound)) for wound in after.wounds if wound not in patient.wounds],
    )


def _healing(wound: Wound) -> str:
    if wound.due_at is not None:
        return f"Heals in {span_in_words(wound.due_at)}."
    return f"Heals by a weekly roll against DC {wound.kind.dc}." if wound.heals_weekly else "Does not heal."
