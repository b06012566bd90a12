"""Checks that an uploaded character could have come about in play, which pages and the clock rely on."""

from collections.abc import Iterator

from rules.effects import LASTING
from rules.engine.coming import sources_of
from rules.engine.death import current_time_of
from rules.procedures.first_aid import treatment_ends_at
from rules.state import Character, State, Wound
from rules.status import bleeding_of, should_die, status_of
from rules.time import DAY, WEEK_DAYS, day_of, morning_of
from rules.tracks import fit_to_ruleset

# Something that has to hold, and what to say if it does not.
Claim = tuple[object, str]


def claims_about(character: Character, state: State) -> Iterator[Claim]:
    """Yields each condition on a character, with its error message. Stop at a failure: later ones rely on earlier."""
    yield from _claims_on_sheet(character, state)
    yield from _claims_on_timers(character, state.now)
    yield from _claims_on_rules(character, state)
    for wound in character.wounds:
        yield from _with_wound_name(wound, _claims_on_history(wound, state.now))
        yield from _with_wound_name(
            wound, _claims_on_open_wound(wound, character, current_time_of(character, state.now))
        )
        yield from _with_wound_name(wound, _claims_on_first_aid(wound, character, state))
    for lasting in character.lasting:
        yield (
            all(e.kind in LASTING for e in lasting.effects),
            f"{lasting.name} has an effect that cannot last",
        )


def claims_about_past(wound: Wound, now: int) -> Iterator[Claim]:
    """Yields each condition on a wound that has ended, with its error message."""
    yield from _with_wound_name(wound, _claims_on_history(wound, now))
    yield wound.ended and not wound.first_aid, f"{wound.name} is past, but not over"


def _with_wound_name(wound: Wound, claims: Iterator[Claim]) -> Iterator[Claim]:
    """Yields the claims with the wound's name put before each message."""
    return ((holds, f"{wound.name} {fault}") for holds, fault in claims)


def _claims_on_sheet(character: Character, state: State) -> Iterator[Claim]:
    """Yields the claims about a character's numbers and side."""
    fitted = character.copy()
    fit_to_ruleset(fitted, state.ruleset)
    numbers = [(each.stats, each.tracks, each.maxima, each.unseen) for each in (character, fitted)]
    # The ruleset may have changed since they retired.
    yield character.retired or numbers[0] == numbers[1], "their stats and tracks do not fit the ruleset"
    yield character.kind == "foe" or not character.minor, "only a foe can be minor"
    yield not (character.in_play and should_die(character, state)), "they would be dead"


def _claims_on_rules(character: Character, state: State) -> Iterator[Claim]:
    """Yields the claims that only a character's own rules are running. A stray timer would stall the clock."""
    if not character.in_play:
        return
    running = {
        id(source.progress.get(key))
        for source in sources_of(character, state)
        for key, _ in source.rules.timed
    }
    stray = (each for each in character.all_progress if each.due_at is not None and id(each) not in running)
    yield not any(stray), "a rule that they do not have is due"
    had = {"", *status_of(character, state).conditions}
    yield character.progress.keys() <= had, "a condition that they do not have has rules running"


def _claims_on_timers(character: Character, now: int) -> Iterator[Claim]:
    """Yields the claims about a character's stopped time, dates and next recovery roll."""
    present, recovery_at = current_time_of(character, now), character.recovery_at
    yield character.in_play == (character.stopped_at is None), "time stops only for the dead and the retired"
    began = [
        present,
        *(applied.since for applied in character.marks),
        *(lasting.since for lasting in character.lasting),
    ]
    yield max(began) <= now, "something of theirs begins in the future"
    if any(wound.heals_weekly for wound in character.wounds):
        today = morning_of(day_of(present))
        mornings = range(today, today + WEEK_DAYS * DAY + 1, DAY)
        is_overdue = character.dead and recovery_at is not None and recovery_at < today
        yield recovery_at in mornings or is_overdue, "no recovery roll is due this week"
    else:
        yield recovery_at is None, "a recovery roll is due, with no wound to roll for"


def _claims_on_history(wound: Wound, now: int) -> Iterator[Claim]:
    """Yields the claims that hold of any wound, open or past."""
    yield max(wound.taken_at, wound.since, wound.ended_at or 0) <= now, "has a date in the future"
    yield (wound.ended is None) == (wound.ended_at is None), "has ended only in part"
    days = [*(day for run in wound.tended for day in run), day_of(now)]
    yield days == sorted(days), "has its nights of care out of order"
    yield all(row.wound for row in wound.becomes), "can become something that is no wound"


def _claims_on_open_wound(wound: Wound, patient: Character, present: int) -> Iterator[Claim]:
    """Yields the claims about an open wound's treatment and timer."""
    healing = wound.kind.healing
    yield not wound.ended, "is open, but has ended"
    yield wound.since <= present, "has a date in the future"
    yield wound.treated or wound.is_treatable, "is untreated, with nothing to treat"
    yield (wound.due_at is None) == (healing.dice is None), "has a timer that does not suit how it heals"
    if wound.due_at is not None:
        # A death in the very round that it was due leaves a timer at the present, and a second one behind it.
        earliest = morning_of(day_of(present)) if healing.ends_on_a_morning else present
        yield patient.dead or wound.due_at >= earliest, "was due to heal in the past"
        yield not (healing.ends_on_a_morning and wound.due_at % DAY), "is not due on a morning"


def _claims_on_first_aid(wound: Wound, patient: Character, state: State) -> Iterator[Claim]:
    """Yields the claims about the pressure and treatment that a wound is getting."""
    for aid in wound.first_aid:
        healer = state.characters.get(aid.healer)
        yield healer and healer.in_play and patient.in_play, "has a healer, and one of the two is not in play"
        yield aid.since <= state.now, "has a date in the future"
    if wound.pressure:
        yield bleeding_of(wound, state), "is held, but does not bleed"
    if wound.treatment:
        yield not wound.treated and state.now < treatment_ends_at(wound.treatment), "is past being treated"
