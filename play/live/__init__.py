"""Live updates: each change is sent to every open board, phone and API client."""
