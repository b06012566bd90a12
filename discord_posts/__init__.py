"""Posting a campaign's news to a Discord channel, and keeping what was posted true."""
