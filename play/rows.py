"""The HTML of the board's rows, patients and journal entries. A hit changes one of each, so the others are kept."""

from typing import Any

from journal.display import EntryDisplay
from play.campaign_view import CampaignView
from play.cards import CharacterCard
from play.kept_html import kept_html
from play.triage import TriagePatient


def row_html(
    card: CharacterCard, view: CampaignView, context: dict[str, Any], waiting: dict[str, list[str]]
) -> str:
    """Returns the character's row. `context` has what every row shares, which follows from the ruleset and settings."""
    carries_version = any(button.takes for wound in card.wounds for button in wound.cures)
    summaries = waiting.get(card.character.id, [])
    inputs = card.inputs, view.dates, card.monogram, carries_version and view.version, summaries
    context = context | {"card": card, "version": view.version, "waiting": summaries}
    return kept_html("play/row.html", (view.campaign.pk, card.character.id), context, inputs)


def patient_html(patient: TriagePatient, home: str) -> str:
    """Returns a patient's card in Triage."""
    card = patient.card
    inputs = card.inputs, card.monogram, [wound.aids for wound in patient.wounds]
    context = patient._asdict() | {"do": f"{home}do/"}
    return kept_html("play/triage.html#patient", (home, card.character.id), context, inputs)


def entry_html(entry: EntryDisplay, view: CampaignView, home: str) -> str:
    """Returns one of the board's journal entries."""
    revision = entry.source.revision
    words = revision.events, revision.at, revision.summary, revision.reason, entry.source.credit
    inputs = words, entry.source.status, entry.is_secret, view.dates
    return kept_html("play/entry.html", (home, entry.source.id), {"entry": entry, "home": home}, inputs)
