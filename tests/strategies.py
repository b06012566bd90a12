"""Random but playable campaigns. Hypothesis picks a seed and a length; the seed picks the actions."""

import random

from hypothesis import strategies as st

from rules.actions import ACTIONS, read_action
from rules.actions.events import events_on_offer
from rules.errors import Refused
from rules.rulesets import builtin
from tests.random_rulesets import random_ruleset

systems = st.sampled_from(["severity", "charts"])
seeds = st.integers(0, 2**32)
rulesets = seeds.map(random_ruleset)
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


ROWS = [
    *({"table": "injury", "row": f"{severity} wound"} for severity in ("Light", "Medium", "Heavy", "Mortal")),
    {"table": "slashing", "row": "Leg Wound"},
    {"table": "piercing", "row": "Torso Puncture"},
    {"table": "bludgeoning", "row": "Broken Arm"},
]
PLACES = [None, "head", "left_arm", "right_leg", "torso"]
HEALINGS = [
    {"by": "never"},
    {"by": "weekly"},
    {"by": "time", "dice": "1d6", "unit": "day"},
    {"by": "time", "dice": "5", "unit": "minute"},
]
LASTING_EFFECTS = [
    {"kind": "modifier", "name": "all_actions", "amount": -1},
    {"kind": "modifier", "name": "fort", "amount": -2},
    {"kind": "modifier", "name": "melee", "amount": -1, "when": "with the {place}"},
    {"kind": "condition", "name": "nauseated"},
    {"kind": "fatigue", "amount": 1},
    {"kind": "note", "text": "It aches."},
]
EFFECTS = [*LASTING_EFFECTS, {"kind": "bleeding", "amount": 1}, {"kind": "shock"}]
# How often each action is tried, where that is not once. Hits and time make the story move.
WEIGHTS = {"damage": 12, "injury": 12, "advance": 8, "pressure": 3, "treat": 3, "heal": 3, "push": 2}
WEIGHTS_WITH_RULES = WEIGHTS | {"event": 4, "set_condition": 4, "roll_table": 4, "skip": 2, "revive": 2}


def is_built_in(ruleset):
    return any(ruleset.text.strip() == builtin.ruleset(key).text.strip() for key in ("severity", "charts"))


def new_sheet(rng, state):
    sheet = {"name": f"Hero {rng.randrange(10**6)}", "kind": rng.choice(["party", "party", "foe"])}
    if not is_built_in(state.ruleset):
        numbers = {track.name: rng.randint(4, 20) for track in state.ruleset.sheet_tracks}
        numbers |= {
            name: max(1, stat.default + rng.randint(-1, 2)) for name, stat in state.ruleset.stats.items()
        }
        sheet |= {"numbers": numbers, "minor": sheet["kind"] == "foe" and rng.random() < 0.3}
    elif state.ruleset.hit_tracks:
        sheet |= {"max_hp": rng.randint(6, 60), "con": rng.randint(6, 18), "fort": rng.randint(-1, 9)}
        sheet |= {"heal": rng.randint(0, 14), "level": rng.randint(1, 6)}
    return sheet


