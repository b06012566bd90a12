from rules.errors import Refused


class Stale(Refused):
    code = "stale"


class WouldReveal(Refused):
    """An undo or a redo would show players a wound that is hidden from them."""

    code = "confirm_needed"
