"""Reads what a row does from its cells and its prose: its effects by stage, its DC, its ending and its rules."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple, get_args

from rules.cells.columns import NO_WOUND
from rules.cells.phrases import NOTHING, UNIT, read_effects, read_healing
from rules.effects import AT_ONCE, LASTING, WHILE_OPEN, Effect
from rules.tables.table import Grade, Healing, Severity
from rules.words import capital
from tables.importers.aftermath import Aftermath, is_permanent, split_aftermath
from tables.importers.deadlines import FIRST_AID, TREATMENT, Deadline
from tables.importers.endings import NEVER, UNSURE, Ending, read_ending
from tables.importers.grids import COLUMN_ROLES, STAGES
from tables.importers.row_names import NO_ROWS, RowNames
from tables.importers.statements import WAITS, WORSENS
from tables.importers.times import (
    LONGEST_SENTENCE,
    SOON,
    TIME,
    is_plain,
    names_a_long_time,
    plainer,
    read_time,
    sentences,
)
from tables.importers.treatments import (
    cures_named_in,
    marked,
    may_need_more,
    names_simple_aid,
    read_treatment,
)
from tables.importers.words import says, words

USUAL_DC = 15
PROSE = ("text", "effects")
BLEEDS = ("bleeding", "shock")
USUAL_STAGE = dict.fromkeys(WHILE_OPEN, "until_healed") | dict.fromkeys(BLEEDS, "until_treated")
DEATH = Effect(kind="death")
# The cells that hold one value, and what each accepts. Anything else in them is kept as text.
SINGLE = {
    "dc": r"(?:[a-z]{2,8} ?){0,2}([1-9]\d{0,2})(?:[.,]0+)?",
    "severity": f"({'|'.join(get_args(Severity))})",
    "leaves": f"({'|'.join(get_args(Grade))})",
    "lethal": r"(?:(y|yes|ja|oui|s[ií]|true|x|✓|✔)|n|no|nein|non|false)\.?",
}
BARE_DC = re.compile(
    r"(?im)(?:^|(?<=[.;,] ))\(?(?:heal |treat\w* )?DC:? ?([1-9]\d{0,2})\)?(?: to treat)?(?:[.,;:]|$)"
)
# A DC for treatment, and not one for a save.
TREATMENT_DC = re.compile(
    r"(?i)\b(?:treat\w*|first aid|medicine|heal check)\b[^.\n]{0,30}?\bDC:? ?([1-9]\d{0,2})\b"
    r"|\bDC ?([1-9]\d{0,2})\b[^.\n]{0,20}?\b(?:medicine|heal|first aid|surgery|to treat)\b"
)
FOR_GOOD = r"permanently|(?<=\()permanent(?=\))|for (?:good|life|the rest of your life)(?= ?[.,;)]|$)"
WHILE_HEALING = (
    r"(?:while|as) (?:it |you )?(?:is )?(?:heal|mend|recover)(?:s|ing)?\b|during (?:recovery|healing)"
)
HOW_LONG = re.compile(rf"(?i),? \(?(for (?:the next )?{TIME}|until [^.,;()]+|{WHILE_HEALING}|{FOR_GOOD})\)?")
LEAD = re.compile(r"^[,; ]*(?:(?:and|but|then) )*")
# As in "permanent -1 Stealth". The row's ending has read the word.
PERMANENT = re.compile(r"(?i)\bpermanent(?:ly)? (?=[-+−–]\d)")
UNTIL_HEALED = re.compile(rf"heal(?:s|ed)(?: in {TIME})?$|^(?:{WHILE_HEALING})")
THEN = re.compile(r"(?<=[,;] )then ")
PLAIN_HEADER = re.compile(r"(?i)|text|descri\w+|effects?|notes?|details?|result|rules")
# Nobody stays like this for as long as a wound takes to heal.
PASSING = {"downed", "prone", "stunned", "dazed", "winded"}


class Part(NamedTuple):
    """A cell of a row, or a labelled piece of one."""

    role: str
    header: str
    text: str
    lead: str = ""

    @property
    def labelled(self) -> str:
        """Its text after its header, unless that adds nothing."""
        is_plain = self.role in PROSE and PLAIN_HEADER.fullmatch(self.header)
        return self.text if is_plain else f"{self.header or COLUMN_ROLES[self.role]}: {self.text}"


class Parts(list[Part]):
    """The parts of one row, which can be looked up by their column roles."""

    def text(self, *roles: str) -> str:
        return "\n".join([part.text for part in self if part.role in roles])

    def value(self, *roles: str) -> str:
        """Returns the text for those roles, or "" if it says "none" or the like."""
        return "" if NOTHING.fullmatch(text := self.text(*roles)) else text

    def as_text(self, *roles: str) -> str:
        """Returns the parts with those roles, one to a line, each after its header if that adds anything."""
        return "\n".join(part.labelled for part in self if part.role in roles)


class WoundReader:
    """Reads what one row does. `roles` are its table's column roles. An export's prose is not read for effects."""

    def __init__(
        self, name: str, parts: Parts, roles: Collection[str], is_export: bool, rows: RowNames
    ) -> None:
        self.name, self.roles, self.is_export, self.rows = name, roles, is_export, rows
        # `parts` lacks what the wound leaves, once that has been split off.
        self.written = self.parts = parts
        self.treatment = read_treatment(parts.text("treatment"))
        found = {role: re.fullmatch(pattern, parts.text(role).lower()) for role, pattern in SINGLE.items()}
        self.single = {role: match[1] for role, match in found.items() if match}
        self.prose = "" if is_export else parts.text(*PROSE)
        self.dc = self.single.get("dc") or next(iter(BARE_DC.findall(self.prose)), None)
        self.aftermath = Aftermath("")
        self.ending = self._with_treatment(self._with_deadline(self._read_ending_and_aftermath()))
        self.rules = [*parts.text("rules").splitlines(), *self.ending.rules]
        self.effects: dict[str, list[Effect]] = {stage: [] for stage in STAGES}
        self._read_effects()

    def fields(self) -> dict[str, Any]:
        """Returns the row's `text`, `at_once`, `rules` and `wound`."""
        at_once, until_treated, until_healed, lasting = self.effects.values()
        row = {"text": self._text_to_show(), "at_once": at_once, "rules": self.rules}
        if not (healing := self.ending.by_itself):
            return row
        dc = self.dc or next((a or b for a, b in TREATMENT_DC.findall(self.prose)), None)
        bleeds = not self.is_export and any(effect.kind in BLEEDS for effect in until_treated)
        usual = (
            "severe"
            if self.parts.value("lasting") or self.aftermath.lasting
            else "light"
            if lasting
            else None
        )
        leaves = self.single.get("leaves", usual)
        wound = {"until_treated": until_treated, "until_healed": until_healed, "healing": healing}
        wound |= {"dc": int(dc) if dc else USUAL_DC if bleeds or healing.by == "weekly" else None}
        wound |= {"severity": self.single.get("severity"), "leaves": leaves}
        return row | {"wound": wound | {"lasting": {leaves: lasting} if lasting else {}}}

    def _read_ending_and_aftermath(self) -> Ending:
        """Returns how the row ends. If it may heal and leave something, that moves from `parts` to `aftermath`."""
        texts = () if self.is_export else (*PROSE, "heals")
        split = [split_aftermath(p.text) if p.role in texts else Aftermath(p.text) for p in self.parts]
        if not (lasting := tuple(clause for each in split for clause in each.lasting)):
            return self._read_ending(self.parts)
        during = Parts(p._replace(text=each.during) for p, each in zip(self.parts, split, strict=True))
        ending, comes_later = self._read_ending(during), any(each.comes_later for each in split)
        is_timed = names_a_long_time(during.text(*texts))
        if ending.healing == NEVER and is_timed:
            ending = _unsure(ending)
        may_end = ending.healing and (ending.healing != NEVER or ending.cures)
        if not (may_end and (is_timed or comes_later)):
            return self._read_ending(self.parts)
        self.parts, self.aftermath = during, Aftermath("", lasting)
        return ending if all(each.is_plain for each in split) else _unsure(ending)

    def _read_ending(self, parts: Parts) -> Ending:
        """Returns how the row ends: as its Heals cell says, or else as its prose does."""
        cell = parts.value("heals").rstrip(".")
        if self.is_export and (read_healing(cell) or cell == NO_WOUND):
            return Ending(read_healing(cell))
        # A Treatment cell that is more than a name may say how the wound ends.
        said = parts.as_text(*PROSE, *["treatment"] * (self.treatment is None))
        prose = BARE_DC.sub("", f"{said}\n{parts.text(*STAGES[:3])}")
        told = read_ending(self.name, prose, rows=self.rows)
        if not cell:
            if self.dc and told.healing in (None, UNSURE) and not (told.doubts or told.kills):
                return told._replace(healing=Healing(by="weekly"))
            return Ending(UNSURE) if told == Ending(None) and parts.value(*STAGES[1:]) else told
        # The unit may be in the header, as in "Healing (days)".
        unit = re.search(UNIT, next(part.header for part in parts if part.role == "heals").lower())
        stated = read_heals(f"{cell} {unit[0]}" if unit and read_time(f"{cell} {unit[0]}") else cell)
        if told.kills or not stated.healing:
            return told if told.kills and stated.healing in (UNSURE, NEVER, None) else stated
        # The prose may add a cure or a deadline. A death that it speaks of has to be understood.
        is_clear = (parts.value("lethal") or not says("of_death", told.doubts)) and WORSENS not in told.doubts
        # So has anything permanent, beside a time to heal.
        is_clear = is_clear and not (stated.healing.dice and is_permanent(prose))
        cures = (*stated.cures, *(event for event in told.cures if event not in SOON))
        deadline = told.deadline or stated.deadline
        # It may also say what the cell's time counts from.
        start = stated.start or (told.start if told.healing == stated.healing else "")
        if not is_clear or (stated.healing.dice and not start and (told.start or WAITS in told.doubts)):
            return Ending(UNSURE, cures, deadline)
        return Ending(stated.healing, cures, deadline, start=start)

    def _with_deadline(self, ending: Ending) -> Ending:
        """Returns the ending with what the cells Lethal and Time limit say."""
        lethal, limit = self.parts.value("lethal"), self.parts.value("limit")
        if not (lethal or limit) or self.single.get("lethal", "unread") is None:
            return ending
        if (time := read_time(limit or lethal)) and time.dice:
            told, deadline = ending.deadline, Deadline(str(time))
            if told and told.becomes:
                return _unsure(ending)._replace(deadline=deadline)
            if told and (told.treated_by or told.cured_by):
                deadline = told._replace(time=deadline.time)
            return Ending(ending.healing or UNSURE, ending.cures, deadline, start=ending.start)
        if ending.deadline or ending.kills:
            return ending
        is_at_once = says("at_once", limit) if limit else "limit" in self.roles
        is_dead = is_at_once and "lethal" in self.single and not self.parts.value("heals")
        return Ending(None, kills=True) if is_dead else Ending(UNSURE)

    def _with_treatment(self, ending: Ending) -> Ending:
        """Returns the ending with what the Treatment cell names. It is unsure if that may play another part."""
        if not ending.healing or self.is_export:
            return ending
        cell, events = self.parts.text("treatment"), self.treatment
        named = cures_named_in(cell) if events is None else events
        if ending.deadline:
            return self._with_what_saves(ending, ending.deadline, named)
        if not (special := tuple(each for each in named if each not in (TREATMENT, FIRST_AID))):
            return ending
        if ending.start and events and len(events) == 1 and ending.start in (TREATMENT, *events):
            return ending._replace(start=events[0])
        if {*special} <= {*ending.cures, ending.start}:
            return ending
        is_a_cure = says("cure", self.parts.as_text("treatment").partition(":")[0])
        if not (events and (is_a_cure or all(says("magic", each) for each in special))):
            # It may end the wound, or only start its healing.
            return _unsure(ending)
        is_only_end = ending.healing == UNSURE and not (ending.doubts or self.parts.value("heals"))
        return ending._replace(healing=NEVER if is_only_end else ending.healing, cures=ending.cures + special)

    def _with_what_saves(self, ending: Ending, deadline: Deadline, named: tuple[str, ...]) -> Ending:
        """Returns the ending with a deadline that only the named treatments meet. It is unsure if any other may."""
        cell, prose = self.parts.text("treatment").strip("-–— "), self.parts.text(*PROSE)
        is_clear = bool(self.treatment) or not cell
        if deadline.takes_any_treatment and not (cell or ending.start) and may_need_more(prose, ending.cures):
            is_clear, named = False, cures_named_in(prose)
        if not is_clear:
            # Until the GM answers, first aid must not stand in for more.
            named = tuple(each for each in named if each != FIRST_AID) or named
        if named and deadline.takes_any_treatment:
            deadline = deadline._replace(treated_by=named)
            # The prose may let a bandage save them, and the cell name what heals them later.
            is_clear &= not ({TREATMENT, FIRST_AID}.isdisjoint(named) and names_simple_aid(prose))
        saves = {*deadline.treated_by, *deadline.cured_by}
        ending = ending._replace(deadline=deadline)
        return ending if is_clear and saves >= {*named, ending.start} - {"", TREATMENT} else _unsure(ending)

    def _read_effects(self) -> None:
        for stage, allowed in zip(STAGES, (AT_ONCE, WHILE_OPEN, WHILE_OPEN, LASTING), strict=True):
            for effect in read_effects(self.parts.text(stage)):
                self.effects[
                    stage if effect.kind in allowed else USUAL_STAGE.get(effect.kind, "at_once")
                ].append(effect)
        # Where stages have columns, a column of text only describes. A row that says only "Unconscious" means it.
        prose = self.parts.text(*PROSE) if self.prose else self.name
        prose = self.parts.text("effects") if {*STAGES} & {*self.roles} else prose
        for sentence in sentences(PERMANENT.sub("", BARE_DC.sub("", prose))):
            # A permanent effect that follows a passing one is no less certain.
            untimed = HOW_LONG.sub("", THEN.sub("", sentence) if "permanently" in sentence else sentence)
            certain, pieces = read_effects(untimed), [*HOW_LONG.split(sentence), ""]
            for said, how_long in zip(pieces[::2], pieces[1::2], strict=True):
                for effect in read_effects(LEAD.sub("", said)):
                    if effect.kind == "note" and self.prose:
                        self._keep_as_note(effect.text, how_long)
                    elif effect in certain and effect.kind not in ("note", "death"):
                        self._add_to_stage(effect, how_long.lower())
        if self.aftermath.lasting:
            # "Permanent" alone speaks for all that the wound does.
            self.effects["lasting"] += self.aftermath.effects or self.effects["until_healed"]
        if self.ending.kills and DEATH not in self.effects["at_once"]:
            self.effects["at_once"].append(DEATH)

    def _keep_as_note(self, said: str, how_long: str) -> None:
        """Keeps words that make no effect as a note, if they tell of a hindrance or of the scar that is left."""
        plain = plainer(said[:LONGEST_SENTENCE])
        if (scar := words("scar_left").search(plain)) and not says("conditional", plain):
            self.effects["lasting"].append(Effect(kind="note", text=capital(scar[0])))
        is_ending = (says(kind, plain, "statements") for kind in ("moment", "never"))
        if says("reminder", plain) and not (any(is_ending) or says("of_death", plain)):
            self._add_to_stage(Effect(kind="note", text=capital(said.strip(" ,;."))), how_long.lower())

    def _add_to_stage(self, effect: Effect, how_long: str) -> None:
        """Puts an effect of the prose in its stage. One with a time of its own becomes a rule, or else a note."""
        if not how_long or effect.kind not in ("modifier", "condition", "note"):
            is_over = effect.kind == "condition" and (effect.name in PASSING or not self.ending.healing)
            self.effects["at_once" if is_over else USUAL_STAGE.get(effect.kind, "at_once")].append(effect)
            return
        time = read_time(re.sub(r".* next (?:turn|round)$", "1 round", how_long).replace("the next ", ""))
        cures = set() if time else set(read_ending("", how_long).cures)
        is_for_good = bool(re.fullmatch(f"{FOR_GOOD}|permanent", how_long))
        is_whole = cures <= set(self.ending.cures) if cures else is_for_good or UNTIL_HEALED.search(how_long)
        if words("treated", "parts").fullmatch(how_long.removeprefix("until ")):
            self.effects["until_treated"].append(effect)
        elif is_for_good and effect.kind == "note" and self.ending.by_itself != NEVER:
            self.effects["until_healed"].append(Effect(kind="note", text=f"{effect} {how_long}"))
        elif is_whole or (time and time == self.ending.healing):
            self.effects["until_healed"].append(effect)
        elif time and effect.kind == "condition":
            self.rules.append(f'at once: add "{effect}" for {time}')
        elif time.ends_on_a_morning if time else cures - {"fight ends"} or effect.kind == "note":
            self.effects["until_healed"].append(Effect(kind="note", text=capital(f"{effect} {how_long}")))

    def _text_to_show(self) -> str:
        """Returns the row's text: prose that says more than its effects, and each cell that was not wholly read."""
        ending, heals = self.ending, self.written.text("heals")
        stages = STAGES if ending.healing else STAGES[:1]
        is_read = dict.fromkeys([*self.single, *stages], True) | {
            "treatment": False,
            "limit": bool(ending.deadline or ending.kills),
            "heals": heals.lower() in (NO_WOUND, str(ending.healing).lower())
            or (ending.healing != UNSURE and is_plain(heals)),
        }
        unread = [role for role in {*SINGLE, *STAGES, *is_read} if not is_read.get(role)]
        shown = {effect for stage in stages for effect in self.effects[stage] if not effect.text}

        def is_shown(part: Part) -> bool:
            if part.role not in PROSE:
                # That nothing treats a lethal wound is worth saying.
                is_telling = part.role == "treatment" and ending.deadline and part.text[0].isalpha()
                return part.role not in unread or bool(NOTHING.fullmatch(part.text) and not is_telling)
            said = map(read_effects, sentences(BARE_DC.sub("", part.text)))
            return not self.is_export and all(map(shown.issuperset, said))

        return Parts(part for part in self.written if not is_shown(part)).as_text(*PROSE, *unread)


def _unsure(ending: Ending) -> Ending:
    """Returns an ending to ask about, which keeps the cures and the deadline that were read."""
    return Ending(UNSURE, ending.cures, ending.deadline, doubts=ending.doubts)


def read_heals(text: str, events: tuple[str, ...] = (), rows: RowNames = NO_ROWS) -> Ending:
    """Returns the ending that a Heals cell or the GM's answer states, such as "2d4 weeks or magical healing"."""
    if (healing := read_time(text)) or text.lower() in (NO_WOUND, "instant", "instantaneous"):
        return Ending(healing)
    # Here it names a cure. In a row's prose it would cast doubt on whether the wound heals at all.
    text = re.sub(r"(?i)\bamputat(?:ion|e)\b", marked("amputation"), text)
    ending = read_ending("", f"Heals: {text}", events)
    return read_ending("", text, events, rows) if ending.healing == UNSURE else ending
