import pytest

from tables.importers import read_text, summary

VAULT = """\
---
tags: [rules]
title: House rules
---
<style>td { color: red }</style>
<!--
| d4 | Old |
|----|-----|
| 1-4 | Gone |
-->
## Prices

| Item | Cost |
|---|---|
| Splint | 2 |
| Salve | 5 |

## Falls

You take 1d6 damage. Then roll 2d4.

|  |  |
|:-:|--|
| **Roll** | **Result** |
| 2-4 | **[[Conditions#Winded\\|Winded]].** See [the rules](https://example.com). |
| 5-8 | **Cracked hip** Heals in 1d10*10 hours, or 2*3 with [[Herbs|herbs]].<br>Ow &amp; ow. |

> [!note] Critical hits
> `dice: d4` | Slashing | Piercing | Holy
> --- | --- | --- | ---
> 1-3 | Nick | Prick | Glow
> 4 | Gash: -2 melee | Hole | Smite

1. A footnote
2. Another
"""

BLOG = """\
Bad Things That Happen

Posted by Ann on 12 March 2021
12 comments

I have run this for
3 years now, and falls still do 1d6 damage. Roll a d12 at 0 HP:

• 1 – Crushed hand: You drop what you hold.
• 2-3. Bad knee - limp for
2 weeks or so.
• 4 to 6) Cracked rib — it hurts. Roll 1d2:
    1. left
    2. right
• 7, 8: Black eye
• 9–11 You see stars, 1-2 of them.
• 12 or more Nothing

Let me know what you think.

3 comments:
"""


def names(reading):
    return [row["name"] for row in summary([reading])["tables"][0]["rows"]]


def test_a_markdown_page_gives_only_its_tables_for_rolling():
    assert [(r.table.name, r.table.dice, names(r), r.warnings) for r in read_text(VAULT)] == [
        ("Falls", "2d4", ["Winded", "Cracked hip"], ()),
        ("Critical hits: Slashing", "1d4", ["Nick", "Gash"], ()),
        ("Critical hits: Piercing", "1d4", ["Prick", "Hole"], ()),
        ("Critical hits: Holy", "1d4", ["Glow", "Smite"], ()),
    ]


def test_all_that_a_page_shows_outside_its_rows_is_listed():
    assert [text for reading in read_text(VAULT) for text in reading.left_out] == [
        "Prices",
        "Item, Cost",
        "Splint, 2",
        "Salve, 5",
        "You take 1d6 damage. Then roll 2d4.",
        "1, A footnote",
        "2, Another",
    ]


@pytest.mark.parametrize("form", ["1. {}\n2. Cut", "| d2 | Wound |\n|-|-|\n| 1 | {} |\n| 2 | Cut |"])
def test_a_sign_that_opens_no_tag_is_kept(form):
    assert (
        read_text(form.format("Weak: if Might <half or load >12, rest"))[0]
        .table.rows[0]
        .text.endswith("<half or load >12, rest")
    )


@pytest.mark.parametrize(
    "below", ["**Limp.** It heals in 3 days.", "### Limp\n\nYou hobble.\n\nIt heals in 3 days."]
)
def test_a_description_below_the_table_joins_its_row(below):
    [reading] = read_text(
        f"| d2 | Wound |\n|-|-|\n| 1 | Limp |\n| 2 | Cut |\n\n{below}\n\n## Credits\n\nThanks."
    )
    assert (str(reading.table.rows[0].wound.healing), reading.left_out) == ("3 days", ("Credits", "Thanks."))


def test_markup_is_stripped_and_the_words_kept():
    assert [row.text for row in read_text(VAULT)[0].table.rows] == [
        "See the rules.",
        "Heals in 1d10*10 hours, or 2*3 with herbs.\nOw & ow.",
    ]


def test_a_blog_post():
    [reading] = read_text(BLOG)
    assert (reading.table.name, reading.table.dice, reading.warnings) == (
        "Bad Things That Happen",
        "1d12",
        (),
    )
    assert names(reading) == ["Crushed hand", "Bad knee", "Cracked rib", "Black eye", None, "Nothing"]
    assert [(row.low, row.high) for row in reading.table.rows][3:] == [(7, 8), (9, 11), (12, None)]
    assert reading.table.rows[1].text == "limp for 2 weeks or so."
    assert reading.table.rows[2].text.endswith("1. left\n2. right")


