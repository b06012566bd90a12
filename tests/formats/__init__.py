"""Files in format 1, which every later release has to open. `make.py` made them."""

from pathlib import Path

KEPT = Path(__file__).parent / "1"
BACKUP = KEPT / "backup.woundbook"
CAMPAIGN = KEPT / "campaign.json"
TABLE = KEPT / "table.json"
