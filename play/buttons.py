"""Buttons that are made from the ruleset, and not written in a template."""

from typing import NamedTuple
from urllib.parse import urlencode

from rules.state import Character, State
from rules.tables.builtin import AILMENTS

MAX_AILMENTS = 20


class Button(NamedTuple):
    label: str
    # An action's address, under the campaign's "do/". It opens that form, unless the button is one-tap.
    path: str
    is_one_tap: bool = False
    shortcut: str = ""
    # The time that it lets pass for everyone, in words.
    takes: str = ""
    note: str = ""

    @property
    def small_print(self) -> str:
        """The words after the label: the time that it takes, and its note."""
        return ", ".join(filter(None, (self.takes, self.note)))


def action_path(type: str, **values: object) -> str:
    """Returns the address, under the campaign's "do/", of an action's form with the values filled in."""
    return f"{type}/?{urlencode(values)}"


def heal_label(state: State) -> str:
    """Returns the name of the `heal` action, with its track if there is only one on the sheet."""
    on_sheet = state.ruleset.sheet_tracks
    return f"Heal {on_sheet[0].label}" if len(on_sheet) == 1 else "Heal"


def heal_button(state: State, character: Character) -> Button:
    return Button(heal_label(state), action_path("heal", character=character.id))


def care_button(character: Character) -> Button:
    return Button("Give care", action_path("set_care", character=character.id))


def ailment_buttons(state: State, character: Character) -> list[Button]:
    """Returns a button that adds each wound that can be rolled on the Ailments table, up to `MAX_AILMENTS`."""
    ailments = state.table_set.find(AILMENTS)
    rows = [row for row in ailments.table.rolled_rows if row.wound and row.name][:MAX_AILMENTS]
    paths = (
        action_path("add_wound", character=character.id, like=f"{ailments.key}/{row.name}") for row in rows
    )
    return [Button(row.name, path, is_one_tap=True) for row, path in zip(rows, paths, strict=True)]
