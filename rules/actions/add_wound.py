"""The action with which the GM gives a character a wound by hand."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.action_base import CharacterAction, ChoiceOf, Hidden
from rules.actions.hits import Cause, PickedLocation
from rules.actions.wound_fields import PastDay, TableRow, changed_kind, past_morning, require_stages
from rules.effects import condition
from rules.engine import wounds
from rules.engine.runner import runner_of
from rules.errors import require
from rules.events import EventKind
from rules.notation.rule_list import NO_RULES, Rules
from rules.scene import Scene
from rules.state import Character, Wound
from rules.tables import builtin
from rules.tables.table import DC, Healing, Row, Severity, Table, WoundEffects, WoundKind
from rules.values import Name, Note

DYING = condition("dying")


class AddWound(CharacterAction):
    """A wound of the GM's choosing: a table's row with no roll on the table, their own, or a mix."""

    title, summary = "Add a wound", "the wound given to {who}"
    purposes = ("duration",)
    type: Literal["add_wound"] = "add_wound"
    like: Annotated[TableRow, ChoiceOf("row")] | None = Field(
        None, title="Start from", description="Whatever you fill in below replaces that part of it."
    )
    name: Name | None = None
    location: PickedLocation | None = Field(None, title="Where")
    cause: Cause = None
    text: Note = Field("", title="Description")
    taken_day: PastDay | None = Field(None, title="Taken on")
    healed_day: PastDay | None = Field(None, title="Already healed on")
    severity: Severity | None = Field(
        None, description="Brings the healing time, care check and effects of such a wound."
    )
    dc: DC | None = Field(None, title="DC")
    until_treated: WoundEffects = ()
    until_healed: WoundEffects = ()
    healing: Healing | None = Field(
        None,
        title="How it heals",
        description="Left empty: as its row or severity does, or else by weekly recovery if it has a DC.",
    )
    rules: Rules = Field(NO_RULES, description="One a line, such as: after 1d6 hours, if untreated: die")
    hidden: Hidden = False

    def play(self, scene: Scene) -> None:
        character = self.target_on(scene, self.healed_day)
        is_named = self.name or self.like or self.severity
        require(is_named, "Name the wound, or start from one in a table.", "name")
        table, row, base = self._starting_point(scene)
        name = self.name or wounds.name_for(row.name or f"{self.severity} wound".capitalize(), self.location)
        rules = self.rules if "rules" in self.model_fields_set else row.rules
        wound = wounds.open_wound(scene, character, name, self._kind_from(base), self.location, rules)
        wound.text, wound.renamed, wound.hidden = self.text or row.text, bool(self.name), self.hidden
        wound.cause = self.cause
        wound.becomes = wounds.rows_to_become(table, Row(wound=base, rules=rules)) if table else ()
        require_stages(wound)
        if self.taken_day is not None:
            wound.taken_at = past_morning(self.taken_day, wound.since, "taken_day")
        if self.healed_day is not None:
            self._add_to_past(
                scene, character, wound, past_morning(self.healed_day, wound.since, "healed_day")
            )
            return
        wounds.begin_wound(scene, EventKind.WOUNDED, character, wound)
        runner_of(scene, character).start_rules(wound)

    def _add_to_past(self, scene: Scene, character: Character, wound: Wound, healed_at: int) -> None:
        """Moves the new wound straight into the character's past wounds, so that its effects and rules never apply."""
        taken_at = healed_at if self.taken_day is None else wound.taken_at
        require(taken_at <= healed_at, "It cannot have healed before it was taken.", "healed_day")
        character.wounds.remove(wound)
        character.past += (
            replace(wound, taken_at=taken_at, since=healed_at, ended="healed", ended_at=healed_at),
        )
        scene.emit(EventKind.BACKSTORY, character, wound, text="healed")

    def _starting_point(self, scene: Scene) -> tuple[Table | None, Row, WoundKind]:
        """Returns the table, row and wound kind that `like` and `severity` pick. With neither, the wound is blank."""
        if not self.like:
            if self.severity:
                return _row_of_severity(scene, self.severity)
            return None, Row(), WoundKind(dc=self.dc, healing=Healing(by="weekly" if self.dc else "never"))
        table, row, kind = self.like.find(scene)
        if self.severity is None or self.severity == kind.severity:
            return table, row, kind
        # The row says what the wound does, and the severity what becomes of it.
        table, _, course = _row_of_severity(scene, self.severity)
        effects = tuple(effect for effect in kind.until_healed if effect != DYING)
        own = {"dc": kind.dc or course.dc, "until_treated": kind.until_treated, "until_healed": effects}
        return table, row, _with_dying_kept(course, wounds.changed(course, **own))

    def _kind_from(self, base: WoundKind) -> WoundKind:
        """Returns `base` with the fields that the GM filled in."""
        stated = self.stated() if self.healing else self.stated("healing")
        return _with_dying_kept(base, changed_kind(base, {**stated, "severity": base.severity}))


def _row_of_severity(scene: Scene, severity: Severity) -> tuple[Table, Row, WoundKind]:
    """Finds the first wound of that severity in the campaign's injury check, or else in the built-in one."""
    return next(
        (table, row, row.wound)
        for table in (scene.table("injury"), builtin.table("injury"))
        for row in table.rows
        if row.wound and row.wound.severity == severity
    )


def _with_dying_kept(base: WoundKind, kind: WoundKind) -> WoundKind:
    """Returns `kind` with the condition `dying` put back, if `base` had it."""
    if DYING in base.until_healed and DYING not in kind.until_healed:
        return changed_kind(kind, {"until_healed": (DYING, *kind.until_healed)})
    return kind
