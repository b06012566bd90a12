"""Checks the importer against a folder of published tables: python tests/samples/check_tables.py FOLDER

The folder holds the files in tables/, and in expected.json what each should read as.
"""

import json
import sys
from pathlib import Path

from rules.tables.coverage import gaps
from tables.importers import Unreadable, read_file, summary


def outline(reading):
    table = summary([reading])["tables"][0]
    rows = table["rows"]
    missing = gaps(table["dice"], [(row["low"], row["high"]) for row in rows])
    return {
        "name": table["name"],
        "dice": table["dice"],
        "rows": len(rows),
        "first": rows[0],
        "last": rows[-1],
        "gaps": [list(gap) for gap in missing],
    }


def results(path, expected):
    """For each table, what is wrong with it, or None."""
    try:
        found = [outline(reading) for reading in read_file(path.read_bytes(), path.name)]
    except Unreadable as error:
        return [str(error)] * len(expected)
    if len(found) != len(expected):
        return [f"{len(found)} tables, not {len(expected)}"] * len(expected)
    return [None if a == b else f"read {a}, expected {b}" for a, b in zip(found, expected, strict=True)]


def main(folder):
    files = json.loads((folder / "expected.json").read_bytes())["tables"]
    checks = [(name, fault) for name in files for fault in results(folder / "tables" / name, files[name])]
    failures = [f"{name}: {fault}" for name, fault in checks if fault]
    print(*failures, f"{len(checks) - len(failures)} passed, {len(failures)} failed", sep="\n")
    return 1 if failures or not checks else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
