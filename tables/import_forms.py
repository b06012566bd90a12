"""The forms of an import: the file or paste, and the preview in which its tables are adjusted."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from functools import cached_property
from itertools import count, takewhile
from typing import Any

from django import forms

from campaigns.base_forms import NameField, OnceForm
from rules.tables.ranges import write_range
from rules.tables.table import Row, Table
from tables.drafts.columns import HEADING
from tables.import_events import GameEvents
from tables.import_questions import Question, for_game, settled
from tables.import_stages import with_treated_stages
from tables.importers import COLUMN_ROLES, ImportedTable, Unreadable, read_file, read_text
from tables.importers.files import CODE_PAGES
from tables.importers.limits import check_size
from tables.importers.row_names import NO_ROWS, RowNames
from tables.importers.tables import ChosenRoles
from tables.widgets import QuickSelect


def _question_with_posted_answers(
    form: forms.Form, name: str, row: Row | None, events: GameEvents, rows: RowNames = NO_ROWS
) -> Question:
    field = form.add_prefix(name)
    chosen, death, typed = (form.data.get(field + part, "").strip() for part in ("", "-death", "-typed"))
    return Question(field, row, chosen, death, typed, events, rows)


def _read(
    data: bytes, filename: str, code_page: str | None = None, roles: ChosenRoles | None = None
) -> list[ImportedTable]:
    """Returns the tables of a file, or of a paste if there is no file name."""
    if filename:
        return read_file(data, filename, code_page, roles)
    return read_text(data.decode(errors="replace"), roles=roles)


class SourceForm(forms.Form):
    """Takes a paste or a file. Once valid, it has the `tables` in it, and the `preview_form` to show."""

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
            self.tables = _read(data, filename)
        except Unreadable as error:
            self.add_error("file" if file else "text", str(error))
        else:
            source, encoding = urlsafe_b64encode(data).decode(), self.tables[0].code_page
            self.preview_form = PreviewForm(
                initial={"source": source, "filename": filename, "encoding": encoding}
            )


class PreviewForm(OnceForm):
    """Carries the file in the page, so that nothing is stored until the import is confirmed."""

    source = forms.CharField(widget=forms.HiddenInput)
    filename = forms.CharField(required=False, widget=forms.HiddenInput)
    encoding = forms.ChoiceField(
        choices=CODE_PAGES,
        required=False,
        widget=QuickSelect,
        help_text="If any letter below looks wrong, choose another and press Read again.",
    )

    def rest(self, events: GameEvents) -> Question:
        """Returns the one question for all the unsure rows that have no answer of their own."""
        return _question_with_posted_answers(self, "rest", None, events)

    def read_tables(self) -> list[ImportedTable]:
        """Returns the tables of the file that the page posted back. Raises ValueError if the file is damaged."""
        if self.has_error("source") or self.has_error("filename"):
            raise ValueError("The file is damaged.")
        data, filename = urlsafe_b64decode(self.cleaned_data["source"]), self.cleaned_data["filename"]
        if encoding := self.cleaned_data.get("encoding"):
            try:
                return _read(data, filename, encoding, self._chosen_roles)
            except Unreadable as error:
                self.add_error("encoding", str(error))
        return _read(data, filename, None, self._chosen_roles)

    def _chosen_roles(self, table: int) -> list[str]:
        return list(takewhile(bool, (self.data.get(f"t{table}-column{n}", "") for n in count(1))))


class ImportedTableForm(forms.Form):
    """One table of the preview. `imported` is that table, read again if its dice or columns were changed.

    One that is not `is_adjustable` can only be ticked.
    """

    wanted = forms.BooleanField(label="Import this table", required=False, initial=True)
    name = NameField(show_hidden_initial=True)
    role = forms.ChoiceField(
        label=HEADING["role"].label, choices=HEADING["role"].choices.items(), widget=QuickSelect
    )
    dice = NameField(required=False, help_text="Leave empty for a guess.")

    def __init__(
        self,
        data: dict[str, Any] | None,
        original: ImportedTable,
        number: int,
        free_name: str,
        events: GameEvents,
        is_adjustable: bool,
    ) -> None:
        table = original.table
        initial = {"name": free_name, "role": table.role, "dice": table.dice}
        super().__init__(data, prefix=f"t{number}", initial=initial, use_required_attribute=False)
        # A name that the user has left alone follows the file, which may now be read in another encoding.
        name = self["name"]
        if data and data.get(name.html_name) == data.get(name.html_initial_name):
            data[name.html_name] = data[name.html_initial_name] = free_name
        self.original = self.imported = for_game(original, events)
        self.events = events
        self.name_is_taken = free_name != table.name
        self.is_adjustable = is_adjustable
        for field in () if is_adjustable else initial:
            del self.fields[field]
        for n, column in enumerate(original.columns if is_adjustable else (), 1):
            self.fields[f"column{n}"] = forms.ChoiceField(
                label=f"Column “{column.header[:40]}”" if column.header else f"Column {n}",
                choices=COLUMN_ROLES,
                initial=column.role,
                widget=QuickSelect,
            )

    @cached_property
    def questions(self) -> dict[int, Question]:
        """A question for each unsure row, by its index."""
        # Validating reads the table again if its dice or columns were changed.
        self.is_valid()
        rows = self.imported.table.rows
        wounds = RowNames(row.name for row in rows if row.wound)
        return {
            n: _question_with_posted_answers(self, f"row{n}", row, self.events, wounds)
            for n, row in enumerate(rows)
            if row.unsure
        }

    @property
    def first_fault(self) -> str:
        """Words for the first row whose answer is refused, or for the table if one of its fields is, or else ""."""
        name = self.original.table.name
        for row in (question.row for question in self.questions.values() if question.error):
            assert row
            where = "" if row.stage else f"row {write_range(row.low, row.high)}"
            return f"{', '.join(filter(None, [where, row.name]))}, in {name}"
        return name if self.errors else ""

    def table(self, rest: Question) -> Table:
        """Returns the table with the chosen name, role and answers. `rest` is for the rows with no answer."""
        questions, rows, usual = self.questions, list(self.imported.table.rows), rest.ending()
        for n, question in questions.items():
            if ending := question.ending(usual):
                rows[n] = self.events.fitted(settled(rows[n], ending), kept=rows[n].rules)
        chosen = {**self.initial, **(self.cleaned_data if self.is_valid() else {})}
        changes = {field: chosen[field] for field in ("name", "role")}
        table = self.imported.table.model_copy(update=changes | {"rows": tuple(rows)})
        return with_treated_stages(table, self.imported, self.events)

    @property
    def has_own_columns(self) -> bool:
        """Whether the user has chosen other roles for its columns than Woundbook guessed."""
        grid = self.imported.reader.grid if self.imported.reader else None
        return bool(grid and grid.roles and grid.columns != replace(grid, roles=()).columns)

    @property
    def columns(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each column's field, with a few of its cells."""
        samples = ([cell.text[:90] for cell in column.cells[:3]] for column in self.original.columns)
        return [(self[f"column{n}"], sample) for n, sample in enumerate(samples, 1)]

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or not set(self.changed_data) - {"wanted", "name", "role"}:
            return
        roles = [data[f"column{n}"] for n in range(1, len(self.original.columns) + 1)]
        try:
            self.imported = for_game(self.original.reread(data["dice"], roles), self.events)
        except Unreadable as error:
            self.add_error("dice" if "dice" in self.changed_data else None, str(error))
