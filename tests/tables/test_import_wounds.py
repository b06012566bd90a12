import pytest

from rules.cells.phrases import write_effects
from tables.importers import Unreadable, read_text


def read(words):
    return read_text(f"Roll a d4.\n1-3: {words}\n4: Scar: It shows.")[0]


@pytest.mark.parametrize(
    ("words", "dc", "until_treated", "until_healed", "healing"),
    [
        ("Burn: -2 all actions. Heals in 1d4 weeks.", None, "", "-2 all actions", "1d4 weeks"),
        ("Stump: -5 ft. movement, permanent", None, "", "-5 ft. movement", "never"),
        ("Gash (DC 12): Bleeding 2, Shock", 12, "bleeding 2\nshock", "", "weekly recovery"),
        ("Cut: DC 10. Untreated: dazed. Unhealed: -1 melee", 10, "dazed", "-1 melee", "weekly recovery"),
        (
            "Cut: DC 9, -2 melee until treated; blinded until healed.",
            9,
            "-2 melee",
            "blinded",
            "weekly recovery",
        ),
        ("Rib: Make a DC 10 save to run.", None, "", "", "unsure"),
        ("Rib: Treat with a DC 14 check.", 14, "", "", "unsure"),
        ("Winded: -1 all actions for 3 rounds.", None, "", "-1 all actions", "3 rounds"),
        ("Sprain — -2 to all actions for 1d4 days.", None, "", "-2 all actions", "1d4 days"),
        ("Hip: -1 melee, -5 ft. movement (for a week)", None, "", "-1 melee\n-5 ft. movement", "1 week"),
        ("Rib: -1 melee for\n2 weeks", None, "", "-1 melee", "2 weeks"),
        ("Rib: -1 melee. Lasts 2 weeks.", None, "", "-1 melee", "2 weeks"),
        ("Rib: -1 melee until you finish a long rest.", None, "", "-1 melee", "never"),
        ("Knee: Stunned for 1 round. -1 melee for 2 days.", None, "", "-1 melee", "2 days"),
        ("Gash: Bleeding 2, stunned for 1 round.", 15, "bleeding 2", "", "unsure"),
        ("Eye: -2 melee. Stunned for 1 round.", None, "", "-2 melee", "unsure"),
        ("Fits: If hit, you are blinded for 2 days. Heals in 3 weeks.", None, "", "", "3 weeks"),
        ("Sprain: -1 melee for 2 days. Heals in 3 weeks.", None, "", "note: -1 melee for 2 days", "3 weeks"),
        ("Rib: Blinded until you wipe your eyes. Heals in 3 weeks.", None, "", "", "3 weeks"),
        ("Ear: permanent -1 Observation.", None, "", "-1 Observation", "never"),
        ("Ear: Permanent -2 to Charisma.", None, "", "-2 Charisma", "never"),
        ("Ear: Severe -1 Observation. Heals in 3 weeks.", None, "", "Severe -1 Observation", "3 weeks"),
        ("Ear: Temporary -1 Will. Heals in 3 weeks.", None, "", "Temporary -1 Will", "3 weeks"),
        ("Unconscious", None, "", "unconscious", "unsure"),
    ],
)
def test_wounds_are_suggested_from_prose(words, dc, until_treated, until_healed, healing):
    wound = read(words).table.rows[0].wound
    found = (
        wound.dc,
        write_effects(wound.until_treated),
        write_effects(wound.until_healed),
        str(wound.healing),
    )
    assert found == (dc, until_treated, until_healed, healing)


