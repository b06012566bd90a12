import pytest

from rules.actions.events import AUTOMATIC
from rules.notation.parser import read_rule
from rules.rulesets import builtin
from rules.rulesets.reader import read_ruleset
from tables.rule_builder.choices import Choices
from tables.rule_builder.form import RuleForm
from tables.rule_builder.panel import RulesPanel, key_of
from tables.rule_builder.ready_made import ready_made
from tables.rule_builder.values import values_of
from tests.random_rulesets import random_ruleset
from tests.small_games import ruleset_with
from tests.tables.helpers import GRIM

CHOICES = Choices(read_ruleset(GRIM), tables=("Scars",), rows=("Fever",), subject='Cut "and" thrust')
ODD_RULES = [
    'on "hit and run", 3 times, if not foe and max grit / 2 < 4 and not "on fire": become "Cut-throat"',
    r'every 2d6 + 1 weeks, if treated: say "A \"scar\", {0}.", shorten by 1 week, halve the time left',
    "at once: check Will to live (2d6 + body >= 8); pass 2 times: heal, remove 1d4 weary; fail 3 times: die",
    "on sleep, if grit != 2: add (1 + weary) stage 2, raise grit by body * weary",
    "when it heals: add 2 weary for 1d4 hours, look up damage on Scars, roll the chosen table plus 2",
]


def sent(panel, **changes):
    """The panel after its page is posted with those controls changed."""
    controls = [control for group in panel.form.groups for control in group] if panel.form else []
    posted = {control.id: control.value for control in controls} | {"p-building": panel.building}
    text = changes.pop("text", panel.text)
    posted |= {f"p-{name}": value for name, value in changes.items()}
    return RulesPanel(text, panel.holder, panel.choices, "p", posted)


def panel_of(text="", holder="row", choices=CHOICES):
    return RulesPanel(text, holder, choices, "p", {})


def faults(panel):
    return {c.id: c.fault for group in panel.form.groups for c in group if c.fault}


def test_a_check_with_no_outcome_asks_for_one_and_every_choice_has_words():
    panel = sent(sent(panel_of(), do="new"), if0="compare", then0="check")
    assert (panel.form.fault, faults(panel)) == ("Choose what a pass or a fail does.", {})
    assert all(words for group in panel.form.groups for each in group for words in each.options.values())


def every_rule():
    yield from ((read_rule(line, "row"), "row") for line in ODD_RULES)
    for ruleset in (read_ruleset(random_ruleset(seed)) for seed in range(12)):
        yield from ((rule, "ruleset") for rule in ruleset.rules)
        yield from ((rule, "condition") for each in ruleset.conditions.values() for rule in each.rules)
        yield from ((rule, "row") for t in ruleset.tables for row in t.table.rows for rule in row.rules)


@pytest.mark.parametrize("choices", [CHOICES, Choices()], ids=["campaign", "library"])
def test_any_rule_opens_in_the_builder_and_comes_back_the_same(choices):
    for rule, holder in every_rule():
        assert RuleForm(values_of(rule, choices), "p", holder, choices).rule == rule
        opened = sent(panel_of(rule.text, holder, choices), do=f"change:{key_of(rule.text)}")
        assert sent(opened, do="done").text == rule.text


@pytest.mark.parametrize("holder", ["row", "condition", "ruleset"])
@pytest.mark.parametrize("choices", [CHOICES, Choices()], ids=["campaign", "library"])
def test_each_ready_made_rule_reads_and_opens_on_a_control(holder, choices):
    for key, ready in ready_made(holder, choices).items():
        panel = sent(panel_of("", holder, choices), do=f"ready:{key}")
        assert panel.rules[0] == read_rule(ready.line, holder)
        assert panel.focus in [control.id for group in panel.form.groups for control in group]


def choices_with(track, **fields):
    return Choices(read_ruleset(ruleset_with(tracks={"luck": {"max": 3}} | track, **fields)))


