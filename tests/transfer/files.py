"""Comparing campaigns' files."""

import json
import re


def gist(data):
    """A file without what an upload renews: orders, and tables' keys."""
    text = data.decode()
    for table in json.loads(data).get("tables", []):
        text = text.replace(table["key"], (table.get("published") or table["draft"]["head"])["name"])
    file = json.loads(re.sub(r'"order": ?\d+', '"order": 0', text))
    return file | {"tables": sorted(file.get("tables", []), key=lambda table: table["key"])}
