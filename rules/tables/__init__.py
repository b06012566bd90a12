"""Wound tables: their form, the built-in ones, and the set that a campaign rolls on."""
