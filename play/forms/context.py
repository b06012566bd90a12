"""The campaign as a form sees it: the form's subject, and the choices for its lists."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from calendars.dates import Dates
from campaigns.models import Campaign
from journal.carers import recent_carers
from play.forms.carers import CarerChoices
from play.forms.relevance import Relevance
from rules.actions.events import events_on_offer
from rules.locations import limb_of, location_in_words
from rules.state import Character, Lasting, State, Wound
from rules.status import status_of
from rules.tables.builtin import AILMENTS
from rules.tables.table import Role
from rules.tables.table_set import PublishedTable, TableSet
from rules.words import capital
from tables.table_sets import table_set_of

Choices = list[tuple[str, str]]
# A campaign can have a thousand tables in play, so a form reads the rows of only a few.
MAX_TABLES_LISTED, MAX_ROWS_LISTED = 20, 500
MAX_TABLES_SUGGESTING = 5


@dataclass
class FormContext:
    campaign: Campaign
    # The current state or, when an entry is being fixed, the state before that entry.
    state: State
    dates: Dates
    # The ids that the form was opened for, by field: a character, a wound or a lasting effect.
    about: Mapping[str, object]

    @cached_property
    def table_set(self) -> TableSet:
        return table_set_of(self.campaign).with_own(self.state.ruleset.tables)

    @cached_property
    def relevance(self) -> Relevance:
        return Relevance(self.state, self.table_set)

    @cached_property
    def character(self) -> Character | None:
        """The character whom the form is about, or who has the wound or lasting effect that it is about."""
        id = self.about.get("wound") or self.about.get("lasting")
        owners = (c for c in self.state.characters.values() if any(each.id == id for each in c.injuries))
        return self.state.characters.get(str(self.about.get("character"))) or next(owners, None)

    @cached_property
    def wound(self) -> Wound | None:
        wounds = self.character.wounds if self.character else []
        return next((wound for wound in wounds if wound.id == self.about.get("wound")), None)

    @cached_property
    def lasting(self) -> Lasting | None:
        lasting_effects = self.character.lasting if self.character else ()
        return next((lasting for lasting in lasting_effects if lasting.id == self.about.get("lasting")), None)

    def character_choices(self) -> Choices:
        return [(character.id, character.name) for character in self.state.characters.values()]

    def living_choices(self) -> Choices:
        return [(character.id, character.name) for character in self.state.living]

    @cached_property
    def carers(self) -> CarerChoices:
        return CarerChoices(self.state, recent_carers(self.campaign))

    def foes(self) -> list[str]:
        """Returns the names of the foes on the board."""
        return list(dict.fromkeys(each.name for each in self.state.roster if each.kind == "foe"))

    def wound_choices(self) -> Choices:
        owners = [self.character] if self.character and "character" in self.about else self.state.roster
        return [(wound.id, f"{owner.name}: {wound.name}") for owner in owners for wound in owner.wounds]

    def lasting_choices(self) -> Choices:
        return [(each.id, f"{c.name}: {each.name}") for c in self.state.roster for each in c.lasting]

    def table_choices(self, role: Role | None = None) -> Choices:
        return [(table.key, table.name) for table in self.table_set.in_play if role in (None, table.role)]

    @cached_property
    def first_tables(self) -> list[PublishedTable]:
        """The first tables in play, up to the limits on how many tables and rows a form lists."""
        found, rows = [], 0
        for published in self.table_set.in_play[:MAX_TABLES_LISTED]:
            if rows < MAX_ROWS_LISTED:
                found.append(published)
                rows += len(published.table.rows)
        return found

    def row_choices(self, key: str = "") -> Choices:
        """Returns the rows that give a named wound, from the table `key`, or else from `first_tables` and Ailments."""
        tables = [table for table in self.table_set.in_play if table.key == key]
        tables = tables or [*self.first_tables, self.table_set.find(AILMENTS)]
        found = {
            f"{published.key}/{row.name}": f"{row.name} ({published.name})"
            for published in tables
            for row in published.table.rows
            if row.wound and row.name
        }
        return list(found.items())

    def locations(self) -> list[str]:
        """Returns locations to suggest, from the default location table and the first few that characters use."""
        in_play = {table.key: table for table in self.table_set.with_role("location")}
        characters = filter(None, [self.character, *self.state.roster])
        keys = dict.fromkeys(c.location_table for c in characters if c.location_table in in_play)
        tables = [self.table_set.find("location"), *(in_play[key] for key in keys if key)]
        found = (row.location or "" for each in tables[:MAX_TABLES_SUGGESTING] for row in each.table.rows)
        sided = (location.replace("dominant_", "right_").replace("other_", "left_") for location in found)
        return [location_in_words(location) for location in dict.fromkeys(sided) if location]

    def conditions(self) -> list[str]:
        """Returns conditions to suggest: the character's own, then those that the rules know."""
        present = status_of(self.character, self.state).conditions if self.character else ()
        return list(dict.fromkeys([*present, *self.state.ruleset.worst_first]))

    def event_choices(self) -> Choices:
        """Returns the events that the GM can call for, each with any time that it takes."""
        names = events_on_offer(replace(self.state, picked_tables=lambda: self.table_set))
        spans = {name: f" ({span})" for name, span in self.state.ruleset.events.items() if span}
        return [(name, capital(name) + spans.get(name, "")) for name in names]

    def hit_track_choices(self) -> Choices:
        ruleset = self.state.ruleset
        return [(name, capital(ruleset.tracks[name].label)) for name in ruleset.hit_tracks]

    def healed_track_choices(self) -> Choices:
        """Returns the tracks that healing could restore, the usual one first."""
        ruleset = self.state.ruleset
        # One with no maximum, such as temporary hit points, is set and not restored.
        hit = (
            track for name in ruleset.hit_tracks for track in ruleset.chains[name] if track.max is not None
        )
        full = (track for track in ruleset.tracks.values() if track.start == "max")
        found = filter(None, (ruleset.healed_track, *hit, *full))
        return list({track.name: capital(track.label) for track in found}.items())

    def wound_names(self) -> list[str]:
        """Returns the tables' name ideas that fit the wound's severity and location."""
        wound = self.wound
        if not (wound and wound.location and wound.kind.severity):
            return []
        tables = [table for table in self.table_set.in_play if "name_ideas" in table.features]
        fitting = (
            idea.name
            for published in tables[:MAX_TABLES_SUGGESTING]
            for row in published.table.rows
            if row.wound and row.wound.severity == wound.kind.severity
            for idea in row.name_ideas
            if idea.location in (None, wound.location) and idea.limb in (None, limb_of(wound.location))
        )
        return list(dict.fromkeys(fitting))
