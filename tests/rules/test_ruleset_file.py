"""Reading a ruleset's file: what it may hold, and the message for each mistake."""

import random
import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest

from rules.cells.columns import cells_of
from rules.rulesets import builtin
from rules.rulesets.comparison import changes_in_words
from rules.rulesets.examples import ANY, CONDITION, FILE, ROW, TABLE, TRACK
from rules.rulesets.mistakes import MOST_FOUND, BadRuleset
from rules.rulesets.positions import Positions
from rules.rulesets.reader import read_ruleset
from rules.rulesets.references import require_tables
from rules.tables import builtin as built_in_tables
from tests.random_rulesets import as_toml, random_ruleset

HEAD = 'woundbook = "ruleset"\nformat = 1\nname = "Test"\n'
CUTS = '[tables.Cuts]\ndice = "1d6"\n[[tables.Cuts.rows]]\nrange = "1-6"\nname = "Gash"\n'
SCENARIOS = Path(__file__).parents[1] / "scenarios"
EXAMPLES = [
    (SCENARIOS / f"{name}.toml").read_text(encoding="utf-8") for name in ("grim", "heroic", "injuries")
]


def mistakes_in(text):
    with pytest.raises(BadRuleset) as raised:
        require_tables(read_ruleset(text))
    return raised.value


def chain(stages):
    """A table whose stages each become the next, up to the last."""
    stage = '[[tables.Cuts.rows]]\nname = "S{}"\nheals = "never"\nrules = "on x: become S{}"\n'
    return CUTS + "".join(stage.format(n, min(n + 1, stages)) for n in range(1, stages + 1))


def test_a_wound_can_have_30_stages():
    assert read_ruleset(HEAD + chain(31)).tables


