"""Publishing a draft as a table's next version."""

from campaigns import notifications
from characters.models import Character
from rules.errors import Refused
from rules.stored import Stored
from rules.tables.table import Table
from rules.time import count_of
from tables import draft_store, links, picks, publish_impact, table_sets
from tables.drafts.draft import Draft
from tables.models import TablePick, TableVersion, WoundTable
from tables.scope import TableScope


def publish(
    table_scope: TableScope, key: str, seen: int | None = None, for_everyone: bool = False
) -> WoundTable:
    """Also publishes the new tables that it leads to. `seen` is the revision that the publisher looked at."""
    # Rows that have been read are remembered, so reading them first keeps the lock short.
    _checked(table_scope, table_scope.own(key))
    with picks.changing(table_scope) as picked:
        table = table_scope.own(key)
        if table.changed and seen not in (None, table.revision):
            raise Refused("Someone else has just changed the draft. Look it over, then publish.")
        ready = _checked(table_scope, table)
        _check_its_users(table_scope, table, ready[0][2])
        # An injury check that is only being corrected does not take over from the campaign's present one.
        stays = table.role == ready[0][2].role == "injury" and key in picked
        for each, draft, content in ready:
            _store(each, draft, content, table_scope.user.username)
        table_sets.renew(table_scope.campaign_id)
        if not (stays or table.retired):
            picks.add(picked, table_scope.tables | {key: table}, key, for_everyone)
        for campaign_id in () if table_scope.campaign else publish_impact.campaigns_using(key):
            notifications.announce(campaign_id)
    return table


def next_version(table: WoundTable, content: Table, author: str) -> TableVersion:
    """Makes the table describe that content. The caller saves both the table and the version."""
    written = Stored(Table).write(content)
    table.version += 1
    table.name, table.role, table.dice = content.name, content.role, content.dice
    table.leads_to, table.features = sorted(table_sets.links_of(content)), sorted(content.features)
    table.published_bytes = len(written.encode())
    return TableVersion(table=table, number=table.version, content=written, author=author)


def _checked(table_scope: TableScope, table: WoundTable) -> list[tuple[WoundTable, Draft, Table]]:
    """The table and then the new ones that it leads to, each with its draft and what that says."""
    own, ready = draft_store.draft_in(table), []
    for each, draft in [
        (table, own),
        *draft_store.drafts_of(table_scope, links.waiting(table_scope, table.key, own)),
    ]:
        review = links.review(table_scope, each.key, draft)
        if review.faults or not review.table:
            raise Refused(f"{each.name} cannot be published yet. {review.problems[0]}")
        ready.append((each, draft, review.table))
    return ready


def _check_its_users(table_scope: TableScope, table: WoundTable, content: Table) -> None:
    """Refuses a new name or use that would take a table away from someone who is not asked."""
    if not table.version or (table.name, table.role) == (content.name, content.role):
        return
    having_it = Character.objects.filter(location_table=table.key, absent=False, retired=False)
    if content.role != table.role == "location" and (count := having_it.count()):
        raise Refused(
            f"{table.name} gives the hit locations of {count_of(count, 'character')}, so it has to stay "
            "a table of hit locations. Change their sheets first, or make a new table."
        )
    if table_scope.campaign or content.role != "chart":
        return
    new = WoundTable(name=content.name, role=content.role)
    users = TablePick.objects.filter(key=table.key).values("campaign")
    others = TablePick.objects.filter(campaign__in=users).exclude(key=table.key).values("key")
    rows = WoundTable.objects.filter(key__in=others).defer("draft")
    built_in = table_sets.built_in_rows()
    rivals = [*rows, *(built_in[key] for key in others.filter(table=None).values_list("key", flat=True))]
    if new.place != table.place and any(rival.place == new.place for rival in rivals):
        raise Refused(
            f"A campaign that uses this table already has a damage chart named {content.name}. "
            "Choose another name."
        )


def _store(table: WoundTable, draft: Draft, content: Table, author: str) -> None:
    if not table.version or content != table_sets.published_table(table.key, table.version).table:
        next_version(table, content, author).save()
    draft.rows = [row for row in draft.rows if row.counts]
    draft_store.keep(table, draft)
    table.changed = False
    table.save()
