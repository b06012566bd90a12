"""Reads and writes effects and healing times as a GM types them."""
