"""The JSON API. It changes a campaign through the same functions as the pages do."""
