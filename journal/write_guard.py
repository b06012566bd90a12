"""Checking that whatever is about to be stored can be read back.

The rules make values without validating them, and one that cannot be read would break its campaign for good.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from journal import snapshots
from journal.snapshots import Snapshot
from rules.action_base import Action
from rules.actions import read_recorded, write_recorded
from rules.errors import Refused
from rules.events import Event
from rules.problems import first_problem
from rules.sharing import read_lines
from rules.state import Character

log = logging.getLogger(__name__)


def require_characters(before: Snapshot, after: Snapshot) -> None:
    """Raises `Refused` unless all that is new in `after` can be read back."""
    changed = {c.id: _only_changed_injuries(c, before.characters.get(c.id)) for c in after.existing}
    stored_snapshot(replace(after, characters=dict(changed)))


def stored_snapshot(snapshot: Snapshot) -> str:
    """Returns the snapshot as it is stored, or raises `Refused` if it cannot be read back."""
    with _or_refuse():
        written = snapshots.write(snapshot)
        read_lines(snapshots.SNAPSHOT, written)
    return written


def stored_events(events: list[Event]) -> str:
    """Returns the events as they are stored, or raises `Refused` if they cannot be read back."""
    with _or_refuse():
        written = snapshots.EVENTS.write(events)
        snapshots.read_events(written)
    return written


def stored_action(action: Action) -> dict[str, Any]:
    """Returns the action as it is stored, or raises `Refused` if it cannot be read back."""
    with _or_refuse():
        written = write_recorded(action)
        read_recorded(written)
    return written


def _only_changed_injuries(character: Character, was: Character | None) -> Character:
    """Returns the character without the injuries that are as they were, which need no second check."""
    if was is None:
        return character
    old = {injury.id: injury for injury in was.injuries}
    return replace(
        character,
        wounds=[wound for wound in character.wounds if wound != old.get(wound.id)],
        past=tuple(wound for wound in character.past if wound != old.get(wound.id)),
        lasting=tuple(each for each in character.lasting if each != old.get(each.id)),
    )


@contextmanager
def _or_refuse() -> Iterator[None]:
    """Turns a failure to write or read a value into `Refused`, and logs it."""
    try:
        yield
    except (ValidationError, PydanticSerializationError) as error:
        log.exception("A change was refused because its result could not be read back.")
        why = f" {first_problem(error).sentence}" if isinstance(error, ValidationError) else ""
        raise Refused(f"Nothing was changed, because the result could not be stored.{why}") from error
