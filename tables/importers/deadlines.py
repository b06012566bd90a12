"""A deadline: when a wound kills or becomes another row, and what averts that."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.notation.names import written

# Whatever usually treats a wound in the game.
TREATMENT, FIRST_AID = "treatment", "first aid"
EVENT_NAME = re.compile(r"^.+?(?=, \d+ times$|$)")


class Deadline(NamedTuple):
    """After `time` the wound kills, or `becomes` that row, unless one of the events has treated or cured it."""

    time: str
    treated_by: tuple[str, ...] = (TREATMENT,)
    cured_by: tuple[str, ...] = ()
    becomes: str = ""

    @property
    def takes_any_treatment(self) -> bool:
        return self.treated_by == (TREATMENT,)

    @property
    def rules(self) -> list[str]:
        test = ", if untreated" * bool(self.treated_by)
        step = f"become {written(self.becomes)}" if self.becomes else "die"
        treats = rules_on_events((each for each in self.treated_by if each != TREATMENT), "treat")
        return [f"after {self.time}{test}: {step}", *treats, *rules_on_events(self.cured_by, "heal")]


def rules_on_events(events: Iterable[str], step: str) -> list[str]:
    """Returns a rule for each event, such as "on surgery: heal"."""
    return [f"on {EVENT_NAME.sub(lambda name: written(name[0]), event)}: {step}" for event in events]
