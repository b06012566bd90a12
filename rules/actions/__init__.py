"""Every action. A new one is a class with a `play` method, listed here, and a sentence for what it tells."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args

from pydantic import Field

from rules.actions import (
    aid,
    charts,
    downtime,
    effort,
    lasting_overrides,
    overrides,
    roster,
    severity,
    time,
    wound_overrides,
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
    | time.Advance
    | time.Skip
    | downtime.Downtime
    | effort.EndFight
    | effort.Fatigue
    | effort.Exert
    | effort.Draw
    | severity.InjuryCheck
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
    | overrides.SetNumbers
    | overrides.SetCondition
    | overrides.ChangeSettings
    | wound_overrides.AddWound
    | wound_overrides.EditWound
    | wound_overrides.WorsenWound
    | wound_overrides.TreatWound
    | wound_overrides.HealWound
    | wound_overrides.RemoveWound
    | wound_overrides.HideWound
    | wound_overrides.WaiveLapse
    | lasting_overrides.AddLasting
    | lasting_overrides.EditLasting
    | lasting_overrides.RemoveLasting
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
