"""Upgrades characters stored in format 1, which had a fixed field for each number in place of stats and tracks."""

from typing import Any

from rules.values import MAX_POINTS

# Each of those fields, with what it was if it was left out.
FIELDS = {
    "max_hp": None,
    "hp": None,
    "con": 10,
    "con_damage": 0,
    "con_unseen": 0,
    "fort": 0,
    "heal": 0,
    "level": 1,
}
FIELDS |= {"fatigue": 0, "fatigue_unseen": 0}


def character(stored: dict[str, Any]) -> dict[str, Any]:
    """Upgrades a stored character: format 1's number fields become stats and tracks, and each wound is upgraded."""
    old = FIELDS | stored
    new = {name: value for name, value in stored.items() if name not in FIELDS} | {
        "stats": {"fort": old["fort"], "heal": old["heal"]},
        "tracks": {"fatigue": old["fatigue"]},
        "unseen": {
            name: old[f]
            for name, f in [("fatigue", "fatigue_unseen"), ("con_damage", "con_unseen")]
            if old[f]
        },
    }
    if old["hp"] is not None:
        new["stats"] |= {"con": old["con"], "level": old["level"]}
        new["tracks"] |= {"hp": _within_limit(old["hp"]), "con_damage": _within_limit(old["con_damage"])}
        new["maxima"] = {"hp": old["max_hp"]}
    lists = {name: new[name] for name in ("wounds", "past") if isinstance(new.get(name), list)}
    return new | {name: [wound(each) for each in wounds] for name, wounds in lists.items()}


def wound(stored: Any) -> Any:
    """Upgrades a stored wound: its `con_drained` moves into `drained`, under the track's name."""
    if not isinstance(stored, dict) or "con_drained" not in stored:
        return stored
    new = {name: value for name, value in stored.items() if name != "con_drained"}
    return new | {"drained": {"con_damage": stored["con_drained"]}} if stored["con_drained"] else new


def _within_limit(value: Any) -> Any:
    """Returns a track's value within today's limit. Only someone long dead could be past it."""
    return max(-MAX_POINTS, min(value, MAX_POINTS)) if isinstance(value, int) else value
