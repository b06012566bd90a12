"""Whom a change to a table affects, and how, in words for whoever makes it."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from campaigns.models import Campaign
from characters.models import Character
from rules.narration import join_names
from rules.tables.table_set import TableSet
from rules.time import count_of
from tables import picks, table_sets
from tables.models import TablePick, WoundTable
from tables.scope import TableScope

MOST_NAMED = 5
FORMER_USES = {"chart": "a damage type", "injury": "an injury check", "location": "a table of hit locations"}


def campaigns_using(key: str) -> set[str]:
    """Those that can roll on the table: by a pick, by a row that leads to it, or as someone's hit locations."""
    led_from = defaultdict(list)
    for other, targets in WoundTable.objects.filter(version__gt=0).values_list("key", "leads_to"):
        for target in targets:
            led_from[target].append(other)
    keys = table_sets.reached([key], led_from)
    characters = Character.objects.filter(location_table__in=keys, absent=False)
    users = TablePick.objects.filter(key__in=keys), characters
    whole = (rows.filter(campaign__in=Campaign.objects.all()) for rows in users)
    return {id for rows in whole for id in rows.values_list("campaign_id", flat=True)}


def _in_the_library(table_scope: TableScope, key: str) -> str:
    """Other people's campaigns are counted, because even their names are private."""
    using = campaigns_using(key)
    own = table_scope.user.campaigns.filter(pk__in=using).order_by("name").values_list("name", flat=True)
    names = list(own[:MOST_NAMED])
    if others := len(using) - len(names):
        names.append(count_of(others, "other campaign" if names else "campaign"))
    return (
        f"Publishing affects {join_names(names)}."
        if names
        else "No campaign uses it yet. Any GM can, once it is published."
    )


def use_in_campaign(table_scope: TableScope, table_set: TableSet, key: str, name: str, role: str) -> str:
    """What the table will be there, once it is published with that name and role."""
    system = table_scope.empty_state().system
    if role == "chart" and system == "charts":
        twins = (pick for pick in table_set.with_role("chart") if pick.name.casefold() == name.casefold())
        if twin := next((table_scope.tables[pick.key] for pick in twins if pick.key != key), None):
            whose = "your other" if twin.source == "campaign" else f"the {twin.source}"
            return f"it replaces {whose} {twin.name} on the board. To keep both, give it another name"
        return "it is a damage type on the board"
    if any(pick.key == key and pick.role == role for pick in table_set.picked):
        return "new rolls use the new version"
    if role == "injury" and system == "severity":
        return f"it replaces {table_set.find(role).name} for every hit"
    if role == "location":
        return "you can give it to a character on their sheet"
    return "you can roll on it for any character"


def impact_in_words(table_scope: TableScope, table_set: TableSet, key: str, name: str, role: str) -> str:
    table, name = table_scope.tables[key], name.strip()
    sentences = ["It is retired, and stays so until you bring it back."] if table.retired else []
    if not table_scope.campaign:
        sentences.append(_in_the_library(table_scope, key))
    elif not table.retired:
        use = use_in_campaign(table_scope, table_set, key, name, role)
        sentences.append(f"Publishing affects only {table_scope.campaign}, where {use}.")
        if returning := _returning(table_scope, table_scope.campaign, key, name, role):
            sentences.append(f"It puts {_with_sources(returning)} in play.")
    if table.version and table.role != role and table.role in FORMER_USES:
        sentences.append(f"It stops being {FORMER_USES[table.role]}.")
    return " ".join(sentences)


def _returning(
    table_scope: TableScope, campaign: Campaign, key: str, name: str, role: str
) -> list[WoundTable]:
    """The other tables that come into play if this one takes that name and role."""
    tables = table_scope.tables
    if not tables[key].version or (name, role) == (tables[key].name, tables[key].role):
        return []
    picked = picks.present(campaign, tables)
    before = {key, *table_sets.in_play(campaign.system, picked, tables)}
    tables = tables | {key: WoundTable(key=key, campaign=campaign, name=name, role=role)}
    picks.add(picked, tables, key)
    return [
        tables[other] for other in table_sets.in_play(campaign.system, picked, tables) if other not in before
    ]


def side_effects(table_scope: TableScope, before: set[str], but: Collection[str]) -> str:
    """Sentences for the tables that have left play or come into it, since `before` were the keys in play."""
    tables, now = table_scope.tables, picks.keys_in_play(table_scope)
    changes = {"Out of play": before - now - set(but), "Now in play": now - before - set(but)}
    return "".join(
        f" {words}: {_with_sources([table for key, table in tables.items() if key in keys])}."
        for words, keys in changes.items()
        if keys
    )


def names_of(tables: Sequence[WoundTable]) -> str:
    return _first_few([table.name for table in tables])


def _with_sources(tables: Sequence[WoundTable]) -> str:
    return _first_few([f"{'your' if t.source == 'campaign' else f'the {t.source}'} {t.name}" for t in tables])


def _first_few(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return join_names([*names[:MOST_NAMED], f"{more:,} more"] if more > 0 else names)
