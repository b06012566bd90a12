"""The guard on the write path: whatever is stored is first read back.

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
from rules.actions import read_recorded, write_recorded
from rules.actions.base import Action
from rules.errors import Refused
from rules.events import Event
from rules.problems import first_problem
from rules.state import Character

log = logging.getLogger(__name__)


def require_characters(before: Snapshot, after: Snapshot) -> None:
    """Raises `Refused` unless all that is new in `after` can be read back."""
    changed = {c.id: _new_in(c, before.characters.get(c.id)) for c in after.present}
    with _or_refuse():
        snapshots.read(snapshots.write(replace(after, characters=dict(changed))))


def events(told: list[Event]) -> str:
    """Returns the events as they are stored."""
    with _or_refuse():
        written = snapshots.write_events(told)
        snapshots.read_events(written)
    return written


def action(played: Action) -> dict[str, Any]:
    """Returns the action as it is stored."""
    with _or_refuse():
        written = write_recorded(played)
        read_recorded(written)
    return written


def _new_in(character: Character, was: Character | None) -> Character:
    """Leaves out the injuries that have not changed, which keeps the guard cheap."""
    if was is None:
        return character
    old = {injury.id: injury for injury in was.injuries}
    return replace(
        character,
        wounds=[wound for wound in character.wounds if wound != old.get(wound.id)],
        past=tuple(wound for wound in character.past if wound != old.get(wound.id)),
        lasting=tuple(scar for scar in character.lasting if scar != old.get(scar.id)),
    )


@contextmanager
def _or_refuse() -> Iterator[None]:
    try:
        yield
    except (ValidationError, PydanticSerializationError) as error:
        log.exception("A change was refused because its result could not be read back.")
        why = f" {first_problem(error).sentence}" if isinstance(error, ValidationError) else ""
        raise Refused(f"Nothing was changed, because the result could not be stored.{why}") from error
