"""Lays out a form's controls while writing the notation that they stand for, so that a mistake finds its control."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import get_args

from rules.notation.names import written
from rules.time import Unit
from tables.importers.markup import printable

UNITS = {unit: f"{unit}s" for unit in get_args(Unit)}
# The choice that opens a box to type in. No name is empty.
SOMETHING_ELSE = ""


@dataclass
class Control:
    """A drop-down list if it has `options`, and otherwise a box to type in."""

    id: str
    label: str
    value: str
    options: Mapping[str, str] = field(default_factory=dict)
    hint: str = ""
    fault: str = ""


class ControlWriter:
    """Builds a form's controls in `groups`, one for each line of the page, and their notation in `line`."""

    def __init__(self, values: Mapping[str, str], prefix: str) -> None:
        self.values, self.prefix, self.line = values, prefix, ""
        self.groups: list[list[Control]] = []
        # Each control that has written something, with where in `line` that starts.
        self.starts: list[tuple[int, Control]] = []

    def new_group(self) -> None:
        self.groups.append([])

    def write(self, words: str) -> None:
        """Adds to the notation, with single spaces as the parser counts them."""
        self.line += words.removeprefix(" ") if self.line.endswith(" ") else words

    def write_from(self, control: Control, words: str) -> None:
        """Adds to the notation, and notes that any mistake there is that control's."""
        self.write(" ")
        self.starts.append((len(self.line), control))
        self.write(words)

    def control_at(self, column: int) -> Control | None:
        """Returns the control that wrote that column of the notation."""
        return next((control for start, control in reversed(self.starts) if start < column), None)

    def select(
        self, name: str, label: str, options: Mapping[str, str], default: str | None = None
    ) -> Control:
        """Adds a drop-down list. Its default is its first option."""
        value = self.values.get(name, default)
        chosen = value if value in options else next(iter(options))
        return self._add(Control(f"{self.prefix}-{name}", label, str(chosen), options))

    def box(self, name: str, label: str, default: str = "", hint: str = "") -> Control:
        """Adds a box to type in."""
        return self._add(Control(f"{self.prefix}-{name}", label, self.values.get(name, default), hint=hint))

    def typed(self, name: str, label: str, default: str = "", hint: str = "", form: str = "{}") -> bool:
        """Adds a text box, writes its text through the format string `form`, and returns whether it has any text.

        Giving a `form` makes the box optional: left empty, it writes nothing.
        """
        control = self.box(name, label, default, hint)
        if (words := one_line(control.value)) or form == "{}":
            self.write_from(control, form.format(words))
        return bool(words)

    def pick(
        self, name: str, label: str, known: Iterable[str], hint: str, write: Callable[[str], str] = written
    ) -> None:
        """Adds a drop-down list of the `known` names, with a box for any other, and writes the chosen name."""
        options = {each: each for each in known}
        value = self.values.get(name, next(iter(options), ""))
        if not options:
            control = self.box(name, label, hint=hint)
            # The list may have had options when the name was typed beside it.
            control.value = value or self.values.get(f"{name}_else", "")
        elif value in options:
            control = self.select(name, label, options | {SOMETHING_ELSE: "Something else…"})
        else:
            self.select(name, label, options | {SOMETHING_ELSE: "Something else…"}).value = SOMETHING_ELSE
            control = self.box(f"{name}_else", "Named", value, hint)
        self.write_from(control, write(one_line(control.value)))

    def span(self, name: str, label: str, unit: Unit = "day", form: str = "{}") -> None:
        """Adds and writes the amount and the unit of a length of time. Giving a `form` makes them optional."""
        default, hint = ("1", "2 or 1d6") if form == "{}" else ("", "until removed")
        is_given = self.typed(name, label, default, hint, form)
        chosen = self.select(f"{name}_unit", "Unit", UNITS, unit).value
        if is_given or form == "{}":
            self.write(f" {chosen}s")

    def _add(self, control: Control) -> Control:
        self.groups[-1].append(control)
        return control


def one_line(text: str) -> str:
    return " ".join(printable(text).split())
