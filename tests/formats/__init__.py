"""Files that every later release has to open. Once a release has written a format, never make its files again."""

from pathlib import Path

# A backup, a campaign's file and an exported table in each format, the oldest first.
FOLDERS = [Path(__file__).parent / name for name in ("1", "2")]
KEPT = FOLDERS[0]
BACKUP = KEPT / "backup.woundbook"
CAMPAIGN = KEPT / "campaign.json"
TABLE = KEPT / "table.json"

# A backup whose two journals use every action, with fixes, and struck, skipped and undone entries. Beside it,
# each campaign's entries and its state after every change, oldest first, as that release's API gave them.
EVERY_ACTION = Path(__file__).parent / "1-every-action"

# A backup of two campaigns that the first release could not read again: a note's only words were `{place}`,
# and its place was `_`. In "Wound" an action made it, and in "Fixed" a fix did.
UNREADABLE = Path(__file__).parent / "1-unreadable" / "backup.woundbook"
