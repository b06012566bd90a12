"""Publishing a draft as a table's next version."""

from campaigns import news
from characters.models import Character
from injuries import shelves
from injuries.drafts.draft import Draft
from injuries.models import TablePick, TableVersion, WoundTable
from injuries.tables import drafting, links, picks, reach
from injuries.tables.bookcase import Bookcase
from rules.errors import Refused
from rules.stored import Stored
from rules.tables import Table
from rules.time import count_of


def publish(bookcase: Bookcase, key: str, seen: int | None = None, for_everyone: bool = False) -> WoundTable:
    """Also publishes the new tables that it leads to. `seen` is the revision that the publisher looked at."""
    # Rows that have been read are remembered, so reading them first keeps the lock short.
    _checked(bookcase, bookcase.own(key))
    with picks.changing(bookcase) as picked:
        table = bookcase.own(key)
        if table.changed and seen not in (None, table.revision):
            raise Refused("Someone else has just changed the draft. Look it over, then publish.")
        ready = _checked(bookcase, table)
        _check_its_users(bookcase, table, ready[0][2])
        # An injury check that is only being corrected does not take over from the campaign's present one.
        stays = table.role == ready[0][2].role == "injury" and key in picked
        for each, draft, content in ready:
            _store(each, draft, content, bookcase.user.username)
        shelves.renew(bookcase.campaign_id)
        if not (stays or table.retired):
            picks.add(picked, bookcase.tables | {key: table}, key, for_everyone)
        for campaign_id in () if bookcase.campaign else reach.campaigns_using(key):
            news.announce(campaign_id)
    return table


def next_version(table: WoundTable, content: Table, author: str) -> TableVersion:
    """Makes the table describe that content. The caller saves both the table and the version."""
    written = Stored(Table).write(content)
    table.version += 1
    table.name, table.role, table.dice = content.name, content.role, content.dice
    table.leads_to, table.features = sorted(shelves.links_of(content)), sorted(content.features)
    table.published_bytes = len(written.encode())
    return TableVersion(table=table, number=table.version, content=written, author=author)


def _checked(bookcase: Bookcase, table: WoundTable) -> list[tuple[WoundTable, Draft, Table]]:
    """The table and then the new ones that it leads to, each with its draft and what that says."""
    own, ready = drafting.draft_in(table), []
    for each, draft in [(table, own), *drafting.drafts_of(bookcase, links.waiting(bookcase, table.key, own))]:
        review = links.review(bookcase, each.key, draft)
        if review.faults or not review.table:
            raise Refused(f"{each.name} cannot be published yet. {review.problems[0]}")
        ready.append((each, draft, review.table))
    return ready


def _check_its_users(bookcase: Bookcase, table: WoundTable, content: Table) -> None:
    """Refuses a new name or use that would take a table away from someone who is not asked."""
    if not table.version or (table.name, table.role) == (content.name, content.role):
        return
    having_it = Character.objects.filter(location_table=table.key, absent=False, retired=False)
    if content.role != table.role == "location" and (count := having_it.count()):
        raise Refused(
            f"{table.name} gives the hit locations of {count_of(count, 'character')}, so it has to stay "
            "a table of hit locations. Change their sheets first, or make a new table."
        )
    if bookcase.campaign or content.role != "chart":
        return
    new = WoundTable(name=content.name, role=content.role)
    users = TablePick.objects.filter(key=table.key).values("campaign")
    others = TablePick.objects.filter(campaign__in=users).exclude(key=table.key).values("key")
    rows = WoundTable.objects.filter(key__in=others).defer("draft")
    built_in = shelves.built_in_rows()
    rivals = [*rows, *(built_in[key] for key in others.filter(table=None).values_list("key", flat=True))]
    if new.place != table.place and any(rival.place == new.place for rival in rivals):
        raise Refused(
            f"A campaign that uses this table already has a damage chart named {content.name}. "
            "Choose another name."
        )


def _store(table: WoundTable, draft: Draft, content: Table, author: str) -> None:
    if not table.version or content != shelves.edition(table.key, table.version).table:
        next_version(table, content, author).save()
    draft.rows = [row for row in draft.rows if row.counts]
    drafting.keep(table, draft)
    table.changed = False
    table.save()
