"""The JSON API. It takes the same write path as the pages."""
