"""The fields of a care plan, in its own form and in each row of downtime."""

from play.forms.base import ActionForm
from play.forms.fields import Suggesting
from rules.state import Character


def fit_care_fields(form: ActionForm, patient: Character | None, prefix: str = "") -> None:
    """Offers the party and past carers, each with their skill, and drops what would do this patient no good."""
    state = form.setting.state
    skills = {each.name: each.heal for each in state.party if each is not patient}
    skills |= {each.care.carer: each.care.skill for each in state.roster if each.care.carer}
    form.fields[f"{prefix}carer"].widget = Suggesting(skills)
    if state.system == "charts" and patient and not any(wound.needs_care for wound in patient.wounds):
        for name in (f"{prefix}expert", f"{prefix}medicine"):
            if not form.get_initial_for_field(form.fields[name], name):
                del form.fields[name]
