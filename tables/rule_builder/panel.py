"""A list of rules as sentences, with the buttons and the builder that change it.

The rules stay text, a rule to a line. The builder rewrites its own line at each change, mistakes included, so
whatever saves that text also saves what is being built.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.doubts import doubts_about
from rules.notation.names import written
from rules.notation.parser import read_rule
from rules.notation.rule import Holder, Rule
from rules.notation.rule_list import MAX_RULES
from rules.notation.sentences import rule_in_words
from rules.notation.steps import Treat
from rules.notation.tokens import BadRule
from tables.drafts.draft import text_hash
from tables.rule_builder.choices import Choices
from tables.rule_builder.form import RuleForm
from tables.rule_builder.ready_made import ReadyMade, ready_made
from tables.rule_builder.values import values_of


class ListedRule(NamedTuple):
    """One line, parsed into `rule`. One with a mistake has `advice`, and is split there into `start` and `rest`."""

    key: str
    line: str
    rule: Rule | None = None
    start: str = ""
    rest: str = ""
    advice: str = ""


class ShownRule(NamedTuple):
    """A line as the panel shows it. `note` is why it is only a reminder, if it is."""

    listed: ListedRule
    is_built: bool
    sentence: str = ""
    note: str = ""
    doubts: tuple[str, ...] = ()


def key_of(line: str) -> str:
    """Returns a hash by which buttons identify a line. Unlike an index, it survives edits to other lines."""
    return text_hash(line.strip())


def listed_rules(text: str, holder: Holder) -> list[ListedRule]:
    """Returns each line that is not empty or a comment, up to one more than the holder can have."""
    lines = [line for line in text.split("\n") if line.strip()[:1] not in ("", "#")]
    return [_parse_line(line, holder) for line in lines[: MAX_RULES[holder] + 1]]


def _parse_line(line: str, holder: Holder) -> ListedRule:
    try:
        return ListedRule(key_of(line), line, read_rule(line, holder))
    except BadRule as error:
        read, at = " ".join(line.split()), error.column - 1
        return ListedRule(key_of(line), line, None, read[:at], read[at:], error.advice)


class RulesPanel:
    """The rules that `templates/tables/rules/panel.html` shows. Creating it applies the posted changes to `text`.

    Afterwards `text` is the rules to store, and `focus` the id of the element to move to, if any.
    """

    def __init__(
        self, text: str, holder: Holder, choices: Choices, prefix: str, posted: Mapping[str, object]
    ) -> None:
        self.holder, self.choices, self.prefix, self.focus = holder, choices, prefix, ""
        self.lines = text.split("\n") if text else []
        self.ready_made = ready_made(holder, choices)
        # The caller may set this: why each rule that cannot run in the campaign is only a reminder.
        self.notes: Mapping[Rule, str] = {}
        start = f"{prefix}-"
        values = {name.removeprefix(start): str(posted[name]) for name in posted if name.startswith(start)}
        # The key of the builder's line. It is "" until the builder has made one.
        self.building = values.get("building", "")
        self.form = self._build_form(values) if "when" in values else None
        self._write_built()
        self._apply_button(*values.get("do", "").partition(":")[::2])

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def rules(self) -> list[Rule]:
        """The rules of the lines that have no mistake."""
        return [each.rule for each in listed_rules(self.text, self.holder) if each.rule]

    def items(self) -> Iterator[ShownRule]:
        lines = listed_rules(self.text, self.holder)
        built = next((each for each in lines if self.form and each.key == self.building), None)
        return (self._describe_rule(each, each is built) for each in lines)

    def _describe_rule(self, listed: ListedRule, is_built: bool) -> ShownRule:
        rule, choices = listed.rule, self.choices
        if not rule:
            return ShownRule(listed, is_built)
        doubts = tuple(doubts_about(rule, choices.ruleset, choices.steps)) if choices.ruleset else ()
        return ShownRule(
            listed, is_built, rule_in_words(rule, choices.stacking), self.notes.get(rule, ""), doubts
        )

    def _build_form(self, values: Mapping[str, str]) -> RuleForm:
        return RuleForm(values, self.prefix, self.holder, self.choices)

    def _find_line(self, key: str) -> int | None:
        return next((n for n, line in enumerate(self.lines) if key and key_of(line) == key), None)

    def _write_built(self) -> None:
        """Replaces the line being built with the builder's new one. If someone else has changed it, both are kept."""
        if not self.form:
            return
        line, index = self.form.line, self._find_line(self.building)
        key = key_of(line) if line else ""
        if index is not None:
            self.lines[index : index + 1] = [line] if line else []
        elif key and key == self.building:
            # Its line has been retyped or removed, and the builder has nothing newer.
            self.form = None
        elif line:
            self._append(line)
        self.building = key

    def _append(self, line: str) -> None:
        """Adds a line, unless it is there already, as it is when a request is sent twice."""
        if self._find_line(key_of(line)) is None:
            self.lines = [*self.text.rstrip().split("\n"), line] if self.text.strip() else [line]

    def _apply_button(self, verb: str, key: str) -> None:
        index = self._find_line(key)
        if verb == "new":
            self.form, self.building, self.focus = self._build_form({}), "", f"{self.prefix}-when"
        elif verb == "ready" and key in self.ready_made:
            self._add_ready_made(self.ready_made[key])
        elif verb == "change" and index is not None:
            self._open(self.lines[index], "when")
        elif verb == "remove" and index is not None:
            del self.lines[index]
            self.form, self.focus = None if key == self.building else self.form, f"{self.prefix}-new"
        elif verb == "done" and self.form and (self.form.rule or not self.form.line):
            self.form, self.focus = None, f"{self.prefix}-new"

    def _open(self, line: str, control: str) -> None:
        """Opens the builder on one of the lines, if that can be read."""
        with suppress(BadRule):
            self.form = self._build_form(values_of(read_rule(line, self.holder), self.choices))
            self.building, self.focus = key_of(line), f"{self.prefix}-{control}"
            self._write_built()

    def _add_ready_made(self, ready: ReadyMade) -> None:
        """Adds the rule and opens the builder on it. Also adds a rule that treats the wound, if one is needed."""
        if ready.replaces and (index := self._find_line(key_of(ready.replaces))) is not None:
            del self.lines[index]
        self._append(ready.line)
        self._open(ready.line, ready.control)
        is_treatable = self.choices.is_treatable or any(Treat() in rule.all_steps for rule in self.rules)
        if self.form and self.form.rule and self.form.rule.is_about_treatment and not is_treatable:
            self._append(f"on {written(self.choices.treatment)}: treat")
