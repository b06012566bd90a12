"""A sample campaign in each system, made by playing real actions."""

from typing import Any

from django.db import transaction

from campaigns.creating import start_campaign
from campaigns.models import Campaign, User
from journal import store
from journal.perform import perform
from rules.actions import read_action
from rules.state import Character


class SampleStory:
    """Plays actions by characters' names, with the dice that make the story come out as written."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def __getitem__(self, name: str) -> Character:
        return next(c for c in store.current_state(self.campaign).roster if c.name == name)

    def play(
        self, type: str, dice: dict[str, list[list[int]]] | None = None, who: str = "", **fields: Any
    ) -> None:
        """Plays an action on the character named `who`. `dice` has the faces of each roll, by purpose."""
        rolls = [
            {"purpose": purpose, "faces": faces} for purpose, each in (dice or {}).items() for faces in each
        ]
        subject = {"character": self[who].id} if who else {}
        action = read_action({"type": type, "rolls": rolls, **subject, **fields})
        perform(self.campaign, self.campaign.owner, action)

    def last_wound_id(self, name: str) -> str:
        return self[name].wounds[-1].id


def _play_severity_sample(story: SampleStory) -> None:
    def injure(who: str, check: int, location: int, duration: list[int], name: str) -> None:
        story.play(
            "injury", {"injury": [[check]], "location": [[location]], "duration": [duration]}, who, name=name
        )

    names = ("Aldric", "Bryn", "Old Pike", "Sister Wren", "Tam")
    sheets = [{"name": name, "handedness": "left" if name == "Bryn" else "right"} for name in names]
    story.play("add_party", sheets=sheets)
    injure("Old Pike", 12, 2, [1, 1], "Pierced thigh")
    story.play("end_fight")
    story.play("advance", unit="day", count=16)
    story.play("add_character", name="Toll robber", kind="foe", count=3)
    injure("Aldric", 17, 3, [1, 1], "Severed tendon")
    injure("Bryn", 11, 5, [2, 3], "Broken wrist")
    story.play("injury", {"injury": [[4]]}, "Tam")
    story.play(
        "end_fight", retire=[c.id for c in store.current_state(story.campaign).roster if c.kind == "foe"]
    )
    plans = {
        story["Aldric"].id: {"carer": "Sister Wren", "skill": 2, "bed_rest": True},
        story["Bryn"].id: {"carer": "Sister Wren", "skill": 2},
    }
    story.play("downtime", count=2, plans=plans)
    story.play(
        "fatigue", characters=[story["Tam"].id, story["Old Pike"].id], amount=2, reason="Fetching medicine"
    )
    injure("Tam", 8, 1, [3, 3], "Concussion")


def _play_charts_sample(story: SampleStory) -> None:
    columns = ("name", "max_hp", "con", "fort", "heal", "level")
    party = [
        ("Mara", 24, 14, 5, 1, 3),
        ("Gus", 8, 10, 1, 0, 2),
        ("Lena", 14, 12, 3, 9, 3),
        ("Jax", 18, 12, 2, 2, 3),
    ]
    story.play("add_party", sheets=[dict(zip(columns, row, strict=True)) for row in party])
    story.play("damage", {"chart": [[4, 7]]}, "Jax", amount=19, chart="bludgeoning")
    story.play("damage", who="Mara", amount=12)
    story.play("damage", {"chart": [[8, 7]]}, "Mara", amount=13, chart="slashing")
    story.play("pressure", {"pressure": [[15]]}, wound=story.last_wound_id("Mara"), healer=story["Lena"].id)
    for patient in ("Mara", "Jax"):
        story.play("treat", wound=story.last_wound_id(patient), healer=story["Lena"].id)
        story.play("advance", {"treat": [[16]]}, unit="minute", count=1)
    story.play("end_fight")
    plans = {story["Mara"].id: {"carer": "Dr Sato", "skill": 9, "bed_rest": True}}
    story.play("downtime", {"recovery": [[6], [4]]}, count=9, unit="day", plans=plans)
    story.play("add_character", name="Thug", kind="foe", count=2, max_hp=9, minor=True)
    story.play("advance", unit="round", count=1)
    story.play("damage", who="Thug 1", amount=5)
    story.play("damage", {"chart": [[4, 9]]}, "Gus", amount=9, chart="slashing")


SAMPLES = {
    "severity": ("The Salt Road", _play_severity_sample),
    "charts": ("The Drowned Mill", _play_charts_sample),
}


@transaction.atomic
def make_sample(owner: User, system: Any) -> Campaign:
    name, play = SAMPLES[system]
    campaign = start_campaign(owner, f"{name} (sample)", system)
    play(SampleStory(campaign))
    return campaign
