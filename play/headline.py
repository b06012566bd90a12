"""The top of a character's page and phone: their deadlines, their tracks, and all that hinders them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from healing.rule_sentences import prospect_in_words
from play.condition_cards import ConditionCard
from play.gauges import Gauge
from play.rulebook import track_term
from rules.effects import summed
from rules.notation.sentences import rule_in_words
from rules.notation.steps import ChangeTrack, Die
from rules.prognosis.phrases import provided
from rules.prognosis.prospects import Prospect
from rules.ruleset import Ruleset
from rules.state import Lasting, Wound
from rules.status import is_reminder
from rules.time import day_of
from rules.words import capital, count_of, join_names, not_yet_said

if TYPE_CHECKING:
    from play.cards import CharacterCard

# With more hindrances than this, a small phone has no room to say what each condition means before it is tapped.
MAX_UNCROWDED = 4


class Alert(NamedTuple):
    """Something that time will do. `subject` names its wound or condition, if `text` does not."""

    subject: str
    text: str


class Note(NamedTuple):
    """A hindrance in words, and the names of what it comes from."""

    text: str
    sources: list[str]


@dataclass
class Headline:
    card: CharacterCard

    @property
    def died_on(self) -> str:
        return self.card.dates.short(day_of(self.card.character.stopped_at or 0))

    @cached_property
    def pressing(self) -> list[Prospect]:
        """The coming rules that get an alert, with those that kill first."""
        prospects = self.card.prospects if self.card.character.in_play else []
        found = [p for p in prospects if p.kills or p.worsens or (p.rule.check and not p.wound)]
        if self.card.seconds_to_live and not found:
            # The death comes by way of a track, so the rules that move one are the cause.
            found = [p for p in prospects if any(isinstance(step, ChangeTrack) for step in p.rule.all_steps)]
        return sorted(found, key=lambda each: not each.kills)

    @cached_property
    def alerts(self) -> list[Alert]:
        """The alerts for bleeding wounds, then for the pressing rules, then for other wounds that need first aid."""
        aid = [
            w for w in self.card.wounds_worst_first if w.needs_first_aid and (w.bleeding or w.wound.kind.dc)
        ]
        return [
            *(Alert("", each.first_aid_advice) for each in aid if each.bleeding),
            *(alert for alert in map(self._alert, self.pressing) if any(alert)),
            *(Alert("", each.first_aid_advice) for each in aid if not each.bleeding),
        ]

    def _alert(self, prospect: Prospect) -> Alert:
        """Returns the alert for a coming rule. It leaves out the time left to live, which the page shows above it."""
        rule, left, subject = prospect.rule, self.card.seconds_to_live, capital(prospect.name)
        if rule.check or not (prospect.kills or prospect.worsens):
            sentences = [prospect_in_words(prospect)]
        elif left and prospect.condition == "dying":
            subject, sentences = "", []
        elif left and prospect.due_at == self.card.state.now + left and Die() in rule.steps:
            sentences = [f"Fatal{unless}"] if (unless := provided(rule.tests, prospect.wound)) else []
        else:
            return Alert(subject, f"{prospect_in_words(prospect)}.")
        if helps := prospect.helps:
            sentences.append(f"What helps: {join_names(helps, 'or')}")
        elif late := prospect.too_late:
            sentences.append(f"{capital(join_names(late))} would take too long")
        return Alert(subject, " ".join(f"{each}." for each in sentences))

    @property
    def alerts_in_view(self) -> tuple[list[Alert], list[Alert]]:
        """The alerts that are shown at once, and those that are shown on a tap."""
        count = 1 if self.count > MAX_UNCROWDED else 2
        return self.alerts[:count], self.alerts[count:]

    @property
    def is_grave(self) -> bool:
        """Whether the character is dying or bleeding."""
        return bool(self.card.is_dying or self.card.status.bleeding)

    @cached_property
    def tracks(self) -> list[tuple[Gauge, tuple[str, ...]]]:
        """Each track that starts full or has moved, with the sentences that explain it."""
        shown = (
            each
            for each in self.card.tracks
            if each.is_main or each.track.start == "max" or not each.is_at_rest
        )
        return [(each, _track_explanation(self.card.state.ruleset, each.track.name)) for each in shown]

    @property
    def conditions(self) -> list[tuple[ConditionCard, str, tuple[str, ...]]]:
        """Each condition, with the sentence to show at once if there is room, and those to show on a tap."""
        found, said = [], " ".join(note.text for note in self.notes)
        for each in self.card.conditions:
            text = "" if self.is_crowded else self.card.state.ruleset.condition(each.name).text
            more = tuple(line for line in each.explanation if line != text)
            found.append((each, not_yet_said(text, said), more))
        return found

    @cached_property
    def notes(self) -> list[Note]:
        """The hindrances other than conditions and always-on modifiers, each once, with lasting effects' last."""
        sources: dict[str, dict[str, None]] = {}
        left_out, earlier = set(), self.card.earlier_lasting_ids
        for words, name, id in self._hindrances_in_words():
            if id in earlier:
                left_out.add(words)
            else:
                sources.setdefault(words, {})[name] = None
        lasting = {each.lasting.name for each in self.card.lasting}
        notes = [Note(words, list(names)) for words, names in sources.items()]
        notes.sort(key=lambda note: lasting.issuperset(note.sources))
        if more := len(left_out - sources.keys()):
            notes.append(Note(f"{count_of(more, 'more note')} from earlier lasting effects", []))
        return notes

    def _hindrances_in_words(self) -> Iterator[tuple[str, str, str | None]]:
        """Yields the words, source name and any injury id of each hindrance that `notes` may list."""
        card, situational = self.card, self.card.status.situational
        totals = {(each.name, each.when): each for each in summed(tuple(s.effect for s in situational))}
        for effect, name, id in card.status.sources:
            if effect.kind == "modifier" and effect.when:
                if (total := totals[effect.name, effect.when]).amount:
                    yield str(total), name, id
            elif is_reminder(effect, card.state):
                yield str(effect), name, id
        # An injury with no effects has only its text to say how it hinders.
        wounds = (wound for wound in card.character.wounds if not (wound.pushed or wound.rules))
        injuries: list[Wound | Lasting] = [*wounds, *card.character.lasting]
        yield from ((each.text, each.name, each.id) for each in injuries if each.text and not each.effects)

    @cached_property
    def count(self) -> int:
        """How many conditions, totals and notes there are."""
        return len(self.card.conditions) + len(self.card.status.modifiers) + len(self.notes)

    @property
    def is_crowded(self) -> bool:
        """Whether there are too many hindrances and alerts to show each condition's meaning without a tap."""
        return self.count + len(self.alerts) > MAX_UNCROWDED


@lru_cache(maxsize=1_024)
def _track_explanation(ruleset: Ruleset, name: str) -> tuple[str, ...]:
    """Returns what the ruleset says of a track: its range, its levels, and the rules that watch it."""
    term = track_term(ruleset.tracks[name], ruleset)
    watching = (rule for rule in ruleset.own_rules if rule.watched and name in rule.watched.names)
    return term.meaning, *term.points, *map(rule_in_words, watching)
