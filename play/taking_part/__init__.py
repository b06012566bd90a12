"""Players who take part: what their phones offer and ask, and the waiting actions on the board."""
