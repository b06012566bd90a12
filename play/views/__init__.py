"""The views of a game in progress."""
