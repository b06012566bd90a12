"""What a wound's or a condition's rules will do, in sentences for cards and for Needs you."""

from fractions import Fraction
from typing import NamedTuple

from healing.words import days_in_words, percent
from rules.engine.coming import rules_left
from rules.engine.values import Values
from rules.notation import steps
from rules.notation.rule import Rule
from rules.notation.sentences import EVENTS, when_in_words
from rules.odds.checks import chance_of
from rules.prognosis.phrases import check_called, occasion, outcomes_of, provided, what_happens
from rules.prognosis.prospects import Prospect, prospects_of
from rules.state import Character, Progress, State, Wound
from rules.time import DAY, ROUND, span_in_words
from rules.words import capital, join_names


class RuleSentences(NamedTuple):
    """What one wound's rules add to its card."""

    # Those that will kill or worsen as time passes, the gravest first.
    pressing: list[str]
    # Words to follow "Heals", such as "with surgery or magical healing".
    cures: list[str]
    others: list[str]


def sentences_of(state: State, character: Character, wound: Wound) -> RuleSentences:
    """Returns the wound's rules that could still run, in words, grouped as pressing ones, cures and others."""
    found = RuleSentences([], [], [])
    left = rules_left(wound, state.ruleset)
    coming = {each.rule: each for each in prospects_of(character, state, wound)} if left else {}
    grave = [each for each in coming.values() if each.kills or each.worsens]
    found.pressing.extend(prospect_in_words(each) for each in sorted(grave, key=lambda each: not each.kills))
    by_event = [rule for _, rule in left if _is_plain_cure(rule)]
    if by_event:
        found.cures.append(f"with {join_names((rule.event for rule in by_event), 'or')}")
    # Those that end the wound come before those that do not.
    for key, rule in sorted(left, key=lambda each: not each.rule.ends_wound):
        progress, prospect = wound.progress.get(key, Progress()), coming.get(rule)
        if rule in by_event or (prospect and (prospect.kills or prospect.worsens)):
            continue
        if steps.Heal() in rule.steps:
            when = time_in_words(prospect) if prospect and rule.span else occasion(rule, progress.times)
            found.cures.append(when + provided(rule.tests, wound))
        elif not all(
            isinstance(step, steps.Say) or (wound.treated and step == steps.Treat())
            for step in rule.all_steps
        ):
            found.others.append(
                prospect_in_words(prospect)
                if prospect and (rule.span or rule.check)
                else _rule_in_words(state, character, wound, rule, progress)
            )
    return found


def _is_plain_cure(rule: Rule) -> bool:
    """Returns whether the rule heals its wound whenever the GM calls for its event."""
    is_called_for = bool(rule.event) and rule.event not in EVENTS
    return is_called_for and rule.times == 1 and not rule.tests and steps.Heal() in rule.steps


def time_in_words(prospect: Prospect) -> str:
    """Returns words such as "in 4 hours", "next round" or "tomorrow"."""
    left = prospect.left
    if not prospect.in_days:
        return "next round" if left == ROUND else f"in {span_in_words(left)}"
    days = left // DAY
    return "tomorrow" if days <= 1 else f"in {days_in_words(days, prospect.state.settings.days_per_month)}"


def prospect_in_words(prospect: Prospect) -> str:
    """Returns a sentence such as "Kills in 4 hours unless treated: Surgery"."""
    rule, when = prospect.rule, time_in_words(prospect)
    if rule.check:
        return _check_in_words(prospect.state, prospect.wound, rule, when, prospect.chance, prospect.progress)
    words, unless = capital(what_happens(rule, when)), provided(rule.tests, prospect.wound)
    if not (prospect.kills or prospect.worsens):
        return words + f", and then {when_in_words(rule)}" * (rule.when == "every") + unless
    if helps := prospect.helps:
        names = join_names(helps, "or")
        if (unless, names) == (" unless treated", "treatment"):
            return words + unless
        return f"{words}{unless}: {capital(names)}" if unless else f"{words} without {names}"
    late = prospect.too_late
    return words + unless + (f"; {join_names(late)} would take too long" if late else "")


def _rule_in_words(state: State, character: Character, wound: Wound, rule: Rule, progress: Progress) -> str:
    """Returns a sentence for a rule that waits for an event, or for its "if" to hold."""
    when = occasion(rule, progress.times)
    if rule.check is None:
        return capital(what_happens(rule, when) + provided(rule.tests, wound))
    chance = chance_of(rule.check, Values.of(character, state), wound)
    return _check_in_words(state, wound, rule, when, chance, progress)


def _check_in_words(
    state: State, wound: Wound | None, rule: Rule, when: str, chance: Fraction | None, progress: Progress
) -> str:
    """Returns a sentence such as "Endurance check tomorrow (50%): 1 more pass heals it"."""
    check = rule.check
    assert check
    words = capital(check_called(check, when)) + provided(rule.tests, wound)
    if chance is not None and check.test:
        # Unlike stats, tracks and conditions may have changed by then.
        may_change = not check.test.names <= state.ruleset.stats.keys()
        words += f" ({percent(chance)}{' as things stand' * may_change})"
    outcomes = "; ".join(outcomes_of(check, progress))
    return f"{words}: {outcomes}" if outcomes else words
