"""The answers that the preview suggests for an unsure row."""

import pytest

from tables.import_events import GameEvents
from tables.import_questions import OTHER_TREATMENT, Question, settled
from tables.importers import read_text


def question(words, chosen="", death=""):
    row = read_text(f"1. Hurt: {words}\n2. Cut: It stings.")[0].table.rows[0]
    assert row.unsure
    return Question("row", row, chosen, death, "", GameEvents())


@pytest.mark.parametrize(
    ("words", "deadlines"),
    [
        ("You may bleed to death in 2d6 minutes.", ["2d6 minutes unless treated"]),
        ("Without help you have about an hour.", ["1 hour unless treated"]),
        ("You will not last the night without a healer.", ["1 day unless treated"]),
        ("Death follows by dawn unless the poison is drawn.", ["1 day unless treated"]),
        ("Save or suffocate in 2d4 rounds.", ["2d4 rounds unless treated"]),
        ("Mortal. You have 1d6 turns.", ["1d6 rounds unless treated", "1d6*10 minutes unless treated"]),
        ("It may be fatal in 3 turns.", ["3 rounds unless treated", "30 minutes unless treated"]),
        ("This is lethal. A surgeon has 2 hours to save you.", ["2 hours without surgery"]),
        ("Dead in half an hour unless a priest attends.", ["30 minutes unless treated"]),
        (
            "Kills in 1d3 days if it stays in, and heals in 3 weeks once it is out.",
            ["1d3 days unless treated"],
        ),
        ("You are stunned for 2 rounds and will probably die within the hour.", ["1 hour unless treated"]),
        ("Dead by the end of the next round unless magically healed.", ["1 round without magical healing"]),
        ("Expect to expire in a few minutes.", ["1d4+1 minutes unless treated"]),
        ("Deadly after 24 hrs if no one operates.", ["24 hours without surgery"]),
        ("The victim succumbs to fever on the third day, barring a cure.", ["3 days unless treated"]),
        ("You die in 30 seconds unless someone clamps the artery.", ["5 rounds unless treated"]),
        (
            "A long rest will not help: you may die in 2 days without an antidote.",
            ["2 days without antidote"],
        ),
        ("After 3 rounds you pass out, and after 5 minutes you die.", ["5 minutes unless treated"]),
        ("The venom will finish you inside 3 hours unless it is sucked out.", ["3 hours unless treated"]),
        ("Get to a surgeon in 20 minutes or it's over.", ["20 minutes without surgery"]),
        (
            "A slow death, taking 2d4 days. Only magical healing can stop it.",
            ["2d4 days unless treated", "2d4 days without magical healing"],
        ),
    ],
)
def test_a_deadline_that_the_words_state_is_offered(words, deadlines):
    assert question(words).deaths == [*(f"Dies in {each}" for each in deadlines), "Not lethal"]


def test_a_healing_time_is_not_offered_as_a_deadline():
    asked = question("Save or die. If you live, it heals in 3 weeks.")
    assert (asked.deaths, asked.answers[0]) == (["Dies at once", "Not lethal"], "3 weeks")
    assert question("It heals in 3 weeks unless you run on it.").deaths == []


@pytest.mark.parametrize(
    ("words", "answer", "rules"),
    [
        ("Needs surgery. Recovery takes 3 weeks.", "3 weeks after surgery", ["on surgery: treat"]),
        ("The bone must be set. Heals in 3 weeks.", "3 weeks after treatment", []),
    ],
)
def test_a_time_is_offered_from_the_treatment_and_from_the_wound(words, answer, rules):
    asked = question(words, answer)
    row = settled(asked.row, asked.ending())
    assert asked.answers[:2] == [answer, "3 weeks"]
    assert (str(row.wound.healing), row.rules.lines) == ("never", [*rules, "after 3 weeks, if treated: heal"])


@pytest.mark.parametrize(
    ("words", "death", "error"),
    [
        ("You die in 2 days without first aid.", "", OTHER_TREATMENT),
        ("You may die.", "Dies in 2 days without first aid", OTHER_TREATMENT),
        ("You die in 2 days without first aid.", "Dies in 2 days without surgery", ""),
    ],
)
def test_a_time_cannot_count_from_one_of_two_treatments(words, death, error):
    assert question(words, "3 weeks after surgery", death).error == error
