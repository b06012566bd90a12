"""Sentences read well, whatever part of speech a ruleset's names are."""

import pytest

from rules.events import Event, EventKind
from rules.narration import paragraphs, story
from rules.notation.sentences import rule_in_words
from rules.time import DAY
from rules.words import amount_of, not_yet_said, with_the
from tests.rules.test_notation import read
from tests.small_games import SmallGame


def told(*events):
    return story([Event(kind, 0, "id", "Ida", **facts) for kind, facts in events])


@pytest.mark.parametrize(
    ("names", "gained", "lost"),
    [
        (["critically wounded"], "is critically wounded", "is no longer critically wounded"),
        (["fainted", "on fire"], "is in a faint and on fire", "is no longer in a faint or on fire"),
        (["exhaustion"], "gains the exhaustion condition", "loses the exhaustion condition"),
        (["the shakes"], "gains the shakes condition", "loses the shakes condition"),
        (["broken arm"], "gains the broken arm condition", "loses the broken arm condition"),
        (
            ["bleed", "prone"],
            "is prone, and gains the bleed condition",
            "is no longer prone, and loses the bleed condition",
        ),
    ],
)
def test_a_condition_follows_a_verb_that_suits_it(names, gained, lost):
    for kind, words in (EventKind.CONDITION_GAINED, gained), (EventKind.CONDITION_LOST, lost):
        assert told(*((kind, {"name": name}) for name in names)) == f"Ida {words}."


@pytest.mark.parametrize(
    ("kind", "facts", "words"),
    [
        ("treated", {"name": "Cracked ribs"}, "Ida is treated for the Cracked ribs."),
        ("treated", {"name": "Hag’s curse"}, "Ida is treated for Hag’s curse."),
        ("wound_shown", {"name": "The shakes"}, "The GM reveals Ida’s shakes."),
        ("check_failed", {"text": "Death save", "name": "dying"}, "Ida fails the Death save while dying."),
        ("check_passed", {"text": "Grit", "name": "poison"}, "Ida passes the Grit check for the poison."),
        (
            "halved",
            {"text": "12 d20 lingering injury", "amount": 6, "total": 1},
            "Ida takes 12 damage (d20 lingering injury), halved to 6, and is at 1 hit point.",
        ),
    ],
)
def test_a_name_fits_into_its_sentence(kind, facts, words):
    assert told((EventKind(kind), facts)) == words


@pytest.mark.parametrize(("passed", "words"), [(DAY, "Ida dies."), (7 * DAY, "Ida dies, on day 2.")])
def test_a_death_in_several_days_has_its_date(passed, words):
    events = [Event(EventKind.TIME_PASSED, 0, amount=passed), Event(EventKind.DIED, DAY, "id", "Ida")]
    assert paragraphs(events)[-1] == words


def test_a_death_names_its_number_unless_the_sentence_before_has():
    death = EventKind.DIED, {"text": "at 0 hp"}
    assert told(death) == "Ida dies at 0 hp."
    assert told((EventKind.DAMAGED, {"amount": 3, "track": "hp"}), death).endswith("is at 0 hp. Ida dies.")


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (
            "on hit: raise failures by 2, lower successes by 1",
            "On a hit, they gain 2 failures and lose 1 success.",
        ),
        (
            "on hit, if not pushed: raise stress by damage",
            "On a hit, if not pushed, they gain stress equal to damage.",
        ),
        ("on hit, 3 times: raise stress by 1", "After every 3 hits, they gain 1 stress."),
        ("when failures >= 3: die", "When failures are at least 3, they die."),
        (
            "when poisoned, if not fever: add fear",
            "When they are poisoned, if fever does not apply, they gain the fear condition.",
        ),
        ("on rest: remove fear, heal", "On rest, they lose the fear condition and it heals."),
    ],
)
def test_a_rules_sentence_suits_its_names(rule, words):
    assert rule_in_words(read(rule)) == words


@pytest.mark.parametrize(
    ("label", "one"),
    [
        ("temporary hit points", "temporary hit point"),
        ("Injuries", "Injury"),
        ("levels of fear", "level of fear"),
        ("Wits", "Wits"),
        ("stress", "stress"),
    ],
)
def test_one_point_of_a_track_is_singular(label, one):
    assert (amount_of(1, label), amount_of(2, label)) == (f"1 {one}", f"2 {label}")


def test_a_rows_text_loses_the_sentences_that_its_effects_have_said():
    text = "Limp. The knee clicks. You lose 5 ft. of speed. It aches."
    assert not_yet_said(text, "Limp (you lose 5 ft. of speed)") == "The knee clicks. It aches."


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Winded", "being Winded"),
        ("Knocked flat", "being Knocked flat"),
        ("Bleeding", "the Bleeding"),
        ("Sore", "the Sore"),
        ("Maimed hand", "the Maimed hand"),
    ],
)
def test_a_name_that_is_an_adjective_takes_no_article(name, words):
    assert with_the(name) == words


def test_healing_that_restores_nothing_says_so():
    assert SmallGame().says("heal", character="Ida", amount=3) == "Ida is already at 10 hp."
