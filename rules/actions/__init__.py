"""Every action. A new one is a class with a `play` method, listed here, and a sentence for what it tells."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args

from pydantic import Field

from rules.actions import (
    aid,
    charts,
    downtime,
    effort,
    fiat,
    lasting_fiat,
    passing,
    roster,
    severity,
    wound_fiat,
)
from rules.actions.base import Action
from rules.stored import Stored

Union = (
    roster.AddCharacter
    | roster.AddParty
    | roster.EditCharacter
    | roster.Retire
    | roster.Recall
    | roster.Revive
    | passing.Advance
    | passing.Skip
    | downtime.Downtime
    | effort.EndFight
    | effort.Fatigue
    | effort.Exert
    | effort.Draw
    | severity.Injury
    | severity.RollTable
    | severity.Push
    | severity.SettleMortal
    | charts.Damage
    | charts.Heal
    | aid.Pressure
    | aid.Treat
    | aid.LetGo
    | aid.Restoration
    | aid.SetCare
    | fiat.SetNumbers
    | fiat.SetCondition
    | fiat.ChangeSettings
    | wound_fiat.AddWound
    | wound_fiat.EditWound
    | wound_fiat.WorsenWound
    | wound_fiat.TreatWound
    | wound_fiat.HealWound
    | wound_fiat.RemoveWound
    | wound_fiat.HideWound
    | wound_fiat.WaiveLapse
    | lasting_fiat.AddLasting
    | lasting_fiat.EditLasting
    | lasting_fiat.RemoveLasting
)
AnyAction = Annotated[Union, Field(discriminator="type")]
ACTIONS: dict[str, type[Action]] = {cls.model_fields["type"].default: cls for cls in get_args(Union)}


def read_action(data: Mapping[str, Any]) -> Action:
    """An action whose type is known to exist."""
    return ACTIONS[data["type"]].model_validate(data)


def write_recorded(action: Action) -> dict[str, Any]:
    """Returns the action as the journal stores it."""
    return dict(Stored(type(action)).stated(action.recorded()))


def read_recorded(data: Mapping[str, Any]) -> Action:
    return Stored(ACTIONS[data["type"]]).load(data)
