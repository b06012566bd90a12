"""Publishing a draft as a table's next version."""

from collections.abc import Iterable
from contextlib import suppress

from campaigns import news
from characters.models import Character
from injuries import shelves
from injuries.drafts.draft import Draft
from injuries.models import TablePick, WoundTable
from injuries.shelves import Picks
from injuries.tables import drafting, links, picks, reach
from injuries.tables.bookcase import Bookcase
from rules.errors import Refused
from rules.tables import Table
from rules.time import count_of


def publish(bookcase: Bookcase, key: str, seen: int | None = None, for_everyone: bool = False) -> WoundTable:
    """Also publishes the new tables that it leads to. `seen` is the revision that the publisher looked at."""
    with picks.changing(bookcase) as picked:
        table = bookcase.own(key)
        if table.changed and seen not in (None, table.revision):
            raise Refused("Someone else has just changed the draft. Look it over, then publish.")
        _publish(bookcase, picked, table, for_everyone)
        for campaign_id in () if bookcase.campaign else reach.campaigns_using(key):
            news.announce(campaign_id)
    return table


def publish_new(bookcase: Bookcase, keys: Iterable[str]) -> None:
    """Publishes tables that nobody uses yet. One that cannot be published stays a draft."""
    with picks.changing(bookcase) as picked:
        for key in keys:
            with suppress(Refused):
                _publish(bookcase, picked, bookcase.own(key))


def add_version(table: WoundTable, content: Table, author: str) -> None:
    """The caller saves the table."""
    written = content.model_dump_json(exclude_defaults=True)
    table.version += 1
    table.versions.create(number=table.version, content=written, author=author)
    table.name, table.role, table.dice = content.name, content.role, content.dice
    table.leads_to, table.features = sorted(shelves.links_of(content)), sorted(content.features)
    table.published_bytes = len(written.encode())


def _publish(bookcase: Bookcase, picked: Picks, table: WoundTable, for_everyone: bool = False) -> None:
    """Every refusal comes before the first write."""
    draft, content = _checked(bookcase, table)
    waiting = [bookcase.own(each.key) for each in links.waiting(bookcase, table.key, draft)]
    ready = [(table, draft, content), *((each, *_checked(bookcase, each)) for each in waiting)]
    _check_its_users(bookcase, table, content)
    # An injury check that is only being corrected does not take over from the campaign's present one.
    stays = table.role == content.role == "injury" and table.key in picked
    for each, draft, content in ready:
        _store(each, draft, content, bookcase.user.username)
        bookcase.tables[each.key] = each
    shelves.renew(bookcase.campaign_id)
    if not (stays or table.retired):
        picks.add(picked, bookcase.tables, table.key, for_everyone)


def _checked(bookcase: Bookcase, table: WoundTable) -> tuple[Draft, Table]:
    review = links.review(bookcase, table.key, drafting.draft_in(table))
    if review.faults or not review.table:
        raise Refused(f"{table.name} cannot be published yet. {review.problems[0]}")
    return review.draft, review.table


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
        add_version(table, content, author)
    draft.rows = [row for row in draft.rows if row.counts]
    drafting.keep(table, draft)
    table.changed = False
    table.save()
