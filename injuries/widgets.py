"""Drop-down lists for pages with thousands of options, which templates would take seconds to write."""

from collections.abc import Mapping
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


def options(choices: Mapping[str, str], chosen: str) -> SafeString:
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
