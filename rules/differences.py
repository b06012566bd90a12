"""How one state differs from another, in sentences, for the preview of a fix.

Every field is compared, so a new field needs its words here.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields

from rules.condition_words import as_noun, condition_after
from rules.danger import danger_of, dies_in
from rules.engine.care import care_in_words
from rules.engine.wounds import effects_in_words
from rules.locations import location_in_words
from rules.narration import DayNamer
from rules.rulesets.comparison import changes_in_words
from rules.settings import Settings, setting_in_words
from rules.state import Character, FirstAid, Lasting, State, Wound
from rules.status import status_of
from rules.time import DAY, day_of, on_day, span_in_words
from rules.words import count_of

# Fields that read as "level 3, not 2".
NUMBERS = {
    "kind": "side",
    "handedness": "handedness",
    "minor": "minor",
    "downtime_rest": "usual rest in downtime",
}
# Fields that read as "Cut is treated".
FLAGS = {"treated": "treated", "stanched": "stanched", "pushed": "pushed", "hidden": "hidden"}
# Fields that read as "Cut was taken on day 3, not on day 2".
MOMENTS = {
    "taken_at": "was taken",
    "since": "took its present form",
    "due_at": "heals",
    "ended_at": "ended",
    "recovery_at": "next rolls for recovery",
    "stopped_at": "left play",
}
# Fields that read as "Cut has a different description".
DETAILS = {
    "order": "place in the list",
    "location_table": "hit location table",
    "death": "cause of death",
    "text": "description",
    "becomes": "way to worsen or ease",
    "unfitted": "row of its table",
    "renamed": "source for its name",
    "record": "record of care",
    "tended": "run of nights with a carer",
    "drained": "loss to shock",
    "unseen": "part of their numbers that players do not see",
    "rules": "set of rules",
    "progress": "deadline or count in its rules",
}
FIRST_AID = {"pressure": "held", "treatment": "being treated"}
# What follows from a wound's being of another kind, with another name.
OF_ITS_KIND = {"kind", "unfitted", "becomes", "text", "renamed", "rules", "progress"}
# Beyond so many, a character's past wounds that differ are counted and not described, and so are retired foes.
MOST_DESCRIBED = 3


def deaths(old: State, new: State) -> list[str]:
    """Returns a sentence for each character who is dead in `new` and not in `old`, other than a retired foe."""
    were_dead = {id for id, character in old.characters.items() if character.dead}
    dead = (c for c in new.characters.values() if c.dead and not _is_retired_foe(c))
    return [f"{character.name} is now dead." for character in dead if character.id not in were_dead]


def differences(old: State, new: State, name_day: DayNamer) -> list[str]:
    """Returns a sentence for each difference, deaths first. It is empty only if the states are equal."""
    return [*deaths(old, new), *Comparison(old, new, name_day).sentences()]


def _changed_fields(was: Character | Wound | Lasting, now: Character | Wound | Lasting) -> list[str]:
    return [field.name for field in fields(now) if getattr(was, field.name) != getattr(now, field.name)]


def _instead(now: object, was: object) -> str:
    """Returns a new value contrasted with the old one, such as "3, not 2"."""
    return f"{now}, not {was}"


def _value_in_words(value: object) -> str:
    return "none" if value is None else setting_in_words(value)


@dataclass(frozen=True)
class Comparison:
    """Puts the differences between two states into words."""

    old: State
    new: State
    name_day: DayNamer

    def sentences(self) -> Iterator[str]:
        """Yields a sentence for the time, and for each setting and character, that differs."""
        old, new = self.old, self.new
        if old.now != new.now:
            yield f"It is {_instead(self._moment_in_words(new.now), self._moment_in_words(old.now))}."
        if old.ruleset != new.ruleset:
            changes = "; ".join(changes_in_words(old.ruleset, new.ruleset))
            yield f"The ruleset differs: {changes or 'only in its wording'}."
        for name, value in new.settings:
            if value != (was := getattr(old.settings, name)):
                yield f"{Settings.model_fields[name].title}: {_instead(_value_in_words(value), _value_in_words(was))}."
        pairs = [(old.characters.get(id), new.characters.get(id)) for id in old.characters | new.characters]
        pairs = [(before, after) for before, after in pairs if before != after]
        in_play = [pair for pair in pairs if not all(c and _is_retired_foe(c) for c in pair)]
        foes = len(pairs) - len(in_play)
        yield from self._character_sentences(in_play if foes > MOST_DESCRIBED else pairs)
        if foes > MOST_DESCRIBED:
            yield f"{foes:,} retired foes have a different past."

    def _character_sentences(self, pairs: list[tuple[Character | None, Character | None]]) -> Iterator[str]:
        """Yields a sentence for each character who differs, from pairs of their old and new values."""
        for before, after in pairs:
            if before and after:
                if parts := list(self._character_phrases(before, after)):
                    yield f"{after.name}: {'; '.join(parts)}."
            else:
                here = "in" if after else "no longer in"
                yield from (f"{c.name} is {here} the campaign." for c in (before, after) if c)

    def _moment_in_words(self, moment: int) -> str:
        """Returns a moment in words, such as "the morning of day 3"."""
        day = self.name_day(day_of(moment))
        return f"{span_in_words(moment % DAY)} into {day}" if moment % DAY else f"the morning of {day}"

    def _when(self, moment: int | None) -> str:
        """Returns a moment as it follows a verb, such as "on day 3"."""
        if moment is None:
            return "at no set time"
        return self._moment_in_words(moment) if moment % DAY else on_day(self.name_day(day_of(moment)))

    def _when_instead(self, now: int | None, was: int | None) -> str:
        """Returns a moment contrasted with the old one, if there was one: "on day 3, not on day 2"."""
        return self._when(now) if was is None else _instead(self._when(now), self._when(was))

    def _character_phrases(self, before: Character, after: Character) -> Iterator[str]:
        """Yields a phrase for each way in which one character differs."""
        conditions = self._condition_phrases(before, after)
        # These would only repeat a death, a retirement, a condition or a wound that is reported anyway.
        implied = {"name", "dead", "wounds", "past", "lasting", "stats", "tracks", "maxima"}
        implied |= {"death"} if before.dead != after.dead else set()
        implied |= {"stopped_at"} if before.in_play != after.in_play else set()
        implied |= {"recovery_at"} if _has_weekly_wound(before) != _has_weekly_wound(after) else set()
        implied |= {"marks", "cleared", "progress"} if conditions or before.dead != after.dead else set()
        implied |= {"care_unseen"} if before.wounds != after.wounds else set()
        if before.name != after.name:
            yield f"was called {before.name}"
        yield from self._number_phrases(before, after)
        for field in _changed_fields(before, after):
            if field not in implied:
                yield self._character_field_phrase(field, before, after)
        yield from self._wound_phrases(before, after)
        yield from self._lasting_phrases(before, after)
        if before.dead and not after.dead:
            yield "alive"
        elif after.dead and not before.dead and _is_retired_foe(after):
            yield "dead"
        yield from conditions
        danger = danger_of(self.new, after)
        if after.in_play and (left := danger and danger.dies_in) != dies_in(self.old, before):
            yield danger.summary if danger and left else "no longer in danger of dying"

    def _number_phrases(self, before: Character, after: Character) -> Iterator[str]:
        """Yields a phrase for each track, maximum and stat that differs."""
        ruleset = self.new.ruleset
        labels = {
            name: each.label for known in (ruleset.stats, ruleset.tracks) for name, each in known.items()
        }
        for field in ("tracks", "maxima", "stats"):
            was, now = getattr(before, field), getattr(after, field)
            for name in dict.fromkeys([*labels, *was, *now]):
                if was.get(name) != now.get(name):
                    label = f"{'maximum ' * (field == 'maxima')}{labels.get(name, name)}"
                    track = ruleset.tracks.get(name) if field == "tracks" and name in now else None
                    words = (
                        track.in_words(now[name]) if track else f"{label} {_value_in_words(now.get(name))}"
                    )
                    yield _instead(words, _value_in_words(was.get(name)))

    def _character_field_phrase(self, field: str, before: Character, after: Character) -> str:
        """Returns the phrase for one changed field of a character."""
        match field:
            case "progress":
                return "a deadline or a count towards a rule differs"
            case "marks":
                return (
                    "; ".join(self._added_condition_phrases(before, after))
                    or "took their conditions in another order"
                )
            case "cleared":
                names = sorted({*before.cleared} ^ {*after.cleared})
                parts = (
                    f"{as_noun(name)} is {'not ' * (name not in after.cleared)}cleared" for name in names
                )
                return "; ".join(parts) or "had conditions cleared in another order"
            case "care":
                return f"care is {care_in_words(after.care)} (was {care_in_words(before.care)})"
            case "care_unseen":
                return f"is {'now' if after.care_unseen else 'no longer'} kept in care only by a hidden wound"
            case "benched":
                return "on the bench" if after.benched else "with the party"
            case "benched_to_heal":
                return f"is {'' if after.benched_to_heal else 'not '}benched to heal"
            case "retired":
                return "retired" if after.retired else "in play"
        was, now = getattr(before, field), getattr(after, field)
        if field in NUMBERS:
            return _instead(f"{NUMBERS[field]} {_value_in_words(now)}", _value_in_words(was))
        return self._moment_or_detail_phrase(field, was, now)

    def _added_condition_phrases(self, before: Character, after: Character) -> Iterator[str]:
        """Yields a phrase for each added condition that differs: in its presence, stacks, times or cause."""
        were, are = ({each.name: each for each in c.marks} for c in (before, after))
        for name in were | are:
            was, now, words = were.get(name), are.get(name), as_noun(name)
            if not (was and now):
                yield f"{words} was {'' if now else 'not '}added"
            elif was.stacks != now.stacks:
                yield f"{words} has {_instead(count_of(now.stacks, 'stack'), was.stacks)}"
            elif was.ends_at != now.ends_at:
                yield f"{words} ends {self._when_instead(now.ends_at, was.ends_at)}"
            elif was.since != now.since:
                yield f"{words} began {self._when_instead(now.since, was.since)}"
            elif was != now:
                yield f"{words} comes from another wound or rule"

    def _moment_or_detail_phrase(self, field: str, was: int | None, now: int | None) -> str:
        """Returns the phrase for a changed moment, or for a field that is only said to differ."""
        if field in MOMENTS:
            return f"{MOMENTS[field]} {self._when_instead(now, was)}"
        return f"has a different {DETAILS[field]}"

    def _wound_phrases(self, before: Character, after: Character) -> Iterator[str]:
        were, are = ({wound.id: wound for wound in c.all_wounds} for c in (before, after))
        ids = [id for id in were | are if were.get(id) != are.get(id)]
        open_ids = {wound.id for wound in (*before.wounds, *after.wounds)}
        if (past := len(set(ids) - open_ids)) > MOST_DESCRIBED:
            ids = [id for id in ids if id in open_ids]
            yield f"{past:,} past wounds differ"
        for id in ids:
            was, now = were.get(id), are.get(id)
            if was and now and was.ended == now.ended:
                yield from self._injury_phrases(was, now)
            elif now and now.ended:
                yield f"{now.name} has {'healed' if now.ended == 'healed' else 'been removed'}"
            elif now:
                yield f"{'still has' if was else 'has'} {now.name}"
                yield from (self._first_aid_phrase(now, field) for field in FIRST_AID if getattr(now, field))
            else:
                yield f"{'never had' if were[id].ended else 'no'} {were[id].name}"

    def _lasting_phrases(self, before: Character, after: Character) -> Iterator[str]:
        were, are = ({lasting.id: lasting for lasting in c.lasting} for c in (before, after))
        for id in were | are:
            if id in were and id in are:
                yield from self._injury_phrases(were[id], are[id])
            else:
                either = are.get(id) or were[id]
                yield f"{'' if id in are else 'no '}lasting {either.grade}: {either.name}"

    def _injury_phrases(self, was: Wound | Lasting, now: Wound | Lasting) -> Iterator[str]:
        """Yields a phrase for each changed field of one wound or lasting effect."""
        changed = _changed_fields(was, now)
        implied = {"name", *(OF_ITS_KIND if "name" in changed and "kind" in changed else ())}
        implied |= {"since"} if "taken_at" in changed else set()
        if "name" in changed:
            yield _instead(now.name, was.name)
        for field in changed:
            if field in FIRST_AID:
                yield self._first_aid_phrase(now, field, getattr(was, field))
            elif field not in implied:
                yield f"{now.name} {self._injury_field_phrase(field, was, now)}"

    def _injury_field_phrase(self, field: str, before: Wound | Lasting, after: Wound | Lasting) -> str:
        """Returns the phrase for one changed field of a wound or lasting effect."""
        was, now = getattr(before, field), getattr(after, field)
        match field:
            case "location":
                return "is on " + _instead(*(f"the {location_in_words(p) or 'body'}" for p in (now, was)))
            case "cause":
                if not now:
                    return f"was not dealt by {was}"
                return f"was dealt by {_instead(now, was) if was else now}"
            case "grade":
                return f"is {_instead(now, was)}"
            case "effects":
                return f"gives {effects_in_words(now) or 'no effect'}"
            case "kind":
                dc = f"DC {now.dc}" if now.dc else "no DC"
                effects = effects_in_words(now.until_treated + now.until_healed) or "no effect"
                return f"has other details ({dc}; {effects}; healing: {now.healing})"
            case "record" if was.lapsed != now.lapsed:
                return f"has {'' if now.lapsed else 'not '}missed a weekly checkup"
        if field in FLAGS:
            return f"is {'' if now else 'not '}{FLAGS[field]}"
        return self._moment_or_detail_phrase(field, was, now)

    def _first_aid_phrase(self, wound: Wound | Lasting, field: str, was: FirstAid | None = None) -> str:
        """Returns the phrase for a change in who holds or treats the wound."""
        aid: FirstAid | None = getattr(wound, field)
        if aid is None:
            return f"{wound.name} is not {FIRST_AID[field]}"
        words = f"{wound.name} is {FIRST_AID[field]} by {self.new.characters[aid.healer].name}"
        if was and was.healer != aid.healer:
            words = _instead(words, self.old.characters[was.healer].name)
        if was and was.since != aid.since:
            words += f", since {_instead(self._moment_in_words(aid.since), self._moment_in_words(was.since))}"
        return words

    def _condition_phrases(self, before: Character, after: Character) -> list[str]:
        """Returns phrases for the conditions lost and gained."""
        if after.dead:
            return []
        had = status_of(before, self.old).conditions
        has = status_of(after, self.new).conditions
        lost = [name for name in had if name not in has and name != "dead"]
        words = [
            "conscious" if name == "unconscious" else condition_after(name, "not", "without") for name in lost
        ]
        return words + [condition_after(name, "", "has") for name in has if name not in had]


def _has_weekly_wound(character: Character) -> bool:
    return any(wound.heals_weekly for wound in character.wounds)


def _is_retired_foe(character: Character) -> bool:
    return character.retired and character.kind == "foe"
