"""Choosing the wounds for one page of the party's timeline, without loading the others."""

from typing import NamedTuple

from django.db.models import QuerySet

from characters.models import Character
from injuries.models import Wound

PAGE_WOUNDS = 100


class WoundRef(NamedTuple):
    row_id: int
    id: str
    character: str


class WoundPage(NamedTuple):
    number: int
    wounds: list[WoundRef]
    has_next: bool


def page_of_wounds(characters: QuerySet[Character], since: int, number: int) -> WoundPage:
    """Returns one page of the characters' wounds: open ones first, then those ended since `since`, latest first."""
    wounds = Wound.objects.filter(character_id__in=characters.values("pk"), absent=False)
    still_open = list(
        wounds.filter(ended_at=None).order_by("character__order", "order").values_list("pk", flat=True)
    )
    # Removed wounds are counted too, because leaving them out would read every row and not only an index.
    ended = wounds.filter(ended_at__gte=since).order_by("-ended_at", "-pk").values_list("pk", flat=True)
    start, stop = (number - 1) * PAGE_WOUNDS, number * PAGE_WOUNDS + 1
    ids = [*still_open[start:stop], *ended[max(0, start - len(still_open)) : max(0, stop - len(still_open))]]
    rows = Wound.objects.filter(pk__in=ids[:PAGE_WOUNDS]).values_list("pk", "key", "character__key")
    return WoundPage(number, [WoundRef(*row) for row in rows], len(ids) > PAGE_WOUNDS)
