"""The limit on how many rows a wound's rules can turn it into. A wound carries them all, and forecasts follow them."""

from collections.abc import Iterator, Sequence

from rules.tables.table import Row

MAX_STAGES = 30
TOO_MANY_STAGES = (
    f"Its rules can turn a wound into at most {MAX_STAGES} rows, counting those that they become in turn."
)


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
