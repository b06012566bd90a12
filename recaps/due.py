"""What is due next for the party's visible wounds, as things stand today."""

from collections.abc import Collection, Iterator

from calendars.dates import Dates
from healing.prognosis import heals_when
from rules.danger import danger_of, fatal_deadline
from rules.entry_ref import entry_number_of
from rules.procedures.weekly_recovery import recovery_queue
from rules.prognosis.prospects import deadlines_and_checks
from rules.state import Character, State, Wound
from rules.visibility import visible_state
from rules.words import without_article

# Of one character's wounds.
MAX_WOUNDS = 2


def due_next(state: State, dates: Dates, only: Collection[str] | None, until: int | None) -> Iterator[str]:
    """Yields a line on what is coming for each party member's wounds. `only` limits it to those characters' ids.

    `until` is the number of the entry that started the next game night. What came after it is left out.
    """
    visible = visible_state(state)
    for character in visible.party:
        if only is not None and character.id not in only:
            continue
        wounds = _most_pressing_first(visible, character)
        if until is not None:
            wounds = [wound for wound in wounds if entry_number_of(wound.order) < until]
        wounds = wounds[:MAX_WOUNDS]
        sentences = _danger_sentences(visible, character, wounds) if until is None else []
        for wound in wounds:
            outlook = heals_when(visible, character, wound, dates)
            sentences.append(f"{character.name}’s {without_article(wound.name)}: {outlook}.")
        if sentences:
            yield " ".join(sentences)


def _danger_sentences(state: State, character: Character, told: list[Wound]) -> list[str]:
    """Returns a sentence if the character could die, unless the deadline of a wound in `told` says as much."""
    danger = danger_of(state, character)
    if not (danger and (danger.is_grave or danger.dies_in)):
        return []
    if not danger.dies_in:
        return [f"{character.name} is dying."]
    deadline = fatal_deadline(state, character, state.now + danger.dies_in)
    return [] if deadline and deadline.wound in told else [f"{character.name} {danger.summary}."]


def _most_pressing_first(state: State, character: Character) -> list[Wound]:
    """Returns the wounds with a deadline or a check, then the next to get a recovery roll, then those on a timer."""
    pressing = [each.wound for each in deadlines_and_checks(character, state) if each.wound]
    timed = sorted((wound for wound in character.wounds if wound.due_at), key=lambda wound: wound.due_at or 0)
    return list({wound.id: wound for wound in (*pressing, *recovery_queue(character)[:1], *timed)}.values())
