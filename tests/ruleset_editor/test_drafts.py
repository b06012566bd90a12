"""Editing a ruleset's file by form: it gets what was typed, and keeps everything else."""

import random
import re
import tomllib

import pytest

from rules.rulesets.reader import read_ruleset, read_toml
from ruleset_editor.draft import FILE, TEXT, RulesetDraft
from ruleset_editor.kinds import LEVEL, SECTIONS, TRACK
from ruleset_editor.merging import merge
from ruleset_editor.part_names import PartNames
from ruleset_editor.parts import Part, read_parts
from tables.drafts.draft import Edit, text_hash
from tests.random_rulesets import as_toml

HEAD = 'woundbook = "ruleset"\nformat = 1\nname = "Mine"\n'
COMMENTED = f"""# Top
{HEAD}hit_tracks = ["grit"]  # Hits
procedures = [
  # Gear
  "drawing",
]
stats = {{ toughness = 10, wits = {{ default = 2, max = 5 }} }}  # Stats
events = {{ breather = "10 minutes" }}

# About grit
[tracks.grit]
max = "sheet"
overflows = "flesh"

# About flesh
[tracks.flesh]
max = 8

[tracks.flesh.levels]
"1-2" = "-2 all actions"

# About dazed
[conditions.dazed]
text = "Slow."

# About cuts
[tables.Cuts]
dice = "1d2"
rows = [{{ range = "1-2", name = "Gash" }}]  # Rows
"""
SCATTERED = f"""{HEAD}Stats.luck = 1
Stats.Wits.Default = 2
# First
[Tracks.HP]
Max = "Sheet"
levels."0" = "condition: out"
# Second
[tables.Cuts]
dice = "1d2"
[[tables.Cuts.rows]]
range = "1-2"
name = "Gash"
# Third
[conditions]
out = {{ unable = true, rules = ["every day: raise hp by 1"] }}
# Fourth
[Tracks."öde \\"x\\""]
min = -3"""
DOTTED = f"# Top\n{HEAD}# Tracks\ntracks.hp.max = 9\ntracks.hp.min = -1\ntracks.luck.max = 3\n# End\n"
TYPED = ["", "3", "-4", "many", 'a "b" \\ <i>', "öde", "one\ntwo", '\'\'\'\n""""', "x.y", "# no", "\0"]


def draft_of(text):
    return RulesetDraft.of(read_ruleset(text))


def named(draft, name):
    return next(part for part in draft.parts if part.name == name)


def type_in(draft, line, writer="me", **cells):
    with draft.changing():
        draft.write([Edit(line.id, key, text_hash(line[key]), text) for key, text in cells.items()], writer)


def comments_in(text):
    return set(re.findall(r"# [A-Z][\w ]*$", text, re.M))


def test_one_change_touches_one_line():
    draft = draft_of(COMMENTED)
    type_in(draft, named(draft, "breather"), time="1 week")
    assert draft.text == COMMENTED.replace("10 minutes", "1 week")
    type_in(draft, named(draft, "breather"), time="10 minutes")
    assert draft.text == COMMENTED


def test_a_renamed_track_keeps_its_place_and_what_leads_to_it():
    draft = draft_of(COMMENTED)
    grit, flesh = named(draft, "grit"), named(draft, "flesh")
    type_in(draft, grit, name="")
    type_in(draft, grit, name="flesh")
    assert draft.text == COMMENTED
    type_in(draft, flesh, name="meat")
    assert draft.text == re.sub(
        r'(?<=[."])(flesh|grit)', lambda m: {"g": "flesh", "f": "meat"}[m[0][0]], COMMENTED
    )


def test_comments_stay_above_what_they_are_about():
    draft = draft_of(COMMENTED)
    type_in(draft, named(draft, "grit"), min="1")
    type_in(draft, draft.add(Part(id="t1")), name="luck")
    with draft.changing():
        draft.remove(named(draft, "flesh"))
    type_in(draft, draft.parts[0], rules="on hit: die\non breather: die")
    assert 'rules = """\non hit: die\non breather: die\n"""\n\n# About grit\n[tracks.grit]' in draft.text
    assert "min = 1\n\n# About flesh" in draft.text
    assert "[tracks.luck]\n\n# About dazed\n[conditions.dazed]" in draft.text
    assert list(read_ruleset(draft.text).tracks) == ["grit", "luck"]


def edit_at_random(draft, rng):
    part, move = rng.choice(draft.parts), rng.random()
    if move < 0.2:
        kind = LEVEL if part.kind is TRACK and move < 0.1 else rng.choice(SECTIONS)
        new = Part(id=f"{kind.letter}{rng.getrandbits(40):x}", owner=part.id if kind is LEVEL else "")
        type_in(draft, draft.add(new), name=rng.choice(TYPED))
    elif move < 0.35 and part.kind.section:
        with draft.changing():
            draft.remove(part)
    else:
        column, field = rng.choice(list(part.kind.fields.items()))
        offered = {"tick": ["", "yes"], "track": [""], "choice": list(field.choices), "list": ["", "a\nb"]}
        type_in(draft, part, **{column: rng.choice(offered.get(field.type, TYPED))})


