"""Keeping tables: whose they are, their drafts, publishing them, and which ones a campaign uses."""
