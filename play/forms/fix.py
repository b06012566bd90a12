"""The fields and buttons that fixing an entry adds to its action's form."""

from django import forms

from campaigns.requests import parse_number
from campaigns.secrets import digest
from journal.models import Revision
from play.forms.base import LATER_CHART_PREFIX, ActionForm, as_posted
from play.forms.fields import PickField
from rules.errors import ChartNeeded

# The posted values that may differ between previewing a fix and accepting it.
IGNORED_ON_ACCEPT = {"csrfmiddlewaretoken", "key", "accept", "strike", "go_ahead", "confirmed", "needs"}


class FixFields:
    def __init__(self, form: ActionForm, revision: Revision, version: int) -> None:
        self.form, self.entry, self.revision_id = form, revision.entry.key, revision.pk
        # The revision that the fields were filled in from, so that another GM's fix to it is not typed over.
        form.fields["revision"] = forms.IntegerField(
            initial=revision.pk, required=False, widget=forms.HiddenInput
        )
        form.fields["version"] = forms.IntegerField(initial=version, widget=forms.HiddenInput)
        for name in [name for name in form.data if name.startswith(LATER_CHART_PREFIX)]:
            self._add_chart_field(name)
        self.strikes_out = "strike" in form.data or form.data.get("accept", "").startswith("strike")
        # The digest of the preview that the page is about to show.
        self.preview_digest = ""

    def keep_changes_since(self, opened: ActionForm) -> None:
        """Takes each initial value that differs from the form `opened`, or says so if the GM has changed it too."""
        for was in opened.visible_fields():
            if was.name not in self.form.fields:
                continue
            now = self.form[was.name]
            old, new = (as_posted(was.field.prepare_value(each.initial)) for each in (was, now))
            if not was.field.has_changed(was.initial, now.data):
                self.form.data.setlist(was.name, new)
            elif old != new:
                now.help_text = (
                    "Another tab has just fixed this too, as shown at the top. Yours would replace that."
                )
        self.form.data["revision"] = str(self.revision_id)

    def _add_chart_field(self, name: str) -> None:
        self.form.fields[name] = PickField(
            label="Damage type of a later hit that now wounds",
            choices=self.form.context.table_choices("chart"),
            required=False,
        )

    def ask_for_chart(self, refusal: ChartNeeded) -> None:
        self._add_chart_field(f"{LATER_CHART_PREFIX}{refusal.entry}")
        self.form.add_error(f"{LATER_CHART_PREFIX}{refusal.entry}", f"Later on, {refusal.message}")

    @property
    def chart_fields(self) -> list[forms.BoundField]:
        return [field for field in self.form if field.name.startswith(LATER_CHART_PREFIX)]

    @property
    def charts(self) -> dict[str, str]:
        """The chart picked for each later hit that the fix makes wound, by entry id."""
        offered = dict(self.form.context.table_choices("chart"))
        picked = {
            name: chart for name, chart in self.form.data.items() if name.startswith(LATER_CHART_PREFIX)
        }
        return {
            name.removeprefix(LATER_CHART_PREFIX): chart for name, chart in picked.items() if chart in offered
        }

    @property
    def version(self) -> int:
        return parse_number(self.form.data.get("version", "")) or 0

    def set_version(self, version: int) -> None:
        self.form.data["version"] = str(version)

    @property
    def accept_value(self) -> str:
        """The Accept button's value, which accepts only the values and the result that the preview showed."""
        return f"{self._values_digest}.{self.preview_digest}"

    @property
    def _values_digest(self) -> str:
        """A digest of the form's values, after a prefix that says whether the entry is being struck out."""
        # A value that came from another tab's fix counts as the browser will send it back.
        typed = sorted(
            (name, value.splitlines())
            for name, values in self.form.data.lists()
            for value in values
            if value and name not in IGNORED_ON_ACCEPT
        )
        return ("strike" if self.strikes_out else "fix") + digest(str(typed))

    @property
    def is_accepted(self) -> bool:
        """Whether the GM pressed Accept with the values unchanged since the preview."""
        return bool(self.form.data.get("accept", "").partition(".")[0] == self._values_digest)

    @property
    def accepted_digest(self) -> str:
        """The digest of the preview that is being accepted."""
        return str(self.form.data.get("accept", "").partition(".")[2])
