"""Templates that are rendered again only when what they show has changed."""

from collections.abc import Hashable
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from healing.words import without_indents
from rules.memo import memoized


def kept_html(template: str, owner: Hashable, context: dict[str, Any], inputs: object = None) -> SafeString:
    """Returns the template's HTML for that owner. It is kept while the `inputs`, or else the context, stay equal."""

    def render() -> SafeString:
        return without_indents(render_to_string(template, context))

    return memoized((template, owner), context if inputs is None else inputs, render)
