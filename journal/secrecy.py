"""Going back must not show players a hidden wound unawares."""

from journal.errors import WouldReveal
from journal.snapshots import Snapshot
from rules.story import listed


def reveals(present: Snapshot, wanted: Snapshot) -> list[str]:
    hidden = {injury.id for character in present.present for injury in character.injuries if injury.hidden}
    return [
        f"{character.name}’s {injury.name}"
        for character in wanted.present
        for injury in character.injuries
        if injury.id in hidden and not injury.hidden
    ]


def warn_of_reveals(present: Snapshot, wanted: Snapshot) -> None:
    if found := reveals(present, wanted):
        raise WouldReveal(f"Players would then see {listed(found)}, which is hidden now.")
