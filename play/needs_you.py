"""The board's "Needs you" list: who is dying, deadlines and coming checks, wounds to settle, and missing care."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import Literal, NamedTuple

from healing.rule_sentences import prospect_in_words, time_in_words
from play.buttons import Button, action_path, care_button, heal_button
from play.cards import CharacterCard
from play.triage import Triage
from rules.condition_words import condition_after
from rules.danger import Danger
from rules.engine.care import is_stalled, nights_to_lapse
from rules.engine.carers import Carers, care_given
from rules.engine.coming import UNTREATED
from rules.engine.fitness import is_fit
from rules.engine.sources import runnable_rules
from rules.memo import memoized
from rules.notation.amounts import Presence
from rules.notation.steps import ChangeTrack, Die
from rules.prognosis.prospects import Prospect
from rules.state import Character, State
from rules.words import capital, count_of, join_names, with_the

# The most deadlines and checks that are listed for one character. Their page has them all.
MAX_LINES = 4


class Notice(NamedTuple):
    text: str
    buttons: tuple[Button, ...] = ()
    tone: Literal["danger", "warn", "calm"] = "warn"
    lines: tuple[str, ...] = ()


def notices(cards: list[CharacterCard], triage: Triage) -> list[Notice]:
    """Returns everything that needs the GM now, the most urgent first."""
    living = [card for card in cards if card.character.in_play]
    party = [card for card in living if card.character.kind == "party"]
    if not living:
        return []
    state = living[0].state
    by_time = sorted(party, key=lambda card: card.seconds_to_live or inf)
    members = [card.character for card in party]
    found = [
        *(notice for card in by_time if (notice := _cached_outlook_notice(card, triage))),
        *(notice for card in living for notice in _survival_notices(card)),
        *(notice for character in members for notice in _care_notices(state, character)),
        *(
            Notice(text)
            for each in state.ruleset.procedures
            for text in each.warnings(state.active_party, state.settings)
        ),
        *(notice for card in party if (notice := _rejoin_notice(card))),
    ]
    return sorted(found, key=lambda notice: notice.tone == "calm")


def _rejoin_notice(card: CharacterCard) -> Notice | None:
    """Returns a notice if the character was benched to heal and is now fit."""
    character = card.character
    if not character.benched_to_heal or card.danger or not is_fit(character, card.state):
        return None
    rejoin = Button("Rejoin the party", action_path("bench", characters=character.id), is_one_tap=True)
    return Notice(f"{character.name} is fit again, and still on the bench.", (rejoin,), "calm")


def _cached_outlook_notice(card: CharacterCard, triage: Triage) -> Notice | None:
    """Returns `_outlook_notice`, cached unless it depends on who could treat the character in time."""
    if any(each.allows("treat") for each in card.wounds):
        return _outlook_notice(card, triage)
    return memoized(("outlook", card.character.id), card.inputs, lambda: _outlook_notice(card, triage))


def _outlook_notice(card: CharacterCard, triage: Triage) -> Notice | None:
    """Returns the notice on what time may do to the character, with buttons for what would help."""
    name, danger = card.character.name, card.danger
    pressing = [each for each in card.prospects if _is_pressing(each)]
    if danger and danger.dies_in:
        return _death_notice(card, danger, pressing, triage)
    buttons, lines = _unique(_prevention_buttons(card, pressing)), _prospect_lines(pressing)
    if "dying" in card.status.conditions and _is_settled_by_rules(card):
        return Notice(f"{name} is dying.", _unique([*buttons, *_remedy_buttons(card)]), "danger", lines)
    if danger and danger.is_unforeseen:
        return Notice(f"Woundbook cannot foresee whether {name} will live.", buttons, "warn", lines)
    return Notice(name, buttons, "calm", lines) if pressing else None


def _is_pressing(prospect: Prospect) -> bool:
    """Returns whether the coming rule kills, worsens, or calls for a check that not everyone routinely makes."""
    is_routine = not (prospect.name or prospect.rule.tests)
    return prospect.kills or prospect.worsens or bool(prospect.rule.check and not is_routine)


def _drains(prospect: Prospect) -> bool:
    """Returns whether the coming rule lowers a track with no check, as bleeding may."""
    # A check's steps are not in the rule's `steps`.
    return any(isinstance(step, ChangeTrack) and step.verb == "lower" for step in prospect.rule.steps)


def _death_notice(card: CharacterCard, danger: Danger, pressing: list[Prospect], triage: Triage) -> Notice:
    """Returns the notice for a character whom time could kill."""
    text, dies_at = f"{card.character.name} {danger.summary}", card.state.now + (danger.dies_in or 0)
    if not danger.is_grave:
        return Notice(
            f"{text}, at the worst.",
            _unique(_prevention_buttons(card, pressing)),
            "calm",
            _prospect_lines(pressing),
        )
    deadline = next((each for each in pressing if each.due_at == dies_at and Die() in each.rule.steps), None)
    buttons, is_too_late = _first_aid_buttons(card, danger, triage)
    if deadline:
        is_treatable = not UNTREATED.isdisjoint(deadline.rule.tests)
        text = f"{card.character.name} {_dies_of(deadline)} {time_in_words(deadline)}"
        if not danger.help_is_in_time:
            text += " unless treated" * is_treatable
        # Late first aid matters only if it would stop the deadline, and no cure can.
        is_too_late = is_too_late and is_treatable and not deadline.helps
    # Only a rule that runs before the death can bring it about.
    causes = [deadline] if deadline else [each for each in card.prospects if each.due_at <= dies_at]
    buttons += [*_prevention_buttons(card, causes), *(() if deadline else _remedy_buttons(card))]
    if late := ["treatment"] * is_too_late + (deadline.too_late if deadline else []):
        text += f", and {join_names(late)} would end too late"
    text += " unless the treatment works." if danger.help_is_in_time else "."
    text += "".join(f" {w.wound.name}: {w.aid_under_way}." for w in card.wounds if w.wound.treatment)
    if not deadline:
        # A rule that comes after the death would read as its cause.
        drains = [each for each in causes if _drains(each) and each not in pressing]
        pressing = [*drains, *(each for each in pressing if each in causes)]
    # The first sentence says all that a deadline, or a roll for being `dying`, would add.
    lines = _prospect_lines(
        [p for p in pressing if p is not deadline and (p.rule.check or p.condition != "dying")]
    )
    return Notice(text, _unique(buttons), "warn" if danger.help_is_in_time else "danger", lines)


def _dies_of(deadline: Prospect) -> str:
    """Returns words to follow a name, such as "dies of the Opened belly" or "is poisoned, and dies"."""
    if deadline.wound:
        return f"dies of {with_the(deadline.wound.name)}"
    return f"{condition_after(deadline.condition, 'is', 'has')}, and dies" if deadline.condition else "dies"


def _first_aid_buttons(card: CharacterCard, danger: Danger, triage: Triage) -> tuple[list[Button], bool]:
    """Returns the buttons for pressure and treatment, and whether a treatment would end too late."""
    wounds, buttons = card.wounds_worst_first, []
    if unheld := next((each.wound for each in wounds if each.allows("pressure")), None):
        buttons.append(Button("Apply pressure", action_path("pressure", wound=unheld.id), shortcut="p"))
    untreated = next((each for each in wounds if each.allows("treat")), None)
    if danger.help_is_in_time or not untreated:
        return buttons, False
    chances = triage.best_chances(untreated, "treat")
    if chances and all(chance.is_too_late for chance in chances):
        return buttons, True
    return [*buttons, Button("Treat", action_path("treat", wound=untreated.wound.id), shortcut="b")], False


def _prevention_buttons(card: CharacterCard, prospects: list[Prospect]) -> Iterator[Button]:
    """Yields the buttons for whatever could stop the coming rules in time."""
    for prospect in prospects:
        helps = card.cures.for_events(prospect.helps)
        yield from helps
        wound = next((each for each in card.wounds if each.wound is prospect.wound), None)
        treatment_stops_it = not UNTREATED.isdisjoint(prospect.rule.tests)
        if wound and treatment_stops_it and not (helps or prospect.too_late or wound.allows("treat")):
            yield wound.count_as_treated


def _remedy_buttons(card: CharacterCard) -> Iterator[Button]:
    """Yields the buttons for someone who is dying with no deadline: for their bleeding, conditions and main track."""
    bleeding = [each for each in card.wounds if each.bleeding]
    for each in bleeding:
        yield from each.cures
        if not (each.cures or each.wound.treated or each.wound.treatment or each.allows("treat")):
            yield each.count_as_treated
    for condition in card.conditions:
        yield from card.cures.for_condition(condition.name) if condition.is_grave else ()
    healed = next((each for each in card.tracks if each.track is card.state.ruleset.healed_track), None)
    if healed and (bleeding or healed.value != healed.max):
        yield heal_button(card.state, card.character)


def _unique(buttons: Iterable[Button]) -> tuple[Button, ...]:
    return tuple(dict.fromkeys(buttons))


def _prospect_lines(prospects: list[Prospect]) -> tuple[str, ...]:
    """Returns a line for each of the soonest prospects, and one that counts the rest."""
    lines = [
        f"{capital(p.name)}. " * bool(p.name) + f"{prospect_in_words(p)}." for p in prospects[:MAX_LINES]
    ]
    rest = len(prospects) - len(lines)
    return (*lines, f"And {rest} more, on their page.") if rest else tuple(lines)


def _is_settled_by_rules(card: CharacterCard) -> bool:
    """Returns whether a rule decides how `dying` ends: one of the condition, of its wound or of the ruleset."""
    ruleset, wounds = card.state.ruleset, (each.wound for each in card.wounds)
    if ruleset.condition("dying").rules or any(
        Presence("dying") in rule.tests for rule in ruleset.rules if Die() in rule.all_steps
    ):
        return True
    causes = (wound for wound in wounds if wound.id == card.status.conditions["dying"])
    return any(rule.span for wound in causes for rule in runnable_rules(wound, ruleset))


def _survival_notices(card: CharacterCard) -> Iterator[Notice]:
    """Yields a Survives-or-Dies notice for each mortal wound, or else for a `dying` that no rule settles."""
    character, is_dying = card.character, "dying" in card.status.conditions
    mortal = [each.wound for each in card.wounds if each.allows("settle_mortal")]
    for wound in mortal:
        settle = action_path("settle_mortal", wound=wound.id)
        buttons = Button("Survives", f"{settle}&survives=on", True), Button("Dies", settle, True)
        words = "is dying" if is_dying else "has a wound to settle"
        yield Notice(f"{character.name} {words}: {wound.name}.", buttons, "danger" if is_dying else "warn")
    if is_dying and not mortal and not _is_settled_by_rules(card):
        path = action_path("set_condition", character=character.id, condition="")
        buttons = Button("Survives", f"{path}dying", True), Button("Dies", f"{path}dead&on=on", True)
        yield Notice(f"{character.name} is dying.", (*buttons, *card.cures.for_condition("dying")), "danger")


def _care_notices(state: State, character: Character) -> Iterator[Notice]:
    """Yields a notice if the character's wounds need care that they are not getting."""
    name, carer, wounds = character.name, character.care.carer, character.wounds
    care = care_given(state, character)
    stalled = [wound.name for wound in wounds if is_stalled(wound, care)]
    lapsing = [nights for wound in wounds if (nights := nights_to_lapse(wound, care, state.now))]
    sentences = []
    if carer and not care.carer and any(wound.needs_care or wound.heals_weekly for wound in wounds):
        sentences.append(f"{Carers(state).absence_in_words(carer, character)}.")
    elif lapsing and not stalled:
        sentences.append(f"{name} has no carer.")
    if stalled:
        sentences.append(f"{name}’s {stalled[0]} does not mend without a carer.")
    elif lapsing:
        sentences.append(f"Care lapses in {count_of(min(lapsing), 'night')}.")
    if sentences:
        yield Notice(" ".join(sentences), (care_button(character),))
