"""Gives words to notes that the first release stored without any, which made their campaigns unreadable.

A note of only `{place}`, on a wound whose place was `_`, was left empty.
"""

import json
from typing import Any

from django.db import migrations
from django.db.models import Q

WORDS = "wounded part"
# How such a note can begin in a snapshot. Any other goes straight on to its text.
SIGNS = ['{"kind":"note"}', '{"kind":"note","name"', '{"kind":"note","amount"', '{"kind":"note","when"']


def repaired(data: Any) -> Any:
    if isinstance(data, list):
        return [repaired(item) for item in data]
    if not isinstance(data, dict):
        return data
    if data.get("kind") == "note" and not data.get("text"):
        return data | {"text": WORDS}
    return {key: repaired(value) for key, value in data.items()}


def repair_json(model: Any, field: str) -> None:
    rows = model.objects.values_list("pk", field).iterator()
    for pk, data in [(pk, data) for pk, data in rows if repaired(data) != data]:
        model.objects.filter(pk=pk).update(**{field: repaired(data)})


def repair_text(model: Any, field: str) -> None:
    suspect = Q(*((f"{field}__contains", sign) for sign in SIGNS), _connector=Q.OR)
    for pk in list(model.objects.filter(suspect).values_list("pk", flat=True)):
        row = model.objects.filter(pk=pk)
        data = repaired(json.loads(row.values_list(field, flat=True).get()))
        row.update(**{field: json.dumps(data, ensure_ascii=False, separators=(",", ":"))})


def repair(apps: Any, schema_editor: Any) -> None:
    repair_json(apps.get_model("injuries", "Wound"), "kind")
    repair_json(apps.get_model("injuries", "Lasting"), "effects")
    repair_text(apps.get_model("journal", "Revision"), "before")
    repair_text(apps.get_model("journal", "Change"), "before")
    repair_text(apps.get_model("journal", "Change"), "after")


class Migration(migrations.Migration):
    dependencies = [("journal", "0002_pending_changes"), ("injuries", "0001_initial")]

    operations = [migrations.RunPython(repair, migrations.RunPython.noop)]
