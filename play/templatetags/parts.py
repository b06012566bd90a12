"""The template tag that marks a part of a live fragment."""

from django import template

from play.parts import as_part

register = template.Library()


@register.simple_block_tag
def part(content: str) -> str:
    """Marks the one element between `{% part %}` and `{% endpart %}` as a part. It needs an id."""
    return as_part(content)
