"""What publishing a draft would do to the characters."""

from collections.abc import Iterator, Mapping

from campaigns.models import Campaign
from journal.perform import server_seed
from rules import game, tracks
from rules.actions.ruleset import ChangeRuleset
from rules.condition_words import condition_after
from rules.danger import dies_in
from rules.dice.rolls import Dice, Roll
from rules.engine.sources import lacking_in
from rules.entry_ref import EntryRef
from rules.errors import Refused, RollNeeded
from rules.state import Character, State
from rules.status import status_of
from rules.time import span_in_words
from rules.words import join_names
from tables.table_sets import table_set_of

# The most rounds of checks that are answered in order to preview what follows them.
MOST_CHECKS = 20


class PublishImpact:
    """What publishing would do to the characters, found by playing it unsaved. Checks with no dice count as failed.

    Each of `characters` is some names, what changes for them apart from the `unshown` tracks, and whether they die.
    """

    def __init__(self, campaign: Campaign, state: State, action: ChangeRuleset, unshown: set[str]) -> None:
        self.refusal, self.has_checks, self.has_dice = "", False, False
        self.characters: list[tuple[str, str, bool]] = []
        try:
            result = self._play(campaign, state, action.model_copy(update={"confirm": True}))
        except Refused as refusal:
            self.refusal = refusal.message
            return
        self.has_dice = any(roll.passed is None for roll in result.rolls)
        # Those with the same changes share a line.
        groups: dict[tuple[str, bool], list[str]] = {}
        for old in state.roster:
            new = result.state.characters[old.id]
            if phrases := list(_character_changes(old, state, new, result.state, unshown, action.renamed)):
                groups.setdefault(("; ".join(phrases), new.dead and not old.dead), []).append(old.name)
        lines = [(join_names(names), words, dies) for (words, dies), names in groups.items()]
        self.characters = sorted(lines, key=lambda line: not line[2])

    def _play(self, campaign: Campaign, state: State, action: ChangeRuleset) -> game.Result:
        """Applies the action, and tries again with a fail for each check that it stops to ask about."""
        rolls: list[Roll] = []
        entry, table_set = EntryRef("preview", campaign.version + 1), table_set_of(campaign)
        for _ in range(MOST_CHECKS):
            try:
                return game.apply(state, action, Dice(server_seed(campaign), rolls), table_set, entry)
            except RollNeeded as needed:
                self.has_checks = True
                rolls += [
                    Roll(character=need.character, purpose="check", passed=False, for_the_rest=True)
                    for need in needed.needs
                ]
        raise Refused("Publishing will ask for too many checks to say what will happen.")


def _character_changes(
    old: Character, before: State, new: Character, after: State, unshown: set[str], renamed: Mapping[str, str]
) -> Iterator[str]:
    if new.dead and not old.dead:
        yield "dies"
    had, has = ({r.track.name: r for r in tracks.readings(*each)} for each in ((old, before), (new, after)))
    had, stats = tracks.rekeyed(had, renamed), tracks.rekeyed(before.ruleset.stats, renamed)
    for name, reading in (had | has).items():
        if name not in unshown:
            yield from _number_change(
                reading.track.label, *map(_reading_in_words, (had.get(name), has.get(name)))
            )
    for name, stat in {**stats, **after.ruleset.stats}.items():
        was = tracks.stat_of(old, stats[name]) if name in stats else None
        yield from _number_change(stat.label, was, new.stats.get(name))
    if not new.dead:
        yield from _status_changes(old, before, new, after)


def _status_changes(old: Character, before: State, new: Character, after: State) -> Iterator[str]:
    had, has = status_of(old, before).conditions, status_of(new, after).conditions
    yield from (condition_after(name, "now", "gains") for name in has if name not in had)
    yield from (condition_after(name, "no longer", "loses") for name in had if name not in has)
    injuries = {injury.id for injury in old.injuries}
    yield from (f"takes {injury.name}" for injury in new.injuries if injury.id not in injuries)
    yield from (f"{wound.name} heals" for wound in old.wounds if wound.id not in {w.id for w in new.wounds})
    for wound in new.wounds:
        lacked, lacks = (
            set[str]().union(*lacking_in(wound, each.ruleset).values()) for each in (before, after)
        )
        if names := sorted(lacks - lacked):
            yield f"the rules of {wound.name} that name {join_names(names, 'or')} stop, until you edit the wound"
    if (left := dies_in(after, new)) != dies_in(before, old):
        yield f"dies in {span_in_words(left)} unless helped" if left else "no longer in danger of dying"


def _reading_in_words(reading: tracks.Reading | None) -> str | None:
    if reading is None:
        return None
    return str(reading.value) if reading.max is None else f"{reading.value} of {reading.max}"


def _number_change(label: str, was: object, now: object) -> Iterator[str]:
    """Yields a phrase if a stat or a track is new, gone or different. None means that there is no such number."""
    if was is None:
        yield f"gets {label}, at {now}"
    elif now is None:
        yield f"loses {label}, which was {was}"
    elif was != now:
        yield f"{label} {now}, not {was}"
