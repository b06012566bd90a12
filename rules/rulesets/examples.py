"""What each field of a ruleset's file can look like, for the message about a mistake in it."""

from typing import Any

from rules.rulesets.positions import Path

# A section's own example is under "", and those of its entries, whatever their names, are under ANY.
ANY = "*"
ROW = {
    "": '[[tables.Cuts.rows]], and under it: range = "1-3"',
    "range": 'range = "1-3"',
    "name": 'name = "Gash"',
    "heals": 'heals = "1d6 days"',
    "dc": "dc = 15",
    "at_once": 'at_once = "condition: prone"',
    "until_treated": 'until_treated = "bleeding 1"',
    "until_healed": 'until_healed = "-2 melee"',
    "lasting": 'lasting = "-1 melee"',
    "rules": 'rules = "on surgery: heal"',
}
TABLE = {
    "": '[tables.Cuts], and under it: dice = "1d12"',
    "dice": 'dice = "1d12"',
    "role": 'role = "chart"',
    "adds_wounds": "adds_wounds = true",
    "naturals": "naturals = true",
    "rows": {"": ROW[""], ANY: ROW},
}
TRACK = {
    "": '[tracks.hp], and under it: max = "sheet"',
    "label": 'label = "hit points"',
    "max": 'max = 6, or max = "sheet"',
    "min": "min = -10",
    "start": 'start = 3, or start = "max"',
    "overflows": 'overflows = "flesh"',
    "levels": 'levels = { "1-2" = "-2 all actions" }',
}
CONDITION = {
    "": '[conditions.dazed], and under it: text = "You may move or act."',
    "text": 'text = "You may move or act."',
    "effects": 'effects = "-2 all actions; condition: prone"',
    "stacks": "stacks = true",
    "unable": "unable = true",
    "ends_with_fight": "ends_with_fight = true",
    "rules": 'rules = "after 1 hour: remove dazed"',
}
FILE = {
    "": 'name = "My game"',
    "woundbook": 'woundbook = "ruleset"',
    "format": "format = 1",
    "about": 'about = "Grit runs out first."',
    "stats": "stats = { toughness = 10 }",
    "hit_tracks": 'hit_tracks = ["grit"]',
    "hit_tags": 'hit_tags = ["critical"]',
    "events": 'events = { breather = "10 minutes", surgery = "" }',
    "rules": 'rules = "when hp = 0: die"',
    "built_in_tables": 'built_in_tables = ["slashing"]',
    "procedures": 'procedures = ["first aid"]',
    "settings": "settings = { days_per_month = 28 }",
    "tracks": {"": TRACK[""], ANY: TRACK},
    "conditions": {"": CONDITION[""], ANY: CONDITION},
    "tables": {"": TABLE[""], ANY: TABLE},
}


def example_for(path: Path) -> str:
    """Returns an example of valid TOML for the field at `path`, or else for the nearest section that holds it."""
    section: Any = FILE
    for step in path:
        if isinstance(section, dict):
            section = section.get(ANY) or section.get(str(step)) or section[""]
    return str(section[""] if isinstance(section, dict) else section)
