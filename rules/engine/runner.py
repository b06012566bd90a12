"""Runs one character's rules: those that an event or the clock sets off, and those that a change makes true."""

from dataclasses import replace

from rules.budget import WORK_OF_UPDATE
from rules.engine import wounds
from rules.engine.conditions import prune_cleared
from rules.engine.death import die_of_numbers
from rules.engine.hit import VISIBLE, Origin
from rules.engine.running import RunningRule, RunningRules
from rules.engine.secrets import Secrets
from rules.engine.sources import Source, source_of
from rules.engine.steps import Firing
from rules.engine.values import Values
from rules.events import Event, EventKind
from rules.notation.rule import Rule
from rules.notation.rule_list import KeyedRule
from rules.notation.sentences import outcome_in_words
from rules.scene import Scene
from rules.state import Character, Progress, Wound
from rules.status import Status, status_inputs, status_of
from rules.tables.table import Grade
from rules.time import day_of, span_in_words, time_until
from rules.visibility import has_hidden


def runner_of(scene: Scene, character: Character) -> "Runner":
    """Returns the scene's `Runner` for the character, creating it on first use."""
    if character.id not in scene.runners:
        scene.runners[character.id] = Runner(scene, character)
    return scene.runners[character.id]


class Runner:
    """Runs one character's rules. Call `update` after changing the character, as `apply_consequences` does."""

    def __init__(self, scene: Scene, character: Character) -> None:
        self.scene, self.character, self.ruleset = scene, character, scene.state.ruleset
        self.values = Values(character, self.ruleset, {})
        self.running = RunningRules()
        self.is_fresh = False
        # The last status, with its `status_inputs`.
        self.known_status: tuple[object, Status] | None = None
        # None if nothing about the character is hidden.
        self.secrets: Secrets | None = None
        # The progress of the due rule whose steps are running. Its next span starts only after them.
        self.due: Progress | None = None
        # The events that tally what rules have done to tracks.
        self.changes: dict[object, Event] = {}
        # The keys of the `when` rules whose tests are true.
        self.true: set[str] = set()
        self.compare_with(scene.before.characters.get(character.id, character))

    def compare_with(self, was: Character) -> None:
        """Takes `was` as the character's earlier state, so that no `when` rule fires for what was already true."""
        if self.ruleset.when_rules:
            values = Values.of(replace(was, dead=False) if was.dead else was, self.scene.state)
            self.true = {k for k, r in self.ruleset.when_rules if r.watched and values.holds(r.watched, None)}

    @property
    def is_running(self) -> bool:
        """False for the dead, the retired and minor foes, for whom no rule runs."""
        character = self.character
        return not (character.dead or character.retired or character.minor)

    def _is_idle(self) -> bool:
        """Returns whether there is no rule to run, which spares most characters the work of `update`."""
        has_rules = self.is_fresh or self.ruleset.own_rules or any(w.rules for w in self.character.wounds)
        return not (has_rules and self.is_running)

    # Bringing things up to date

    def update(self) -> None:
        """Brings conditions, spans and `when` rules up to date, after any change."""
        if self._is_idle():
            return
        die_of_numbers(self.scene, self.character)
        if self.is_running:
            self.refresh()
            self._update_spans(self.running.timed)
            if self.ruleset.when_rules:
                self._run_made_true(self.ruleset.when_rules)

    def update_track(self, track: str) -> None:
        """Does a quicker `update`, for when only this track and those that it overflows into have changed."""
        ruleset = self.ruleset
        if (
            ruleset.procedures
            or track in ruleset.tracks_to_conditions
            or not (self.is_fresh and self.is_running)
        ):
            self.scene.mark_changed(self.character)
            self.update()
        else:
            if self.running.timed_with_tests:
                self._update_spans(self.running.timed_with_tests)
            if watching := ruleset.when_rules_of[track]:
                self._run_made_true(watching)

    def status(self) -> Status:
        """Returns the character's status, which is worked out again only if their conditions could differ."""
        character, state = self.character, self.scene.state
        inputs = status_inputs(character, state)
        if self.known_status is None or inputs != self.known_status[0]:
            status = status_of(character, state)
            self.known_status = inputs, status
            self.scene.budget.count_work(
                WORK_OF_UPDATE + 3 * len(status.sources) + 4 * len(status.conditions)
            )
        return self.known_status[1]

    def refresh(self) -> None:
        """Works out the character's conditions again, and which rules now run. It fires none."""
        character = self.character
        if character.cleared:
            prune_cleared(self.scene, character)
        status = self.status()
        self.values.conditions = status.all_stacks
        self.secrets = Secrets(self.values, self.scene.state) if has_hidden(character) else None
        self.running.update(self.values, self.scene.budget)
        self.is_fresh = True
        work = WORK_OF_UPDATE + 2 * len(character.wounds) + len(character.marks) + len(character.past) // 8
        if self.secrets or character.cleared:
            # Each of these takes several more statuses.
            work += 4 * (work + len(status.sources))
        self.scene.budget.count_work(work + len(character.lasting) + len(self.ruleset.procedures))

    def _update_spans(self, timed: list[RunningRule]) -> None:
        """Starts the span of each timed rule whose "if" holds, and cancels the span of each whose "if" does not."""
        work = 0
        for source, key, rule in timed:
            work += rule.size
            progress = source.progress.get(key)
            if progress and (progress.done or progress is self.due):
                continue
            if not self.values.all_hold(rule.tests, source.wound):
                if progress:
                    progress.due_at, progress.in_days = None, False
            elif progress is None or progress.due_at is None:
                self._start_span(source, key, rule, is_first=True)
        self.scene.budget.count_work(work)

    def _start_span(self, source: Source, key: str, rule: Rule, is_first: bool) -> None:
        """Rolls when the rule is next due. A wound's deadline is reported."""
        assert rule.span
        scene, progress = self.scene, source.progress_of(key)
        scene.budget.rule = rule
        end = self.values.span_end(scene, rule.span, source.wound, source.about)
        progress.due_at, progress.in_days = end.at, end.in_days
        if is_first:
            scene.mark_changed(self.character)
        if source.wound and rule.when == "after":
            left = time_until(end.at, end.in_days, scene.state.now)
            text = f"in {span_in_words(left)}{outcome_in_words(rule)}"
            facts = self._origin(source, rule).facts | {"text": text, "day": day_of(end.at) * end.in_days}
            scene.repeat(EventKind.DEADLINE, self.character, end.working, name=source.name, **facts)
        elif end.working:
            scene.repeat(EventKind.ROLLED, self.character, end.working, **self._origin(source, rule).facts)

    def _run_made_true(self, when_rules: tuple[KeyedRule, ...]) -> None:
        """Runs those of the `when` rules whose tests have become true."""
        made_true, work = [], 0
        for key, rule in when_rules:
            work += rule.size
            if not (rule.watched and self.values.holds(rule.watched, None)):
                self.true.discard(key)
            elif key not in self.true:
                self.true.add(key)
                made_true.append((key, rule))
        self.scene.budget.count_work(work)
        for key, rule in made_true:
            self.fire(self.running.sources[0], key, rule)

    # Setting rules off

    def trigger(self, event: str, origin: Origin = VISIBLE) -> None:
        """Makes the event happen to the character. It is hidden if `origin` is."""
        if not self.is_fresh:
            self.update()
        for source, key, rule in self.running.by_event.get(event, ()):
            if source.is_current(self.character):
                self.fire(source, key, rule, origin)

    def run_due(self) -> None:
        """Runs the `after` and `every` rules that are due."""
        if not self.is_fresh:
            self.update()
        now, character = self.scene.state.now, self.character
        for source, key, rule in self.running.timed:
            progress = source.progress.get(key)
            if progress is None or progress.due_at is None or progress.due_at > now:
                continue
            if self.is_running and source.is_current(character):
                # A forecast need not fail the same harmless check again and again.
                is_spent = self.scene.fails_every_check and rule.acts_only_on_a_pass
                self.due, progress.done = progress, rule.when == "after" or is_spent
                progress.due_at, progress.in_days = None, False
                self.fire(source, key, rule)
                self.due = None
                runs_on = not progress.done and self.is_running and source.is_current(character)
                if runs_on and (not rule.tests or self.values.all_hold(rule.tests, source.wound)):
                    self._start_span(source, key, rule, is_first=False)

    def fire(self, source: Source, key: str, rule: Rule, origin: Origin = VISIBLE) -> None:
        """Runs a rule that has been set off, if its "if" holds. A rule with "N times" runs only every Nth time."""
        if not self.is_running:
            return
        budget = self.scene.budget
        budget.rule = rule
        budget.count_work(2 + rule.size)
        if rule.tests:
            budget.count_steps(len(rule.tests))
            if not self.values.all_hold(rule.tests, source.wound):
                return
        if rule.times > 1:
            progress = source.progress_of(key)
            progress.times = (progress.times + 1) % rule.times
            if progress.times:
                return
        budget.begin(rule)
        Firing(self, source, origin if origin.hidden else self._origin(source, rule), rule).run(key)
        budget.depth -= 1

    def _origin(self, source: Source, rule: Rule) -> Origin:
        """Returns the origin of a rule's results, which is hidden if the rule runs only because of something hidden."""
        wound = source.wound
        if (
            self.secrets
            and not (wound and wound.hidden)
            and (origin := self.secrets.hidden_origin(source, rule))
        ):
            return origin
        return Origin(wound.id, wound.hidden) if wound else VISIBLE

    # A wound's own rules

    def start_spans(self, wound: Wound) -> None:
        """Starts the spans of the rules of a new or restarted wound, and then calls `update`."""
        if wound.rules and self.is_running:
            self.refresh()
            self._update_spans([each for each in self.running.timed if each[0].wound is wound])
        self.update()

    def run_row(self, source: Source, when: str, origin: Origin = VISIBLE) -> None:
        """Runs a row's `at once` or `when it heals` rules. The former stop if the wound ends or becomes another."""
        for key, rule in source.rules.starting(when) if self.is_running else ():
            if when != "at once" or not source.wound or source.is_current(self.character):
                self.refresh()
                self.fire(source, key, rule, origin)

    def start_rules(self, wound: Wound) -> None:
        """Starts the spans of a wound that the GM has made or changed, and runs its `at once` rules."""
        source = source_of(wound, self.ruleset)
        self.start_spans(wound)
        self.run_row(source, "at once")

    def heal(self, wound: Wound, leaves: Grade | None, *working: str) -> None:
        """Heals the wound, leaving a lasting effect if a grade is given, and runs its `when it heals` rules."""
        wounds.heal(self.scene, self.character, wound, leaves, *working)
        self.update()
        self.run_row(source_of(wound, self.ruleset), "when it heals")
