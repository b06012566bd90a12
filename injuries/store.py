"""The rows of wounds and lasting effects as rules values, and back."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, Generic, TypeVar

from django.db.models import Q

from campaigns.upserts import upsert
from characters.models import Character
from injuries.models import Lasting, Wound
from rules import state
from rules.stored import Stored

Value = TypeVar("Value", state.Wound, state.Lasting)

OPEN = Q(ended_at=None)
HEALED = Q(ended="healed")


class Rows(Generic[Value]):
    def __init__(self, model: type[Wound] | type[Lasting], value: type[Value]) -> None:
        self.model: Any = model
        self.stored: Stored[Value] = Stored(value)
        self.columns = [field.name for field in fields(value) if field.name != "id"]

    def load(self, character_ids: list[int], which: Q) -> Iterator[tuple[int, Value]]:
        # Given the ids themselves, Postgres sees that the party has most of all wounds, and reads the whole table.
        owners = Character.objects.filter(pk__in=character_ids) if len(character_ids) > 1 else character_ids
        rows = self.model.objects.filter(which, character_id__in=owners, absent=False)
        for row in sorted(rows.values("character_id", "key", *self.columns), key=lambda row: row["order"]):
            yield row["character_id"], self.stored.load({**row, "id": row["key"]})

    def save(
        self, before: Mapping[str, Value], after: Mapping[str, tuple[int, Value]], owners: list[int]
    ) -> None:
        """Writes only what differs."""
        changed = [
            self._row(owner, value) for owner, value in after.values() if before.get(value.id) != value
        ]
        upsert(self.model, changed, "character_id")
        if gone := before.keys() - after.keys():
            self.model.objects.filter(character_id__in=owners, key__in=gone).update(absent=True)

    def _row(self, owner: int, value: Value) -> dict[str, Any]:
        plain = {name: getattr(value, name) for name in self.columns}
        stated = self.stored.dump(value)
        del stated["id"]
        # Defaults are left out inside the JSON columns, which keeps a table's row small.
        empty: dict[str, Any] = {"record": {}} if isinstance(value, state.Wound) else {}
        return {"character_id": owner, "key": value.id, "absent": False, **plain | empty | stated}


wounds = Rows(Wound, state.Wound)
lasting = Rows(Lasting, state.Lasting)


def healed_page(character_id: int, skipping: int, size: int, which: Q = HEALED) -> tuple[Q, bool]:
    """Picks a page of a character's healed wounds, the latest first, and says whether there are older ones."""
    healed = Wound.objects.filter(which, character_id=character_id, absent=False).order_by(
        "-ended_at", "-order"
    )
    ids = list(healed.values_list("pk", flat=True)[skipping : skipping + size + 1])
    return Q(pk__in=ids[:size]), len(ids) > size


def hidden_names(campaign_id: str) -> set[tuple[str, str]]:
    """Returns the character's name and its own for each hidden wound, open or past, and lasting effect."""
    hidden = Q(character__campaign_id=campaign_id, hidden=True, absent=False)
    return {
        names
        for model in (Wound, Lasting)
        for names in model.objects.filter(hidden).values_list("character__name", "name").distinct()
    }


def attach(characters: Mapping[int, state.Character], past: Q | None = None) -> None:
    """Gives freshly loaded characters their open wounds, their lasting effects and the `past` wounds asked for."""
    for owner, wound in wounds.load(list(characters), OPEN):
        characters[owner].wounds.append(wound)
    # A query of its own, because one for both could use no index, and a long campaign has many past wounds.
    for owner, wound in (
        wounds.load(list(characters), past & Q(ended__isnull=False)) if past is not None else ()
    ):
        characters[owner].past += (wound,)
    for owner, scar in lasting.load(list(characters), Q()):
        characters[owner].lasting += (scar,)


def save(before: list[state.Character], after: Mapping[int, state.Character], owners: list[int]) -> None:
    """`after` is by row id, and `owners` are the row ids of everyone on either side."""
    wounds.save(
        {w.id: w for character in before for w in (*character.wounds, *character.past)},
        {
            w.id: (owner, w)
            for owner, character in after.items()
            for w in (*character.wounds, *character.past)
        },
        owners,
    )
    lasting.save(
        {scar.id: scar for character in before for scar in character.lasting},
        {scar.id: (owner, scar) for owner, character in after.items() for scar in character.lasting},
        owners,
    )
