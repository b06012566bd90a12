"""A sample campaign in each system, played out through the journal like any other."""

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
        return next(c for c in store.present(self.campaign).roster if c.name == name)

    def do(
        self, type: str, dice: dict[str, list[list[int]]] | None = None, who: str = "", **fields: Any
    ) -> None:
        rolls = [
            {"purpose": purpose, "faces": faces} for purpose, each in (dice or {}).items() for faces in each
        ]
        subject = {"character": self[who].id} if who else {}
        perform(
            self.campaign,
            self.campaign.owner,
            read_action({"type": type, "rolls": rolls, **subject, **fields}),
        )

    def last_wound(self, name: str) -> str:
        return self[name].wounds[-1].id


def _severity(table: SampleStory) -> None:
    names = ("Aldric", "Bryn", "Old Pike", "Sister Wren", "Tam")
    table.do(
        "add_party",
        sheets=[{"name": name, "handedness": "left" if name == "Bryn" else "right"} for name in names],
    )
    table.do(
        "injury",
        {"injury": [[12]], "location": [[2]], "duration": [[1, 1]]},
        "Old Pike",
        name="Pierced thigh",
    )
    table.do("end_fight")
    table.do("advance", unit="day", count=16)
    table.do("add_character", name="Toll robber", kind="foe", count=3)
    table.do(
        "injury", {"injury": [[17]], "location": [[3]], "duration": [[1, 1]]}, "Aldric", name="Severed tendon"
    )
    table.do(
        "injury", {"injury": [[11]], "location": [[5]], "duration": [[2, 3]]}, "Bryn", name="Broken wrist"
    )
    table.do("injury", {"injury": [[4]]}, "Tam")
    table.do("end_fight", retire=[c.id for c in store.present(table.campaign).roster if c.kind == "foe"])
    plans = {
        table["Aldric"].id: {"carer": "Sister Wren", "skill": 2, "bed_rest": True},
        table["Bryn"].id: {"carer": "Sister Wren", "skill": 2},
    }
    table.do("downtime", count=2, plans=plans)
    table.do(
        "fatigue", characters=[table["Tam"].id, table["Old Pike"].id], amount=2, reason="Fetching medicine"
    )
    table.do("injury", {"injury": [[8]], "location": [[1]], "duration": [[3, 3]]}, "Tam", name="Concussion")


def _charts(table: SampleStory) -> None:
    columns = ("name", "max_hp", "con", "fort", "heal", "level")
    party = [
        ("Mara", 24, 14, 5, 1, 3),
        ("Gus", 8, 10, 1, 0, 2),
        ("Lena", 14, 12, 3, 9, 3),
        ("Jax", 18, 12, 2, 2, 3),
    ]
    table.do("add_party", sheets=[dict(zip(columns, row, strict=True)) for row in party])
    table.do("damage", {"chart": [[4, 7]]}, "Jax", amount=19, chart="bludgeoning")
    table.do("damage", who="Mara", amount=12)
    table.do("damage", {"chart": [[8, 7]]}, "Mara", amount=13, chart="slashing")
    table.do("pressure", {"pressure": [[15]]}, wound=table.last_wound("Mara"), healer=table["Lena"].id)
    for patient in ("Mara", "Jax"):
        table.do("treat", wound=table.last_wound(patient), healer=table["Lena"].id)
        table.do("advance", {"treat": [[16]]}, unit="minute", count=1)
    table.do("end_fight")
    plans = {table["Mara"].id: {"carer": "Dr Sato", "skill": 9, "bed_rest": True}}
    table.do("downtime", {"recovery": [[6], [4]]}, count=9, unit="day", plans=plans)
    table.do("add_character", name="Thug", kind="foe", count=2, max_hp=9, minor=True)
    table.do("advance", unit="round", count=1)
    table.do("damage", who="Thug 1", amount=5)
    table.do("damage", {"chart": [[4, 9]]}, "Gus", amount=9, chart="slashing")


SAMPLES = {"severity": ("The Salt Road", _severity), "charts": ("The Drowned Mill", _charts)}


@transaction.atomic
def make_sample(owner: User, system: Any) -> Campaign:
    name, play = SAMPLES[system]
    campaign = start_campaign(owner, f"{name} (sample)", system)
    play(SampleStory(campaign))
    return campaign
