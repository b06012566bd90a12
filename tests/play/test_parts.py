import re

import pytest

from play.parts import as_part, digests_in, without_parts


def test_only_the_parts_that_a_page_lacks_are_sent():
    same, old, new = (
        as_part(f'\n<li class="a" id="{id}"><p>{text}</p></li>') for id, text in ("xK", "yO", "yN")
    )
    before, after = (as_part(f'<ul id="list">{same}{each}</ul>') for each in (old, new))
    sent = without_parts(f"<h1>T</h1>{after}", digests_in(before))
    assert re.sub(r' data-part="\w+"|<!--\w+-->', "", sent) == (
        '<h1>T</h1><ul id="list"><li class="a" id="x" data-same></li><li class="a" id="y"><p>N</p></li></ul>'
    )
    assert "<li" not in without_parts(after, digests_in(after))
    assert without_parts(after, ()) == after


def test_a_part_needs_an_id_of_its_own():
    with pytest.raises(ValueError, match="with an id"):
        as_part('<ul><li id="x"></li></ul>')


def test_a_hit_is_answered_with_its_own_row_and_no_other(as_gm, charts):
    for name in ("Mara", "Gus"):
        charts.add(name)
    home = charts.campaign.get_absolute_url()
    parts = ".".join(digests_in(as_gm.get(home).text))
    headers = {"HX-Request": "true", "Woundbook-Screen": "board", "Woundbook-Parts": parts}
    sent = as_gm.post(f"{home}do/damage/", {"character": charts["Gus"].id, "amount": 1}, headers=headers).text
    assert ("Hit Gus" in sent, "Hit Mara" in sent, "Mara joins" in sent) == (True, False, False)