def fields_by_action(rng, state):
    """Returns random fields for every action. The state may or may not allow them."""
    characters = list(state.characters.values())
    wounds = [wound for character in state.roster for wound in character.wounds]
    who, healer, other = rng.choices(state.living if rng.random() < 0.9 else characters, k=3)
    hidden, coin = rng.random() < 0.2, rng.random() < 0.5
    has_hit_points = bool(state.ruleset.hit_tracks)

    def one_of(things, holds=lambda _: True):
        return rng.choice([thing.id for thing in things if holds(thing)] or ["none"])

    def some_of(**fields):
        return dict(rng.sample(list(fields.items()), rng.randint(1, min(3, len(fields)))))

    def effects(choices):
        return rng.sample(choices, rng.randint(0, 2))

    character, wound = {"character": who.id}, {"wound": one_of(wounds)}
    untreated = {"wound": one_of(wounds, lambda each: not each.treated)}
    scar = {"lasting": one_of([each for c in state.roster for each in c.lasting])}
    cause = {"cause": f"Ogre {state.day}" if coin else None}
    hit = character | cause | {"hidden": hidden, "others": [other.id] * (rng.random() < 0.15)}
    confirm, rest = {"confirm": rng.random() < 0.7}, rng.choice(["sleep", "sleep", "none", "full"])
    unit = rng.choice(["round", "round", "minute", "hour", "day", "week", "month"])
    time = {"unit": unit, "count": rng.randint(1, 4), "rest": rest} | confirm
    care = {"carer": rng.choice([None, "Dr Sato", healer.name]), "skill": rng.randint(0, 9), "bed_rest": coin}
    described = {"name": "Burn", "location": rng.choice(PLACES), "text": "From a torch."} | cause
    kind = {"dc": rng.randint(5, 25), "healing": rng.choice(HEALINGS)}
    kind |= {"until_treated": effects(EFFECTS), "until_healed": effects(LASTING_EFFECTS)}
    lasting = described | {"grade": rng.choice(["light", "severe"]), "effects": effects(LASTING_EFFECTS)}
    numbers = {"hp": rng.randint(-12, 6), "con_damage": rng.randint(0, 9)} if has_hit_points else {}
    condition = rng.choice(["shock", "unconscious", "dying", "prone", "dead"])
    fields = {
        "add_character": new_sheet(rng, state) | {"count": rng.choice([1, 1, 2])},
        "add_party": {"sheets": [new_sheet(rng, state)]},
        "edit_character": character | some_of(**new_sheet(rng, state), handedness="left"),
        "retire": {"characters": [who.id]},
        "bench": {"characters": [who.id], "on": coin},
        "recall": {"character": one_of(characters, lambda each: each.retired)} | confirm,
        "revive": {"character": one_of(characters, lambda each: each.dead)},
        "replace": new_sheet(rng, state)
        | {"character": one_of(characters, lambda each: each.dead), "kind": "party", "minor": False},
        "advance": time | {"travel": hidden and rest != "full" and unit in ("day", "week")},
        "skip": confirm,
        "downtime": time
        | {"until": rng.choice(["time", "recovery"]), "plans": {who.id: care}, "discharge": coin},
        "end_fight": {"retire": [c.id for c in state.roster if c.kind == "foe" and hidden]},
        "event": {"name": "surgery", "characters": [who.id]} | confirm,
        "change_ruleset": {"text": f"{state.ruleset.text}\n"} | confirm,
        "fatigue": {"characters": [who.id], "amount": rng.randint(-2, 4)},
        "exert": character | {"buys": "advantage"},
        "draw": character | {"slots": rng.randint(0, 5), "backpack": coin},
        "injury": hit | {"modifier": rng.randint(-2, 4)},
        "roll_table": hit | {"table": rng.choice(["injury", *CHARTS])},
        "push": {"wound": one_of(wounds, lambda each: each.kind.pushed)},
        "settle_mortal": {"wound": one_of(wounds, lambda each: each.kind.survived), "survives": not hidden},
        "damage": hit
        | {"amount": max(1, who.tracks.get("hp", 0) + rng.randint(-4, 3)), "chart": rng.choice(CHARTS)},
        "heal": character | {"amount": rng.randint(1, 30), "magical": True},
        "pressure": untreated | {"healer": healer.id},
        "treat": untreated | {"healer": healer.id},
        "let_go": character,
        "restoration": character,
        "set_care": character | care,
        "set_numbers": character | some_of(**numbers, fatigue=rng.randint(0, 6)) | confirm,
        "set_condition": character | {"condition": condition, "on": rng.random() < 0.3},
        "change_settings": {
            "settings": some_of(
                free_fatigue_shifts=coin,
                pain_hinders_saves=coin,
                natural_healing=coin,
                death_at=rng.choice(["minus_ten", "minus_con"]),
            )
        }
        | confirm,
        "add_wound": character
        | {"hidden": hidden}
        | ({"taken_day": -400, "healed_day": -9 if coin else None} if state.now % 42 == 6 else {})
        | ({"like": rng.choice(ROWS)} if coin else described | kind),
        "edit_wound": wound
        | some_of(**described, **kind, treated=coin, due_day=state.day + 9, taken_day=state.day),
        "worsen_wound": wound | {"like": rng.choice(ROWS)},
        "treat_wound": untreated,
        "heal_wound": wound | {"leaves": rng.choice(["usual", "nothing", "light"])},
        "remove_wound": wound,
        "hide_wound": wound | {"hidden": coin},
        "waive_lapse": {"wound": one_of(wounds, lambda each: each.record.lapsed)},
        "add_lasting": character | lasting | {"hidden": hidden},
        "edit_lasting": scar | some_of(**lasting, hidden=coin, since_day=state.day),
        "remove_lasting": scar,
        "start_night": {"number": 3, "date": "2027-01-02", "name": "The mill" * coin},
        "note": {"text": "It rains.", "shared": coin},
    }
    return fields if is_built_in(state.ruleset) else fitted_to_ruleset(fields, rng, state)


