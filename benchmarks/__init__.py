"""Measures everything that a user waits for, on the real server. Run `python -m benchmarks --help`."""
