"""Two campaigns with the same visible story, one of which also has hidden wounds.

The visible story is what the GM does in the open, and how each of its rolls comes out. Hit points,
unconsciousness and death may differ between the two, and nothing else that players see.
"""

from dataclasses import replace

from rules.actions import read_action
from rules.danger import dies_in
from rules.dice.formula import parse
from rules.dice.rolls import Dice, FailingDice
from rules.engine.hit import Hit, TableRoll
from rules.errors import Refused, RollRequest
from rules.events import EventKind
from rules.procedures.halving import is_wounding
from rules.scene import Rolled, Scene
from rules.status import status_of
from rules.visibility import visible_state
from tests.strategies import any_action, fields_by_action

CAN_BE_HIDDEN = ("injury", "damage", "roll_table", "add_wound", "add_lasting")


def roll_alike(monkeypatch):
    """Gives the same roll the same total in both campaigns, as when the GM types totals."""
    roll_as_usual = Scene.roll

    def roll(scene, character, purpose, dice, label, bonuses=None, roller=None):
        if isinstance(scene.dice, FailingDice):
            return roll_as_usual(scene, character, purpose, dice, label)
        seed = f"{scene.entry_ref.id}:{scene.state.now}:{label.partition(' (')[0]}"
        faces = Dice(seed).roll(RollRequest(character.id, purpose, dice, label)).faces
        is_check = dice == "1d20" and purpose != "injury"
        return Rolled(parse(dice).total(faces) + 5 * is_check, None, label)

    monkeypatch.setattr(Scene, "roll", roll)


def random_fields(rng, state):
    """Returns a confirmed action's fields: any action, with more hidden wounds and downtime than usual."""
    fields, luck = any_action(rng, state).recorded(), rng.random()
    if len(state.living) >= 3 and luck < 0.3:
        type = rng.choice(["roll_table", "add_wound", "add_wound", "add_lasting", "downtime"])
        fields = {"type": type, **fields_by_action(rng, state)[type]}
        fields |= {"until": rng.choice(["time", "recovery", "fit"])} if type == "downtime" else {}
        fields |= {"hidden": luck < 0.2} if type in CAN_BE_HIDDEN else {}
    if fields["type"] == "damage" and fields["hidden"]:
        # One hit can cost each of several targets a different number of hit points.
        fields["others"] = []
    return fields | {"confirm": True}


def target_of(fields, state):
    injuries = (injury for character in state.roster for injury in (*character.wounds, *character.lasting))
    return next((each for each in injuries if each.id in (fields.get("wound"), fields.get("lasting"))), None)


def has_a_twin(fields, state):
    """False for a reveal, for hiding Constitution damage that was seen, and for a skip to a hidden death."""
    if fields["type"] == "skip":
        seen = visible_state(state)
        return [dies_in(state, each) for each in state.party] == [dies_in(seen, each) for each in seen.party]
    target = target_of(fields, state)
    if target is None or "hidden" not in fields or fields["hidden"] == target.hidden:
        return True
    return fields["hidden"] and not getattr(target, "drained", None)


def in_the_open(fields, state):
    """Returns the fields of the action that is all that players can tell of this one, or None."""
    type, target = fields["type"], target_of(fields, state)
    if target and target.hidden:
        return {"type": "let_go", "character": fields["healer"]} if "healer" in fields else None
    if target and fields.get("hidden"):
        what = "wound" if type == "hide_wound" else "lasting"
        return {"type": f"remove_{what}", what: target.id}
    character = state.characters.get(fields.get("character"))
    if type == "damage" and fields["hidden"]:
        halved = is_wounding(Hit(TableRoll(character), fields["amount"], "hp"), state)
        return fields | {
            "amount": max(1, fields["amount"] // (1 + halved)),
            "no_wound": True,
            "hidden": False,
            "cause": None,
        }
    if type == "set_numbers":
        # The GM types true numbers, which include what is hidden.
        hidden = {name: value - character.visible(name) for name, value in character.tracks.items()}
        return fields | {name: max(0, fields[name] - n) for name, n in hidden.items() if n and name in fields}
    return None if type in CAN_BE_HIDDEN and fields.get("hidden") else fields


def collapses(state, events):
    """Returns who is, or in these events fell, unconscious, and when anyone died."""
    falls = [e.character for e in events if e.kind == EventKind.DIED or e.name == "unconscious"]
    return falls, [(c.dead and c.stopped_at, status_of(c, state).able) for c in state.roster]


def hit_points(state, events):
    """Returns everyone's hit points, and what time has done to them in these events."""
    changes = [
        (e.character, e.kind, e.amount) for e in events if e.kind in (EventKind.BLED, EventKind.RESTED_HP)
    ]
    return changes, [character.tracks.get("hp") for character in state.roster]


class Twins:
    """Plays both campaigns. Each has `state`, `play_entry(number, action)`, which returns events, and `undo`."""

    def __init__(self, secret, plain):
        self.secret, self.plain, self.entries = secret, plain, 0

    def play(self, fields):
        """Returns the events in each campaign, with None where it made no entry; None if neither made one."""
        state, self.entries = self.secret.state, self.entries + 1
        if not has_a_twin(fields, state):
            return None
        open_fields = in_the_open(fields, state)
        try:
            events = self.secret.play_entry(self.entries, read_action(fields))
        except Refused:
            return None
        try:
            return events, open_fields and self.plain.play_entry(self.entries, read_action(open_fields))
        except Refused:
            # With nothing visible to act on, these turn to hidden wounds.
            assert fields["type"] in ("restoration", "skip", "downtime")
        if fields["type"] == "restoration":
            return events, None
        # Time that the GM lets pass for a hidden wound alone would be a different visible story.
        self.secret.undo()
        return None

    def differ_in(self, aspect, played):
        events, plain_events = played
        return aspect(self.secret.state, events) != aspect(self.plain.state, plain_events or [])

    def take_back(self, played):
        """Undoes what made the two differ, and treats the hidden wounds so that the story can go on."""
        for game, events in zip((self.secret, self.plain), played, strict=True):
            if events is not None:
                game.undo()
        for character in self.secret.state.roster:
            for wound in character.wounds:
                if wound.hidden and not wound.treated:
                    self.play({"type": "treat_wound", "wound": wound.id})


def without_bookkeeping(character):
    """Returns a veiled character less what no page shows."""
    return replace(
        character,
        wounds=[replace(wound, drained={}) for wound in character.wounds],
        past=tuple(replace(wound, drained={}) for wound in character.past if wound.ended == "healed"),
        lasting=tuple(replace(scar, order=0) for scar in character.lasting),
        death=None,
        marks=(),
        cleared=(),
        care_unseen=False,
        downtime_rest=character.downtime_rest if character.wounds else None,
    )
