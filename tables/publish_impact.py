"""Describes which campaigns a change to a table affects, and how."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from campaigns.models import Campaign
from characters.models import Character
from rules.tables.table_set import TableSet
from rules.words import count_of, first_few, join_names
from tables import picks, ruleset_tables, table_sets
from tables.models import TablePick, WoundTable
from tables.scope import TableScope

MOST_NAMED = 5
WHOSE = {"campaign": "your", "library": "the library", "built-in": "the built-in", "ruleset": "the ruleset’s"}
FORMER_USES = {"chart": "a damage type", "injury": "an injury check", "location": "a table of hit locations"}


def campaigns_using(key: str) -> set[str]:
    """Returns the ids of the campaigns that can roll on a table: by a pick, a link or a character's sheet."""
    led_from = defaultdict(list)
    for other, targets in WoundTable.objects.filter(version__gt=0).values_list("key", "leads_to"):
        for target in targets:
            led_from[target].append(other)
    keys = table_sets.reachable([key], led_from)
    characters = Character.objects.filter(location_table__in=keys, absent=False)
    users = TablePick.objects.filter(key__in=keys), characters
    visible = (rows.filter(campaign__in=Campaign.objects.all()) for rows in users)
    return {id for rows in visible for id in rows.values_list("campaign_id", flat=True)}


def _describe_library_impact(scope: TableScope, key: str) -> str:
    """Returns a sentence that names the user's affected campaigns. Others are private, so it counts them."""
    using = campaigns_using(key)
    own = scope.user.campaigns.filter(pk__in=using).order_by("name").values_list("name", flat=True)
    names = list(own[:MOST_NAMED])
    if others := len(using) - len(names):
        names.append(count_of(others, "other campaign" if names else "campaign"))
    if not names:
        return "No campaign uses it yet. Any GM can, once it is published."
    return f"Publishing affects {join_names(names)}."


def describe_use(scope: TableScope, table_set: TableSet, key: str, name: str, role: str) -> str:
    """Returns a clause that says how the campaign will use a table that is published with that name and role."""
    ruleset, folded = scope.empty_state().ruleset, name.casefold()
    others = [scope.tables[each.key] for each in table_set.in_play if each.key != key]
    for other in (each for each in others if each.name.casefold() == folded):
        if other.source == "ruleset" or other.role == role == "chart":
            whose = "your other" if other.source == "campaign" else WHOSE[other.source]
            where = " on the board" * (role == "chart" and ruleset.uses_charts)
            return f"it replaces {whose} {other.name}{where}. To keep both, give it another name"
    if role == "chart" and ruleset.uses_charts:
        if any(other.role == "chart" for other in others):
            return "it is a damage type on the board"
        return "it is the only damage chart, so a hit does not ask which to roll on"
    if any(pick.key == key and pick.role == role for pick in table_set.picked):
        return "new rolls use the new version"
    if folded in ruleset_tables.rolled_names(ruleset) and not table_set.has(name):
        return "the ruleset’s rules roll on it"
    if role == "injury" and ruleset.procedures_roll_on(role):
        return f"it replaces {table_set.find(role).name} for every hit"
    if role == "location":
        return "you can give it to a character on their sheet"
    return "you can roll on it for any character"


def impact_in_words(scope: TableScope, table_set: TableSet, key: str, name: str, role: str) -> str:
    """Returns the sentences that say what publishing a table with that name and role will change."""
    table, name = scope.tables[key], name.strip()
    sentences = ["It is retired, and stays so until you bring it back."] if table.retired else []
    if not scope.campaign:
        sentences.append(_describe_library_impact(scope, key))
    elif not table.retired:
        use = describe_use(scope, table_set, key, name, role)
        sentences.append(f"Publishing affects only {scope.campaign}, where {use}.")
        if returning := _tables_returning(scope, scope.campaign, key, name, role):
            sentences.append(f"It puts {_names_with_sources(returning)} in play.")
    if table.version and table.role != role and table.role in FORMER_USES:
        sentences.append(f"It stops being {FORMER_USES[table.role]}.")
    return " ".join(sentences)


def _tables_returning(
    scope: TableScope, campaign: Campaign, key: str, name: str, role: str
) -> list[WoundTable]:
    """Returns the other tables that come into play if this one takes that name and role."""
    tables = scope.tables
    if not tables[key].version or (name, role) == (tables[key].name, tables[key].role):
        return []
    picked = picks.current_picks(campaign, tables)
    before = {key, *picks.keys_in_play(scope)}
    tables = tables | {key: WoundTable(key=key, campaign=campaign, name=name, role=role)}
    picks.add(picked, tables, key)
    after = table_sets.assemble(campaign.pk, campaign.ruleset, picked, tables).in_play
    return [tables[other.key] for other in after if other.key not in before]


def describe_play_changes(scope: TableScope, before: set[str], but: Collection[str]) -> str:
    """Returns sentences that name the tables that have left or entered play, except those whose keys are in `but`.

    `before` has the keys that were in play before the change.
    """
    tables, now = scope.tables, picks.keys_in_play(scope)
    changes = {"Out of play": before - now - set(but), "Now in play": now - before - set(but)}
    return "".join(
        f" {words}: {_names_with_sources([table for key, table in tables.items() if key in keys])}."
        for words, keys in changes.items()
        if keys
    )


def names_of(tables: Sequence[WoundTable]) -> str:
    """Returns the names of the first few tables, as a list in words."""
    return first_few([table.name for table in tables], MOST_NAMED) if tables else ""


def _names_with_sources(tables: Sequence[WoundTable]) -> str:
    """Returns a list in words such as "your Fire and the built-in Slashing"."""
    return first_few([f"{WHOSE[table.source]} {table.name}" for table in tables], MOST_NAMED)
