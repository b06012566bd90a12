"""What saves a character, what a wound becomes and what it leaves, from an imported row's words through to play."""

import pytest

from rules.prognosis.rows import row_ending
from rules.rulesets import builtin
from rules.tables.table_set import PublishedTable, TableSet
from tables.import_events import GameEvents
from tables.import_forms import ImportedTableForm
from tables.import_questions import HOW_TO_ANSWER, Question
from tables.importers import COLUMN_ROLES, read_text
from tests.games import RulesGame

COLUMNS = "Hurts\nd1\tInjury\tLethal\tTime limit\t{}\tHealing time\tEffect\n1\tHurt\t{}"
PROSE = """Hurts
d3\tInjury\tEffect\tHealing time
1\tHurt\t{}\t{}
2\tGangrene\t-2 all actions.\t1 month
3\tKilled\tYou die instantly.\t"""
GANGRENE = "You die in 5 days unless the limb is amputated."
ANY_TREATMENT = "Dies in 5 days unless treated"


def in_columns(treatment, effect="-2 all actions", header="Treatment", lethal="Yes\t5 days", heals="3 weeks"):
    return COLUMNS.format(header, f"{lethal}\t{treatment}\t{heals}\t{effect}")


def in_prose(effect, heals=""):
    return PROSE.format(effect, heals)


class Preview:
    """The preview of a pasted table, with the GM's answers about its first row."""

    def __init__(self, text, system="injuries", chosen="", death="", typed=""):
        self.system, events = system, GameEvents(builtin.ruleset(system))
        answers = {"t0-row0": chosen, "t0-row0-death": death, "t0-row0-typed": typed}
        form = ImportedTableForm(answers, read_text(text)[0], 0, "Hurts", events, is_adjustable=False)
        self.question = form.questions.get(0)
        self.table = form.table(Question("rest", None, "", "", "", events))
        self.row = self.table.rows[0]

    def played(self, *events, days):
        """Returns Ann some days after she took the first row, and had those events."""
        assert not (self.question and self.question.error)
        game = RulesGame(self.system, TableSet((PublishedTable("hurts", 1, self.table),)))
        game.add("Ann")
        game.do(
            "roll_table",
            {"chart" if self.table.role == "chart" else "table": 1},
            character="Ann",
            table="Hurts",
        )
        for event in events:
            game.do("event", name=event)
        game.do("advance", count=days, unit="day", confirm=True)
        return game["Ann"]

    def is_saved_only_by(self, cure):
        return self.played("first aid", days=6).dead and not self.played(cure, days=6).dead


def in_words(injuries):
    return [str(effect) for each in injuries for effect in each.effects]


@pytest.mark.parametrize(
    ("header", "cell", "cure"),
    [
        ("Treatment", "Surgery", "surgery"),
        ("Treatment", "Surgery only", "surgery"),
        ("Cure", "Antidote", "antidote"),
        ("Remedy", "Holy water", "holy water"),
        ("Treated by", "A surgeon", "surgery"),
        ("Saved by", "Amputation or magic", "magical healing"),
        ("Required treatment", "Cure Disease spell", "cure disease"),
    ],
)
def test_only_what_the_treatment_column_names_saves(header, cell, cure):
    preview = Preview(in_columns(cell, header=header))
    assert preview.question is None
    assert preview.is_saved_only_by(cure)
    assert [len(preview.played(cure, days=days).wounds) for days in (20, 21)] == [1, 0]


@pytest.mark.parametrize("cell", ["First aid", "Tourniquet", "Bandage or surgery", "-", ""])
def test_first_aid_saves_where_the_column_asks_for_no_more(cell):
    preview = Preview(in_columns(cell))
    assert (preview.question, preview.played("first aid", days=6).dead) == (None, False)


def test_any_column_can_be_made_the_treatment():
    [table] = read_text(in_columns("Feverfew", header="Fix"))
    roles = ["treatment" if column.header == "Fix" else column.role for column in table.columns]
    assert COLUMN_ROLES["treatment"] == "Treatment"
    assert "on feverfew: treat" not in table.table.rows[0].rules.lines
    assert "on feverfew: treat" in table.reread(roles=roles).table.rows[0].rules.lines


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        (in_columns("First aid, then surgery"), "Dies in 5 days without surgery"),
        (in_columns("None"), "Dies in 5 days"),
        (
            in_columns("", "Nothing but leeches will halt it. Treat it soon."),
            "Dies in 5 days without leeches",
        ),
        (in_prose("You die in 5 days without holy water."), "Dies in 5 days without holy water"),
        (in_prose("You die in 5 days unless treated. Only amputation can save you."), ANY_TREATMENT),
        (in_prose("If not washed in an hour it turns gangrenous.", "1 week"), "Gets no worse"),
        (in_prose("Untreated -> Gangrene (2 days)", "1 week"), "Becomes Gangrene in 2 days unless treated"),
        (
            in_prose("After 2 days without surgery the wound turns to Gangrene."),
            "Becomes Gangrene in 2 days without surgery",
        ),
    ],
)
def test_a_doubt_about_a_deadline_is_asked_with_an_answer_on_offer(text, offer):
    assert offer in Preview(text).question.deaths
    assert Preview(text, death=offer, chosen="1 week").question.error == ""


