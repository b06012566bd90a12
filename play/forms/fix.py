"""What fixing an entry adds to its action's own form."""

from django import forms
from django.http import QueryDict

from campaigns.secrets import digest
from play.forms.base import LATER_CHART, ActionForm
from play.forms.fields import PickField
from play.screens import parse_number
from rules.errors import ChartNeeded

# What may differ between a preview and its acceptance.
NOT_THE_FIX = {"csrfmiddlewaretoken", "key", "accept", "strike", "go_ahead", "confirmed", "needs"}


class FixFields:
    def __init__(self, form: ActionForm, version: int) -> None:
        self.form = form
        form.fields["version"] = forms.IntegerField(initial=version, widget=forms.HiddenInput)
        for name in [name for name in form.data if name.startswith(LATER_CHART)]:
            self._add_chart(name)
        self.strikes = "strike" in form.data or form.data.get("accept", "").startswith("strike")
        # The digest of the preview that the page is about to show.
        self.shown = ""

    def _add_chart(self, name: str) -> None:
        self.form.fields[name] = PickField(
            label="Damage type of a later hit that now wounds",
            choices=self.form.context.tables("chart"),
            required=False,
        )

    def ask_for_chart(self, refusal: ChartNeeded) -> None:
        self._add_chart(f"{LATER_CHART}{refusal.entry}")
        self.form.add_error(f"{LATER_CHART}{refusal.entry}", f"Later on, {refusal.message}")

    @property
    def chart_fields(self) -> list[forms.BoundField]:
        return [field for field in self.form if field.name.startswith(LATER_CHART)]

    @property
    def charts(self) -> dict[str, str]:
        offered = dict(self.form.context.tables("chart"))
        picked = {name: chart for name, chart in self.form.data.items() if name.startswith(LATER_CHART)}
        return {name.removeprefix(LATER_CHART): chart for name, chart in picked.items() if chart in offered}

    @property
    def version(self) -> int:
        return parse_number(self.form.data.get("version", "")) or 0

    def catch_up(self, version: int) -> None:
        self.form.data["version"] = str(version)  # type: ignore[index]

    @property
    def seal(self) -> str:
        """The Accept button carries this, so that it accepts only the values and the result that were shown."""
        return f"{self._typed}.{self.shown}"

    @property
    def _typed(self) -> str:
        data = self.form.data
        assert isinstance(data, QueryDict)
        typed = sorted(item for item in data.lists() if item[0] not in NOT_THE_FIX)
        return ("strike" if self.strikes else "fix") + digest(str(typed))

    @property
    def is_accepted(self) -> bool:
        return bool(self.form.data.get("accept", "").partition(".")[0] == self._typed)

    @property
    def previewed(self) -> str:
        """The digest of the preview that is being accepted."""
        return str(self.form.data.get("accept", "").partition(".")[2])