@pytest.mark.parametrize(
    "text",
    [
        "d4 Result\n\n1-3\n\nCut: it stings.\n\n4\n\nGash: it bleeds.\n\nThanks for reading.",
        "**1-3: Cut.** It stings.\n**4** *Gash*: it bleeds.",
        "### 1-3 Cut\nIt stings.\n\n### 4 Gash\n\nIt bleeds.",
        "1-3. Cut: left | right\n4. Gash: arm | leg",
        "(1-3) Cut. It stings.\n(4) Gash. It bleeds.",
        "1-3 | Cut: it stings. |\n4 | Gash: it bleeds. |",
        "- 4: Gash - 2 fingers lost\n- 1 - 3 - Cut: -2 all actions",
        "| d4 | Wound |\n|-|-|\n| 1-3 | ==Cut== |\n| 4 | Gash<br>-1 melee |",
        "+---+---+\n| d4 | Wound |\n+===+===+\n| 1-3 | **Cut** |\n+---+---+\n| 4 | [[5e Hurts|Gash]] |\n+---+---+",
        "１～３：Cut\n４：Gash",
        "<p>Roll.</p><table>\n<tr><th>d4<th>Wound\n<tr><td>1-3</td>\n<td><p>Cut</p></td><tr><td>4<td>Gash</table>",
    ],
)
def test_loose_lists(text):
    [reading] = read_text(text)
    assert [(row.low, row.high, row.name) for row in reading.table.rows] == [(1, 3, "Cut"), (4, 4, "Gash")]


def test_a_post_with_several_lists():
    steps = "How it works\n1. Drop to 0.\n2. Roll below.\n\n"
    arms, legs = read_text(f"{steps}Arms (d4)\n1-3 Cut\n4 Gash\nLegs\n1-5 Limp\n6 Stump")
    assert [(r.table.name, names(r)) for r in (arms, legs)] == [
        ("Arms (d4)", ["Cut", "Gash"]),
        ("Legs", ["Limp", "Stump"]),
    ]


@pytest.mark.parametrize(
    ("ranges", "dice"),
    [
        (["2-6", "7-12"], "2d6"),
        (["2 or less", "3-11", "12+"], "2d6"),
        (["3-10", "11-18"], "3d6"),
        (["01-95", "96-00"], "1d100"),
        (["11-36", "41-66"], "d66"),
        (["6 or less", "7-19", "20 or more"], "1d20"),
        (["0-4", "5-9"], "1d10-1"),
        (["1-40", "41-66"], "1d66*1"),
    ],
)
def test_dice_are_guessed_from_the_span_with_a_warning(ranges, dice):
    [reading] = read_text("\n".join(f"{each}: Cut" for each in ranges))
    assert reading.warnings == (f"No dice are stated, so {dice} is a guess from the ranges.",)
    assert reading.table.dice == dice


@pytest.mark.parametrize(
    ("header", "dice"),
    [("D%", "1d100"), ("1d10-1", "1d10-1"), ("2d4 + d12", "2d4+1d12"), ("d20 + Con", "1d20"), ("2W6", "2d6")],
)
def test_dice_in_a_header(header, dice):
    assert read_text(f"| {header} | Wound |\n|-|-|\n| 1-3 | Cut |")[0].table.dice == dice


def test_gaps_and_overlaps_are_named_and_not_mended():
    [reading] = read_text("Roll a d10.\n1-4 Cut\n4-6 Gash\n9-10 Hole")
    assert reading.warnings == ("There is a gap: no row covers 7-8.", "Rows overlap: more than one covers 4.")
    assert [(row.low, row.high) for row in reading.table.rows] == [(1, 4), (4, 6), (9, 10)]


def test_the_source_of_a_web_page():
    table = "<table><caption>Arms</caption><tr><th>d2<th>Wound<tr><td>1<td><b>Cut</b> a | b<tr><td>2<td>Gash</table>"
    listed = "<h2 id='x'>Legs (d2)</h2><ol><li>Limp</li>\n<li><b>Stump.</b> Ow</li></ol>"
    arms, legs = read_text(f"<html><script>1 2</script>{table}{listed}</html>")
    assert [(r.table.name, names(r)) for r in (arms, legs)] == [
        ("Arms", ["Cut", "Gash"]),
        ("Legs (d2)", ["Limp", "Stump"]),
    ]
    assert arms.table.rows[0].text == "a | b"


def test_html_cells_that_span_rows_and_columns():
    [reading] = read_text(
        "<table><tr><th colspan=4>Arms<tr><th>d4<th>Wound<th>DC<th>Effect"
        "<tr><td>1<td>Cut<td rowspan=2>10<td>Bleeding 1"
        "<tr><td>2<td>Gash<td>Bleeding 2"
        "<tr><td rowspan=2>3<td rowspan=2>Hole<td rowspan=2>20<td>Bleeding 3<tr><td>Shock"
        "<tr><td>4<td colspan=2>Stump<td>Bleeding 4</table>"
    )
    wounds = [(row.name, row.wound.dc, *map(str, row.wound.until_treated)) for row in reading.table.rows]
    assert reading.table.name == "Arms"
    assert reading.warnings == ("DC 15 is suggested for the rows that need a DC and give none: 4.",)
    assert wounds == [
        ("Cut", 10, "bleeding 1"),
        ("Gash", 10, "bleeding 2"),
        ("Hole", 20, "bleeding 3", "shock"),
        ("Stump", 15, "bleeding 4"),
    ]


