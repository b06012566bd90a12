"""Reads and writes effects, healing times and ranges as a GM types them."""
