"""Checks of the rows that a wound's rules can turn it into."""

from collections.abc import Iterator, Sequence

from rules.tables.table import Row

# A wound carries all of its stages, and forecasts follow them.
MAX_STAGES = 30
TOO_MANY_STAGES = (
    f"Its rules can turn a wound into at most {MAX_STAGES} rows, counting those that they become in turn."
)


def with_ambiguous_stages(rows: Sequence[Row]) -> Iterator[tuple[int, str]]:
    """Yields the index of each row whose `become` names different rows, with a sentence that says so."""
    ambiguous = _ambiguous_names(rows)
    for index, row in enumerate(rows):
        for name in dict.fromkeys(row.next_rows):
            if name.casefold() in ambiguous:
                yield (
                    index,
                    f"Different rows are named “{name}”. Rename one, so that the rule can tell them apart.",
                )


def _ambiguous_names(rows: Sequence[Row]) -> set[str]:
    """Returns the case-folded names that different wounds share. One wound may be in a table at several ranges."""
    first: dict[str, object] = {}
    named = (
        (row.name.casefold(), (row.text, row.at_once, row.wound, row.rules)) for row in rows if row.wound
    )
    return {name for name, wound in named if first.setdefault(name, wound) != wound}


def with_too_many_stages(rows: Sequence[Row]) -> Iterator[int]:
    """Yields the index of each row from which `become` reaches more rows than the limit."""
    targets = [{name.casefold() for name in row.next_rows} for row in rows]
    # Of the wounds with one name, the first is the one that others become.
    by_name = {row.name.casefold(): targets[n] for n, row in reversed(list(enumerate(rows))) if row.wound}
    for index, newest in enumerate(targets):
        reached = set(newest)
        while newest and len(reached) <= MAX_STAGES:
            newest = set().union(*(by_name.get(name, ()) for name in newest)) - reached
            reached |= newest
        if len(reached) > MAX_STAGES:
            yield index
