"""What templates show of a character and their lasting effects, on the board, their page and the phone."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from calendars.dates import Dates
from characters.inputs import inputs_of
from characters.monograms import Monogram, monogram_of
from healing.figure import figure
from healing.prognosis import wound_prognoses
from play.buttons import Button, ailment_buttons, heal_label
from play.condition_cards import ConditionCard, condition_cards
from play.cures import Cures
from play.gauges import Gauge, gauges_of
from play.headline import Headline
from play.wound_cards import EffectChip, WoundCard, chips_of
from rules.action_base import CharacterAction
from rules.actions import ACTIONS
from rules.danger import Danger, danger_of
from rules.effects import modifier_in_words, summed
from rules.engine.care import care_in_words
from rules.engine.carers import Carers
from rules.memo import memoized
from rules.procedures.first_aid import TREATMENT_SECONDS
from rules.prognosis.prospects import Prospect, prospects_of
from rules.state import Care, Character, Lasting, State, Wound
from rules.status import status_of
from rules.time import day_of
from rules.tracks import stat_of
from rules.words import count_of

WORST_SEVERITY_FIRST = ("mortal", "heavy", "medium", "light", None)
MAX_SHORT_NOTE = 60
LASTING_PER_PAGE = 24
CHARACTER_ACTIONS = {type: action for type, action in ACTIONS.items() if issubclass(action, CharacterAction)}


class ModifierTotal(NamedTuple):
    trait: str
    words: str
    # Such as "-2 from Broken wrist".
    sources: list[str]


class LastingCard(NamedTuple):
    lasting: Lasting
    effects: list[EffectChip]
    since: str


@dataclass
class CharacterCard:
    """What templates show of one character. Most values are worked out when they are first used."""

    state: State
    character: Character
    dates: Dates
    # The names of the healers whom the viewer may know of, by id.
    names: Mapping[str, str]
    # Page 0 has the latest lasting effects.
    lasting_page: int = 0
    # The state's carers, passed in so that several cards can share them.
    carers: Carers | None = None

    def __post_init__(self) -> None:
        self.status = status_of(self.character, self.state)
        self.wounds = [WoundCard(self, wound) for wound in self.character.wounds]
        self.lasting_page = min(
            self.lasting_page, max(len(self.character.lasting) - 1, 0) // LASTING_PER_PAGE
        )

    @cached_property
    def monogram(self) -> Monogram:
        return monogram_of(self.character, self.state)

    @cached_property
    def headline(self) -> Headline:
        return Headline(self)

    @cached_property
    def actions(self) -> set[str]:
        """The types of the actions that are available for the character."""
        return {
            type for type, each in CHARACTER_ACTIONS.items() if each.is_available(self.state, self.character)
        }

    @cached_property
    def inputs(self) -> tuple[object, ...]:
        """The parts of the state that bear on the character. Results cached for them hold while this stays equal."""
        return inputs_of(self.state.characters[self.character.id], self.state, self.carers)

    @cached_property
    def danger(self) -> Danger | None:
        """How the character may die, or None. It is cached, so that the board and their phone share one forecast."""
        state, id = self.state, self.character.id
        return memoized(("danger", id), self.inputs, lambda: danger_of(state, state.characters[id]))

    @cached_property
    def prospects(self) -> list[Prospect]:
        """The rules that time will run for their wounds and conditions, soonest first."""
        return prospects_of(self.character, self.state)

    @property
    def is_benched(self) -> bool:
        """True if the character is benched and alive. The board folds such a row away, but shows a death."""
        return self.character.benched and not self.character.dead

    @property
    def is_dying(self) -> bool:
        """True if a death is certain or near, and not merely possible."""
        return bool(self.danger and self.danger.is_grave) or "dying" in self.status.conditions

    @property
    def seconds_to_live(self) -> int | None:
        return self.danger.dies_in if self.danger else None

    @property
    def dies_sooner_than_treatment(self) -> bool:
        return bool(self.seconds_to_live and self.seconds_to_live < TREATMENT_SECONDS)

    @cached_property
    def conditions(self) -> list[ConditionCard]:
        return condition_cards(self.character, self.status, self.state)

    @cached_property
    def cures(self) -> Cures:
        return Cures(self.state, self.character, self.status.all_stacks)

    @property
    def events(self) -> list[Button]:
        """The buttons for their conditions' cures, and for the ruleset's other events for one character.

        Those that a wound's card offers are left out.
        """
        return [button for button in self.cures.for_character() if button not in self.wounds_per_cure]

    @cached_property
    def wounds_per_cure(self) -> Counter[Button]:
        """How many of their wounds wait for each cure."""
        return Counter(button for each in self.wounds for button in each.cures)

    @property
    def ailments(self) -> list[Button]:
        """The buttons that give the character a wound from the Ailments table."""
        return ailment_buttons(self.state, self.character)

    @property
    def heal_label(self) -> str:
        return heal_label(self.state)

    @cached_property
    def totals(self) -> list[ModifierTotal]:
        """The always-on modifiers, summed by trait."""
        return [
            ModifierTotal(trait, modifier_in_words(trait, total), self._sources_of(trait))
            for trait, total in self.status.modifiers.items()
        ]

    def _sources_of(self, trait: str) -> list[str]:
        """Returns a line for each part of the trait's total. Lasting effects past the first page share one line."""
        lines, earlier = [], []
        for effect, name, id in self.status.sources:
            if effect.kind == "modifier" and effect.name == trait and not effect.when:
                if id in self.earlier_lasting_ids:
                    earlier.append(effect.amount)
                else:
                    lines.append(f"{effect.amount:+} from {name}")
        return [*lines, f"{sum(earlier):+} from earlier lasting effects"] if earlier else lines

    @cached_property
    def situational(self) -> list[str]:
        """The character's short note effects in words, then the modifiers that apply only in some situations."""
        notes = [
            s for s in self.status.sources if s.effect.kind == "note" and len(s.effect.text) <= MAX_SHORT_NOTE
        ]
        lines = list(dict.fromkeys(e.text for e, _, id in notes if id not in self.earlier_lasting_ids))
        if left_out := len({note.effect.text for note in notes}) - len(lines):
            lines.append(f"{count_of(left_out, 'more note')} from earlier lasting effects")
        return [*lines, *map(str, summed(tuple(source.effect for source in self.status.situational)))]

    @cached_property
    def earlier_lasting_ids(self) -> set[str]:
        """The ids of the lasting effects that are too old for the first page."""
        return {lasting.id for lasting in self.character.lasting[:-LASTING_PER_PAGE]}

    @property
    def earlier_lasting_count(self) -> int:
        """How many lasting effects are older than those on this page."""
        return max(0, len(self.character.lasting) - (self.lasting_page + 1) * LASTING_PER_PAGE)

    @cached_property
    def lasting(self) -> list[LastingCard]:
        """This page of lasting effects, oldest first."""
        end = len(self.character.lasting) - self.lasting_page * LASTING_PER_PAGE
        return [
            LastingCard(each, chips_of(each.effects, self.state), self.dates.short(day_of(each.since)))
            for each in self.character.lasting[self.earlier_lasting_count : end]
        ]

    @property
    def figure(self) -> str:
        """The body figure's HTML, with the open wounds and this page of lasting effects."""
        return figure(replace(self.character, lasting=tuple(card.lasting for card in self.lasting)))

    @cached_property
    def tracks(self) -> list[Gauge]:
        return gauges_of(self.character, self.state)

    @property
    def tracks_in_brief(self) -> list[Gauge]:
        """The main tracks, and any other that is off its starting value. For the dead, only those that start full."""
        shown = (each for each in self.tracks if each.is_main or not each.is_at_rest)
        return [each for each in shown if each.track.start == "max" or not self.character.dead]

    @property
    def stats(self) -> list[str]:
        """Each stat in words, such as "level 3"."""
        return [f"{stat.label} {stat_of(self.character, stat)}" for stat in self.state.ruleset.stats.values()]

    @property
    def care(self) -> str:
        """The care plan in words, or "" if there is none."""
        return care_in_words(self.character.care) if self.character.care != Care() else ""

    @property
    def care_in_brief(self) -> str:
        care = self.character.care
        return (
            ", ".join(filter(None, ["bed rest" * care.bed_rest, care.carer and f"carer: {care.carer}"]))
            or self.care
        )

    @property
    def wounds_worst_first(self) -> list[WoundCard]:
        """The wounds, sorted by bleeding, then by severity, then newest first."""
        rank = WORST_SEVERITY_FIRST.index
        return sorted(self.wounds, key=lambda w: (-w.bleeding, rank(w.wound.kind.severity), -w.wound.order))

    @cached_property
    def wound_to_push(self) -> Wound | None:
        """The newest wound that the character can push through."""
        return next((each.wound for each in reversed(self.wounds) if each.allows("push")), None)

    @property
    def is_unhurt(self) -> bool:
        character = self.character
        return not (
            character.wounds
            or self.status.conditions
            or any(not each.is_at_rest for each in self.tracks if each.track.start == "max")
        )

    @cached_property
    def prognoses(self) -> dict[str, list[str]]:
        """The sentences on how each wound will heal, by its id."""
        return wound_prognoses(self.state, self.character, self.dates, self.seconds_to_live)


def cards_for_gm(state: State, dates: Dates) -> list[CharacterCard]:
    """Returns a card for everyone on the roster, with every healer named."""
    names = {id: character.name for id, character in state.characters.items()}
    carers = Carers(state)
    return [CharacterCard(state, character, dates, names, carers=carers) for character in state.roster]