@pytest.mark.parametrize(
    ("words", "effects"),
    [
        ("You are at -1 to all actions until you take a short rest.", [("modifier", "-1 all actions")]),
        ("You’re at a -2 penalty to melee for 3 days.", [("modifier", "-2 melee")]),
        ("Your speed is halved. Heals in 6 weeks.", [("note", "Your speed is halved")]),
        ("You can't use the arm until it heals, which takes 4 weeks.", [("note", "You can't use the arm")]),
        ("Stunned for 1 round, and you cannot run for 2 weeks.", [("note", "You cannot run")]),
        ("You cannot speak for 1 week. Heals in 6 weeks.", [("note", "You cannot speak for 1 week")]),
        ("You cannot act for 1 round. Heals in 6 weeks.", []),
        ("You cannot take your next action. Heals in 2 days.", []),
        ("It cannot be healed.", []),
        ("Riders take no penalty. Heals in 2 days.", []),
    ],
)
def test_a_hindrance_is_a_modifier_or_else_a_reminder(words, effects):
    row = read(f"Hurt: {words}").table.rows[0]
    assert ([(each.kind, str(each)) for each in row.wound.until_healed], row.text) == (effects, words)


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("Heals in 1 week. Leaves an ugly scar.", ["An ugly scar"]),
        ("Heals in 1 week, leaving a long, livid scar.", ["A long, livid scar"]),
        ("Heals in 1 week, and leaves no scar.", []),
        ("Heals in 1 week. It may leave a scar.", []),
        ("Heals in 1 week. If you scratch, it leaves a scar.", []),
    ],
)
def test_a_scar_that_is_sure_to_be_left_is_a_light_lasting_effect(words, left):
    wound = read(f"Cut: {words}").table.rows[0].wound
    assert (wound.leaves, [*map(str, wound.lasting.get("light", ()))]) == ("light" if left else None, left)


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        (
            "You die in 1d6 rounds unless someone gives you first aid. Once bound, it heals in 1 week.",
            [
                "never",
                "after 1d6 rounds, if untreated: die",
                "on first aid: treat",
                "after 1 week, if treated: heal",
            ],
        ),
        (
            "You will die in 1d4 days unless you get surgery. After surgery it takes 2 weeks to mend.",
            [
                "never",
                "after 1d4 days, if untreated: die",
                "on surgery: treat",
                "after 2 weeks, if treated: heal",
            ],
        ),
        (
            "You die in 2 days unless treated. After surgery it takes 2 weeks to mend.",
            ["unsure", "after 2 days, if untreated: die", "on surgery: treat"],
        ),
        (
            "You die in 2 days unless treated. If you survive, it heals in 3 weeks.",
            ["3 weeks", "after 2 days, if untreated: die"],
        ),
        (
            "Fatal in a day without a surgeon.",
            ["unsure", "after 1 day, if untreated: die", "on surgery: treat"],
        ),
        ("Bleeds out in 3 rounds if nobody helps.", ["unsure", "after 3 rounds, if untreated: die"]),
        ("Fatal if not treated within a day or two.", ["unsure", "after 1d2 days, if untreated: die"]),
        ("It festers; without a physician you are dead in 3 days.", ["unsure"]),
        ("You won't see another sunrise unless someone gives first aid.", ["unsure"]),
        (
            "You die in 2 days without first aid. After surgery it takes 2 weeks to mend.",
            ["unsure", "after 2 days, if untreated: die", "on first aid: treat"],
        ),
        (
            "You die in 2 days without surgery or magic.",
            ["unsure", "after 2 days, if untreated: die", "on surgery: treat", "on magical healing: treat"],
        ),
        (
            "Unless it is cured by magic within a week, you die.",
            ["never", "after 1 week: die", "on magical healing: heal"],
        ),
    ],
)
def test_what_a_lethal_row_names_meets_its_deadline(words, ending):
    row = read(f"Hurt: {words}").table.rows[0]
    assert [str(row.wound.healing), *row.rules.lines] == ending


AFTER_3_WEEKS = "after 3 weeks, if treated: heal"


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        ("Needs surgery. After surgery it takes 3 weeks to heal.", ["on surgery: treat", AFTER_3_WEEKS]),
        ("Heals in 3 weeks following first aid.", ["on first aid: treat", AFTER_3_WEEKS]),
        ("Once set, it heals in 3 weeks.", [AFTER_3_WEEKS]),
        ("It knits in 3 weeks once the bone is set.", [AFTER_3_WEEKS]),
        ("After treatment, it heals in 3 weeks.", [AFTER_3_WEEKS]),
        ("Heals 3 weeks after it is treated.", [AFTER_3_WEEKS]),
        ("Once splinted it heals in 3 weeks, or with magic.", [AFTER_3_WEEKS, "on magical healing: heal"]),
    ],
)
def test_a_healing_time_counts_from_the_treatment_that_it_follows(words, rules):
    row = read(f"Hurt: {words}").table.rows[0]
    assert (str(row.wound.healing), row.rules.lines) == ("never", rules)


@pytest.mark.parametrize(
    "words",
    [
        "The bone must be set. Heals in 6 weeks.",
        "Needs surgery. Recovery takes 3 weeks.",
        "Your arm is useless until set. It then takes 4 weeks to heal.",
        "You die in 2 days unless treated. It then heals in 3 weeks.",
        "Heals in 2 weeks, once the arrow is pulled out.",
        "Heals in 2 weeks (from the day it is stitched).",
        "If treated, it heals in 3 weeks.",
        "Heals in 6 weeks. After surgery it heals in 3 weeks.",
        "Needs first aid. After surgery it heals in 3 weeks.",
        "After a long rest it heals in 2 days.",
        "Once treated, it heals after a long rest.",
        "You die in 1 hour unless treated. Once treated, -2 melee for 3 days.",
    ],
)
def test_a_time_that_may_count_from_a_treatment_is_unsure(words):
    assert read(f"Hurt: {words}").table.rows[0].unsure


def test_bleeding_is_given_a_dc_so_that_it_can_be_treated():
    reading = read("Gash: Bleeding 2")
    assert reading.table.rows[0].wound.dc == 15
    assert reading.warnings[0] == "DC 15 is suggested for the rows that need a DC and give none: 1-3."


