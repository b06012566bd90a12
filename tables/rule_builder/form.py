"""The form that makes one rule from plain choices: when, if and then."""

import re
from collections.abc import Callable, Mapping

from rules.notation import sentences
from rules.notation.names import CHOSEN_TABLE, quoted, written, written_label
from rules.notation.parser import STARTS, read_rule
from rules.notation.rule import Holder, Rule
from rules.notation.tokens import BadRule
from tables.rule_builder.choices import Choices
from tables.rule_builder.controls import ControlWriter, one_line

COMPARISONS = {sign: words.strip() or "exactly" for sign, words in sentences.COMPARISONS.items()}
WHEN = {
    "after": "After a time",
    "every": "Again and again",
    "on": "When something happens",
    "at once": "At once",
    "when it heals": "When it heals",
    "when": "When something becomes true",
}
# Each is its own notation.
WOUND_TESTS = {"untreated": "It is untreated", "treated": "It is treated"}
FOE_TESTS = {"foe": "They are a foe", "not foe": "They are not a foe"}
NAMED_TESTS = {
    "compare": "A number is…",
    "has": "They have a condition",
    "has not": "They lack a condition",
    "tag": "The hit is…",
    "not tag": "The hit is not…",
}
WOUND_STEPS = {
    "heal": "It heals",
    "treat": "It is treated",
    "become": "It becomes another row",
    "halve the time left": "Its time left is halved",
    "shorten": "It heals sooner",
    "lengthen": "It heals later",
}
TRACK_STEPS = {"lower": "Lower a track", "raise": "Raise a track", "set": "Set a track"}
OTHER_STEPS = {
    "add": "Add a condition",
    "remove": "Remove a condition",
    "roll": "Roll on a table",
    "look up": "Look up a number on a table",
    "trigger": "It counts as an event",
    "say": "Remind the GM",
    "die": "They die",
}
CHECK = {"check": "They make a check"}
# For each list of tests or steps: the label of its first, and of the choice to have none.
FIRST_WORDS = {
    "if": ("If", "Always"),
    "then": ("Then", "Choose what happens…"),
    "pass": ("On a pass", "Nothing"),
    "fail": ("On a fail", "Nothing"),
}


