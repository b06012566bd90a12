"""Characters' rows as rules values, and back."""

from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from typing import Any

from django.db.models import QuerySet
from pydantic import TypeAdapter

from campaigns.models import Campaign
from campaigns.upserts import upsert
from characters.models import Character
from rules import state
from rules.stored import Stored

VALUE = TypeAdapter(state.Character)
STORED = Stored(state.Character)
ELSEWHERE = {"id", "wounds", "lasting", "past"}
COLUMNS = [field.name for field in fields(state.Character) if field.name not in ELSEWHERE]


def present(campaign: Campaign) -> QuerySet[Character]:
    """Everyone in the campaign's story so far, the retired included."""
    return Character.objects.filter(campaign_id=campaign.pk, absent=False)


def in_play(campaign: Campaign, also: Collection[str] = ()) -> QuerySet[Character]:
    """The roster, and `also` those named, even if they have retired."""
    playing = present(campaign).filter(retired=False)
    if not also:
        return playing
    # With an OR, the database would read every foe that was ever cleared.
    named = present(campaign).filter(key__in=also)
    return Character.objects.filter(pk__in=playing.values("pk").union(named.values("pk")))


def whole_party(campaign: Campaign) -> QuerySet[Character]:
    """The party with its retired members. Each half has an index, so that no retired foe is read."""
    playing, retired = (present(campaign).filter(kind="party", retired=r).values("pk") for r in (False, True))
    return Character.objects.filter(pk__in=playing.union(retired))


def load(rows: QuerySet[Character]) -> dict[int, state.Character]:
    """By row id, in roster order, and without their wounds."""
    found = sorted(rows.values("pk", "key", *COLUMNS), key=lambda row: row["order"])
    return {row["pk"]: STORED.load({**row, "id": row["key"]}) for row in found}


def state_with(campaign: Campaign, characters: Iterable[state.Character]) -> state.State:
    """Returns the campaign's state with those characters, and the names of any other retired party members."""
    loaded = {character.id: character for character in characters}
    retired = present(campaign).filter(retired=True, kind="party").values_list("key", "name")
    others = {key: name for key, name in retired if key not in loaded}
    return replace(campaign.empty_state(), characters=loaded, retired_party=others)


def save(campaign: Campaign, characters: Iterable[state.Character]) -> dict[str, int]:
    """Returns each one's row id."""
    rows = [{"campaign_id": campaign.pk, "key": c.id, "absent": False, **_columns(c)} for c in characters]
    return upsert(Character, rows, "campaign_id")


def _columns(character: state.Character) -> dict[str, Any]:
    columns: dict[str, Any] = VALUE.dump_python(character, mode="json", exclude=ELSEWHERE)
    return columns


def mark_absent(campaign: Campaign, keys: Collection[str]) -> list[int]:
    """Returns their row ids."""
    if not keys:
        return []
    rows = Character.objects.filter(campaign=campaign, key__in=keys)
    rows.update(absent=True)
    return list(rows.values_list("pk", flat=True))


def row_ids(campaign: Campaign, keys: Collection[str]) -> dict[str, int]:
    return (
        dict(Character.objects.filter(campaign=campaign, key__in=keys).values_list("key", "pk"))
        if keys
        else {}
    )
