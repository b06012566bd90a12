"""Loading and saving wounds and lasting effects as the values that the rules use."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from campaigns.batches import batches
from campaigns.compiled import compiled
from campaigns.upserts import upsert
from characters.models import Character
from injuries.models import Lasting, Wound
from rules import state
from rules.stored import Stored

Injury = TypeVar("Injury", state.Wound, state.Lasting)

OPEN = Q(ended_at=None)
HEALED = Q(ended="healed")


class Outline(NamedTuple):
    """Just enough of an injury to count it, and to sort it by when it began."""

    began: int
    order: int
    id: str


class InjuryStore(Generic[Injury]):
    """Loads and saves the rows of one model: wounds, or lasting effects."""

    def __init__(self, model: type[Wound] | type[Lasting], value: type[Injury]) -> None:
        self.model: Any = model
        self.stored: Stored[Injury] = Stored(value)
        self.columns = [field.name for field in fields(value) if field.name != "id"]

    def load(self, character_ids: list[int], which: Q) -> Iterator[tuple[int, Injury]]:
        """Yields those characters' injuries that match `which`, in order, each with its character's row id."""
        # Given the ids themselves, Postgres sees that the party has most of all wounds, and reads the whole table.
        owners = Character.objects.filter(pk__in=character_ids) if len(character_ids) > 1 else character_ids
        rows = self.model.objects.filter(which, character_id__in=owners, absent=False)
        for row in sorted(rows.values("character_id", "key", *self.columns), key=lambda row: row["order"]):
            yield row["character_id"], self.stored.load({**row, "id": row["key"]})

    def outlines(self, character_id: int, which: Q) -> list[Outline]:
        """Returns the outline of each of the character's injuries that matches `which`."""
        rows = self.model.objects.filter(which, character_id=character_id, absent=False)
        began = "taken_at" if self.model is Wound else "since"
        return list(map(Outline._make, rows.values_list(began, "order", "key")))

    def save(
        self, before: Mapping[str, Injury], after: Mapping[str, tuple[int, Injury]], owners: list[int]
    ) -> None:
        """Writes the injuries that differ from `before`, and marks those that are gone as absent."""
        changed = (self._row(owner, each) for owner, each in after.values() if before.get(each.id) != each)
        # A fix can change thousands, whose rows together would take tens of megabytes.
        for rows in batches(changed, lambda row: 0):
            upsert(self.model, rows, "character_id")
        if gone := before.keys() - after.keys():
            self.model.objects.filter(character_id__in=owners, key__in=gone).update(absent=True)

    def _row(self, owner: int, value: Injury) -> dict[str, Any]:
        """Returns the column values for an injury."""
        plain = {name: getattr(value, name) for name in self.columns}
        stated = self.stored.dump(value)
        del stated["id"]
        # Defaults are left out inside the JSON columns, which keeps a table's row small.
        empty: dict[str, Any] = {"record": {}} if isinstance(value, state.Wound) else {}
        return {"character_id": owner, "key": value.id, "absent": False, **plain | empty | stated}


wounds = InjuryStore(Wound, state.Wound)
lasting = InjuryStore(Lasting, state.Lasting)


def healed_page(character_id: int, skipping: int, size: int) -> tuple[Q, bool]:
    """Returns a filter for one page of a character's healed wounds, latest first, and whether more follow."""
    healed = Wound.objects.filter(HEALED, character_id=character_id, absent=False).values_list(
        "pk", flat=True
    )
    ids = list(healed.order_by("-ended_at", "-order")[skipping : skipping + size + 1])
    return Q(pk__in=ids[:size]), len(ids) > size


def visibly_healed_ids(character_id: int, since: int, most: int) -> list[int]:
    """Returns the row ids of the character's latest wounds that are not hidden, and have healed since that time."""
    return [id for (id,) in _visibly_healed(character_id, since, most=most)]


@compiled
def _visibly_healed(character_id: int, since: int, *, most: int) -> QuerySet[Wound, tuple[int]]:
    healed = Wound.objects.filter(
        HEALED, character_id=character_id, ended_at__gte=since, hidden=False, absent=False
    )
    return healed.order_by("-ended_at", "-order").values_list("pk")[:most]


def hidden_names(campaign_id: str) -> set[tuple[str, str]]:
    """Returns (character's name, injury's name) for each hidden wound, open or past, and lasting effect."""
    hidden = Q(character__campaign_id=campaign_id, hidden=True, absent=False)
    return {
        names
        for model in (Wound, Lasting)
        for names in model.objects.filter(hidden).values_list("character__name", "name").distinct()
    }


def attach(characters: Mapping[int, state.Character], past: Q | None = None) -> None:
    """Loads into the characters their open wounds, lasting effects, and the ended wounds that match `past`."""
    for owner, wound in wounds.load(list(characters), OPEN):
        characters[owner].wounds.append(wound)
    if past is not None:
        # A query of its own: one for both could use no index, and a long campaign has many past wounds.
        for owner, wound in wounds.load(list(characters), past & Q(ended__isnull=False)):
            characters[owner].past += (wound,)
    for owner, effect in lasting.load(list(characters), Q()):
        characters[owner].lasting += (effect,)


def save(before: list[state.Character], after: Mapping[int, state.Character], owners: list[int]) -> None:
    """Saves the differences between the characters' injuries in `before` and in `after`.

    `after` is keyed by row id, and `owners` has the row ids of everyone in either.
    """
    wounds.save(
        {wound.id: wound for c in before for wound in (*c.wounds, *c.past)},
        {wound.id: (owner, wound) for owner, c in after.items() for wound in (*c.wounds, *c.past)},
        owners,
    )
    lasting.save(
        {effect.id: effect for character in before for effect in character.lasting},
        {effect.id: (owner, effect) for owner, character in after.items() for effect in character.lasting},
        owners,
    )
