"""The rules of one row, condition or ruleset. They are stored and exported as lines of the notation."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from hashlib import blake2s
from typing import Any, NamedTuple

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from rules.notation.parser import read_rule
from rules.notation.rule import Holder, Rule
from rules.notation.steps import Step

MAX_RULES: dict[Holder, int] = {"row": 50, "condition": 50, "ruleset": 500}


class KeyedRule(NamedTuple):
    """A rule, with the key under which its span and counts are kept. The key changes whenever the rule does."""

    key: str
    rule: Rule


class Rules(tuple[Rule, ...]):
    """Rules in written order. As a pydantic field, it holds a row's rules, read from and written as a list of lines."""

    @cached_property
    def keyed(self) -> tuple[KeyedRule, ...]:
        """Each rule with its key, which is a hash of its text and of how many rules so far have that text."""
        seen: Counter[str] = Counter()
        found = []
        for rule in self:
            seen[rule.text] += 1
            key = blake2s(f"{seen[rule.text]}:{rule}".encode(), digest_size=5).hexdigest()
            found.append(KeyedRule(key, rule))
        return tuple(found)

    @cached_property
    def timed(self) -> tuple[KeyedRule, ...]:
        """The `after` and `every` rules."""
        return tuple(each for each in self.keyed if each.rule.span)

    @cached_property
    def by_event(self) -> dict[str, list[KeyedRule]]:
        """The `on` rules, by their event."""
        found: dict[str, list[KeyedRule]] = {}
        for each in self.starting("on"):
            found.setdefault(each.rule.event, []).append(each)
        return found

    def starting(self, when: str) -> list[KeyedRule]:
        """Returns the rules whose opening words are `when`, such as "at once" or "on"."""
        return [each for each in self.keyed if each.rule.when == when]

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Every step of every rule."""
        return tuple(step for rule in self for step in rule.all_steps)

    @property
    def lines(self) -> list[str]:
        return [rule.text for rule in self]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        lines = core_schema.list_schema(core_schema.str_schema(), max_length=MAX_RULES["row"])
        return core_schema.no_info_wrap_validator_function(
            lambda given, read: given if isinstance(given, Rules) else _read_row_rules(tuple(read(given))),
            lines,
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda rules: rules.lines, return_schema=core_schema.list_schema(core_schema.str_schema())
            ),
        )


NO_RULES = Rules()


def rule_lines(lines: Iterable[str]) -> list[tuple[int, str]]:
    """Returns the number and the text of each line that is not empty or a comment."""
    return [(n, line) for n, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#")]


def read_rules(lines: Iterable[str], holder: Holder) -> Rules:
    """Reads a rule from each line that is not empty or a comment. Raises `BadRule`, or `ValueError` for too many."""
    written = rule_lines(lines)
    if len(written) > MAX_RULES[holder]:
        raise ValueError(f"A {holder} has at most {MAX_RULES[holder]} rules.")
    return Rules(read_rule(line, holder, number) for number, line in written) or NO_RULES


# Every wound of one kind has the same lines.
@lru_cache(maxsize=1_024)
def _read_row_rules(lines: tuple[str, ...]) -> Rules:
    return read_rules(lines, "row")
