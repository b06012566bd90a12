"""Finding the hidden wounds that an undo, a redo or a fix would show to players."""

from journal.errors import WouldReveal
from journal.snapshots import Snapshot
from rules.words import join_names


def reveals(present: Snapshot, wanted: Snapshot) -> list[str]:
    """Returns, in words, each injury that is hidden in `present` and visible in `wanted`."""
    injuries = [injury for character in present.existing for injury in character.injuries]
    # An injury's order comes from its entry, so this also finds one that a fix has moved to someone else.
    hidden = {(type(injury), injury.order) for injury in injuries if injury.hidden}
    visible = {injury.id for injury in injuries if not injury.hidden}
    return [
        f"{character.name}’s {injury.name}"
        for character in wanted.existing
        for injury in character.injuries
        if (type(injury), injury.order) in hidden and not injury.hidden and injury.id not in visible
    ]


def warn_of_reveals(present: Snapshot, wanted: Snapshot) -> None:
    """Raises `WouldReveal` if going from `present` to `wanted` would make a hidden injury visible."""
    if found := reveals(present, wanted):
        raise WouldReveal(f"Players would then see {join_names(found)}, which is hidden now.")