class RuleForm(ControlWriter):
    """Shows the controls that the choices so far call for. `values` has the controls' values, without the prefix.

    `line` is the notation, even with a mistake in it, and is empty until something is chosen to happen.
    `rule` is None unless that can be read. A mistake is its control's `fault`, or else the form's.
    """

    def __init__(self, values: Mapping[str, str], prefix: str, holder: Holder, choices: Choices) -> None:
        super().__init__(values, prefix)
        self.holder, self.choices, self.fault = holder, choices, ""
        self.rule: Rule | None = None
        self._add_when_controls()
        self._add_list("if", self._add_test, ", if", " and")
        self.write(":")
        if values.get("then0") == "check":
            if not self._add_check():
                self.line, self.fault = self.line.strip(), "Choose what a pass or a fail does."
                return
        elif not self._add_list("then", self._add_step, "", ","):
            self.line = ""
            return
        self._parse_line()

    def _parse_line(self) -> None:
        """Reads the line, and marks any mistake in it."""
        self.line = self.line.strip()
        try:
            self.rule = read_rule(self.line, self.holder)
        except BadRule as error:
            if control := self.control_at(error.column):
                control.fault = error.advice
            else:
                self.fault = error.advice
        else:
            self.line = self.rule.text

    def _add_when_controls(self) -> None:
        self.new_group()
        when = self.select("when", "When", {k: v for k, v in WHEN.items() if k in STARTS[self.holder]}).value
        self.write(when)
        if when in ("after", "every"):
            self.span("span", when.capitalize())
        elif when == "on":
            self.pick("event", "Event", self.choices.events, "surgery")
            self.typed("times", "Times needed", hint="1", form=", {} times")
        elif when == "when":
            self._add_test("watched", "That", "", "")

    def _add_list(self, name: str, part: Callable[[str, str, str, str], bool], first: str, later: str) -> int:
        """Adds a group for each chosen test or step and one for another, and returns how many are chosen."""
        found = (re.fullmatch(rf"{name}(\d{{1,3}})", key) for key, value in self.values.items() if value)
        numbers, count = sorted({int(each[1]) for each in found if each}), 0
        label, nothing = FIRST_WORDS[name]
        for number in [*numbers, max(numbers, default=-1) + 1]:
            self.new_group()
            words = (
                ("And", "Nothing more" if number in numbers else "And also…", later)
                if count
                else (label, nothing, first)
            )
            count += part(f"{name}{number}", *words)
        return count

    def _add_test(self, name: str, label: str, nothing: str, joiner: str) -> bool:
        """Adds and writes a test, and returns whether one is chosen. `nothing` labels the choice of none."""
        options = NAMED_TESTS | FOE_TESTS
        if self.choices.ruleset and not self.choices.tags:
            options = self._without(options, name, "tag", "not tag")
        options = WOUND_TESTS | options if self.holder == "row" else options
        kind = self.select(name, label, {"": nothing} | options if nothing else options).value
        self.write(joiner if kind else "")
        if kind == "compare":
            self.pick(f"{name}_left", "Number", map(written, self.choices.numbers), "stress", write=str)
            self.write(" " + self.select(f"{name}_is", "Compared", COMPARISONS, ">=").value)
            self.typed(f"{name}_right", "Amount", "1")
        elif kind in ("has", "has not"):
            self.write(" not" * (kind == "has not"))
            self.pick(f"{name}_condition", "Condition", self.choices.conditions, "stunned")
        elif kind in ("tag", "not tag"):
            self.write(" not" * (kind == "not tag"))
            self.pick(f"{name}_tag", "Kind of hit", self.choices.tags, "critical")
        elif kind:
            self.write(f" {kind}")
        return bool(kind)

    def _add_check(self) -> bool:
        """Adds and writes a check, and returns whether an outcome has a step."""
        self.new_group()
        self.select("then0", "Then", self._step_options("then0", FIRST_WORDS["then"][1]))
        self.write(" check")
        label = self.box("check", "Called", "Endurance")
        self.write_from(label, written_label(one_line(label.value)))
        if self.typed("dice", "Dice, to roll it here", hint="none: ask me", form="({}"):
            self.write(" " + self.select("dice_is", "Passed if it", COMPARISONS, ">=").value)
            self.typed("target", "Target", "10")
            self.write(")")
        end_of_test = len(self.line)
        for outcome, counted in (("pass", "Passes needed"), ("fail", "Fails needed")):
            times = one_line(self.values.get(f"{outcome}_times", ""))
            start, first_group = len(self.line), len(self.groups)
            joiner = f"; {outcome} {times} times:" if times else f"; {outcome}:"
            if self._add_list(outcome, self._add_step, joiner, ","):
                self._add_count(first_group, start, f"{outcome}_times", counted)
        return len(self.line) > end_of_test

    def _add_count(self, group: int, start: int, name: str, label: str) -> None:
        """Adds the box for how many passes or fails are needed to `group`. That count's notation begins at `start`."""
        control = self.box(name, label, hint="1")
        self.groups[group].append(self.groups[-1].pop())
        self.starts = sorted([*self.starts, (start, control)], key=lambda pair: pair[0])

    def _add_step(self, name: str, label: str, nothing: str, joiner: str) -> bool:
        """Adds and writes a step, and returns whether one is chosen."""
        verb, choices = self.select(name, label, self._step_options(name, nothing)).value, self.choices
        self.write(f"{joiner} {verb}" if verb else "")
        if verb == "become":
            self.pick(f"{name}_row", "Row or stage", choices.rows, "Fever")
        elif verb in ("shorten", "lengthen"):
            self.write(" by")
            self.span(f"{name}_span", "By")
        elif verb in TRACK_STEPS:
            self.pick(f"{name}_track", "Track", choices.tracks, "stress")
            self.write(" to" if verb == "set" else " by")
            self.typed(f"{name}_amount", "To" if verb == "set" else "By", "1", "2 or 1d6")
        elif verb in ("add", "remove"):
            self._add_condition_controls(name, verb)
        elif verb in ("roll", "look up"):
            self._add_table_controls(name, verb)
        elif verb == "trigger":
            self.pick(f"{name}_event", "Event", choices.events, "surgery")
        elif verb == "say":
            words = self.box(f"{name}_words", "Words", hint="It leaves a scar.")
            self.write_from(words, quoted(one_line(words.value)))
        return bool(verb)

    def _add_condition_controls(self, name: str, verb: str) -> None:
        self.typed(f"{name}_stacks", "Stacks", hint="1" if verb == "add" else "all", form="({}) ")
        self.pick(f"{name}_condition", "Condition", self.choices.conditions, "stunned", written)
        # The notation has the stacks first, but they are the rarer choice.
        self.groups[-1].append(self.groups[-1].pop(1))
        if verb == "add":
            self.span(f"{name}_for", "For", "round", form="for {}")

    def _add_table_controls(self, name: str, verb: str) -> None:
        if verb == "look up":
            self.typed(f"{name}_amount", "Number", "damage")
            self.write(" on")
        tables = [*self.choices.tables, *[CHOSEN_TABLE] * (self.holder == "ruleset")]
        self.pick(f"{name}_table", "Table", tables, "Scars", lambda t: t if t == CHOSEN_TABLE else written(t))
        if verb == "roll":
            self.typed(f"{name}_plus", "Plus", hint="nothing", form="plus {}")

    def _step_options(self, name: str, nothing: str) -> dict[str, str]:
        """Returns the choices for a step. Only a rule's first step can be a check."""
        options = {"": nothing} | (WOUND_STEPS if self.holder == "row" else {})
        options |= (CHECK if name == "then0" else {}) | TRACK_STEPS | OTHER_STEPS
        has_no_tracks = self.choices.ruleset and not self.choices.tracks
        return self._without(options, name, *TRACK_STEPS) if has_no_tracks else options

    def _without(self, options: dict[str, str], name: str, *useless: str) -> dict[str, str]:
        """Returns the options without the `useless` ones, but keeps whichever is chosen in the control `name`."""
        return {
            key: label for key, label in options.items() if key not in useless or key == self.values.get(name)
        }
