import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def features_of(rows: list[dict[str, Any]]) -> list[str]:
    found = {
        "death_save": any(
            effect["kind"] == "death_save" for row in rows for effect in row.get("at_once", ())
        ),
        "duration": any(row.get("wound", {}).get("healing", {}).get("dice") for row in rows),
        "location": any(row.get("then") for row in rows),
        "name_ideas": any(row.get("name_ideas") for row in rows),
    }
    return [feature for feature, is_there in found.items() if is_there]


def fill(apps: Apps, schema_editor: object) -> None:
    tables = apps.get_model("injuries", "WoundTable").objects
    for key in list(tables.values_list("key", flat=True)):
        table = tables.get(key=key)
        table.draft_bytes = len(table.draft.encode())
        if table.version:
            content = table.versions.get(number=table.version).content
            table.published_bytes = len(content.encode())
            table.features = features_of(json.loads(content)["rows"])
        table.save(update_fields=["draft_bytes", "published_bytes", "features"])


class Migration(migrations.Migration):
    dependencies = [("injuries", "0002_tables_mark_features_and_sizes")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
