"""Templates that are rendered again only when what they show has changed."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from django.utils.safestring import SafeString

from campaigns.rendering import render_compact
from rules.memo import memoized


def kept_html(template: str, owner: Hashable, context: dict[str, Any], inputs: object = None) -> SafeString:
    """Returns the template's HTML, cached for `owner` until `inputs` change. `inputs` defaults to the context."""
    render = partial(render_compact, template, context)
    return memoized((template, owner), context if inputs is None else inputs, render)