@pytest.mark.parametrize("effect", ["Bandages will not be enough.", "Needs willow tea to survive."])
def test_a_lethal_row_whose_words_doubt_first_aid_is_asked_about(effect):
    assert Preview(in_columns("", effect)).row.unsure


def test_a_treatment_for_a_wound_that_does_not_kill():
    def preview(*args, **cells):
        return Preview(in_columns(*args, lethal="No\t-", **cells))

    assert preview("Surgery").question.answers[:3] == ["3 weeks after surgery", "3 weeks", "Surgery"]
    assert row_ending(preview("Splint").row) == "3 weeks"
    assert (
        row_ending(preview("Remove curse", header="Cure", heals="Permanent").row) == "cured by remove curse"
    )


@pytest.mark.parametrize(
    ("text", "answers", "cure"),
    [
        (in_prose(GANGRENE), {}, "amputation"),
        (in_prose(GANGRENE), {"typed": "amputation"}, "amputation"),
        (in_prose(GANGRENE), {"typed": "5 weeks after amputation"}, "amputation"),
        (in_prose("You may die."), {"death": ANY_TREATMENT, "typed": "Amputation"}, "amputation"),
        (in_prose("You may die."), {"death": ANY_TREATMENT, "typed": "an antidote"}, "antidote"),
        (in_prose("You may die."), {"death": ANY_TREATMENT, "typed": "surgery"}, "surgery"),
        (in_prose("You may die."), {"death": ANY_TREATMENT, "chosen": "Surgery"}, "surgery"),
        (in_prose("You may die."), {"death": ANY_TREATMENT, "typed": "Exorcism"}, "exorcism"),
        (in_prose("You may die."), {"typed": "dies in 5 days without troll's blood"}, "troll's blood"),
        (in_columns("", heals=""), {"typed": "cured by holy water"}, "holy water"),
        (in_columns("", heals=""), {"typed": "3 weeks after surgery"}, "surgery"),
    ],
)
def test_only_what_the_row_or_the_gm_names_saves(text, answers, cure):
    assert Preview(text, **answers).is_saved_only_by(cure)


def test_a_cure_beside_a_healing_time_saves_and_leaves_the_wound_to_heal():
    preview = Preview(in_prose("You may die."), death=ANY_TREATMENT, chosen="1 week", typed="surgery")
    assert row_ending(preview.row) == "1 week; kills in 5 days unless treated; treated by surgery"


@pytest.mark.parametrize(
    ("effect", "chosen"),
    [
        ("You die in 5 days unless bandaged.", "Surgery"),
        ("You die in 5 days unless treated.", "Magical healing"),
    ],
)
def test_first_aid_still_saves_where_the_answer_only_says_how_it_heals(effect, chosen):
    assert not Preview(in_prose(effect), chosen=chosen).played("first aid", days=6).dead


def test_a_stray_word_is_not_taken_for_a_cure():
    assert Preview(in_prose("It aches."), typed="wibble").question.error == HOW_TO_ANSWER


def test_a_save_that_treats_a_wound_with_a_dc_does_not_stand_in_for_surgery():
    preview = Preview(in_columns("Surgery", "DC 1. -2 all actions"), "charts")
    assert preview.played(days=1).wounds[0].treated
    assert preview.played(days=6).dead
    assert in_words(preview.played("surgery", days=20).wounds) == ["-2 all actions"]
    assert preview.played("surgery", days=21).wounds == []


def test_rows_with_one_name_each_have_a_treated_stage_of_their_own():
    text = """Roll,Name,DC,Effect,Lethal,Time limit,Treatment,Healing time
1,Bleeding gut,12,-1 melee,Yes,1 day,Surgery,2 days
2,Bleeding gut,18,-4 melee,Yes,1 day,Surgery,9 weeks"""
    table = Preview(text, system="charts").table
    stages = [table.wound_row(name) for row in table.rows[:2] for name in row.next_rows]
    assert [str(stage.wound.healing) for stage in stages] == ["2 days", "9 weeks"]


@pytest.mark.parametrize(
    ("effect", "heals"),
    [
        ("Heals in 2 weeks. Unless cleaned within 24 hours, it becomes Gangrene.", ""),
        ("Heals in 2 weeks. Gangrene sets in after a day unless it is cauterised.", ""),
        ("If left untreated for 1 day, it turns into gangrene.", "2 weeks"),
    ],
)
def test_a_neglected_wound_becomes_the_row_that_it_names(effect, heals):
    preview = Preview(in_prose(effect, heals))
    assert preview.question is None
    assert [each.name for each in preview.played(days=2).wounds] == ["Gangrene"]
    assert [each.name for each in preview.played("first aid", days=13).wounds] == ["Hurt"]
    assert preview.played("first aid", days=14).wounds == []


