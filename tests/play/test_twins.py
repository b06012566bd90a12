"""Phones, recaps and the party sheet read the same with hidden wounds as without, through undo and fixes too."""

import random
import re
from contextlib import suppress

import pytest
from django.test import Client

from campaigns.models import Campaign
from characters.models import Player
from journal import fixes, nights, reading, undo
from journal.models import Entry
from recaps.markdown import as_markdown
from recaps.recap import recap_of
from rules.actions import read_action
from rules.errors import Refused
from rules.rulesets.reader import read_ruleset
from rules.visibility import has_hidden
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.strategies import fields_by_action
from tests.twins import Twins, collapses, hit_points, in_the_open, random_fields, roll_alike

SEED, STEPS = 1, 50
# A nonce is random. A part's digest is of its HTML alone, which has the link's secret.
DIGESTS = re.compile(r' nonce="[^"]+"| data-part="\w+"|<!--\w+-->')
# Hit points, and what is worked out from them: the time left to live, the tabs' checksums, and Lately's totals.
HIT_POINTS = re.compile(
    r'<span class="bar">.*?</b>/\d+</span></span>|<details class="total condition" id="[^"]*-disabled">.*?</details>'
    r'|<span class="chip[^"]*">(unhurt|disabled|dies in [^<]*)</span>'
    r'|<div class="gauges">.*?</div>|<details class="state" id="[^"]*-disabled">.*?</details>|<p class="well">.*?</p>'
    r'|<strong.*?</strong>|<h2 class="label">In effect now</h2>|</?div[^>]*>'
    r'|, and will not finish in time|<nav class="tabs".*?</nav>|<ol class="plain changes".*?</ol>|\s',
    re.DOTALL,
)


class Twin(StoredGame):
    """One player takes part with the first two characters, and sees the rest in the party summary."""

    def __init__(self, gm, system, monkeypatch):
        super().__init__(CampaignFactory(owner=gm, system=system))
        Campaign.objects.update(players_see_party=True)
        self.monkeypatch, self.client = monkeypatch, Client()
        self.client.force_login(gm)
        self.player = Player.objects.create(campaign=self.campaign, name="Pat", role="take_part")
        self.play_entry(0, read_action({"type": "start_night", "date": "2027-01-02"}))

    @property
    def state(self):
        return self.current

    def play_entry(self, number, action):
        # Ids come from the entry's key, so equal keys give both campaigns the same ids.
        self.monkeypatch.setattr("journal.perform.new_id", lambda: f"{number:012}")
        return reading.JournalEntry(self.play(action)).events

    def undo(self):
        undo.undo(self.campaign, confirm=True)

    def fix(self, number, fields):
        """Returns the events from that entry on, or None if this campaign has no such entry."""
        entry = Entry.objects.filter(campaign=self.campaign, key=f"{number:012}").first()
        if entry is None:
            return None
        fixes.apply_fix(self.campaign, self.campaign.owner, entry, fields and read_action(fields))
        lines = reading.page(self.campaign, 20).entries
        return [e for line in lines if line.id >= entry.key and line.status == "applied" for e in line.events]

    def pages(self):
        own = self.campaign.characters.filter(absent=False, retired=False, kind="party").order_by("order")[:2]
        self.player.characters.set(own)
        phones = [self.client.get(f"{self.player.get_absolute_url()}{each.key}/").text for each in own]
        phones += [self.client.get(f"{self.player.get_absolute_url()}{each.key}/story/").text for each in own]
        sheet = self.client.get(f"{self.campaign.get_absolute_url()}sheet/").text
        pages = "\n".join([*phones, re.search("<main.*</main>", sheet, re.DOTALL)[0]])
        return DIGESTS.sub("", pages).replace(self.player.secret, "").replace(self.campaign.id, "")

    def recaps(self):
        """Returns each game night's recap, of the whole party."""
        return [as_markdown(recap_of(self.campaign, each)) for each in nights.page(self.campaign, 9)[0]]


def can_be_replayed(fields, state):
    """False where the other campaign's action was worked out from a state that a fix may change."""
    is_same = in_the_open(fields, state) in (fields, None)
    return is_same and fields["type"] not in ("restoration", "skip", "downtime", "set_numbers", "hide_wound")


def first_secret(state):
    """Returns the fields of a hidden wound, if the party has nothing hidden."""
    if state.party and not any(map(has_hidden, state.party)):
        return {"type": "add_wound", "character": state.party[0].id, "name": "Curse", "hidden": True}
    return None