@pytest.mark.parametrize(
    ("events", "rest"), [({"first aid": ""}, "sleep"), ({"first aid": "", "short rest": ""}, "short rest")]
)
def test_a_rest_restores_the_track_that_hits_lower(events, rest):
    choices = choices_with({"stamina": {"max": "sheet"}}, hit_tracks=["stamina"], events=events)
    assert ready_made("ruleset", choices)["rest"].line == f"on {rest}: raise stamina by 1d6"


def test_ready_made_rules_suit_a_track_that_rises():
    assert [each.line for each in ready_made("ruleset", choices_with({}, hit_tracks=[])).values()][1:] == [
        "on sleep: lower luck by 1d6",
        "when luck >= max luck: die",
    ]


def test_wounding_at_0_takes_the_place_of_wounding_on_every_hit():
    panel = sent(panel_of("on hit: roll the chosen table", "ruleset", CHOICES), do="ready:spent")
    assert panel.lines == ["on hit, if grit <= 0: roll the chosen table"]


def test_a_rule_is_built_a_choice_at_a_time():
    panel = sent(sent(panel_of("# Mine\nat once: die"), do="new"), when="every")
    assert panel.text == "# Mine\nat once: die"
    panel = sent(sent(panel, then0="check"), fail0="lower", pass0="heal")
    panel = sent(panel, pass_times="2", fail0_track="flesh", dice="1d20", if0="untreated")
    assert panel.lines[2:] == [
        "every day, if untreated: check Endurance (1d20 >= 10); pass 2 times: heal; fail: lower flesh by 1"
    ]


@pytest.mark.parametrize(
    ("control", "typed", "advice"),
    [
        ("span", "1d0", "no dice to roll"),
        ("dice", "7", "dice stand on the left"),
        ("pass_times", "twice", "colon"),
        ("fail0_amount", "", "Give a number"),
        ("fail1_condition_else", " ", "Name the condition"),
        ("fail1_for", "1 +", "Give a"),
    ],
)
def test_a_mistake_is_marked_at_its_control_and_kept(control, typed, advice):
    line = "every day: check Grit (1d6 > 3); pass: heal; fail: lower grit by 2, add odd for 1 round"
    panel = sent(sent(panel_of(line), do=f"change:{key_of(line)}"), do="done", **{control: typed})
    assert list(faults(panel)) == [f"p-{control}"]
    assert advice in faults(panel)[f"p-{control}"]
    assert (panel.rules, len(panel.lines)) == ([], 1)
    assert faults(sent(panel)) == faults(panel)


def test_a_deadline_brings_a_way_to_treat_only_if_there_is_none():
    lethal = "after 1d6 hours, if untreated: die"
    assert sent(panel_of(), do="ready:lethal").lines == [lethal, "on treatment: treat"]
    assert sent(panel_of("on care: treat"), do="ready:lethal").lines == ["on care: treat", lethal]
    assert sent(panel_of(choices=Choices(is_treatable=True)), do="ready:lethal").lines == [lethal]


def test_another_writers_changes_are_never_overwritten():
    mine = sent(panel_of(), do="ready:magic")
    assert sent(mine, text="at once: die\non magical healing: heal", event="care").lines == [
        "at once: die",
        "on care: heal",
    ]
    assert sent(mine, text="on sleep: heal", event="care").lines == ["on sleep: heal", "on care: heal"]
    removed = sent(mine, text="")
    assert (removed.text, removed.form) == ("", None)


def test_a_button_that_is_sent_twice_acts_once():
    added = sent(sent(panel_of("at once: die"), do="ready:magic"), do="ready:magic")
    remove = f"remove:{key_of('at once: die')}"
    assert sent(sent(added, do=remove), do=remove).lines == ["on magical healing: heal"]


@pytest.mark.parametrize("game", builtin.KEYS)
def test_the_way_to_treat_a_deadline_does_not_wait_for_the_night(game):
    assert Choices(builtin.ruleset(game)).treatment not in AUTOMATIC


def test_the_way_to_treat_a_deadline_is_the_games_own():
    assert sent(panel_of(choices=Choices(builtin.ruleset("d66"))), do="ready:lethal").lines[1] == (
        "on first aid: treat"
    )
