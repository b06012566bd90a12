"""Exact odds of healing."""