@pytest.mark.parametrize(("more", "healing"), [("", None), (" Heals in 1d4 weeks.", "1d4 weeks")])
def test_a_passing_condition_has_a_time_of_its_own(more, healing):
    row = read(f"Jolt: You are staggered for 3 rounds.{more}").table.rows[0]
    assert (row.rules.lines, row.wound and str(row.wound.healing)) == (
        ["at once: add staggered for 3 rounds"],
        healing,
    )


@pytest.mark.parametrize(
    ("cells", "ending", "text"),
    [
        ("No;;1W6 Tage;", ["1d6 days"], ""),
        ("No;;Zauber;", ["unsure"], "Heals: Zauber"),
        ("No;;;-1 melee", ["unsure"], ""),
        (
            "No;;2 weeks;Magical healing ends it.",
            ["2 weeks", "on magical healing: heal"],
            "Magical healing ends it.",
        ),
        ("No;;2 weeks;Dazed until a short rest.", ["2 weeks"], "Dazed until a short rest."),
        ("Yes, -1;D6 days;2 weeks;", ["2 weeks", "after 1d6 days, if untreated: die"], "Lethal: Yes, -1"),
        ("Yes;Shift;2 weeks;", ["unsure"], "Time limit: Shift\nHeals: 2 weeks"),
        ("Yes;—;—;Your heart stops.", [None, "death"], "Your heart stops."),
        (
            "No;;3 weeks after surgery;",
            ["never", "on surgery: treat", AFTER_3_WEEKS],
            "Heals: 3 weeks after surgery",
        ),
        (
            "No;;3 weeks;Once set, it heals in 3 weeks.",
            ["never", AFTER_3_WEEKS],
            "Once set, it heals in 3 weeks.",
        ),
        (
            "Yes;1 day;3 weeks once treated;",
            ["never", "after 1 day, if untreated: die", AFTER_3_WEEKS],
            "Heals: 3 weeks once treated",
        ),
        ("No;;3 weeks;Needs surgery.", ["unsure"], "Heals: 3 weeks\nNeeds surgery."),
        (
            "No;;3 weeks;It starts to heal once set.",
            ["unsure"],
            "Heals: 3 weeks\nIt starts to heal once set.",
        ),
        (";;2 weeks;You may die.", ["unsure"], "Heals: 2 weeks\nYou may die."),
    ],
)
def test_columns_that_are_meant_for_an_ending(cells, ending, text):
    row = read_text(f"d1;Injury;Lethal;Time limit;Heals;Effect\n1;Hurt;{cells}")[0].table.rows[0]
    assert [row.wound and str(row.wound.healing), *row.rules.lines, *map(str, row.at_once)] == ending
    assert row.text == text


def test_prose_under_the_header_rules_is_prose():
    row = read_text("d1,Injury,Rules\n1,Cut,After a fall: it hurts. Heals in 2 days.")[0].table.rows[0]
    assert (row.text, str(row.wound.healing)) == ("After a fall: it hurts. Heals in 2 days.", "2 days")


def test_labels_in_a_text_are_read_as_columns_are():
    row = read(
        "INJURY: Holed side\nFATAL: Yes\nTIME LIMIT: D6 hours\nEFFECTS: It hurts.\nHEALING TIME: 2D6 days"
    ).table.rows[0]
    assert (row.name, row.text, str(row.wound.healing)) == ("Holed side", "It hurts.", "2d6 days")
    assert row.rules.lines == ["after 1d6 hours, if untreated: die"]


@pytest.mark.parametrize(
    ("text", "locations"),
    [
        ("1 Head\n2 Neck\n3 Left foreleg\n4-6 Barrel", ["head", "neck", "left_foreleg", "barrel"]),
        ("Hit locations\n1 Head\n2 Withers\n3 Barrel\n4 Miss", ["head", "withers", "barrel", None]),
    ],
)
def test_every_place_of_a_location_table_is_a_location(text, locations):
    assert [row.location for row in read_text(text)[0].table.rows] == locations


def test_death_and_passing_conditions_happen_at_once():
    assert (
        write_effects(read("Felled: Knocked prone. Die instantly.").table.rows[0].at_once) == "prone\ndeath"
    )


@pytest.mark.parametrize(
    "words",
    [
        "No effect",
        "Nothing special - just damage.",
        "Lucky: no effect.",
        "Roll again",
        "Singed. Your eyebrows are gone. No effect.",
        "Scar. It has no adverse effect.",
    ],
)
def test_harmless_rows_make_no_wound(words):
    assert read(words).table.rows[0].wound is None


def test_effects_past_the_limit_are_refused():
    with pytest.raises(Unreadable, match="at most 50"):
        read("Mess: " + "blinded, " * 52)
