"""The base class of procedures: every place at which one can join in. Each method does nothing by default."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

if TYPE_CHECKING:
    from rules.effects import Effect, SourcedEffect
    from rules.engine.hit import Hit, TableRoll
    from rules.scene import Scene
    from rules.settings import Settings
    from rules.state import Care, Character, Rest, State, Wound

# Why the clock asks for the coming moments: to play them, to foresee a death, or to skip to the next event.
Looking = Literal["play", "forecast", "skip"]


class BoardButton(NamedTuple):
    """A button for one of a procedure's actions. `about` explains it, in two or three words if it is in a row."""

    label: str
    action: str
    key: str
    about: str
    # With these values of the action's fields it is one tap, in each party member's row. With None it opens the form.
    values: Mapping[str, int] | None = None


class Procedure:
    """Rules that the notation cannot state, or that a setting changes. A ruleset turns one on by its name."""

    name: ClassVar[str]
    # What it does, in a sentence for a GM.
    about: ClassVar[str]
    # The fields of `Settings` that it reads, and the tracks and stats that a ruleset has to have for it.
    settings: ClassVar[tuple[str, ...]] = ()
    tracks: ClassVar[tuple[str, ...]] = ()
    stats: ClassVar[tuple[str, ...]] = ()

    # By track, the lowest maximum that a sheet may give it, if that is above 0.
    lowest_maxima: ClassVar[Mapping[str, int]] = {}
    # True if it lets the GM treat any wound that has a DC.
    treats_wounds: ClassVar[bool] = False
    # The tables that its `take_hit` may roll on. None is the chart that the hit names.
    tables_on_hit: ClassVar[tuple[str | None, ...]] = ()

    def form_fields(self, settings: Settings) -> tuple[str, ...]:
        """Returns the names of the action fields that forms offer only if this procedure is on."""
        return ()

    # A character's status

    def effects(self, character: Character, settings: Settings) -> Iterable[SourcedEffect]:
        """Returns the effects that this procedure puts on the character now."""
        return ()

    def applies(self, effect: Effect, settings: Settings) -> bool:
        """Returns whether this procedure carries out the effect, which would otherwise be only a reminder."""
        return False

    def highest(self, track: str, settings: Settings) -> int | None:
        """Returns the maximum that the settings give the track: None if they give none, and 0 if it is not in use."""
        return None

    def shown(self, track: str, value: int, character: Character, settings: Settings) -> int:
        """Returns the track's value as pages and the API show it."""
        return value

    def cause_of_death(self, character: Character, settings: Settings) -> list[str] | None:
        """Returns lines of working, perhaps none, if the character's numbers kill them. Otherwise returns None."""
        return None

    # The board

    def buttons(self, settings: Settings) -> tuple[BoardButton, ...]:
        """Returns the buttons that this procedure puts on the board."""
        return ()

    def warnings(self, party: list[Character], settings: Settings) -> list[str]:
        """Returns sentences on what the GM should know of the party now."""
        return []

    # After a change

    def after_change(self, scene: Scene, character: Character, original: Character) -> None:
        """Updates what this procedure keeps on a changed character. `original` is the character before the action."""

    def while_off(self, character: Character) -> None:
        """Clears what this procedure keeps on the character. It replaces `after_change` in a ruleset without it."""

    def on_unable(self, scene: Scene, ids: Collection[str]) -> None:
        """Is called with the ids of the changed characters who cannot act."""

    def on_reveal(self, character: Character) -> None:
        """Is called when one of the character's injuries is no longer hidden."""

    def on_revive(self, character: Character) -> None:
        """Gives a character who is being revived numbers that they can live with."""

    # Hits, healing and fights

    def before_hit(self, scene: Scene, hit: Hit) -> None:
        """Is called just before a hit is taken."""

    def take_hit(self, scene: Scene, hit: Hit) -> bool:
        """Takes the hit in its own way and returns True, or returns False to leave it to the ruleset."""
        return False

    def at_once(self, scene: Scene, roll: TableRoll, wound: Wound | None, effect: Effect) -> bool:
        """Carries out one of a row's immediate effects and returns True, or returns False to leave it."""
        return False

    def after_healing(self, scene: Scene, character: Character, magical: bool) -> None:
        """Is called after the `heal` action has raised a track."""

    def end_fight(self, scene: Scene, character: Character) -> None:
        """Is called for each character who was in a fight that has ended."""

    # The clock. The steps are in the order in which a round ends.

    def could_kill(self, character: Character, state: State) -> bool:
        """Returns whether this procedure could kill the character as time passes."""
        return False

    def moments(self, character: Character, state: State, looking: Looking) -> Iterable[int]:
        """Returns the coming moments at which the clock has to stop for the character."""
        return ()

    def points_to_death(self, character: Character, settings: Settings) -> int | None:
        """Returns how many points the character can bleed before `cause_of_death` holds."""
        return None

    def before_bleeding(self, scene: Scene, characters: list[Character]) -> None:
        """Plays the first step of a round's end."""

    def apply_losses(self, scene: Scene, character: Character, start: int, end: int) -> None:
        """Applies the losses that this procedure causes over time: after `start`, up to and including `end`."""

    def after_bleeding(self, scene: Scene, characters: list[Character]) -> None:
        """Plays the step that follows bleeding and deaths."""

    def rest(self, scene: Scene, resting: list[tuple[Character, Rest]]) -> None:
        """Gives each character what a night of that rest gives."""

    def is_rested(self, character: Character, settings: Settings) -> bool:
        """Returns whether `rest` has nothing to give the character. The clock then passes over their nights."""
        return True

    def travel(self, scene: Scene, marching: list[tuple[Character, Rest]]) -> None:
        """Is called in place of `rest` for those who have travelled hard all day. By default they rest as usual."""
        self.rest(scene, marching)

    def restores(self, settings: Settings) -> tuple[str, ...]:
        """Returns the tracks that `rest` gives back."""
        return ()

    def end_morning(self, scene: Scene, characters: list[Character], given: Mapping[str, Care]) -> None:
        """Plays the last step of a morning. `given` has the care that each wounded character had, by id."""
