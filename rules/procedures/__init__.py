"""The game's mechanics, which actions call: hits, wounds, the clock, mornings and care."""
