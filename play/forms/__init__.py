"""Each action's form. Most are made by the adapter alone."""

from play.forms import collapsible, custom, edits
from play.forms.add_wound import AddWoundForm
from play.forms.base import ActionForm
from play.forms.downtime import DowntimeForm
from play.forms.party import PartyForm

PARTICULAR: dict[str, type[ActionForm]] = {
    "damage": collapsible.HitForm,
    "injury": collapsible.HitForm,
    "roll_table": collapsible.RollTableForm,
    "add_character": collapsible.AddCharacterForm,
    "add_party": PartyForm,
    "edit_character": edits.EditCharacterForm,
    "retire": custom.RetireForm,
    "advance": custom.AdvanceForm,
    "downtime": DowntimeForm,
    "end_fight": custom.EndFightForm,
    "fatigue": custom.FatigueForm,
    "exert": custom.ExertForm,
    "pressure": custom.FirstAidForm,
    "treat": custom.FirstAidForm,
    "set_care": custom.CareForm,
    "set_numbers": edits.NumbersForm,
    "change_settings": edits.SettingsForm,
    "add_wound": AddWoundForm,
    "edit_wound": edits.EditWoundForm,
    "edit_lasting": edits.EditLastingForm,
}


def form_class(action: str) -> type[ActionForm]:
    return PARTICULAR.get(action, ActionForm)
