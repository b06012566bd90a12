"""Each action's form. Most are made by the adapter alone."""

from play.forms import edits, folded, particular
from play.forms.add_wound import AddWoundForm
from play.forms.base import ActionForm
from play.forms.downtime import DowntimeForm
from play.forms.party import PartyForm

PARTICULAR: dict[str, type[ActionForm]] = {
    "damage": folded.HitForm,
    "injury": folded.HitForm,
    "roll_table": folded.RollTableForm,
    "add_character": folded.AddCharacterForm,
    "add_party": PartyForm,
    "edit_character": edits.EditCharacterForm,
    "retire": particular.RetireForm,
    "advance": particular.AdvanceForm,
    "downtime": DowntimeForm,
    "end_fight": particular.EndFightForm,
    "fatigue": particular.FatigueForm,
    "exert": particular.ExertForm,
    "pressure": particular.FirstAidForm,
    "treat": particular.FirstAidForm,
    "set_care": particular.CareForm,
    "set_numbers": edits.NumbersForm,
    "change_settings": edits.SettingsForm,
    "add_wound": AddWoundForm,
    "edit_wound": edits.EditWoundForm,
    "edit_lasting": edits.EditLastingForm,
}


def form_class(action: str) -> type[ActionForm]:
    return PARTICULAR.get(action, ActionForm)
