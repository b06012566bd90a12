"""Actions that wait for someone: a player's request for the GM, or an action for its players' rolls."""
