"""The errors with which the rules refuse an action. Each `code` is the one that the API reports."""

from collections.abc import Mapping
from dataclasses import dataclass


class Refused(Exception):
    """The action is against the rules. `field` names the part of it that is at fault, if one is."""

    code = "invalid"
    # Set when a fix needs an answer about one of its entries: a chart, or whether a check is passed.
    entry: str | None = None

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


def require(holds: object, message: str, field: str | None = None) -> None:
    """Raises `Refused` with the message unless `holds` is true."""
    if not holds:
        raise Refused(message, field)


class BadDiceFaces(Refused):
    """The faces given are not faces of the dice that the roll takes."""


class ChartNeeded(Refused):
    """The hit wounds, so the GM has to say which damage chart to roll on."""

    code = "chart_needed"


class ConfirmNeeded(Refused):
    """The GM has to confirm these warnings first. A warning of a death is keyed by the character's id."""

    code = "confirm_needed"

    def __init__(self, warnings: Mapping[str, str]) -> None:
        super().__init__(" ".join(warnings.values()))
        self.keys = tuple(warnings)


@dataclass(frozen=True)
class RollRequest:
    """A roll that an action calls for. `dice` is None for a check that is only reported as passed or failed."""

    character: str
    purpose: str
    dice: str | None
    label: str
    # Who throws the dice, if that is not the character, as with a healer's check.
    roller: str | None = None


class RollNeeded(Refused):
    """The GM has to make these rolls with real dice first."""

    code = "roll_needed"

    def __init__(self, needs: list[RollRequest]) -> None:
        asks = (
            f"Roll {n.dice} for {n.label}." if n.dice else f"Is {n.label} passed or failed?" for n in needs
        )
        super().__init__(" ".join(asks))
        self.needs = needs