def test_the_gm_can_say_that_a_wound_becomes_another_row():
    preview = Preview(
        in_prose("It may go bad."), chosen="1 week", typed="becomes gangrene in 2 days unless treated"
    )
    assert [each.name for each in preview.played(days=2).wounds] == ["Gangrene"]


def test_a_wound_does_not_become_a_row_that_has_no_wound():
    row = Preview(in_prose("Unless cleaned within 1 day, it becomes Killed.", "1 week")).row
    assert (row.unsure, row.next_rows) == (True, [])


@pytest.mark.parametrize(
    ("effect", "heals", "during", "after"),
    [
        (
            "You cannot walk for 4 weeks. Afterwards you have a permanent limp (-5 ft. movement).",
            "",
            ["You cannot walk"],
            ["You have a permanent limp", "-5 ft. movement"],
        ),
        ("-2 melee while healing; then -1 melee permanently", "4 weeks", ["-2 melee"], ["-1 melee"]),
        ("-2 melee. Heals in 4 weeks, leaving a permanent -1 melee.", "", ["-2 melee"], ["-1 melee"]),
        ("-2 melee. -1 melee once it has healed.", "4 weeks", ["-2 melee"], ["-1 melee"]),
        ("-2 melee", "4 weeks, then a permanent limp", ["-2 melee"], ["A permanent limp"]),
    ],
)
def test_a_timed_wound_leaves_what_is_said_to_follow_it(effect, heals, during, after):
    preview = Preview(in_prose(effect, heals))
    wounded, healed = preview.played(days=27), preview.played(days=28)
    assert (preview.question, in_words(wounded.wounds), wounded.lasting) == (None, during, ())
    assert (healed.wounds, in_words(healed.lasting)) == ([], after)


@pytest.mark.parametrize(
    ("effect", "heals"),
    [
        ("-2 melee for 4 weeks, then -1 melee.", ""),
        ("-2 melee for 4 weeks, and -1 melee for the rest of your life.", ""),
        ("-2 melee. -1 melee permanently.", "4 weeks"),
        ("-2 melee during recovery, -1 melee after", "4 weeks"),
    ],
)
def test_what_may_outlast_a_wound_is_asked_about(effect, heals):
    text = in_prose(effect, heals)
    leaving, clean = (Preview(text, chosen=each) for each in Preview(text).question.answers[:2])
    assert in_words(leaving.played(days=27).wounds) == ["-2 melee"]
    assert in_words(leaving.played(days=28).lasting) == ["-1 melee"]
    assert (clean.played(days=28).wounds, clean.played(days=28).lasting) == ([], ())


def test_a_wound_that_the_gm_calls_permanent_keeps_its_lasting_effect():
    ann = Preview(in_prose("Bedridden for 4 weeks, then -1 melee."), chosen="Permanent").played(days=60)
    assert in_words(ann.wounds) == ["-1 melee"]


def test_a_permanent_effect_after_a_passing_one_is_a_wound_that_never_heals():
    ann = Preview(in_prose("Stunned for 1 round, then -1 melee permanently.")).played(days=60)
    assert (in_words(ann.wounds), ann.lasting) == (["-1 melee"], ())


def test_a_permanent_effect_that_may_not_happen_is_asked_about_and_keeps_its_word():
    row = Preview(in_prose("If you run on it, -1 melee permanently.", "4 weeks")).row
    assert (row.unsure, row.wound.lasting) == (True, {})
    assert [str(each) for each in row.wound.until_healed] == ["If you run on it, -1 melee permanently"]


def test_a_time_that_follows_a_cure_is_asked_about():
    words = "The ball must be dug out by surgery; after that the wound closes in 2 weeks."
    assert Preview(in_prose(words)).row.unsure


def test_a_deadline_with_two_cures_is_not_read_as_having_one():
    words = "dies in 5 days without surgery and transfusion"
    assert Preview(in_prose(f"Heals in 2 weeks. The victim {words}.")).row.unsure
    assert Preview(in_prose(GANGRENE), typed=words).question.error == HOW_TO_ANSWER


def test_a_cure_may_have_a_hyphen_in_its_name():
    assert Preview(in_columns("Anti-rad")).is_saved_only_by("anti-rad")
    assert Preview(in_prose(GANGRENE), typed="cured by Anti-rad").is_saved_only_by("anti-rad")


@pytest.mark.parametrize(
    ("limit", "cure", "warns"),
    [
        ("1 hour", "Surgery", True),
        ("2 hours", "Surgery", True),
        ("1d6 hours", "Surgery", False),
        ("1 hour", "Surgery or antidote", False),
    ],
)
def test_the_preview_warns_of_a_cure_that_always_comes_too_late(limit, cure, warns):
    row = Preview(in_columns(cure, lethal=f"Yes\t{limit}")).row
    warning = GameEvents(builtin.ruleset("injuries")).warning_of_slow_cures(row)
    assert ("surgery takes 2 hours" in warning) == warns
