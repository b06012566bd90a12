"""The fields of a care plan, in its own form and in each row of downtime."""

from play.forms.base import ActionForm
from rules.state import Character


def fit_care_fields(form: ActionForm, patient: Character | None, prefix: str = "") -> None:
    """Offers the page's one list of carers, and drops what would do this patient no good."""
    form.fields[f"{prefix}carer"].widget.attrs["list"] = "carers"
    if (
        form.context.state.system == "charts"
        and patient
        and not any(wound.needs_care for wound in patient.wounds)
    ):
        for name in (f"{prefix}expert", f"{prefix}medicine"):
            if not form.get_initial_for_field(form.fields[name], name):
                del form.fields[name]
