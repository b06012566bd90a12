import pytest

from injuries.reading import read_text
from rules.phrases import write_effects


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
        ("Rib: Make a DC 10 save to run.", None, "", "Make a DC 10 save to run.", "never"),
        ("Rib: Treat with a DC 14 check.", 14, "", "Treat with a DC 14 check.", "weekly recovery"),
        ("Arm: 3d4 weeks to heal.", None, "", "3d4 weeks to heal.", "3d4 weeks"),
        ("Gut: Die in 1d4 rounds.", None, "", "Die in 1d4 rounds.", "never"),
        ("Rot: You cannot heal for 2 days.", None, "", "You cannot heal for 2 days.", "never"),
        ("Unconscious", None, "", "unconscious", "never"),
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


def test_bleeding_is_given_a_dc_so_that_it_can_be_treated():
    reading = read("Gash: Bleeding 2")
    assert reading.table.rows[0].wound.dc == 15
    assert reading.hints == ("DC 15 is suggested for the rows that need a DC and give none: 1-3.",)


def test_death_and_passing_conditions_happen_at_once():
    assert (
        write_effects(read("Felled: Knocked prone. Die instantly.").table.rows[0].at_once) == "prone\ndeath"
    )


@pytest.mark.parametrize(
    "words", ["No effect", "Nothing special - just damage.", "Lucky: no effect.", "Roll again"]
)
def test_harmless_rows_make_no_wound(words):
    assert read(words).table.rows[0].wound is None


def test_effects_past_the_limit_become_one_note():
    effects = read("Mess: " + "blinded, " * 52).table.rows[0].wound.until_healed
    assert (len(effects), effects[-1].text) == (50, "blinded\nblinded\nblinded")
