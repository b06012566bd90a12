"""The JSON API. It changes a campaign through the same functions as the pages do."""

from ninja import Schema

# Ninja makes a model for each route's responses, and only the OpenAPI document uses those.
Schema.model_config["defer_build"] = True
