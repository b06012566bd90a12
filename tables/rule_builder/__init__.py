"""Builds the rules of a row, a condition or a ruleset from plain choices. `panel.RulesPanel` is the entry point."""