@pytest.mark.parametrize(
    "page",
    [
        "<table><tr><td>Menu<td><h2>Arms</h2><table><tr><td>1<td>Cut<tr><td>2<td>Gash</table></table>",
        '<h2>Arms</h2><ol><li title="a > b">Cut:<ol><li>left<li>right</ol><li>Gash</ol>',
        "<html></html><h2>Arms</h2><ol><li>Cut</br>Ow</li><ul><li>left</ul><li>Gash</ol>",
        "<h2>Arms</h2><ol><li>Cut</ol><ol start=2><li>Gash</ol>",
        "<div>\n\n## Arms\n\n| d2 | Wound |\n|-|-|\n| 1 | **Cut**<br>a &lt; b |\n| 2 | Gash |\n</div>",
    ],
)
def test_nested_and_mixed_html(page):
    assert [(r.table.name, names(r)) for r in read_text(page)] == [("Arms", ["Cut", "Gash"])]


def test_a_table_of_markdown_may_follow_one_of_html():
    page = "# Arms\n<table>\n<tr><td>1<td>Cut\n</table>\n# Legs\n| d1 | Wound |\n|-|-|\n| 1 | Limp |"
    assert [(r.table.name, names(r)) for r in read_text(page)] == [("Arms", ["Cut"]), ("Legs", ["Limp"])]


def test_obsidians_dice_and_lines_under_a_name():
    text = "| d2 | Injury | Heals |\n|-|-|-|\n| 1 | Sprain<br>-5 ft | `dice: 1d4` days |\n| 2 | Cut | 1 day |"
    row = read_text(text + "\n| 3 | Nick | 1 day |")[0].table.rows[0]
    assert (row.name, str(row.wound.healing), str(*row.wound.until_healed)) == (
        "Sprain",
        "1d4 days",
        "-5 ft. movement",
    )


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n   It hurts.\n"])
def test_a_markdown_list_counts_for_itself(between):
    [reading] = read_text(
        "# Cuts (d4)\n" + between.join(f"1. {name}:" for name in ("Nick", "Cut", "Gash", "Hole"))
    )
    assert ([row.low for row in reading.table.rows], reading.warnings) == ([1, 2, 3, 4], ())


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("1-2 Cut\n\n3-5 Gash\n\n6ish Hole", "6ish Hole"),
        ("d6,Rana\n1ish,Cut\n2-3,Gash\n4-6,Hole", "1ish"),
        ("d6,Name\n1-2,Cut\n3-5,Gash\n6ish Hole", "6ish Hole"),
    ],
)
def test_no_row_vanishes_in_silence(text, lost):
    assert lost in read_text(text)[0].left_out[0]


def test_a_line_with_a_mistyped_range_joins_the_row_above_and_leaves_a_gap():
    [reading] = read_text("Roll a d6.\n1-2 Cut\n3ish Gash\n4-6 Hole")
    assert reading.table.rows[0].text == "3ish Gash"
    assert reading.warnings == ("There is a gap: no row covers 3.",)


@pytest.mark.parametrize(
    "text",
    [
        "Hurts\nInjury,Effect\nNick,-1 melee\nCut,Bleeding 1\nGash,Ow\nHole,permanent",
        "# Hurts\n| Name | DC |\n|-|-|\n| Nick | 10 |\n| Cut | 15 |\n| Gash | 15 |\n| Hole | 25 |",
        "Hurts\nName|Effect\nNick|Ow\nCut|Ow\nGash|Ow\nHole|Ow",
        "Hurts\n\n- Nick: it stings.\n- Cut\n- Gash\n- Hole",
        "# Hurts\nNick\nCut\nGash\nHole",
    ],
)
def test_a_plain_list_has_a_row_to_each_face(text):
    [reading] = read_text(text)
    assert (reading.table.name, reading.table.dice) == ("Hurts", "1d4")
    assert names(reading) == ["Nick", "Cut", "Gash", "Hole"]
    assert reading.warnings[0] == "The rows have no ranges, so each was given one number, in order."


def test_a_column_for_each_part_of_the_body_is_a_table():
    text = "# Hits\n| d2 | Head | Left arm |\n|-|-|-|\n| 1 | Bump | Nick |\n| 2 | Crack | Break |"
    assert [(r.table.name, names(r)) for r in read_text(text)] == [
        ("Hits: Head", ["Bump", "Crack"]),
        ("Hits: Left arm", ["Nick", "Break"]),
    ]
