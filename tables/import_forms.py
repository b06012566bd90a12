"""The two steps of an import: what is brought, and corrections to what was read in it."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from django import forms
from django.http import QueryDict

from campaigns.base_forms import NameField, OnceForm
from injuries.widgets import QuickSelect
from rules.tables.table import Table
from tables.drafts.columns import HEADING
from tables.importers import COLUMN_ROLES, Reading, Unreadable, read_file, read_text
from tables.importers.limits import check_size


def readings_of(data: bytes, filename: str) -> list[Reading]:
    """A paste has no file name, and its encoding is known."""
    try:
        return read_file(data, filename) if filename else read_text(data.decode(errors="replace"))
    except Unreadable as error:
        raise forms.ValidationError(str(error)) from None


class SourceForm(forms.Form):
    text = forms.CharField(
        label="Paste a table",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="From a blog, a spreadsheet, Markdown, Foundry or Roll20.",
    )
    file = forms.FileField(
        label="Or choose a file", required=False, help_text="CSV, xlsx, JSON or text, up to 5 MB."
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        try:
            if bool(file) == bool(text.strip()):
                raise Unreadable("Either paste a table or choose a file.")
            check_size(file.size if file else 0)
            data, filename = (file.read(), file.name) if file else (text.encode(), "")
            self.readings = readings_of(data, filename)
            self.carried = {"source": urlsafe_b64encode(data).decode(), "filename": filename}
        except (Unreadable, forms.ValidationError) as error:
            self.add_error("file" if file else "text", str(error.args[0]))


class CarriedForm(OnceForm):
    """The preview carries the file along, so that nothing is stored until the import is confirmed."""

    source = forms.CharField(widget=forms.HiddenInput)
    filename = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        try:
            data = urlsafe_b64decode(self.cleaned_data.get("source", ""))
        except ValueError:
            data = b""
        self.readings = readings_of(data, self.cleaned_data.get("filename", ""))


class CorrectionForm(forms.Form):
    """One table of the preview. `reading` is that table with the corrections made."""

    wanted = forms.BooleanField(label="Import this table", required=False, initial=True)
    name = NameField()
    role = forms.ChoiceField(
        label=HEADING["role"].label, choices=HEADING["role"].choices.items(), widget=QuickSelect
    )
    dice = NameField(required=False, help_text="Leave empty for a guess.")

    def __init__(self, data: QueryDict | None, original: Reading, number: int, free_name: str) -> None:
        table = original.table
        initial = {"name": free_name, "role": table.role, "dice": table.dice}
        super().__init__(data, prefix=f"t{number}", initial=initial, use_required_attribute=False)
        self.original = self.reading = original
        self.name_is_taken = free_name != table.name
        for n, column in enumerate(original.columns, 1):
            self.fields[f"column{n}"] = forms.ChoiceField(
                label=f"Column “{column.header[:40]}”" if column.header else f"Column {n}",
                choices=COLUMN_ROLES,
                initial=column.role,
                widget=QuickSelect,
            )

    @property
    def table(self) -> Table:
        chosen = self.cleaned_data if self.is_valid() else self.initial
        return self.reading.table.model_copy(update={field: chosen[field] for field in ("name", "role")})

    @property
    def columns(self) -> list[tuple[forms.BoundField, tuple[str, ...]]]:
        """Each column's field, with a few of its cells."""
        return [(self[f"column{n}"], column.sample) for n, column in enumerate(self.original.columns, 1)]

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or not set(self.changed_data) - {"wanted", "name", "role"}:
            return
        roles = [data[f"column{n}"] for n in range(1, len(self.original.columns) + 1)]
        try:
            self.reading = self.original.reread(data["dice"], roles)
        except Unreadable as error:
            self.add_error("dice" if "dice" in self.changed_data else None, str(error))
