"""Rendering the templates that live pages are sent again after every change."""

from collections.abc import Mapping
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


def render_compact(template: str, context: Mapping[str, Any]) -> SafeString:
    """Returns the template's HTML without indents and empty lines, which are a third of what a stream would send."""
    lines = render_to_string(template, context).split("\n")
    return SafeString("\n".join(filter(None, (line.lstrip(" ") for line in lines))))
