"""Playing a campaign from a test, on the rules alone or through the journal.

Actions name characters by name, and wounds as "Name#n": that character's nth open wound.
`dice` gives rolls by purpose: {"chart": [4, 8]} as faces, or {"injury": 12} as a total.
"""

from dataclasses import replace

from django.db.models import Q

from characters import store as roster
from characters.players import add_player
from journal import store
from journal.perform import perform
from rules import game
from rules.actions import read_action
from rules.dice.rolls import PURPOSES, Dice
from rules.entry_ref import EntryRef
from rules.narration import story
from rules.rulesets import builtin
from rules.rulesets.reader import read_ruleset
from rules.settings import Settings
from rules.state import State
from rules.status import status_of
from rules.tables.table_set import TableSet, builtin_published_table
from rules.tracks import readings


def builtin_table_set(system):
    return TableSet(tuple(map(builtin_published_table, builtin.ruleset(system).built_in_tables)))


class Game:
    state: State
    system: str

    @property
    def current(self):
        """Enough of the state to choose an action by."""
        return self.state

    def __getitem__(self, name):
        return next(c for c in self.state.characters.values() if c.name == name)

    def id_of(self, name):
        return self[name].id

    def track(self, name, track="hp"):
        """The value of a character's track as it is shown, or None if the campaign has none such."""
        return next((r.value for r in readings(self[name], self.state) if r.track.name == track), None)

    def status(self, name):
        return status_of(self[name], self.state)

    def with_ids(self, fields):
        sent = dict(fields)
        for field in {"character", "healer"} & sent.keys():
            sent[field] = self.id_of(sent[field])
        for field in {"characters", "others", "retire"} & sent.keys():
            sent[field] = [self.id_of(name) for name in sent[field]]
        for field in {"rest_for", "plans", "numbers_for"} & sent.keys():
            sent[field] = {self.id_of(name): value for name, value in sent[field].items()}
        for field, held in ("wound", "wounds"), ("lasting", "lasting"):
            if sent.get(field):
                name, n = sent[field].split("#")
                sent[field] = getattr(self[name], held)[int(n) - 1].id
        if "rolls" in sent:
            sent["rolls"] = [self.with_ids(roll) for roll in sent["rolls"]]
        return sent

    def action(self, type, dice=None, **fields):
        action = {"type": type, **self.with_ids(fields)}
        for purpose, roll in (dice or {}).items():
            assert purpose in PURPOSES
            action.setdefault("rolls", []).append(
                {"purpose": purpose, "total" if isinstance(roll, int) else "faces": roll}
            )
        return read_action(action)

    def do(self, type, dice=None, **fields):
        return self.play(self.action(type, dice, **fields))

    def add(self, name, **sheet):
        hit_points = {"max_hp": 10} if self.system == "charts" else {}
        return self.do("add_character", name=name, **hit_points | sheet)


class RulesGame(Game):
    def __init__(self, system="charts", table_set=None, seed="seed", **settings):
        """`system` is a built-in ruleset's key, or the text of a ruleset's file."""
        self.system = system
        ruleset = builtin.ruleset(system) if system in builtin.KEYS else read_ruleset(system)
        self.state = State(ruleset, ruleset.settings.changed(Settings(**settings)))
        self.table_set = table_set or TableSet(tuple(map(builtin_published_table, ruleset.built_in_tables)))
        self.seed = seed
        self.entries = 0

    def play(self, action):
        number = self.entries + 1
        dice = Dice(f"{self.seed}:{number}", action.rolls, action.ask)
        result = game.apply(self.state, action, dice, self.table_set, EntryRef(f"e{number}", number))
        self.state, self.entries = result.state, number
        return result

    def says(self, type, dice=None, **fields):
        return story(self.do(type, dice, **fields).events)


class StoredGame(Game):
    def __init__(self, campaign):
        self.campaign = campaign

    @property
    def system(self):
        return self.campaign.system

    def id_of(self, name):
        """Looks it up with one query, which is much quicker than loading the state."""
        return roster.present(self.campaign).filter(name=name).earliest("order").key

    @property
    def state(self):
        """Always from the tables, and with the retired and every past wound."""
        self.campaign.refresh_from_db()
        return store.load_rows(self.campaign, roster.present(self.campaign), past=Q(ended__isnull=False))

    @property
    def current(self):
        """The cached state, which is much quicker than `state`, and the retired without their injuries."""
        store.refresh(self.campaign)
        state = store.current_state(self.campaign)
        retired = roster.load(roster.present(self.campaign).filter(retired=True)).values()
        everyone = sorted([*state.roster, *retired], key=lambda character: character.order)
        return replace(state, characters={each.id: each for each in everyone}, retired_party={})

    def play(self, action):
        return perform(self.campaign, self.campaign.owner, action)

    def link(self, *names, player="Pat", role="watch"):
        """The path of a new player's page."""
        return add_player(
            self.campaign, player, [self.id_of(name) for name in names], role
        ).get_absolute_url()