def fix_at_random(rng, twins, fixable):
    """Strikes out a recent entry, or gives a hit or an advance other values, in each campaign that has it."""
    number, fields, state = rng.choice(fixable[-4:])
    fixed = None
    if fields["type"] in ("injury", "damage", "add_wound", "advance", "fatigue") and rng.random() < 0.6:
        kept = {name: fields[name] for name in ("type", "hidden", "confirm") if name in fields}
        fixed = fields_by_action(rng, state)[fields["type"]] | kept
    with suppress(Refused):
        return twins.secret.fix(number, fixed), twins.plain.fix(number, fixed)


@pytest.mark.sweep
@pytest.mark.parametrize("system", ["severity", "charts"])
def test_pages_are_the_same_with_hidden_wounds_as_without(gm, monkeypatch, system):
    roll_alike(monkeypatch)
    twins = Twins(Twin(gm, system, monkeypatch), Twin(gm, system, monkeypatch))
    rng, fixable, done, steps_with_secrets = random.Random(SEED), [], set(), 0
    for step in range(STEPS):
        state = twins.secret.state
        if fixable and rng.random() < 0.15:
            fields, played = {"type": "fix"}, fix_at_random(rng, twins, fixable)
            fixable = []
        elif played := twins.play(fields := first_secret(state) or random_fields(rng, state)):
            fixable = [*fixable, (twins.entries, fields, state)] if can_be_replayed(fields, state) else []
        if not played:
            continue
        done.add(fields["type"])
        steps_with_secrets += any(map(has_hidden, state.party))
        collapsed, bled = twins.differ_in(collapses, played), twins.differ_in(hit_points, played)
        if bled and not collapsed:
            secret, plain = (HIT_POINTS.sub("", game.pages()) for game in (twins.secret, twins.plain))
            assert secret == plain, (step, fields)
        if collapsed or bled or rng.random() < 0.1:
            twins.take_back(played)
            fixable = []
            done.add("undo")
        assert twins.secret.pages() == twins.plain.pages(), (step, fields)
        assert twins.secret.recaps() == twins.plain.recaps(), (step, fields)
    assert done >= {"fix", "undo"}
    assert steps_with_secrets > STEPS / 3


# No track, so that nothing at all may differ while everyone lives.
CURSES = """
woundbook = "ruleset"
format = 1
name = "Curses"
events = { salve = "" }
rules = "on salve: remove 1 itchy"
conditions.itchy = { stacks = true, effects = "-1 melee", rules = "every day: add scratched for 2 hours" }
conditions.scratched = { text = "Red and raw." }
conditions.dazed = { text = "Move or act." }
"""
WOUNDS = [
    {"name": "Curse", "rules": ["after 25 days, if untreated: die", "on salve, 3 times: treat"]},
    {"name": "Rash", "rules": ["at once: add 2 itchy", "every day: add dazed for 3 hours"]},
    {"name": "Fever", "rules": ["every 2 days: check Grit (1d6 >= 7); pass: heal; fail 12 times: die"]},
    {"name": "Knock", "rules": ["at once: add dazed for 2 days", "after 1 day: heal"]},
    {"name": "Boil", "until_healed": [{"kind": "condition", "name": "dazed"}], "rules": ["on salve: heal"]},
]


@pytest.mark.sweep
def test_pages_show_no_rule_deadline_or_condition_of_a_hidden_wound(gm, monkeypatch):
    twins = Twins(*(Twin(gm, read_ruleset(CURSES), monkeypatch) for _ in range(2)))
    for name in "ABC":
        twins.play({"type": "add_character", "name": name})
    rng, ids, seen = random.Random(SEED), list(twins.secret.state.characters), ""
    wounds = [
        wound | {"type": "add_wound", "hidden": hidden} for wound in WOUNDS for hidden in (True, True, False)
    ]
    others = [
        {"type": "set_condition", "condition": "dazed", "count": 2, "unit": "hour"},
        {"type": "set_condition", "condition": "itchy"},
    ]
    personal = [fields | {"character": rng.choice(ids)} for fields in [*wounds, *others * 2]]
    shared = [{"type": "advance", "count": 1, "unit": unit, "confirm": True} for unit in ("hour", "day")]
    story = [*personal, *shared * 4, *[{"type": "event", "name": "salve"}] * 2]
    rng.shuffle(story)
    for fields in story:
        assert twins.play(fields), fields
        pages = twins.secret.pages()
        assert pages == twins.plain.pages(), fields
        assert twins.secret.recaps() == twins.plain.recaps(), fields
        seen += pages
    assert all(words in seen for words in ("Dies in", "Could die in", "itchy ×", "Grit check", "for 2 hours"))
