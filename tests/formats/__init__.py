"""Files in format 1, which every later release has to open. The first release wrote them: never make them again."""

from pathlib import Path

KEPT = Path(__file__).parent / "1"
BACKUP = KEPT / "backup.woundbook"
CAMPAIGN = KEPT / "campaign.json"
TABLE = KEPT / "table.json"

# A backup whose two journals use every action, with fixes, and struck, skipped and undone entries. Beside it,
# each campaign's entries and its state after every change, oldest first, as that release's API gave them.
EVERY_ACTION = Path(__file__).parent / "1-every-action"

# A backup of two campaigns that the first release could not read again: a note's only words were `{place}`,
# and its place was `_`. In "Wound" an action made it, and in "Fixed" a fix did.
UNREADABLE = Path(__file__).parent / "1-unreadable" / "backup.woundbook"
