"""Template tags and filters for the pages about tables."""

from collections.abc import Iterable
from fractions import Fraction
from html import escape

from django import template
from django.core.paginator import Page
from django.utils.safestring import SafeString

from rules.cells.columns import STAGE
from rules.dice.formula import BadFormula, parse
from rules.effects import Effect
from rules.locations import location_in_words
from rules.notation.rule import Rule
from rules.notation.sentences import rule_in_words
from rules.notation.steps import Die, WoundStep
from rules.prognosis.rows import row_ending
from rules.state import State
from rules.status import is_reminder
from rules.tables.ranges import write_range
from rules.tables.table import Row, Table
from rules.words import AFTER_A_SENTENCE
from tables.drafts.columns import HEADING
from tables.links import name_of
from tables.shortfalls import rule_notes
from tables.widgets import options

register = template.Library()
register.filter("location", location_in_words)
register.filter("ending", row_ending)
register.simple_tag(options)

AUTOMATIC_CHIP = '<span class="chip"><span class="unseen">Automatic: </span>{}</span>'
REMINDER_CHIP = '<span class="chip reminder"><span class="unseen">Reminder: </span>{}</span>'


@register.simple_tag(takes_context=True)
def table_url(context: template.Context, view: str = "", *args: object) -> str:
    """Returns the address of a page in the present table scope."""
    return str(context["table_scope"].url(view, *args))


@register.simple_tag(takes_context=True)
def table_name(context: template.Context, key: str) -> str:
    return name_of(context["table_scope"].tables, key)


@register.simple_tag(takes_context=True)
def chips(context: template.Context, effects: Iterable[Effect]) -> str:
    """Renders effects as chips, automatic or reminders. One that the campaign does not track is a reminder."""
    if not effects:
        return ""
    if "state" not in context.render_context:
        context.render_context["state"] = context["table_scope"].empty_state()
    state = context.render_context["state"]
    return SafeString(" ".join(_chip(effect, state) for effect in effects))


@register.simple_tag(takes_context=True)
def rules_in_words(context: template.Context, row: Row, table: Table | None) -> list[tuple[str, str]]:
    """Returns each rule's sentence and any note on why it cannot run. Rules that only end the wound are left out."""
    scope, notes = context["table_scope"], {}
    if row.rules and scope.campaign and isinstance(table, Table):
        if "table_set" not in context.render_context:
            context.render_context["table_set"] = scope.table_set()
        notes = rule_notes(row, table, scope.campaign.ruleset, context.render_context["table_set"])
    shown = (rule for rule in row.rules if rule in notes or row.unsure or not _only_ends_the_wound(rule))
    return [(rule_in_words(rule), notes.get(rule, "")) for rule in shown]


@register.filter
def nearby_page_numbers(page: "Page[object]") -> Iterable[object]:
    return page.paginator.get_elided_page_range(page.number)


@register.filter
def text_beside_effects(row: Row) -> str:
    """Returns the row's text without the sentences that are shown as its reminders."""
    notes = {each.text.rstrip(".") for each in row.wound.until_healed if each.text} if row.wound else set()
    return "".join(
        each for each in AFTER_A_SENTENCE.split(row.text) if each.strip(" .\n") not in notes
    ).strip()


@register.filter
def range_in_words(row: Row) -> str:
    return STAGE if row.stage else write_range(row.low, row.high)


@register.filter
def dice_in_words(dice: str) -> str:
    """Describes a dice formula, or returns the text if it is not one, as in a draft."""
    try:
        return parse(dice).description
    except BadFormula:
        return dice


@register.filter
def role_in_words(role: str) -> str:
    return HEADING["role"].choices[role]


@register.filter
def percent(chance: Fraction) -> str:
    """Formats a chance as a percentage that is never rounded to 0% or 100%."""
    shown = f"{float(chance):.1%}".replace(".0%", "%")
    return {"0%": "under 0.1%", "100%": "over 99.9%"}.get(shown, shown) if 0 < chance < 1 else shown


def _only_ends_the_wound(rule: Rule) -> bool:
    return not rule.check and all(isinstance(step, WoundStep | Die) for step in rule.steps)


def _chip(effect: Effect, state: State) -> str:
    """Returns a chip's HTML. A page can have 20,000, for which `format_html` would take a second."""
    words = str(effect).replace("{place}", effect.limb if effect.limb in ("arm", "leg") else "wounded part")
    words = f"{effect.limb}: {words}" if effect.limb else words
    is_automatic = effect.is_automatic and not is_reminder(effect, state)
    return (AUTOMATIC_CHIP if is_automatic else REMINDER_CHIP).format(escape(words))
