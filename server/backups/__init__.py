"""The backup format: the whole installation in one file, from either database and into either."""
