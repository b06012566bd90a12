from collections.abc import Iterable
from fractions import Fraction

from django import template
from django.core.paginator import Page
from django.utils.html import format_html_join

from injuries.widgets import options
from rules.dice.formula import BadFormula, parse
from rules.effects import Effect
from rules.locations import location_in_words
from rules.status import is_reminder
from rules.tables.ranges import write_range
from rules.tables.table import Row
from tables.drafts.columns import HEADING
from tables.drafts.trial_roll import stand_in
from tables.links import name_of

register = template.Library()
register.filter("place", location_in_words)
register.simple_tag(options)

CHIP = '<span class="chip{}"><span class="unseen">{}: </span>{}</span>'


@register.simple_tag(takes_context=True)
def table_url(context: template.Context, view: str = "", *args: object) -> str:
    """The address of that page in the library or in the campaign, whichever this page is in."""
    return str(context["table_scope"].url(view, *args))


@register.simple_tag(takes_context=True)
def table_name(context: template.Context, key: str) -> str:
    return name_of(context["table_scope"].tables, key)


@register.simple_tag(takes_context=True)
def chips(context: template.Context, effects: Iterable[Effect]) -> str:
    """An effect on something that this campaign does not track is a reminder too."""
    if not effects:
        return ""
    if "tracked" not in context.render_context:
        state = context["table_scope"].empty_state()
        context.render_context["tracked"] = stand_in(state), state.settings
    tracked = context.render_context["tracked"]
    return format_html_join(
        " ", CHIP, (_chip(e, e.is_automatic and not is_reminder(e, *tracked)) for e in effects)
    )


@register.filter
def numbers_near(page: "Page[object]") -> Iterable[object]:
    return page.paginator.get_elided_page_range(page.number)


@register.filter
def ends(row: Row) -> str:
    return write_range(row.low, row.high)


@register.filter
def dice_in_words(dice: str) -> str:
    """A draft's dice may be no formula yet."""
    try:
        return parse(dice).description
    except BadFormula:
        return dice


@register.filter
def role_in_words(role: str) -> str:
    return HEADING["role"].choices[role]


@register.filter
def percent(chance: Fraction) -> str:
    """Never rounds a chance to none at all, or to a certainty."""
    shown = f"{float(chance):.1%}".replace(".0%", "%")
    return {"0%": "under 0.1%", "100%": "over 99.9%"}.get(shown, shown) if 0 < chance < 1 else shown


def _chip(effect: Effect, automatic: bool) -> tuple[str, str, str]:
    words = str(effect).replace("{place}", effect.limb if effect.limb in ("arm", "leg") else "wounded part")
    words = f"{effect.limb}: {words}" if effect.limb else words
    return ("", "Automatic", words) if automatic else (" reminder", "Reminder", words)
