"""Calendars give names to campaign days. No rule depends on a date."""
