"""Loads characters' rows as rules values, and saves them back."""

from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from typing import Any

from django.db.models import QuerySet
from pydantic import TypeAdapter

from campaigns.models import Campaign
from campaigns.upserts import encoded, upsert
from characters.models import Character
from rules import state
from rules.stored import Stored
from rules.values import MAX_CHARACTERS

ADAPTER = TypeAdapter(state.Character)
STORED = Stored(state.Character)
NOT_COLUMNS = {"id", "wounds", "lasting", "past"}
COLUMNS = [field.name for field in fields(state.Character) if field.name not in NOT_COLUMNS]


def present(campaign: Campaign) -> QuerySet[Character]:
    """Returns the rows of all characters, even the retired, except those whose adding was undone or struck out."""
    return Character.objects.filter(campaign_id=campaign.pk, absent=False)


def in_play(campaign: Campaign, also: Collection[str] = ()) -> QuerySet[Character]:
    """Returns the rows of the roster, and of those whose ids are in `also` even if they have retired."""
    playing = present(campaign).filter(retired=False)
    if not also:
        return playing
    # With an OR, the database would read every foe that was ever cleared.
    named = present(campaign).filter(key__in=also)
    return Character.objects.filter(pk__in=playing.values("pk").union(named.values("pk")))


def whole_party(campaign: Campaign) -> QuerySet[Character]:
    """Returns the party's rows, including the retired. It is two indexed queries, so no retired foe is read."""
    playing, retired = (present(campaign).filter(kind="party", retired=r).values("pk") for r in (False, True))
    return Character.objects.filter(pk__in=playing.union(retired))


def retired_ids(campaign: Campaign) -> list[str]:
    """Returns the ids of the newest retired party members and foes, up to `MAX_CHARACTERS` of each."""
    newest = present(campaign).filter(retired=True).order_by("-order").values_list("key", flat=True)
    return [id for kind in ("party", "foe") for id in newest.filter(kind=kind)[:MAX_CHARACTERS]]


def load(rows: QuerySet[Character]) -> dict[int, state.Character]:
    """Returns the characters by row id, in roster order, without their wounds or lasting effects."""
    found = sorted(rows.values("pk", "key", *COLUMNS), key=lambda row: row["order"])
    return {row["pk"]: STORED.load({**row, "id": row["key"]}) for row in found}


def state_with(campaign: Campaign, characters: Iterable[state.Character]) -> state.State:
    """Returns the campaign's state with those characters, and the names of any other retired party members."""
    loaded = {character.id: character for character in characters}
    retired = present(campaign).filter(retired=True, kind="party").values_list("key", "name")
    others = {id: name for id, name in retired if id not in loaded}
    return replace(campaign.empty_state(), characters=loaded, retired_party=others)


def rows_to_write(characters: Iterable[state.Character]) -> list[dict[str, Any]]:
    """Returns the characters' column values. They are worked out apart from `save`, which runs under the lock."""
    return [
        encoded(Character, {"key": each.id, **ADAPTER.dump_python(each, mode="json", exclude=NOT_COLUMNS)})
        for each in characters
    ]


def save(campaign: Campaign, rows: list[dict[str, Any]]) -> dict[str, int]:
    """Writes those rows, and returns the row id of each by the character's id."""
    shared = {"campaign_id": campaign.pk, "absent": False}
    return upsert(Character, [row | shared for row in rows], "campaign_id")


def mark_absent(campaign: Campaign, ids: Collection[str]) -> list[int]:
    """Marks those characters as absent, and returns their row ids."""
    if not ids:
        return []
    rows = Character.objects.filter(campaign=campaign, key__in=ids)
    rows.update(absent=True)
    return list(rows.values_list("pk", flat=True))


def row_ids(campaign: Campaign, ids: Collection[str]) -> dict[str, int]:
    """Returns the row id of each of those characters, by the character's id."""
    rows = Character.objects.filter(campaign=campaign, key__in=ids)
    return dict(rows.values_list("key", "pk")) if ids else {}
