"""Publishing a draft as a table's next version."""

from campaigns import news
from injuries import shelves
from injuries.drafts.draft import Draft
from injuries.models import WoundTable
from injuries.tables import drafting, links, picks, reach
from injuries.tables.bookcase import Bookcase
from rules.errors import Refused
from rules.tables import Table


def publish(bookcase: Bookcase, key: str, seen: int | None = None, for_everyone: bool = False) -> WoundTable:
    """Also publishes the new tables that it leads to. `seen` is the revision that the publisher looked at."""
    with bookcase.locked():
        table = bookcase.own(key)
        if seen not in (None, table.revision):
            raise Refused("Someone else has just changed the draft. Look it over, then publish.")
        due = [table, *(bookcase.own(t.key) for t in links.waiting(bookcase, key, drafting.draft_in(table)))]
        ready = [(each, *_checked(bookcase, each)) for each in due]
        # An injury check that is only being corrected does not take over from the campaign's present one.
        stays = table.role == ready[0][2].role == "injury" and key in picks.keys_in_play(bookcase)
        for each, draft, content in ready:
            _store(each, draft, content, bookcase.user.username)
        if bookcase.campaign and not stays:
            picks.pick(bookcase, key, for_everyone)
        for campaign_id in [bookcase.campaign_id] if bookcase.campaign_id else reach.campaigns_using(key):
            news.announce(campaign_id)
    return table


def _checked(bookcase: Bookcase, table: WoundTable) -> tuple[Draft, Table]:
    review = links.review(bookcase, table.key, drafting.draft_in(table))
    if review.faults or not review.table:
        raise Refused(f"{table.name} cannot be published yet. {review.problems[0]}")
    return review.draft, review.table


def _store(table: WoundTable, draft: Draft, content: Table, author: str) -> None:
    if not table.version or content != shelves.edition(table.key, table.version).table:
        table.version += 1
        written = content.model_dump_json(exclude_defaults=True)
        table.versions.create(number=table.version, content=written, author=author)
    draft.rows = [row for row in draft.rows if row.counts]
    drafting.keep(table, draft)
    drafting.describe(table, draft)
    table.changed = table.retired = False
    table.save()
