"""Whom publishing a table affects, and how, in words for whoever is about to do it."""

from collections import defaultdict

from characters.models import Character
from injuries.models import TablePick, WoundTable
from injuries.tables import picks
from injuries.tables.bookcase import Bookcase
from injuries.tables.links import reached
from rules.shelf import Shelf
from rules.story import listed
from rules.time import count_of

MOST_NAMED = 5


def campaigns_using(key: str) -> set[str]:
    """Those that can roll on the table: by a pick, by a row that leads to it, or as someone's hit locations."""
    led_from = defaultdict(list)
    for other, targets in WoundTable.objects.filter(version__gt=0).values_list("key", "leads_to"):
        for target in targets:
            led_from[target].append(other)
    keys = reached([key], led_from)
    characters = Character.objects.filter(location_table__in=keys, absent=False)
    users = TablePick.objects.filter(key__in=keys), characters
    return {id for rows in users for id in rows.values_list("campaign_id", flat=True)}


def _in_the_library(bookcase: Bookcase, key: str) -> str:
    """Other people's campaigns are counted, because even their names are private."""
    using = campaigns_using(key)
    own = bookcase.user.campaigns.filter(pk__in=using).order_by("name").values_list("name", flat=True)
    names = list(own[:MOST_NAMED])
    if others := len(using) - len(names):
        names.append(count_of(others, "other campaign" if names else "campaign"))
    return (
        f"Publishing affects {listed(names)}."
        if names
        else "No campaign uses it yet. Any GM can, once it is published."
    )


def use_in_campaign(bookcase: Bookcase, shelf: Shelf, key: str, name: str, role: str) -> str:
    """What the table will be there, once it is published with that name and role."""
    system, tables = bookcase.empty_state().system, bookcase.tables
    if role == "chart" and system == "charts":
        others = (tables[pick.key] for pick in shelf.picked if pick.key != key)
        if twin := next((table for table in others if picks.same_chart(table, name, role)), None):
            whose = "your other" if twin.source == "campaign" else f"the {twin.source}"
            return f"it replaces {whose} {twin.name} on the board. To keep both, give it another name"
        return "it is a damage type on the board"
    if any(pick.key == key and pick.table.role == role for pick in shelf.picked):
        return "new rolls use the new version"
    if role == "injury" and system == "severity":
        return f"it replaces {shelf.find(role).table.name} for every hit"
    if role == "location":
        return "you can give it to a character on their sheet"
    return "you can roll on it for any character"


def in_words(bookcase: Bookcase, shelf: Shelf, key: str, name: str, role: str) -> str:
    if not bookcase.campaign:
        return _in_the_library(bookcase, key)
    use = use_in_campaign(bookcase, shelf, key, name.strip(), role)
    return f"Publishing affects only {bookcase.campaign}, where {use}."
