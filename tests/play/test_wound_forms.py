"""Wounds and sheets that the GM writes by hand."""

from characters.pasting import read_party


def test_a_severity_sheet_has_the_bonuses_that_a_dc_is_rolled_with(severity, form):
    assert form(severity, "add_character").send(name="Ada", fort="2").is_done
    assert form(severity, "edit_character", character="Ada").send(fort="4", heal="3").is_done
    assert (severity["Ada"].fort, severity["Ada"].heal) == (4, 3)
    severity.do("add_wound", character="Ada", name="Fever", dc=15, healing={"by": "weekly"})
    severity.do("restoration", {"recovery": [11]}, character="Ada")
    assert not severity["Ada"].wounds


def test_a_pasted_severity_party_keeps_those_bonuses():
    [ada], unused = read_party("Name, HP, Fort, Heal\nAda, 9, 4, 3", has_hit_points=False)
    assert (ada.fort, ada.heal, unused) == (4, 3, ["HP"])
