"""Random but playable campaigns. Hypothesis picks a seed and a length; the seed picks the actions."""

import random

from hypothesis import strategies as st

from rules.actions import read_action
from rules.errors import Refused

systems = st.sampled_from(["severity", "charts"])
seeds = st.integers(0, 2**32)
settings = st.fixed_dictionaries(
    {},
    optional={
        "fatigue": st.booleans(),
        "free_fatigue_shifts": st.booleans(),
        "wound_threshold": st.sampled_from(["off", "half_hp", "con", 6]),
        "death_at": st.sampled_from(["minus_ten", "minus_con"]),
        "magic_stops_bleeding": st.booleans(),
        "pain_hinders_saves": st.booleans(),
        "natural_healing": st.booleans(),
    },
)
CHARTS = ["slashing", "piercing", "bludgeoning"]


def newcomer(rng, state):
    sheet = {"name": f"Hero {rng.randrange(10**6)}", "kind": rng.choice(["party", "party", "foe"])}
    if state.system == "charts":
        sheet |= {"max_hp": rng.randint(6, 60), "con": rng.randint(6, 18), "fort": rng.randint(-1, 9)}
        sheet |= {"heal": rng.randint(0, 14), "level": rng.randint(1, 6)}
    return {"type": "add_character", **sheet}


def any_action(rng, state):
    """An action that the state may or may not allow."""
    if len(state.living) < 3:
        return read_action(newcomer(rng, state))
    who, healer = (rng.choice(list(state.characters.values())) for _ in range(2))
    wound = rng.choice([w.id for c in state.roster for w in c.wounds] or ["none"])
    scar = rng.choice([s.id for c in state.roster for s in c.lasting] or ["none"])
    hidden = rng.random() < 0.2
    if state.system == "charts":
        hit = {"type": "damage", "character": who.id, "chart": rng.choice(CHARTS), "hidden": hidden}
        hit["amount"] = max(1, (who.hp or 0) + rng.randint(-4, 3))
        aid = [
            {"type": "pressure", "wound": wound, "healer": healer.id},
            {"type": "treat", "wound": wound, "healer": healer.id},
            {"type": "treat_wound", "wound": wound},
            {"type": "heal", "character": who.id, "amount": rng.randint(1, 30), "magical": True},
            {"type": "restoration", "character": who.id},
        ]
    else:
        hit = {"type": "injury", "character": who.id, "modifier": rng.randint(-2, 4), "hidden": hidden}
        aid = [
            {"type": "push", "wound": wound},
            {"type": "settle_mortal", "wound": wound, "survives": rng.random() < 0.8},
            {"type": "waive_lapse", "wound": wound},
        ]
    unit = rng.choice(["round", "round", "minute", "hour", "day", "week", "month"])
    time = {"type": "advance", "unit": unit, "count": rng.randint(1, 4), "confirm": rng.random() < 0.7}
    care = {
        "carer": rng.choice([None, "Dr Sato"]),
        "skill": rng.randint(0, 9),
        "bed_rest": rng.random() < 0.5,
    }
    others = [
        {"type": "set_care", "character": who.id, **care},
        {"type": "end_fight"},
        {"type": "fatigue", "characters": [who.id], "amount": rng.randint(-2, 4)},
        {"type": "retire", "characters": [who.id]},
        {"type": "recall", "character": who.id},
        {"type": "revive", "character": who.id},
        {"type": "skip"},
        {"type": "downtime", "until": "recovery", "plans": {who.id: care}, "confirm": True},
        {"type": "hide_wound", "wound": wound, "hidden": hidden},
        {"type": rng.choice(["heal_wound", "remove_wound"]), "wound": wound},
        {"type": "add_lasting", "character": who.id, "name": "Scar"},
        {"type": "remove_lasting", "lasting": scar},
        {
            "type": "set_condition",
            "character": who.id,
            "condition": rng.choice(["shock", "unconscious"]),
            "on": hidden,
        },
        {
            "type": "change_settings",
            "settings": {"free_fatigue_shifts": hidden, "pain_hinders_saves": hidden},
        },
    ]
    return read_action(rng.choice([hit, hit, hit, time, time, *rng.sample(aid, 3), *rng.sample(others, 3)]))


def play_at_random(game, seed, steps):
    """Returns what each action that was allowed gave."""
    rng, played = random.Random(seed), []
    for _ in range(steps):
        try:
            played.append(game.play(any_action(rng, game.state)))
        except Refused:
            continue
    return played
