"""How one state differs from another, in sentences: what a correction changes now."""

from collections.abc import Iterator

from rules.care import care_in_words
from rules.danger import dies_in
from rules.settings import Settings, setting_in_words
from rules.state import Character, State, Wound
from rules.status import status_of
from rules.story import DayNamer, condition_in_words
from rules.time import DAY, count_of, day_of, span_in_words

SHEET = {
    "max_hp": "maximum hit points",
    "con": "Constitution",
    "fort": "Fortitude",
    "heal": "Heal",
    "level": "level",
}
CURED = {"dead": "alive", "unconscious": "conscious"}


def differences(old: State, new: State, name_day: DayNamer) -> list[str]:
    found = []
    if old.now != new.now:
        found.append(f"It is {_moment(new.now, name_day)}, not {_moment(old.now, name_day)}.")
    for name, value in new.settings:
        if value != (was := getattr(old.settings, name)):
            found.append(
                f"{Settings.model_fields[name].title}: {_instead(setting_in_words(value), setting_in_words(was))}."
            )
    for id in old.characters | new.characters:
        before, after = old.characters.get(id), new.characters.get(id)
        if before and after:
            parts = [*_numbers(before, after, old, new), *_wounds(before, after, name_day)]
            parts += _conditions(before, after, old, new)
            if (left := dies_in(new, after)) and left != dies_in(old, before):
                parts.append(f"dies in {span_in_words(left)}")
            found += [f"{after.name}: {'; '.join(parts)}."] if parts else []
        else:
            found += [
                f"{c.name} is {'in' if after else 'no longer in'} the campaign." for c in (before, after) if c
            ]
    return found


def _instead(now: object, was: object) -> str:
    return f"{now}, not {was}"


def _moment(now: int, name_day: DayNamer) -> str:
    return (f"{span_in_words(now % DAY)} into " if now % DAY else "the morning of ") + name_day(day_of(now))


def _numbers(before: Character, after: Character, old: State, new: State) -> Iterator[str]:
    if before.name != after.name:
        yield f"was called {before.name}"
    if after.hp is not None and after.hp != before.hp:
        yield _instead(count_of(after.hp, "hit point"), before.hp)
    if after.con_damage != before.con_damage:
        yield _instead(f"{after.con_damage} Constitution damage", before.con_damage)
    if after.fatigue != before.fatigue:
        yield _instead(
            f"fatigue {status_of(after, new.settings).fatigue}", status_of(before, old.settings).fatigue
        )
    for field, label in (SHEET | {"kind": "side", "handedness": "handedness", "minor": "minor"}).items():
        if getattr(after, field) != getattr(before, field):
            yield _instead(
                f"{label} {setting_in_words(getattr(after, field))}", setting_in_words(getattr(before, field))
            )
    if after.care != before.care:
        yield f"care is {care_in_words(after.care)}"
    if after.retired != before.retired:
        yield "retired" if after.retired else "in play"


def _wounds(before: Character, after: Character, name_day: DayNamer) -> Iterator[str]:
    were, are = {w.id: w for w in before.wounds}, {w.id: w for w in after.wounds}
    healed = {w.id: w.name for w in after.past if w.ended == "healed"}
    for id in were | are:
        if id not in are:
            yield f"{healed[id]} has healed" if id in healed else f"no {were[id].name}"
        elif id not in were:
            yield f"has {are[id].name}"
        else:
            yield from _wound(were[id], are[id], name_day)
    had, has = ({(scar.grade, scar.name): None for scar in c.lasting} for c in (before, after))
    yield from (f"lasting {grade}: {name}" for grade, name in has if (grade, name) not in had)
    yield from (f"no lasting {grade}: {name}" for grade, name in had if (grade, name) not in has)


def _wound(was: Wound, now: Wound, name_day: DayNamer) -> Iterator[str]:
    if now.name != was.name:
        yield _instead(now.name, was.name)
    elif now.kind != was.kind or now.text != was.text:
        yield f"{now.name} has other details"
    if now.due_at and was.due_at and day_of(now.due_at) != day_of(was.due_at):
        yield f"{now.name} heals on {_instead(name_day(day_of(now.due_at)), name_day(day_of(was.due_at)))}"
    for (word, holds), held in zip(_states(now).items(), _states(was).values(), strict=True):
        if holds != held:
            yield f"{now.name} is {'' if holds else 'not '}{word}"


def _states(wound: Wound) -> dict[str, bool]:
    return {
        "treated": wound.treated,
        "held": bool(wound.pressure),
        "being treated": bool(wound.treatment),
        "pushed": wound.pushed,
        "hidden": wound.hidden,
        "lapsed": wound.record.lapsed,
    }


def _conditions(before: Character, after: Character, old: State, new: State) -> list[str]:
    had, has = status_of(before, old.settings).conditions, status_of(after, new.settings).conditions
    lost = [] if after.dead else [name for name in had if name not in has]
    gained = [condition_in_words(name) for name in has if name not in had]
    return [CURED.get(name, f"not {condition_in_words(name)}") for name in lost] + gained
