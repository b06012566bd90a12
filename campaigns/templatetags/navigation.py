"""The template tag for the masthead's links."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, view: str, *args: str) -> str:
    """Returns a link to a view, marked as current if it leads to this page."""
    url = reverse(view, args=args)
    if context["request"].path == url:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)
