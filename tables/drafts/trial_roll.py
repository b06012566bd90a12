"""The editor's test roll, which plays the real rules on a made-up character."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules import game
from rules.actions.hits import RollTable
from rules.dice.rolls import Roll
from rules.engine.table_rolls import PURPOSE_OF_ROLE
from rules.entry_ref import EntryRef
from rules.narration import story
from rules.prognosis.rows import row_ending
from rules.state import Character, State, Wound
from rules.status import Status, status_of
from rules.tables.table import Row, Table, WoundKind
from rules.tables.table_set import PublishedTable, TableSet
from rules.time import span_in_words
from rules.tracks import fit_to_ruleset
from rules.words import capital
from tables.drafts.trial_run import TrialDice, TrialRun, cures_for

SHEET_MAXIMUM = 20
# Under this key, the table to be tried is pinned.
TRIED = "tried"


class TrialOptions(NamedTuple):
    seed: str
    # How many open wounds the character starts with.
    wounds: int = 0
    # If given, it replaces the table's own roll.
    total: int | None = None
    passes: bool = False
    cure: str = ""


@dataclass(frozen=True)
class Trial:
    """The result of a test roll, as the editor shows it."""

    told: str
    working: list[str]
    name: str
    status: Status
    # Each new wound, with how it heals in words.
    wounds: list[tuple[Wound, str]]
    # The labels of the cures that could be tried, by value.
    cures: dict[str, str]
    run: TrialRun


def sample_character(state: State, wounds: int = 0) -> Character:
    """Returns a made-up character with that many open wounds, which have no effects."""
    old = [Wound(f"old{n}", n, "Old wound", WoundKind(), 0, 0, treated=True) for n in range(wounds)]
    maxima = {track.name: SHEET_MAXIMUM for track in state.ruleset.sheet_tracks}
    character = Character("stand-in", 0, "The patient", maxima=maxima, wounds=old)
    fit_to_ruleset(character, state.ruleset)
    return character


def always_giving(row: Row, table: Table) -> Table:
    """Returns the table with that row, which may be a stage, as the only one that can be rolled."""
    rows = (each.model_copy(update={"stage": each is not row}) for each in table.rows)
    return table.model_copy(update={"rows": tuple(rows)})


def trial_roll(table: Table, table_set: TableSet, empty: State, options: TrialOptions) -> Trial:
    """Rolls on a table for a made-up character, and then lets time pass."""
    patient = sample_character(empty, options.wounds)
    state = replace(empty, now=0, characters={patient.id: patient})
    given = [] if options.total is None else [Roll(purpose=PURPOSE_OF_ROLE[table.role], total=options.total)]
    dice, action = (
        TrialDice(options.seed, options.passes, given),
        RollTable(character=patient.id, table=TRIED),
    )
    table_set = replace(table_set, pinned={TRIED: PublishedTable(TRIED, 0, table)})
    result = game.apply(state, action, dice, table_set, EntryRef("trial", 1))
    after = result.state.characters[patient.id]
    wounds = [wound for wound in after.wounds if wound not in patient.wounds]
    cures = cures_for(wounds)
    return Trial(
        told=story(result.events),
        working=[step for event in result.events for step in event.working],
        name=after.name,
        status=status_of(after, state),
        wounds=[(wound, _describe_healing(wound)) for wound in wounds],
        cures={"": "Nothing"} | cures if cures else {},
        run=TrialRun(result.state, patient.wounds, dice, options.cure if options.cure in cures else ""),
    )


def _describe_healing(wound: Wound) -> str:
    """Returns a sentence that says how a new wound ends."""
    if wound.rules:
        return f"{capital(row_ending(Row(wound=wound.kind, rules=wound.rules)))}."
    if wound.due_at is not None:
        return f"Heals in {span_in_words(wound.due_at)}."
    if wound.kind.healing.waits_for_the_gm:
        return "Heals when the GM says."
    return f"Heals by a weekly roll against DC {wound.kind.dc}." if wound.heals_weekly else "Does not heal."
