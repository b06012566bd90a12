"""All that could happen to a character as time passes, worked out from their rules without playing them.

It errs one way only: what it leaves out cannot happen, but what it includes may never come about.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from rules import tracks
from rules.effects import Effect
from rules.engine.care import is_stalled
from rules.engine.ranges import Ranges
from rules.engine.sources import runnable_rules
from rules.engine.values import Values
from rules.errors import Refused
from rules.notation import steps
from rules.notation.rule import Rule
from rules.notation.rule_list import Rules
from rules.state import Care, Character, ProgressByRule, State, Wound
from rules.tables.table import Row, WoundKind
from rules.values import MAX_OPEN_WOUNDS, MAX_POINTS


@dataclass
class Holder:
    """The rules of the ruleset, a condition or a row, which the character has or could come to have."""

    rules: Rules
    kind: WoundKind | None = None
    # The open wound that is this row, or could become it.
    wound: Wound | None = None
    # None if they do not have it yet.
    progress: ProgressByRule | None = None
    treated: set[bool] = field(default_factory=set)
    may_heal: bool = False


class Reach:
    """What could happen to a character as time passes, given their care and the events that can occur.

    With `for_forecast`, every check fails whatever its dice, and only `rules_may_kill` is worked out in full.
    """

    def __init__(
        self,
        state: State,
        character: Character,
        events: Iterable[str],
        care: Care,
        for_forecast: bool = False,
    ) -> None:
        self.for_forecast = for_forecast
        self.state, self.character, self.ruleset, self.events = state, character, state.ruleset, set(events)
        self.ranges = Ranges(Values.of(character, state))
        # The ids of the wounds that could heal in any way, and of those that a rule could end or give another end.
        self.healed: set[str] = set()
        self.changed: set[str] = set()
        # The tracks and conditions that a rule could change, and the conditions that could run out.
        self.moved = {applied.name for applied in character.marks if applied.ends_at is not None}
        # The rows that a rule could roll, or turn a wound into.
        self.rows: list[Row] = []
        self.holders: dict[object, Holder] = {"": Holder(self.ruleset.rules, progress={})}
        self._tables: set[str] = set()
        self._reaches_die = False
        self._include_without_rules(care)
        size = None
        while size != (size := self._counts_found()) and not (for_forecast and self.rules_may_kill):
            self._include_conditions()
            for holder in list(self.holders.values()):
                self._include_rules(holder)

    def may_restore(self, name: str) -> bool:
        """Returns whether the track could move towards its start."""
        track, (low, high) = self.ruleset.tracks[name], self.ranges.of(name)
        value = tracks.value_of(self.character, track)
        return high > value if value < tracks.start_of(self.character, track) else low < value

    @property
    def rules_may_kill(self) -> bool:
        """True if a rule could kill the character, or roll on a table. Procedures may kill in other ways."""
        effects = (effect for row in self.rows for effect in row.at_once)
        return (
            self._reaches_die or bool(self._tables) or any(e.kind in ("death", "death_save") for e in effects)
        )

    def _counts_found(self) -> tuple[int, ...]:
        """Returns counts that rise whenever something new is found, so the search ends when they stay the same."""
        wounds = sum(len(holder.treated) + holder.may_heal for holder in self.holders.values())
        return len(self.events), len(self.holders), self.ranges.growths.total(), wounds

    def _include_without_rules(self, care: Care) -> None:
        """Includes what happens without rules: wounds heal and bleed, conditions end, and procedures play."""
        character, state = self.character, self.state
        for wound in character.wounds:
            rules = runnable_rules(wound, self.ruleset)
            holder = self.holders[wound.id] = Holder(
                rules, wound.kind, wound, wound.progress, {wound.treated}
            )
            if wound.heals_weekly or (wound.due_at is not None and not is_stalled(wound, care)):
                self._include_healing(holder)
            if wound.treatment or wound.pushed or (wound.kind.dc and not wound.treated):
                self._include_treatment(holder)
            self._include_effects(wound.kind.until_healed + wound.kind.until_treated * (not wound.treated))
        for applied in character.marks:
            if applied.passing or applied.ends_at is not None:
                self._include_condition_ending(applied.name)
        for procedure in self.ruleset.procedures:
            for name in procedure.restores(state.settings) if "sleep" in self.events else ():
                if track := self.ruleset.tracks.get(name):
                    self.ranges.include(name, *[tracks.start_of(character, track)] * 2)
            for source in procedure.effects(character, state.settings):
                self._include_condition_ending(source.effect.condition)
            for name in procedure.tracks if procedure.could_kill(character, state) else ():
                self.ranges.include(name, MAX_POINTS, MAX_POINTS)

    # Conditions

    def _include_effects(self, effects: Iterable[Effect]) -> None:
        """Includes the conditions and the bleeding that the effects bring."""
        for effect in effects:
            if effect.condition:
                self.ranges.include(effect.condition, 1, MAX_POINTS if effect.amount else 1)
            if effect.kind == "bleeding" and self.ruleset.hit_tracks:
                self._include_lowest_value(self.ruleset.hit_tracks[0])

    def _include_condition_ending(self, condition: str) -> None:
        if condition:
            self.ranges.include(condition, 0, 0)

    def _include_conditions(self) -> None:
        """Includes the conditions that levels and conditions could bring or take away, with their rules."""
        for track in self.ruleset.tracks_with_levels:
            low, high = self.ranges.of(track.name)
            for level in track.levels:
                is_reached = level.low <= high and low <= level.high
                self._include_temporary_effects(
                    level.effects, is_reached, may_go=low < level.low or level.high < high
                )
        for name, condition in self.ruleset.conditions.items():
            low, high = self.ranges.of(name)
            self._include_temporary_effects(condition.effects, high > 0, may_go=low == 0)
            if high and condition.rules:
                # One that can end can also start afresh.
                progress = self.character.progress.get(name) if low else None
                self.holders[name, "condition"] = Holder(condition.rules, progress=progress)

    def _include_temporary_effects(self, effects: tuple[Effect, ...], may_hold: bool, may_go: bool) -> None:
        """Includes the effects if they `may_hold`, and the end of their conditions if they also `may_go`."""
        self._include_effects(effects if may_hold else ())
        for effect in effects if may_hold and may_go else ():
            self._include_condition_ending(effect.condition)

    # Rules

    def _include_rules(self, holder: Holder) -> None:
        for key, rule in holder.rules.keyed:
            if self._may_run(holder, key, rule):
                for step in self._possible_steps(holder, rule):
                    self._include_step(holder, step)

    def _may_run(self, holder: Holder, key: str, rule: Rule) -> bool:
        if rule.event:
            may_start = rule.event in self.events
        elif rule.watched:
            may_start = all(self.ranges.results(rule.watched))
        elif rule.span:
            may_start = not (holder.progress and key in holder.progress and holder.progress[key].done)
        else:
            may_start = holder.progress is None if rule.when == "at once" else holder.may_heal
        return may_start and all(self.ranges.results(test, holder.treated)[0] for test in rule.tests)

    def _possible_steps(self, holder: Holder, rule: Rule) -> tuple[steps.Step, ...]:
        """Returns the rule's steps, less those for an outcome that its dice cannot give."""
        if rule.check and self.for_forecast:
            return rule.check.failed.steps
        if not (rule.check and rule.check.test):
            return rule.all_steps
        may_pass, may_fail = self.ranges.results(rule.check.test, holder.treated)
        return rule.check.passed.steps * may_pass + rule.check.failed.steps * may_fail

    def _include_step(self, holder: Holder, step: steps.Step) -> None:
        match step:
            case steps.Treat():
                self._include_treatment(holder)
            case steps.WoundStep():
                self._include_wound_step(holder, step)
            case steps.ChangeTrack() if step.track in self.ruleset.meanings:
                self._include_track_change(holder, step)
            case steps.Add(name):
                self.moved.add(name)
                self.ranges.include(name, *[MAX_POINTS if self.ruleset.condition(name).stacks else 1] * 2)
                if step.span or self.ruleset.condition(name).ends_with_fight:
                    self._include_condition_ending(name)
            case steps.Remove(name) if self.ranges.of(name).high:
                self.moved.add(name)
                self._include_condition_ending(name)
            case steps.RollOn(table) | steps.LookUp(table) if table:
                self._include_table_roll(table)
            case steps.Trigger(event):
                self.events.add(event)
            case steps.Die():
                self._reaches_die = True

    def _include_track_change(self, holder: Holder, step: steps.ChangeTrack) -> None:
        name, (low, high) = step.track, self.ranges.amount(step.amount, holder.treated)
        kind, track = self.ruleset.meanings[name]
        if step.verb == "set":
            self.ranges.include(name, low, high)
        elif high > 0 and step.verb == "raise":
            self.ranges.include(name, MAX_POINTS, MAX_POINTS)
        elif high > 0:
            self._include_lowest_value(name)
        if kind == "max":
            self.ranges.include(track, *[min(self.ranges.of(name).low, self.ranges.of(track).low)] * 2)
        chain = self.ruleset.chains.get(track, ())
        self.moved |= {
            each.name for each in chain if {each.name, f"max {each.name}"} & self.ranges.grown.keys()
        }

    def _include_lowest_value(self, name: str) -> None:
        """Includes that a track, and those that it overflows into, could fall to their minimum."""
        for each in [track.name for track in self.ruleset.chains.get(name, ())] or [name]:
            self.ranges.include(each, -MAX_POINTS, -MAX_POINTS)

    # Wounds

    def _include_wound_step(self, holder: Holder, step: steps.WoundStep) -> None:
        wound = holder.wound
        if wound:
            self.changed.add(wound.id)
        if isinstance(step, steps.Heal):
            self._include_healing(holder)
        elif isinstance(step, steps.Become):
            self._include_effects_ending(holder)
            # Every row of a table that could be rolled on is included already, with its stages.
            if wound and (row := wound.row_called(step.row)):
                self._include_row(row, wound)

    def _include_treatment(self, holder: Holder) -> None:
        holder.treated.add(True)
        for effect in holder.kind.until_treated if holder.kind else ():
            self._include_condition_ending(effect.condition)

    def _include_effects_ending(self, holder: Holder) -> None:
        assert holder.kind
        for effect in holder.kind.until_treated + holder.kind.until_healed:
            self._include_condition_ending(effect.condition)

    def _include_healing(self, holder: Holder) -> None:
        assert holder.kind
        holder.may_heal = True
        self._include_effects_ending(holder)
        self._include_effects(effect for effects in holder.kind.lasting.values() for effect in effects)
        self.ranges.include("open wounds", 0, 0)
        if holder.wound:
            self.healed.add(holder.wound.id)

    def _include_table_roll(self, name: str) -> None:
        if name in self._tables:
            return
        self._tables.add(name)
        # A roll on a table that the campaign lacks is only a reminder.
        with suppress(Refused):
            for row in self.state.table_set.find(name).table.rows:
                self._include_row(row, None)
                if row.wound:
                    self.ranges.include("open wounds", MAX_OPEN_WOUNDS, MAX_OPEN_WOUNDS)
                if row.then:
                    self._include_table_roll(row.then)

    def _include_row(self, row: Row, wound: Wound | None) -> None:
        """Includes a row that could be rolled, or that `wound` could become, with its effects and rules."""
        key = id(row), wound and wound.id
        if key in self.holders:
            return
        holder = self.holders[key] = Holder(row.rules, row.wound, wound, treated={False, True})
        self.rows.append(row)
        self._include_temporary_effects(row.effects, may_hold=True, may_go=True)
        if row.wound and row.wound.healing.by in ("time", "weekly"):
            self._include_healing(holder)