# The file's first three lines are `HEAD`.
MISTAKES = [
    ("colour = 1", "Line 4, in colour: There is no such field."),
    ("stats = 3", "Line 4, in stats: Give names with their values. For example: stats = { toughness = 10 }"),
    ('\nstats = { Wit = "3" }', "Line 5, in stats.wit.default: Give a whole number."),
    ("stats = { wit = 1, WIT = 2 }", "Line 4, in stats: “wit” is there twice."),
    ('stats = { " " = 1 }', "Line 4, in stats.: It should have at least 1 character."),
    ("[stats]\nwit = { default = 0, min = 1 }", "Line 5, in stats.wit.default: The default has to be"),
    ('hit_tags = "critical"', 'Line 4, in hit_tags: Give a list. For example: hit_tags = ["critical"]'),
    ('hit_tags = [\n"a",\n3]', "Line 6, in hit_tags: Give words"),
    ('hit_tags = ["foe"]', "Line 4, in hit_tags: “foe” is already a word of the rules."),
    ('hit_tracks = ["hp"]', "Line 4, in hit_tracks: There is no “hp”. Add it first, as [tracks.hp]."),
    ('hit_tracks = ["hp"]\n[tracks.grit]', "Line 4, in hit_tracks: There is no “hp”. Choose from grit."),
    ('procedures = ["luck"]', "Line 4, in procedures: There is no “luck”. Choose from injury check,"),
    (
        'procedures = ["shock"]',
        "Line 4, in procedures: “shock” needs the track “con_damage” and the stat “con”.",
    ),
    ("settings = { draw_die = 7 }", "Line 4, in settings.draw_die: It should be"),
    *(
        (
            f'events = {{ nap = "{time}" }}',
            "Line 4, in events.nap: Give a time of up to 3,660 days with no dice",
        )
        for time in ("soon", "1d6 hours", "0 days", "999 months", "1 day, 2 hours")
    ),
    ('[tracks.hp]\nmax = "lots"', 'Line 5, in tracks.hp.max: Give a whole number up to 9,999, or "sheet".'),
    ("[tracks.hp]\nmin = 3\nmax = 2", "Line 6, in tracks.hp.max: The max cannot be below"),
    ('[tracks.hp]\nstart = "max"', "Line 5, in tracks.hp.start: To start at its max, a track needs one."),
    ("[tracks.hp]\nmax = 2\nstart = 3", "Line 6, in tracks.hp.start: The start has to be from"),
    (
        '[tracks.hp]\noverflows = "x"',
        "Line 5, in tracks.hp.overflows: There is no track “x”. Choose from hp.",
    ),
    (
        '[tracks.a]\noverflows = "b"\n[tracks.b]\noverflows = "a"',
        "Line 5, in tracks.a.overflows: These overflow",
    ),
    ('[tracks.hp.levels]\n1 = ""\nlow = ""', "Line 6, in tracks.hp.levels.low: Write a range"),
    (
        '[tracks.hp]\n[conditions."Max HP"]',
        "Line 5, in conditions.max hp: “max hp” is already part of the track",
    ),
    ("stats.hp = 1\n[tracks.hp]", "Line 4, in stats.hp: “hp” is already a track."),
    (
        '[conditions.x]\nstacks = "yes"',
        "Line 5, in conditions.x.stacks: Give true or false. For example: stacks =",
    ),
    (
        '[conditions.x]\neffects = "bleeding 1"',
        "Line 5, in conditions.x.effects: “bleeding 1” cannot be an effect",
    ),
    (f'[conditions.x]\neffects = "{"-1 melee;" * 51}"', "Line 5, in conditions.x.effects: Give at most 50"),
    (
        '[conditions.x]\nrules = "every day: heal"',
        "Line 5, in conditions.x.rules: “every day: heal”, at “heal”",
    ),
    (
        'rules = """\n# a note\n\non hit: dye\n"""',
        "Line 7, in rules: “on hit: dye”, at “dye” (column 9). Give a",
    ),
    ("rules = '''on hit: die\non hit: dye'''", "Line 5, in rules: “on hit: dye”"),
    ('rules = "on hit: die\\non hit: dye"', "Line 4, in rules: “on hit: dye”"),
    ('rules = [\n"on hit: die", # fine\n\n"on hit: dye",\n]', "Line 7, in rules: “on hit: dye”"),
    ('rules = "' + "on hit: die\\n" * 501 + '"', "Line 4, in rules: A ruleset has at most 500 rules."),
    (
        'rules = """\n\nON HIT: lower HP by 1"""',
        "Line 6, in rules: “on hit: lower hp by 1”. There is no track “hp”",
    ),
    (
        'stats.wit = 1\nrules = "on hit: lower wit by 1"',
        "a rule can change only a track. Add it as a track first.",
    ),
    (
        'rules = "when wit > 1: die"',
        "There is no stat, track, tag or condition “wit”. Add it, or check its spelling.",
    ),
    ('rules = "on hit, if lost hp: die"\n[tracks.grit]', "There is no track “hp”. The tracks are grit."),
    ('rules = "on hit: add grit"\n[tracks.grit]', "“grit” is not a condition, so it cannot be added"),
    ('rules = "on hit: add dead"', "The step that kills is: die"),
    ('rules = """\non hit: die\non hit: roll Scars"""', "Line 6, in rules: There is no table “Scars”."),
    (CUTS.replace("1d6", "six"), "Line 5, in tables.Cuts.dice: "),
    (
        CUTS.replace('dice = "1d6"', ""),
        'Line 4, in tables.Cuts.dice: This is needed. For example: dice = "1d12"',
    ),
    (
        CUTS + 'hels = "1 day"',
        "Line 9, in tables.Cuts, row 1, hels: A row has no such cell. It can have range,",
    ),
    (CUTS + 'heals = "slowly"', "Line 9, in tables.Cuts, row 1, heals: Say how it heals"),
    (
        CUTS + 'rules = "every day: die"',
        "Line 6, in tables.Cuts, row 1, heals: “every day: die” needs a wound.",
    ),
    (
        CUTS + 'rules = """\nat once: die\nat once: x"""',
        "Line 11, in tables.Cuts, row 1, rules: “at once: x”",
    ),
    (
        CUTS + 'dc = 9\nrules = """\n\non x: become Rot"""',
        "Line 12, in tables.Cuts, row 1, rules: No row of this",
    ),
    (
        CUTS + 'dc = 9\npushed = "Rot"',
        "Line 10, in tables.Cuts, row 1, pushed: No row of this table with a wound",
    ),
    (CUTS.replace("1d6", "6"), "Line 5, in tables.Cuts.dice: Give the dice to roll"),
    (CUTS.replace("1-6", "stage") + "dc = 9", "Line 4, in tables.Cuts: Give at least one row a range."),
    (CUTS + 'stalls = "often"', "Line 9, in tables.Cuts, row 1, stalls: "),
    (CUTS + 'dc = "hard"', "Line 9, in tables.Cuts, row 1, dc: A DC is a number"),
    (CUTS + 'care = "well"', "Line 9, in tables.Cuts, row 1, care: Write a total and what it leaves"),
    (CUTS + 'care = "9: light, 9: nothing"', "Line 9, in tables.Cuts, row 1, care: Two lines start"),
    (CUTS + 'heals = "never"\ncare = "9: light"', "Line 10, in tables.Cuts, row 1, care: Only a wound that"),
    (CUTS + 'heals = "weekly recovery"', "Line 6, in tables.Cuts, row 1, dc: Weekly recovery needs a DC"),
    (CUTS + 'until_healed = "-1 melee"', "Line 6, in tables.Cuts, row 1, heals: Say how it heals"),
    (CUTS + f'text = "{"x" * 100_001}"', "Line 9, in tables.Cuts, row 1, text: A cell holds at most"),
    (CUTS + 'then = "Scars"', "Line 9, in tables.Cuts, row 1, then: There is no table “Scars”."),
    (CUTS + 'then = "cuts"', "Line 4, in tables.Cuts: These lead to each other in a loop: Cuts, Cuts."),
    (CUTS + '[[tables.Cuts.rows]]\nrange = "x"', "Line 10, in tables.Cuts, row 2, range: Write a range"),
    (CUTS + '[[tables.Cuts.rows]]\nrange = "6"', "Line 4, in tables.Cuts: "),
    (CUTS + CUTS.replace("Cuts", "CUTS"), "in tables.CUTS: Another table has this name."),
    (
        "".join(f"tables.t{n} = {{ dice = 6, rows = [{'{},' * 700}] }}\n" for n in range(3)),
        "at most 2,000 rows",
    ),
    ("about = words\n\n", "Line 4: This is not valid TOML"),
    (
        "".join(f"[tracks.t{n}.levels]\n" + "".join(f'{k} = ""\n' for k in range(34)) for n in range(3)),
        "at most 100 levels in all",
    ),
    (
        "".join(f'conditions.c{n}.rules = """' + "on x: die\n" * 47 + '"""\n' for n in range(15)),
        "at most 700 rules in all",
    ),
    (CUTS + f'at_once = "{"x" * 250_001}"', "at most 250,000 characters in all"),
    ("about = [" + "1," * 100_000 + "]", "at most 100,000 line breaks and signs"),
    (chain(32), "row 2, rules: Its rules can turn a wound into at most 30 rows"),
    (chain(1) + '[[tables.Cuts.rows]]\nname = "s1"\nheals = "1 day"', "Different rows are named “S1”."),
    ('\nabout = """', "Line 5: This is not valid TOML"),
    ("about = " + "[" * 2_000, "Its brackets are nested too deeply."),
    ("a." * 40 + "a = 1", "A key has too many dots in it."),
    ("#" * 1_000_000, "A ruleset’s file is at most 1 MB."),
]


