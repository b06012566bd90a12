"""What a form is about, and what it can offer to pick from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from calendars.dates import Dates
from campaigns.models import Campaign
from rules.locations import limb_of, location_in_words
from rules.state import Character, Lasting, State, Wound
from rules.status import GRAVITY, status_of
from rules.tables.table import Role
from rules.tables.table_set import TableSet
from tables.table_sets import table_set_of

Choices = list[tuple[str, str]]
# Names are offered after every hit, so they come from the first few tables that have any.
TABLES_OF_IDEAS = 5


@dataclass
class FormContext:
    campaign: Campaign
    # The present or, when an entry is being fixed, the campaign as it stood before that entry.
    state: State
    dates: Dates
    # The ids that the form was opened for, by field: a character, a wound or a lasting effect.
    about: Mapping[str, object]

    @cached_property
    def table_set(self) -> TableSet:
        return table_set_of(self.campaign)

    @cached_property
    def character(self) -> Character | None:
        named = self.about.get("wound") or self.about.get("lasting")
        owners = (
            c for c in self.state.characters.values() if any(injury.id == named for injury in c.injuries)
        )
        return self.state.characters.get(str(self.about.get("character"))) or next(owners, None)

    @cached_property
    def wound(self) -> Wound | None:
        wounds = self.character.wounds if self.character else []
        return next((wound for wound in wounds if wound.id == self.about.get("wound")), None)

    @cached_property
    def lasting(self) -> Lasting | None:
        scars = self.character.lasting if self.character else ()
        return next((scar for scar in scars if scar.id == self.about.get("lasting")), None)

    def characters(self) -> Choices:
        return [(character.id, character.name) for character in self.state.characters.values()]

    def living(self) -> Choices:
        return [(character.id, character.name) for character in self.state.living]

    def carers(self) -> list[tuple[str, int]]:
        """The party and whoever is giving care now, each with their skill."""
        skills = {each.name: each.heal for each in self.state.party}
        skills |= {each.care.carer: each.care.skill for each in self.state.roster if each.care.carer}
        return list(skills.items())

    def wounds(self) -> Choices:
        owners = [self.character] if self.character and "character" in self.about else self.state.roster
        return [(wound.id, f"{owner.name}: {wound.name}") for owner in owners for wound in owner.wounds]

    def scars(self) -> Choices:
        return [
            (scar.id, f"{owner.name}: {scar.name}") for owner in self.state.roster for scar in owner.lasting
        ]

    def tables(self, role: Role | None = None) -> Choices:
        return [(e.key, e.name) for e in self.table_set.picked if role in (None, e.role)]

    def rows(self) -> Choices:
        found = {
            f"{published_table.key}/{row.name}": f"{row.name} ({published_table.name})"
            for published_table in self.table_set.picked
            for row in published_table.table.rows
            if row.wound and row.name
        }
        return list(found.items())

    def places(self) -> list[str]:
        """Those of the usual hit locations, and of any that a character in play has."""
        had = {character.location_table for character in self.state.roster}
        tables = [
            self.table_set.find("location"),
            *(e for e in self.table_set.with_role("location") if e.key in had),
        ]
        places = (row.location or "" for published_table in tables for row in published_table.table.rows)
        sided = (place.replace("dominant_", "right_").replace("other_", "left_") for place in places)
        return [location_in_words(place) for place in dict.fromkeys(sided) if place]

    def conditions(self) -> list[str]:
        present = status_of(self.character, self.state.settings).conditions if self.character else ()
        return list(dict.fromkeys([*present, *GRAVITY]))

    def wound_names(self) -> list[str]:
        """The tables' ideas that fit the wound's severity and place."""
        wound = self.wound
        if not (wound and wound.location and wound.kind.severity):
            return []
        tables = islice((e for e in self.table_set.picked if "name_ideas" in e.features), TABLES_OF_IDEAS)
        rows = (row for published_table in tables for row in published_table.table.rows if row.wound)
        ideas = (
            i
            for row in rows
            if row.wound and row.wound.severity == wound.kind.severity
            for i in row.name_ideas
        )
        fitting = (
            i
            for i in ideas
            if i.location in (None, wound.location) and i.limb in (None, limb_of(wound.location))
        )
        return list(dict.fromkeys(idea.name for idea in fitting))
