"""Loading and saving wounds and lasting effects as the values that the rules use."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from campaigns.batches import BATCH_ROWS, batches
from campaigns.compiled import compiled
from campaigns.upserts import encoded, update_columns, upsert
from characters.models import Character
from injuries.models import Lasting, Wound
from rules import state
from rules.stored import Stored

Injury = TypeVar("Injury", state.Wound, state.Lasting)

OPEN = Q(ended_at=None)
HEALED = Q(ended="healed")
# A compiled query is kept for each count of ids, up to this.
IDS_IN_A_QUERY = 20


class Outline(NamedTuple):
    """Just enough of an injury to count it, and to sort it by when it began."""

    began: int
    order: int
    id: str


class Rows(NamedTuple):
    """Changes to one model's rows. They are worked out apart from `save`, which runs under the lock."""

    model: Any
    # The column values of each injury that is new or is back, with its character's id.
    added: list[tuple[str, dict[str, Any]]]
    # The same for each that has changed, but only of the columns that have. Most of a wound's row seldom does.
    changed: list[tuple[str, dict[str, Any]]]
    # The ids of the injuries to mark as absent.
    gone: list[str]

    def save(self, row_ids: Mapping[str, int], absent: Iterable[int] = ()) -> None:
        """Writes the changes. `row_ids` is by character id, and `absent` has the row ids of characters who are gone."""
        for write, rows in (upsert, self.added), (update_columns, self.changed):
            write(self.model, [row | {"character_id": row_ids[id]} for id, row in rows], "character_id")
        if self.gone:
            owners = [*row_ids.values(), *absent]
            self.model.objects.filter(character_id__in=owners, key__in=self.gone).update(absent=True)


class InjuryStore(Generic[Injury]):
    """Loads and saves the rows of one model: wounds, or lasting effects."""

    def __init__(self, model: type[Wound] | type[Lasting], value: type[Injury]) -> None:
        self.model: Any = model
        self.stored: Stored[Injury] = Stored(value)
        self.columns = [field.name for field in fields(value) if field.name != "id"]

    def load(self, character_ids: list[int], which: Q, streamed: bool = False) -> list[tuple[int, Injury]]:
        """Returns those characters' injuries that match `which`, in order, each with its character's row id."""
        # Given the ids themselves, Postgres sees that the party has most of all wounds, and reads the whole table.
        owners = Character.objects.filter(pk__in=character_ids) if len(character_ids) > 1 else character_ids
        rows = self.model.objects.filter(which, character_id__in=owners, absent=False)
        values = rows.values("character_id", "key", *self.columns)
        # A row's data is ten times the size of its value, but streaming costs Postgres more round trips.
        found = values.iterator(BATCH_ROWS) if streamed else values
        loaded = ((row["character_id"], self.stored.load({**row, "id": row["key"]})) for row in found)
        return sorted(loaded, key=lambda each: each[1].order)

    def outlines(self, character_id: int, which: Q) -> list[Outline]:
        """Returns the outline of each of the character's injuries that matches `which`."""
        rows = self.model.objects.filter(which, character_id=character_id, absent=False)
        began = "taken_at" if self.model is Wound else "since"
        return list(map(Outline._make, rows.values_list(began, "order", "key")))

    def rows_to_write(self, before: Iterable[Injury], after: Iterable[tuple[str, Injury]]) -> Rows:
        """Returns the rows of the injuries that differ from `before`. `after` has each with its character's id."""
        old, added, changed = {each.id: each for each in before}, [], []
        for character, injury in after:
            if (was := old.pop(injury.id, None)) is None:
                added.append((character, self._row(injury, self.columns) | {"absent": False}))
            elif was != injury:
                columns = [name for name in self.columns if getattr(was, name) != getattr(injury, name)]
                changed.append((character, self._row(injury, columns)))
        return Rows(self.model, added, changed, list(old))

    def _row(self, value: Injury, columns: list[str]) -> dict[str, Any]:
        """Returns the injury's key and its values for those columns, encoded."""
        # Defaults are left out inside the JSON columns, which keeps a table's row small.
        stated = {"record": {}} | self.stored.dump(value)
        row = {name: stated.get(name, getattr(value, name)) for name in columns}
        return encoded(self.model, {"key": value.id, **row})


wounds = InjuryStore(Wound, state.Wound)
lasting = InjuryStore(Lasting, state.Lasting)


def healed_page(character_id: int, skipping: int, size: int) -> tuple[Q, bool]:
    """Returns a filter for one page of a character's healed wounds, latest first, and whether more follow."""
    healed = Wound.objects.filter(HEALED, character_id=character_id, absent=False).values_list(
        "pk", flat=True
    )
    ids = list(healed.order_by("-ended_at", "-order")[skipping : skipping + size + 1])
    return Q(pk__in=ids[:size]), len(ids) > size


def visibly_healed(character_id: int, since: int, most: int | None = None) -> tuple[state.Wound, ...]:
    """Returns in order the character's visible wounds that have healed since `since`, at most the `most` latest."""
    rows = sorted(_visibly_healed(character_id, since, most=most), key=lambda row: row.order)
    return tuple(
        wounds.stored.load({name: getattr(row, name) for name in wounds.columns} | {"id": row.key})
        for row in rows
    )


@compiled
def _visibly_healed(character_id: int, since: int, *, most: int | None) -> QuerySet[Wound]:
    healed = Wound.objects.filter(
        HEALED, character_id=character_id, ended_at__gte=since, hidden=False, absent=False
    )
    return healed.order_by("-ended_at", "-order")[:most]


def hidden_by_id(campaign_id: str, owners: Mapping[str, str]) -> dict[str, bool]:
    """Returns whether each injury is hidden, by its id. `owners` has each one's character's id."""
    found: dict[str, bool] = {}
    for model in Wound, Lasting:
        for ids in batches(owners.keys() - found.keys(), most=IDS_IN_A_QUERY):
            found.update(_hidden_flags(campaign_id, *ids, *(owners[id] for id in ids), model=model))
    return found


@compiled
def _hidden_flags(
    campaign_id: str, *keys: str, model: type[Wound | Lasting]
) -> QuerySet[Any, tuple[str, bool]]:
    """Returns each injury's id and whether it is hidden. `keys` are their ids, and then as many characters' ids."""
    ids, owners = keys[: len(keys) // 2], keys[len(keys) // 2 :]
    characters = Character.objects.filter(campaign_id=campaign_id, key__in=owners)
    return model.objects.filter(character__in=characters, key__in=ids).values_list("key", "hidden")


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
        for owner, wound in wounds.load(list(characters), past & Q(ended__isnull=False), streamed=True):
            characters[owner].past += (wound,)
    for owner, effect in lasting.load(list(characters), Q()):
        characters[owner].lasting += (effect,)


def rows_to_write(before: list[state.Character], after: list[state.Character]) -> tuple[Rows, Rows]:
    """Returns the differences between those characters' wounds, and between their lasting effects."""
    return (
        wounds.rows_to_write(
            (wound for c in before for wound in c.all_wounds),
            ((c.id, wound) for c in after for wound in c.all_wounds),
        ),
        lasting.rows_to_write(
            (effect for c in before for effect in c.lasting),
            ((c.id, effect) for c in after for effect in c.lasting),
        ),
    )
