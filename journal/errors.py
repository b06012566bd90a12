"""The refusals that come from the journal and not from the rules."""

from rules.errors import Refused


class Stale(Refused):
    """The campaign has changed since the version or the preview that the user saw."""

    code = "stale"


class WouldReveal(Refused):
    """An undo or a redo would show players a wound that is hidden from them."""

    code = "confirm_needed"


class NoChangeLeft(Refused):
    """There is nothing to undo, or nothing to redo."""