def plain_cells(parts, names):
    """What each part that is in the file says, apart from the cells that depend on others."""
    tracks = {part.id: names.of.get(part.id) for part in parts}
    skipped = {"name", "first_hit", "overflows", "is_hit", "limit", "max", "default"}
    return {
        (part.kind.noun, tracks.get(part.owner), names.of.get(part.id)): {
            column: text.strip()
            for column, text in part.cells.items()
            if text.strip() and column not in skipped
        }
        for part in parts
        if names.is_written(part)
    }


@pytest.mark.sweep
@pytest.mark.parametrize("layout", ["commented", "scattered", "dotted", "inline"])
def test_any_edits_reach_the_file_and_leave_its_comments_and_tables(layout):
    texts = {"commented": COMMENTED, "scattered": SCATTERED, "dotted": DOTTED}
    text = texts.get(layout) or as_toml(tomllib.loads(COMMENTED))
    for seed in range(5):
        draft, rng = draft_of(text), random.Random(seed)
        for _ in range(8):
            edit_at_random(draft, rng)
        read = read_parts(read_toml(draft.text))
        assert plain_cells(read, PartNames(read)) == plain_cells(draft.parts, PartNames(draft.parts)), seed
        assert tomllib.loads(draft.text).get("tables") == tomllib.loads(text).get("tables")
        # These are inside or beside a value, and go with it.
        inside = {"# Hits": "hit_tracks", "# Gear": "drawing", "# Stats": "stats", "# About flesh": "[tracks"}
        lost = comments_in(text) - comments_in(draft.text)
        assert [comment for comment in lost if inside.get(comment, "") in draft.text] == [], seed


def test_the_forms_follow_the_text_and_keep_what_is_not_in_it():
    draft = draft_of(COMMENTED)
    type_in(draft, draft.add(Part(id="c1")), text="No name yet")
    type_in(draft, draft.file, **{TEXT: COMMENTED.replace("max = 8", "max = 9")})
    assert (named(draft, "flesh")["max"], draft.part("c1")["text"]) == ("9", "No name yet")


def test_a_form_does_not_replace_text_that_it_could_not_read():
    draft = draft_of(COMMENTED)
    type_in(draft, draft.file, "other", **{TEXT: f"{COMMENTED}[half"})
    type_in(draft, named(draft, "flesh"), max="9")
    assert draft.file.clashing_texts(TEXT) == [f"{COMMENTED}[half", COMMENTED.replace("max = 8", "max = 9")]


def test_text_from_an_older_page_does_not_replace_a_forms_change():
    draft = draft_of(COMMENTED)
    type_in(draft, named(draft, "flesh"), max="9")
    with draft.changing():
        draft.write([Edit(FILE, TEXT, text_hash(COMMENTED), HEAD)], "other")
    assert draft.file.clashing_texts(TEXT) == [COMMENTED.replace("max = 8", "max = 9"), HEAD]


def test_typing_into_a_part_that_has_gone_makes_a_new_one():
    draft = draft_of(COMMENTED)
    level = named(draft, "1-2")
    draft.replace_file(HEAD)
    type_in(draft, level, effects="-1 melee")
    assert draft.part(level.id)["effects"] == "-1 melee"
    assert draft.part(draft.part(level.id).owner).kind is TRACK


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ("[x] a=2 [y] b=1", "[x] a=1 [y] b=2", "[x] a=2 [y] b=2"),
        ("[x] a=1 [y] b=1 c=1", "[x] a=1 [y] b=1 d=1", "[x] a=1 [y] b=1 c=1 d=1"),
        ("[x] [y] b=1", "[x] [y] b=1", "[x] [y] b=1"),
        ("[x] a=1 [y] b=1 c=1", "[x] a=1 [y] b=1 [z] d=1", "[x] a=1 [y] b=1 c=1 [z] d=1"),
        ("[x] a=1 [y] b=1 [z] d=1", "[x] a=1 [y] b=1 c=1", "[x] a=1 [y] b=1 c=1 [z] d=1"),
        ("[x] a=2 [y] b=1", "[x] [y] b=1", None),
        ("[x] a=1 [y] b=1 c=1", "[x] a=1 [y] b=1 c=2", None),
        ("[x] a=1 [y] b=1 c=1", "[x] a=1", None),
    ],
)
def test_two_versions_merge_only_if_every_value_stays_in_its_section(ours, theirs, merged):
    files = [
        each and "\n".join(['woundbook="ruleset"', *each.split(), ""])
        for each in ("[x] a=1 [y] b=1", ours, theirs, merged)
    ]
    assert merge(*files[:3]) == files[3]


def test_a_merge_keeps_a_cell_in_its_row():
    base, cell, row = (
        'woundbook="ruleset"\n[[rows]]\nname="Cut"\n',
        'text="Deep"\n',
        '[[rows]]\nname="Burn"\n',
    )
    assert merge(base, base + cell, base + row) == merge(base, base + row, base + cell) == base + cell + row
