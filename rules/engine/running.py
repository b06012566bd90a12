"""The rules that now run for one character, listed by when they fire."""

from rules.budget import WORK_OF_UPDATE, Budget
from rules.engine.sources import Source, source_of
from rules.engine.values import Values
from rules.notation.rule import Rule

# A rule, with its source and its key.
RunningRule = tuple[Source, str, Rule]


class RunningRules:
    """One character's running rules. `update` replaces the lists, because a caller may be reading the old ones."""

    def __init__(self) -> None:
        # The ruleset, the conditions and the wounds that have rules, in the order in which their rules run.
        self.sources: list[Source] = []
        # Every `after` and `every` rule of those, and the ones among them that have an "if".
        self.timed: list[RunningRule] = []
        self.timed_with_tests: list[RunningRule] = []
        self.by_event: dict[str, list[RunningRule]] = {}
        # Tells whether the sources have changed. It is None until the first update.
        self._identity: object = None

    def update(self, values: Values, budget: Budget) -> None:
        """Rebuilds the lists for the present conditions and wounds, and drops the progress of ended conditions."""
        character, ruleset = values.character, values.ruleset
        holders = [each for each in ruleset.rule_holders if not each[0] or each[0] in values.conditions]
        character.progress = {name: character.progress.get(name, {}) for name, _ in holders}
        wounds = [wound for wound in character.wounds if wound.rules]
        # The sources keep these objects alive, so no other can have the same id.
        identity = [
            *map(id, character.progress.values()),
            *[(id(w), id(w.progress), w.rules) for w in wounds],
        ]
        if identity == self._identity:
            return
        self.sources = [Source(rules, character.progress[name], name) for name, rules in holders]
        self.sources += [source_of(wound, ruleset) for wound in wounds]
        for source in self.sources if self._identity is None else ():
            # Under a new ruleset, a wound's rule may have become only a reminder.
            source.drop_stale_progress()
        self._identity = identity
        self.timed = [(source, key, rule) for source in self.sources for key, rule in source.rules.timed]
        self.timed_with_tests = [each for each in self.timed if each[2].tests]
        self.by_event = {}
        for source in self.sources:
            for event, rules in source.rules.by_event.items():
                self.by_event.setdefault(event, []).extend((source, key, rule) for key, rule in rules)
        budget.count_work(sum(WORK_OF_UPDATE + len(source.rules) for source in self.sources))
