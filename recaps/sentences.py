"""A game night's happenings in a few sentences. Long lists are cut, so that a long night stays short."""

from collections import Counter
from collections.abc import Iterable, Iterator

from calendars.dates import Dates
from recaps.happenings import Happenings
from rules.events import EventKind
from rules.state import Lasting, Wound
from rules.time import day_of
from rules.words import first_few, join_names, with_the

# The most things that one list names.
MAX_INJURIES, MAX_NAMES = 4, 8
MOVES = {
    EventKind.JOINED: "joined the party",
    EventKind.RECALLED: "came back to the party",
    EventKind.BENCHED: "stayed behind",
    EventKind.REJOINED: "rejoined the party",
    EventKind.RETIRED: "left the party",
}


def _short_list(names: list[str], most: int) -> str:
    """Returns the names in words, ending in "and 3 more" if there are too many."""
    return first_few(names, most - (len(names) > most))


def _injuries_in_words(injuries: Iterable[Wound | Lasting], with_causes: bool = True) -> str:
    """Returns a list to follow a colon, such as "Bite ×2 and Bruise, from the ogre; Sprain"."""
    counts = Counter((each.cause if with_causes else None, each.name) for each in injuries)
    kept = list(counts.items())[: MAX_INJURIES - (len(counts) > MAX_INJURIES)]
    by_cause: dict[str | None, list[str]] = {}
    for (cause, name), count in kept:
        by_cause.setdefault(cause, []).append(name + f" ×{count}" * (count > 1))
    parts = [join_names(names) + f", from {cause}" * bool(cause) for cause, names in by_cause.items()]
    more = counts.total() - sum(count for _, count in kept)
    return "; ".join(parts + [f"and {more} more"] * bool(more))


def _damage_in_words(by_cause: Counter[str | None]) -> str:
    """Returns words such as "took 12 damage, 7 of it from the ogre"."""
    words = f"took {by_cause.total():,} damage"
    causes = [cause for cause, _ in by_cause.most_common() if cause]
    if causes and by_cause[None]:
        words += f", {by_cause.total() - by_cause[None]:,} of it"
    return f"{words} from {_short_list(causes, MAX_INJURIES)}" if causes else words


def hurt(party: list[Happenings]) -> Iterator[str]:
    """Yields a line for each character who was hurt."""
    for each in party:
        clauses = [_damage_in_words(each.damage)] if each.damage.total() else []
        if each.taken:
            open_first = sorted(each.taken.values(), key=lambda wound: wound.ended is not None)
            is_said = len(each.damage) == 1 and {wound.cause for wound in open_first} == each.damage.keys()
            clauses.append(f"was wounded: {_injuries_in_words(open_first, with_causes=not is_said)}")
        sentences = [f"{each.name} {', and '.join(clauses)}."] if clauses else []
        if each.revealed:
            sentences.append(
                f"{each.name} had been hurt all along: {_injuries_in_words(each.revealed.values())}."
            )
        if each.changed:
            what = "older wound" if len(each.changed) == 1 else "older wounds"
            sentences.append(f"{each.name}’s {what} changed: {_injuries_in_words(each.changed.values())}.")
        if sentences:
            yield " ".join(sentences)


def healed(party: list[Happenings]) -> Iterator[str]:
    """Yields a line for each character who recovered from a wound."""
    for each in party:
        if counts := Counter(with_the(wound.name) for wound in each.healed.values()):
            names = [name + f" ×{count}" * (count > 1) for name, count in counts.items()]
            yield f"{each.name} recovered from {_short_list(names, MAX_INJURIES)}."


def scarred(party: list[Happenings]) -> Iterator[str]:
    """Yields a line for each character who was left with a lasting effect."""
    return (
        f"{each.name} was left scarred: {_injuries_in_words(each.scars.values())}."
        for each in party
        if each.scars
    )


def died(party: list[Happenings], dates: Dates) -> Iterator[str]:
    """Yields a line for each character who died or was revived."""
    for each in party:
        events = [event for event in each.fates if event.kind not in MOVES]
        deaths = [event for event in events if event.kind == EventKind.DIED]
        if deaths:
            lives = ", but lives again" * (events[-1].kind == EventKind.REVIVED)
            yield f"{each.name} died on {dates.short(day_of(deaths[-1].at))}{lives}."
        elif events:
            yield f"{each.name} lives again."


def moved(party: list[Happenings]) -> Iterator[str]:
    """Yields lines on who joined, left or was benched, by each one's last such event. Retiring the dead is left out."""
    names: dict[EventKind, list[str]] = {kind: [] for kind in MOVES}
    for each in party:
        moves = [event.kind for event in each.fates if event.kind in MOVES]
        if moves and not (moves[-1] == EventKind.RETIRED and each.is_dead):
            names[moves[-1]].append(each.name)
    return (f"{_short_list(who, MAX_NAMES)} {MOVES[kind]}." for kind, who in names.items() if who)
