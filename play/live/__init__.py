"""Live updates: every open board, phone and API client hears of every change."""
