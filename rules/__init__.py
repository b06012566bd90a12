"""The game, as a pure function from a state, an action and dice to a new state and events."""