def fitted_to_ruleset(fields, rng, state):
    """Returns the fields of every action, with those that name something of Severity or Charts replaced."""
    ruleset, tables = state.ruleset, [each.table for each in state.table_set.in_play]
    charts = [table.name for table in tables if table.role == "chart"]
    rows = [{"table": t.name, "row": row.name} for t in tables for row in t.rows if row.wound and row.name]
    hit = {"chart": rng.choice(charts or [None]), "tags": [t for t in ruleset.hit_tags if rng.random() < 0.3]}
    condition = {"condition": rng.choice([*ruleset.conditions, "prone"]), "on": (on := rng.random() < 0.7)}
    condition |= {"stacks": rng.choice([None, None, 2]), "count": rng.choice([None, 3]) if on else None}
    own = {
        "damage": hit | {"amount": rng.randint(1, 12), "track": rng.choice([None, *ruleset.hit_tracks])},
        "injury": hit,
        "roll_table": {"table": rng.choice([table.name for table in tables] or CHARTS)},
        "event": {"name": rng.choice(events_on_offer(state) or ["surgery"])},
        "heal": {"magical": rng.random() < 0.5},
        "set_condition": condition | {"unit": rng.choice(["round", "hour", "day"])},
        "worsen_wound": {"like": rng.choice(rows or ROWS)},
        "add_wound": {"like": rng.choice(rows or ROWS)},
    }
    if ruleset.name == "Random" and rng.random() < 0.7:
        own["change_ruleset"] = {"text": random_ruleset(rng.randrange(1_000))}
    fields = {type: each | own.get(type, {}) for type, each in fields.items()}
    values = {name: rng.randint(0, 4) for name in ruleset.tracks if rng.random() < 0.5}
    fields["set_numbers"] = {"character": fields["heal"]["character"], "tracks": values, "confirm": True}
    # Only the table can make a check that has no dice.
    answers = [{"purpose": "check", "passed": rng.random() < 0.5} for _ in range(rng.choice([0, 20]))]
    return {type: each | {"rolls": answers} for type, each in fields.items()} if answers else fields


def any_action(rng, state):
    """Returns an action of the state's ruleset. A new action fails here until `fields_by_action` has it."""
    if len(state.living) < 3:
        return read_action({"type": "add_character", **new_sheet(rng, state)})
    types = [type for type, action in ACTIONS.items() if action.is_of_use(state)]
    weights = WEIGHTS if is_built_in(state.ruleset) else WEIGHTS_WITH_RULES
    [type] = rng.choices(types, [weights.get(each, 1) for each in types])
    return read_action({"type": type, **fields_by_action(rng, state)[type]})


def play_at_random(game, seed, steps):
    """Returns what each action that was allowed gave."""
    rng, played = random.Random(seed), []
    for _ in range(steps):
        try:
            played.append(game.play(any_action(rng, game.current)))
        except Refused:
            continue
    return played
