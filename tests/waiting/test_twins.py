"""A phone's forms, rolls, errors and requests read the same with hidden wounds as without."""

import random
import re
from datetime import timedelta
from hashlib import shake_128

import pytest

from characters.models import Player
from rules.rulesets.reader import read_ruleset
from tests.play.test_twins import DIGESTS, Twin
from tests.twins import Twins
from tests.waiting.conftest import set_up
from tests.waiting.people import Board, Phone

STEPS = 24
# Nothing here kills, knocks out or changes a track, so nothing at all may differ.
PLAGUES = """
woundbook = "ruleset"
format = 1
name = "Plagues"
procedures = ["first aid"]
stats = { heal = { default = 0 }, fort = { default = 0 } }
events = { "first aid" = "", salve = "" }
conditions.feverish = { rules = "every day: check Sweat (1d4 >= 3); pass: remove feverish" }
"""
WOUNDS = [
    {
        "name": "Fever",
        "rules": ["every day: check Grit (1d6 >= 6); pass: heal", "on salve: check Salve; pass: heal"],
    },
    {
        "name": "Rash",
        "rules": ["at once: add feverish", "on first aid: check Binding (1d8 >= 5); pass: heal"],
    },
    {"name": "Thorn", "dc": 12, "rules": ["on exorcism: check Faith (2d6 >= 7); pass: heal"]},
]
IDS = re.compile(r"(roll/|take-back/|request-)[0-9a-f]{12}")


class Table:
    """A campaign with a GM at the board, and a player of two of its three characters."""

    def __init__(self, game, role):
        set_up(game, players_roll=True)
        self.phone, self.board = Phone(game, "A", "B", role=role), Board(game)

    def page(self):
        return IDS.sub("", DIGESTS.sub("", self.phone.html).replace(self.phone.url.split("/")[2], ""))

    def forms(self):
        return list(self.phone.forms().values())

    def finish(self):
        """The GM deals with all that is theirs: approves requests, and fails every hidden check."""
        while buttons := re.search(
            r">(Approve|Go ahead)<|your roll.*?>(Failed)<", "".join(self.board.waiting), re.DOTALL
        ):
            form = self.board.tap(buttons[1]) if buttons[1] else self.board.post(self._hidden_check())
            while not form.is_done and form.answers:
                form = form.answer("failed")
            if not form.is_done:
                self.board.tap("(?:Decline|Cancel)")

    def _hidden_check(self):
        return re.search(r'your roll.*?formaction="([^"]*failed)"', "".join(self.board.waiting), re.DOTALL)[1]


@pytest.mark.sweep
@pytest.mark.parametrize("role", ["take_part", "trusted"])
def test_a_phone_is_asked_offered_and_told_the_same(gm, monkeypatch, role):
    monkeypatch.setattr("waiting.requests.MAX_A_MINUTE", STEPS)
    monkeypatch.setattr("play.taking_part.pending.SHOWN_AT_LEAST", timedelta(0))
    # Woundbook’s own dice then fall alike in both.
    monkeypatch.setattr("rules.dice.rolls.shake_128", lambda which: shake_128())
    twins = Twins(*(Twin(gm, read_ruleset(PLAGUES), monkeypatch) for _ in range(2)))
    for name in "ABC":
        twins.play({"type": "add_character", "name": name})
    Player.objects.all().delete()
    tables = [Table(game, role) for game in (twins.secret, twins.plain)]
    rng, ids, seen = random.Random(2), list(twins.secret.state.characters), ""
    for step in range(STEPS):
        if step % 4 == 0:
            for hidden in True, False:
                wound = rng.choice(WOUNDS)
                name = {"name": f"Secret {wound['name']}"} if hidden else {}
                twins.play(
                    wound | name | {"type": "add_wound", "character": rng.choice(ids), "hidden": hidden}
                )
        twins.entries += 1
        monkeypatch.setattr("journal.perform.new_id", lambda: f"{twins.entries:012}")
        has_rolls = bool(tables[0].phone.rolls)
        which = 0 if has_rolls else rng.randrange(len(tables[0].forms()))
        typed = {
            "dice": rng.choice(["=1", "=9", "99", "passed"]),
            "answer": "",
            "modifier": rng.choice(["", "x"]),
        }
        told = []
        for table in tables:
            if step % 3 == 0 and not has_rolls:
                table.board.do("advance/?count=1&unit=day")
            else:
                told.append(table.phone.send(table.forms()[which], **typed))
            table.finish()
        assert told[:1] == told[1:], step
        page = tables[0].page()
        assert page == tables[1].page(), step
        seen += page + "".join(told)
    assert "Secret" not in seen
    assert all(
        words in seen for words in ("Your roll", "Grit for Fever", "Give first aid", "does not fit", "Done.")
    )
    assert "Secret" in tables[0].board.journal
