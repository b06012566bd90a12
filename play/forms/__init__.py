"""Each action's form. One that is not listed here is generated from the action's fields."""

from play.forms import care, custom, downtime, edits, events, hits, nights, party, procedures, sheets, wounds
from play.forms.base import ActionForm
from play.forms.ruleset import RulesetTextForm

CUSTOM_FORMS: dict[str, type[ActionForm]] = {
    "damage": hits.HitForm,
    "injury": hits.HitForm,
    "heal": hits.HealForm,
    "roll_table": hits.RollTableForm,
    "add_character": sheets.AddCharacterForm,
    "replace": sheets.ReplaceForm,
    "add_party": party.PartyForm,
    "edit_character": sheets.EditCharacterForm,
    "retire": custom.RetireForm,
    "advance": custom.AdvanceForm,
    "downtime": downtime.DowntimeForm,
    "end_fight": custom.EndFightForm,
    "fatigue": procedures.FatigueForm,
    "exert": procedures.ExertForm,
    "pressure": procedures.FirstAidForm,
    "treat": procedures.FirstAidForm,
    "set_care": care.CareForm,
    "set_numbers": sheets.NumbersForm,
    "revive": sheets.ReviveForm,
    "set_condition": events.ConditionForm,
    "event": events.EventForm,
    "change_settings": edits.SettingsForm,
    "change_ruleset": RulesetTextForm,
    "add_wound": wounds.AddWoundForm,
    "worsen_wound": wounds.RowPickerForm,
    "edit_wound": edits.EditWoundForm,
    "edit_lasting": edits.EditLastingForm,
    "start_night": nights.StartNightForm,
    "note": nights.NoteForm,
}


def form_class(action: str) -> type[ActionForm]:
    return CUSTOM_FORMS.get(action, ActionForm)
