"""Copies a campaign's past until it has at least so many entries: `python -m benchmarks.multiply ID ENTRIES`.

Each copy has its own entries, changes, revisions, mentions, ended wounds and retired foes. The campaign must be
alone in its database, with no open wound in the party.
"""

import os
import sys

import django
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max

from campaigns.secrets import new_id
from rules.entry_ref import EntryRef

# An id has 12 hexadecimal digits. A copy's begins with its number.
KEY = 'SUBSTR(CAST(10000 + copy AS TEXT), 2, 4) || SUBSTR("{}", 1, 8)'


def copy_rows(model, copies: int, where: str = "TRUE", **changed: str) -> None:
    quote = connection.ops.quote_name
    columns = [field.column for field in model._meta.concrete_fields]
    changed["id"] = shifted("id", last_id(model))
    table, values = quote(model._meta.db_table), (changed.get(column, quote(column)) for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(copy) AS (SELECT 1 UNION ALL SELECT copy + 1 FROM copies WHERE copy < {copies}) "
            f"INSERT INTO {table} ({', '.join(map(quote, columns))}) "
            f"SELECT {', '.join(values)} FROM copies CROSS JOIN {table} WHERE {where} ORDER BY copy, id"
        )
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)


def last_id(model) -> int:
    return model.objects.aggregate(last=Max("pk", default=0))["last"]


def shifted(column: str, step: int) -> str:
    return f'"{column}" + CAST(copy AS BIGINT) * {step}'


@transaction.atomic
def multiply(campaign_id: str, entries: int) -> None:
    names = (
        "journal.Entry journal.Change journal.Revision journal.Mention characters.Character injuries.Wound"
    )
    entry, change, revision, mention, character, wound = map(apps.get_model, names.split())
    campaign = apps.get_model("campaigns.Campaign").objects.get(pk=campaign_id)
    copies = (entries - 1) // entry.objects.count()
    number, key = shifted("number", campaign.version), KEY.format("key")
    order = shifted("order", EntryRef("", campaign.version).order_for(0))
    party = ", ".join(str(row.pk) for row in character.objects.filter(retired=False))
    foe = shifted("character_id", last_id(character))
    owner = f"CASE WHEN character_id IN ({party}) THEN character_id ELSE {foe} END"
    links = {"entry_id": entry, "change_id": change, "replaced_by_id": change}
    links = {column: shifted(column, last_id(model)) for column, model in links.items()}
    revision_id = shifted("revision_id", last_id(revision))

    copy_rows(character, copies, "retired", key=key, order=order)
    copy_rows(wound, copies, key=key, order=order, character_id=owner)
    copy_rows(entry, copies, key=key, number=number)
    copy_rows(change, copies, entry=KEY.format("entry"), number=number)
    copy_rows(revision, copies, **links)
    copy_rows(apps.get_model("journal.RevisionSnapshot"), copies, revision_id=revision_id)
    copy_rows(mention, copies, number=number, character_id=owner)
    campaign.version, campaign.cache_key = campaign.version * (copies + 1), new_id()
    campaign.save()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    multiply(sys.argv[1], int(sys.argv[2]))
    # What each database would have done by itself as it grew.
    with connection.cursor() as cursor:
        cursor.execute(
            "VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)"
        )
