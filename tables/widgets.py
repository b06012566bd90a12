"""Renders drop-down lists without templates, which would take seconds on a page with thousands of options."""

from collections.abc import Mapping
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


def options(choices: Mapping[str, str], chosen: str) -> SafeString:
    """Returns the `<option>` elements for labels by value, with one selected."""
    written = (
        f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(words)}</option>'
        for value, words in choices.items()
    )
    return mark_safe("".join(written))


class QuickSelect(forms.Select):
    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        choices: Any = self.choices
        return format_html(
            '<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options(dict(choices), value)
        )