@pytest.mark.parametrize(("body", "message"), MISTAKES, ids=[message[:60] for _, message in MISTAKES])
def test_a_mistake_is_told_with_its_place(body, message):
    assert message in mistakes_in(HEAD + body).message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('name = "Test"', 'This is not a ruleset. Its file starts with: woundbook = "ruleset"'),
        (HEAD.replace("1", "2"), "This ruleset was made for a newer Woundbook."),
        (HEAD.replace('name = "Test"', ""), 'In name: This is needed. For example: name = "My game"'),
    ],
)
def test_a_mistake_in_the_whole_file_has_no_line(text, message):
    assert mistakes_in(text).message.startswith(message)


def test_the_message_has_the_first_few_mistakes_and_reading_stops_at_a_limit():
    error = mistakes_in(HEAD + "".join(f'[conditions.c{n}]\nrules = "x"\n' for n in range(60)))
    assert [mistake.line for mistake in error.mistakes] == list(range(5, 5 + 2 * MOST_FOUND, 2))
    assert error.message.split("\n")[5:] == ["There are more."]


def test_every_example_in_a_message_works():
    def lines(section, *left_out):
        examples = (
            text for key, text in section.items() if isinstance(text, str) and key not in ("", *left_out)
        )
        return "".join(f"{text.partition(', or ')[0]}\n" for text in examples)

    text = (
        f"{FILE['']}\n{lines(FILE, 'stats')}stats = {{ heal = 0, fort = 0 }}\n[tracks.hp]\n[tracks.flesh]\n"
    )
    text += f"[tracks.grit]\n{lines(TRACK)}[conditions.dazed]\n{lines(CONDITION)}"
    text += f"[tables.Cuts]\n{lines(TABLE, ANY)}[[tables.Cuts.rows]]\n{lines(ROW)}"
    assert read_ruleset(text).tracks["grit"].start == 3


def test_letter_case_a_byte_order_mark_and_the_editors_cells_in_any_type_are_read():
    body = (
        f'Hit_Tracks = ["HP"]\n[Tracks.hp]\nMAX = "Sheet"\n{CUTS}Heals = "2 days"\nDC = 12\nstalls = true\n'
    )
    ruleset = read_ruleset(f"\ufeff{HEAD}{body}".replace("\n", "\r\n"))
    wound = ruleset.tables[0].table.rows[0].wound
    assert (ruleset.hit_tracks, ruleset.tracks["hp"].start, wound.dc, wound.healing.stalls) == (
        ("hp",),
        "max",
        12,
        True,
    )


