"""Going back must not show players a hidden wound unawares."""

from journal.errors import WouldReveal
from journal.snapshots import Snapshot
from rules.narration import join_names


def reveals(present: Snapshot, wanted: Snapshot) -> list[str]:
    """A wound's order comes from its entry, so this also finds one that a correction has moved to someone else."""
    injuries = [injury for character in present.present for injury in character.injuries]
    hidden = {(type(injury), injury.order) for injury in injuries if injury.hidden}
    shown = {injury.id for injury in injuries if not injury.hidden}
    return [
        f"{character.name}’s {injury.name}"
        for character in wanted.present
        for injury in character.injuries
        if (type(injury), injury.order) in hidden and not injury.hidden and injury.id not in shown
    ]


def warn_of_reveals(present: Snapshot, wanted: Snapshot) -> None:
    if found := reveals(present, wanted):
        raise WouldReveal(f"Players would then see {join_names(found)}, which is hidden now.")
