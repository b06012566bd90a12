"""Reading and printing one rule, and its plain sentence."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.notation import steps
from rules.notation.amounts import Amount, Comparison, Presence, Span, Term
from rules.notation.names import KEYWORDS, OF_THE_WOUND
from rules.notation.parser import read_rule
from rules.notation.rule import Rule
from rules.notation.rule_list import read_rules
from rules.notation.sentences import rule_in_words
from rules.notation.tokens import BadRule
from rules.tables.table import Row
from rules.values import CONTROL, is_visible
from tests.random_rulesets import RulesetMaker

SENTENCES = {
    "after 1d6 hours, if untreated: die": "After 1d6 hours, if it is untreated, they die.",
    "on surgery: treat, halve the time left": "On surgery, it is treated and its time left is halved.",
    "after 4 rounds, if untreated: treat": "After 4 rounds, it is treated.",
    "on full rest, 10 times: heal": "After 10 days of full rest, it heals.",
    "every day: check Endurance (1d100 <= toughness); pass 2 times: heal; fail: become Gangrene": (
        "Every day, they roll an Endurance check (1d100 <= toughness): after 2 passes, it heals; "
        "on a fail, it becomes Gangrene."
    ),
    "on hit, if overkill > 0 and not foe: roll Dismemberment plus overkill + open wounds": (
        "On a hit, if overkill is above 0 and they are not a foe, they roll on Dismemberment, "
        "plus overkill + open wounds."
    ),
    "when exhaustion >= 6: trigger collapse": "When exhaustion is at least 6, it counts as collapse.",
    "every 2 rounds: lower hp by 1, set guard to 0": (
        "Every 2 rounds, they lose 1 hp and have their guard set to 0."
    ),
    "at once: add dazed for 1 round, add 2 burning": (
        "At once, they are dazed for 1 round and gain 2 stacks of burning."
    ),
    "on care: remove dazed, shorten by 1 day": (
        "After a night with a carer, they are no longer dazed and it heals 1 day sooner."
    ),
    "at once: look up damage on the chosen table": "At once, they look up damage on the chosen table.",
    'when it heals: say "It itches."': "When it heals, the GM is reminded: “It itches.”",
}


def holder_of(text):
    return "ruleset" if re.match("when (?!it heals)", text, re.I) else "row"


def read(text):
    return read_rule(text, holder_of(text))


@pytest.mark.parametrize("text", SENTENCES)
def test_a_rule_prints_as_it_is_written_and_has_a_sentence(text):
    assert (str(read(text)), rule_in_words(read(text))) == (text, SENTENCES[text])


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("ON  Long Rest : SET HP TO Max HP.", "on long rest: set hp to max hp"),
        ("after an hour if UNTREATED: die", "after 1 hour, if untreated: die"),
        ("after 10 mins: add 2 Bleeding for 1 hr", "after 10 minutes: add 2 bleeding for 1 hour"),
        ("at once: remove 1d3 on_fire, add (2) dazed", "at once: remove 1d3 on_fire, add 2 dazed"),
        ('at once: add "stage 2", add 3 stage 2', "at once: add stage 2, add 3 stage 2"),
        ("on rest or sleep: become Sink or swim", 'on "rest or sleep": become "Sink or swim"'),
        (
            "at once: add (1+wounded) dying, remove (1d4*2) fear",
            "at once: add (1 + wounded) dying, remove (1d4 * 2) fear",
        ),
        (
            "when hp!=0, if n ≠ 10*fear: raise hp by level*con",
            "when hp != 0, if n != fear * 10: raise hp by level * con",
        ),
        ("at once: check Luck; Success: heal; Failure: die", "at once: check Luck; pass: heal; fail: die"),
        ("every 1 days: heal", "every day: heal"),
        ("every days ill days: heal", "every days ill days: heal"),
        ("on hit if foe, 2 times: die", "on hit, 2 times, if foe: die"),
        ("on hit, 1 time: die", "on hit: die"),
        ("when hp ≤ −1: lower hp by 1D4 × 2 – wit/2", "when hp <= -1: lower hp by 1d4 * 2 - wit / 2"),
        ("at once: say “Ouch”, roll on Cuts", 'at once: say "Ouch", roll Cuts'),
        (
            'at once: add "Down and Out", become "Cut-throat"',
            'at once: add "down and out", become "Cut-throat"',
        ),
        ("at once: roll the chosen table of woe", 'at once: roll "the chosen table of woe"'),
        (
            "at once: check Will to live; fail: die; pass: heal",
            "at once: check Will to live; pass: heal; fail: die",
        ),
    ],
)
def test_what_is_typed_loosely_prints_in_one_way(typed, printed):
    assert str(read(typed)) == printed


# Each mistake is at the words that follow "^".
@pytest.mark.parametrize(
    ("marked", "advice"),
    [
        ("^sometimes: die", "A row’s rule starts like “at once”, “after 2 days”"),
        ("after ^: die", "Give a time in rounds"),
        ("after ^3 moons: die", "Give a time in rounds"),
        ("on ^: die", "Name the event"),
        ("on hit die^", "Put a colon before what happens"),
        ("on cut^-throat: die", "goes in quotes"),
        ("on hit, 3 ^turns: die", "Write the count like “3 times”."),
        ("on hit, ^0 times: die", "Give a number from 1 to 9,999."),
        ("on hit, if foe, ^if critical: die", "Join tests with “and”"),
        ("when hp = 0 ^and foe: die", "“when” takes one test."),
        ("on hit, if ^1d6 > 3: die", "A test has no dice."),
        ("on hit, if hp + 1^: die", "Compare it using"),
        ("on hit: lower hp by ^10000", "Give a number from 0 to 9,999."),
        ("on hit: lower hp by ^999d6", "dice"),
        ("on hit: lower hp by 1d6 * ^wit", "Multiply dice by a number"),
        ("on hit, if stunned ^or prone: die", "Write one rule for each side of “or”"),
        ("on hit: add 1 ^+ wounded dying", "go in brackets"),
        ("on hit: add (1 + wounded dying^", "Close the bracket"),
        ("on hit: check Luck; ^critical fail: die", "roll on a table with a row for each"),
        ("on hit: lower hp by wit / ^0", "Give a number from 1"),
        ("on hit: set hp ^by 1", "Write it like: set hp to 1."),
        ("on hit: shorten ^1 day", "Write it like: shorten by 1d4 days"),
        ("on hit: heal ^and die", "Join steps with commas"),
        ("on hit: ^explode", "Give a step: heal, treat"),
        ("on hit: say ^hello", "Put the words in quotes"),
        ('on hit: say ^"hello', "Close the quotation marks"),
        ("on hit: heal, ^check Luck; fail: die", "A check stands alone"),
        ("on hit: check Luck^", "Say what a pass or a fail does"),
        ("on hit: check Luck^: die", "A semicolon follows the check’s name"),
        ("on hit: check Luck (^8 <= 2d6); fail: die", "A check’s dice stand on the left"),
        ("on hit: check Luck; fail: die; ^fail: heal", "one “pass” and one “fail” at most"),
        (f"on ^{'x' * 101}: die", "A name has at most 100 characters."),
        ("on hit^\x07: die", "Leave out the control character."),
        ("^on hit: " + "die, " * 200 + "die", "A rule has at most 1,000 characters."),
        ("^on hit:" + "die," * 240 + "die", "A rule has at most 1,000 characters."),
        ("when hp = 0: ^heal", "Only a table’s row has a wound of its own."),
        ("when ^treated: die", "only there can a rule say “treated”"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_is_told_with_its_line_its_column_and_what_would_work(marked, advice):
    with pytest.raises(BadRule, match=f"^Line 3: .*{re.escape(advice)}") as raised:
        read_rules(["# A comment", "", marked.replace("^", "")], holder_of(marked))
    assert raised.value.column == marked.index("^") + 1


@pytest.mark.parametrize(
    ("holder", "starts"),
    [
        ("row", ["at once", "after 1 day", "every day", "on hit", "when it heals"]),
        ("condition", ["after 1 day", "every day", "on hit"]),
        ("ruleset", ["on hit", "when foe"]),
    ],
)
def test_each_holder_has_its_own_ways_to_start(holder, starts):
    for start in "at once", "after 1 day", "every day", "on hit", "when foe", "when it heals":
        if start in starts:
            assert read_rule(f"{start}: die", holder).steps == (steps.Die(),)
        else:
            with pytest.raises(BadRule, match="rule starts like"):
                read_rule(f"{start}: die", holder)


def test_a_row_stores_its_rules_as_lines_and_needs_a_wound_for_most():
    row = Row(rules=["AT ONCE: add Dazed", "at once: add dazed"])
    assert row.model_dump(exclude_defaults=True) == {"rules": ["at once: add dazed"] * 2}
    assert len({key for key, _ in row.rules.keyed}) == 2
    with pytest.raises(ValueError, match="“at once: heal” needs a wound"):
        Row(rules=["at once: heal"])
    with pytest.raises(ValueError, match="A stage has a name and a wound"):
        Row(stage=True, name="Fever")


@pytest.mark.sweep
def test_a_rule_printed_and_read_again_is_the_same():
    for seed in range(300):
        rule = read(RulesetMaker(random.Random(seed)).rule(["wound", "ruleset"][seed % 2]))
        assert read(str(rule)) == rule
        assert rule_in_words(rule).endswith((".", "”"))


NOTATION = [
    "a",
    "an",
    "day",
    "days",
    "it",
    "heals",
    "the",
    "chosen",
    "table",
    "check",
    "pass",
    "max",
    "die",
    "2",
    "1d6",
    "d%",
    "time",
    "once",
    "at",
]
words = st.sampled_from([*NOTATION, *sorted(KEYWORDS)]) | st.text(min_size=1, max_size=4)
names = (
    st.lists(words, min_size=1, max_size=3)
    .map(lambda parts: " ".join(" ".join(parts).split()))
    .filter(lambda name: is_visible(name) and not CONTROL.search(name) and name not in OF_THE_WOUND)
)


@settings(max_examples=100)
@given(names)
def test_any_name_survives_printing_wherever_it_stands(written):
    name = written.lower()
    amount = Amount((Term(name=name),))
    all_steps = steps.ChangeTrack("lower", name, amount), steps.Add(name, span=Span(amount, "day"))
    all_steps += steps.Remove(name), steps.RollOn(written, amount), steps.LookUp(written, amount)
    check = steps.RuleCheck(written, failed=steps.CheckOutcome((steps.Become(written), steps.Say(written))))
    ruleset_rule = Rule(
        "when", watched=Presence(name), tests=(Comparison(amount, "=", amount),), steps=all_steps
    )
    assert read_rule(str(ruleset_rule), "ruleset") == ruleset_rule
    for rule in (
        Rule("on", event=name, check=check),
        Rule("every", Span(amount, "day"), steps=(steps.Trigger(name),)),
    ):
        assert read_rule(str(rule), "row") == rule


DAMAGED_RULES = 1_000
PIECES = [
    *NOTATION,
    *sorted(KEYWORDS),
    *'"“”\\(),;:.+-*/=<>٣²İ\0',
    "0",
    "9" * 30,
    "0d0",
    "2d6kh9",
    "d66",
    "1d٣",
]


@pytest.mark.sweep
def test_a_damaged_rule_is_refused_at_a_place_in_it_or_reads_back_the_same():
    rng, good = random.Random(1), 0
    for _ in range(DAMAGED_RULES):
        parts = re.findall(r"\w+|\W", RulesetMaker(rng).rule("wound"))
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(parts) + 1)
            parts[start : start + rng.randint(0, 2)] = rng.choices([*PIECES, *parts], k=rng.randint(0, 2))
        try:
            rule = read_rule(text := "".join(parts), "row")
        except BadRule as error:
            column = error.column
        else:
            assert read_rule(str(rule), "row") == rule, text
            good, column = good + 1, 1
        assert 1 <= column <= len(text) + 1
    assert DAMAGED_RULES / 20 < good < DAMAGED_RULES / 2