def test_a_table_that_the_campaign_has_need_not_be_in_the_file():
    ruleset = read_ruleset(HEAD + 'rules = "on hit: roll Scars"')
    require_tables(ruleset, lambda name: name == "Scars")
    with pytest.raises(BadRuleset):
        require_tables(ruleset, lambda name: name == "Cuts")


def test_two_versions_are_compared_in_words():
    old = read_ruleset(HEAD + 'stats = { wit = 1, luck = 0 }\nrules = "on hit: die"\n[tracks.hp]')
    new = read_ruleset(HEAD.replace("Test", "Next") + "stats = { wit = 2 }\n[tracks.hp]\n[tracks.stress]")
    assert changes_in_words(old, new) == [
        *("it is now called Next", "changed stat wit", "removed stat luck", "new track stress"),
        "removed rule “On a hit, they die”",
    ]
    assert len({old, new, read_ruleset.__wrapped__(old.text)}) == 2


def paths_in(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, child in children:
        yield (*path, key), child
        yield from paths_in(child, (*path, key))


AWKWARD = '''
a = 1.5 # "[
"b.\\u0063" . 'd' = 1979-05-27 07:32:00
e = [[1, "]"], { f = """#
"" """", g = [] }]
[[h]]
[[h.i]]
[[h]]
[h.j]
k = "here"
'''


@pytest.mark.parametrize(
    "text", [AWKWARD, *EXAMPLES, random_ruleset(1), builtin.ruleset("charts").text], ids=len
)
def test_every_value_is_found_on_its_line(text):
    positions, lines = Positions(text), text.split("\n")
    for path, value in paths_in(tomllib.loads(text)):
        assert tuple(step.lower() if isinstance(step, str) else step for step in path) in positions.found
        for number, words in enumerate(value.strip("\n").split("\n"), 1) if isinstance(value, str) else ():
            assert (
                words.replace('"', "") in re.sub(r'["\\]', "", lines[positions.line_of(path, number) - 1])
                or "\\" in words
            )


DAMAGED_FILES = 200
PIECES = [
    *"[]{}=,.\"'#\n\\",
    '"""',
    "[[",
    "-1",
    "0",
    "99999",
    "1.5",
    "true",
    '""',
    "[]",
    "{}",
    "\0",
    "İ",
    "1d6",
]


def mutated(text, rng):
    parts = re.findall(r'"[^"\n]*"|\w+|\s+|.' if rng.random() < 0.5 else r"\w+|\s+|.", text)
    words = [index for index, part in enumerate(parts) if len(part.strip()) > 1 or part.isdigit()]
    for index in rng.sample(words, rng.randint(1, 2)):
        parts[index] = rng.choice([rng.choice(PIECES), parts[rng.choice(words)], parts[index].upper(), ""])
    return "".join(parts)


@pytest.mark.sweep
def test_a_damaged_file_is_read_or_refused_with_a_line_that_it_has():
    rng, read = random.Random(1), 0
    for _ in range(DAMAGED_FILES):
        text = mutated(rng.choice(EXAMPLES), rng)
        try:
            ruleset = read_ruleset(text)
        except BadRuleset as error:
            lines = [mistake.line or 1 for mistake in error.mistakes]
        else:
            read, lines = read + 1, [1]
            with suppress(BadRuleset):
                require_tables(ruleset)
        assert 1 <= min(lines) <= max(lines) <= text.count("\n") + 1
    assert DAMAGED_FILES / 20 < read < DAMAGED_FILES / 2


@pytest.mark.parametrize("key", built_in_tables.KEYS)
def test_a_table_written_as_cells_is_read_from_a_file_as_it_was(key):
    table = built_in_tables.table(key)
    section = {"dice": table.dice, "role": table.role, "rows": [cells_of(row) for row in table.rows]}
    assert read_ruleset(HEAD + as_toml({"tables": {"Copy": section}})).tables[0].table.rows == table.rows


def test_a_row_may_suggest_a_plain_name_and_be_unsure_how_it_heals():
    table = read_ruleset(HEAD + CUTS + 'name_ideas = "Nick"\nheals = "unsure"').tables[0].table
    assert [row.name_ideas[0].name for row in table.unsure_rows] == ["Nick"]


def test_a_stored_ruleset_with_an_ambiguous_stage_can_still_be_read():
    [published] = read_ruleset(HEAD + chain(1) + '[[tables.Cuts.rows]]\nname = "s1"\nheals = "1 day"').tables
    assert published.table.wound_row("s1").name == "S1"
