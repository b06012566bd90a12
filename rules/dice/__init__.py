"""Dice formulas, and where rolls come from."""
