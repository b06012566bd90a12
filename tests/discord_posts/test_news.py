"""What is posted, and how the channel follows the journal."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from discord_posts import drafting, webhooks, wording
from discord_posts.delivery import take_turn
from discord_posts.models import Message, UnreadChange
from journal import fixes, undo
from rules.errors import Refused
from tests.play.test_twins import Twin, first_secret
from tests.strategies import any_action
from tests.twins import Twins, collapses, hit_points, random_fields, roll_alike

CUT = "**Gus** is wounded: Cut."


def wound(game, name="Cut", who="Gus", **fields):
    return game.do("add_wound", character=who, name=name, **fields).entry


def fix(game, entry, action):
    fixes.apply_fix(game.campaign, game.campaign.owner, entry, action)


def test_it_posts_wounds_recoveries_scars_and_deaths_in_order(game, deliver):
    wound(game, "Broken arm", cause="the ogre")
    game.do("heal_wound", wound="Gus#1", leaves="light")
    game.do("set_numbers", character="Mira", tracks={"con_damage": 99}, confirm=True)
    game.do("revive", character="Mira", tracks={"con_damage": 0})
    assert deliver() == [
        "**Gus** is wounded by the ogre: Broken arm.",
        "**Gus** recovers from the Broken arm.\n**Gus** is left with a lasting effect: Broken arm.",
        "**Mira** dies.",
        "**Mira** lives again.",
    ]
    assert not UnreadChange.objects.exists()


def test_a_hit_is_told_without_its_dice_or_numbers(game, deliver):
    game.do("damage", {"chart": [4, 8]}, character="Gus", amount=12, chart="piercing")
    assert deliver() == [f"**Gus** is wounded: {game['Gus'].wounds[0].name}."]


def test_it_never_posts_foes_notes_plain_damage_or_backstory(game, deliver, discord):
    game.add("Ogre", kind="foe", gm_notes="Secretly a prince")
    wound(game, who="Ogre")
    game.do("set_numbers", character="Ogre", tracks={"con_damage": 99})
    game.do("note", text="The butler did it")
    game.do("damage", character="Gus", amount=1)
    wound(game, taken_day=-30)
    deliver()
    assert discord.requests == []


def test_undo_deletes_and_redo_posts_again(game, deliver):
    wound(game)
    assert deliver() == [CUT]
    undo.undo(game.campaign)
    assert deliver() == []
    undo.redo(game.campaign)
    assert deliver() == [CUT]


def test_what_is_taken_back_before_it_goes_out_is_never_sent(game, deliver, discord):
    wound(game)
    undo.undo(game.campaign)
    wound(game)
    game.do("hide_wound", wound="Gus#1")
    deliver()
    assert discord.requests == []
    undo.undo(game.campaign, confirm=True)
    assert deliver() == [CUT]


def test_a_fix_edits_and_striking_out_deletes_with_what_followed(game, deliver, discord):
    entry = wound(game)
    game.do("heal_wound", wound="Gus#1", leaves="nothing")
    deliver()
    fix(game, entry, game.action("add_wound", character="Mira", name="Burn"))
    assert deliver() == ["**Mira** is wounded: Burn.", "**Mira** recovers from the Burn."]
    undo.undo(game.campaign)
    assert deliver() == [CUT, "**Gus** recovers from the Cut."]
    fix(game, entry, None)
    assert deliver() == []
    assert discord.methods == ["POST"] * 2 + ["PATCH"] * 4 + ["DELETE"] * 2


def test_hiding_takes_a_wound_out_and_showing_puts_it_back_once(game, deliver):
    game.do("damage", {"chart": [4, 8]}, character="Gus", others=["Mira"], amount=12, chart="piercing")
    [both] = deliver()
    game.do("hide_wound", wound="Gus#1")
    assert deliver() == [both.splitlines()[1]]
    game.do("hide_wound", wound="Gus#1", hidden=False)
    assert deliver() == [both]


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "add_wound", "name": "Curse"},
        {"type": "damage", "amount": 12, "chart": "piercing", "dice": {"chart": [4, 8]}},
    ],
)
def test_a_hidden_wound_causes_no_request_until_it_is_revealed(game, deliver, discord, fields):
    wound(game)
    deliver()
    game.do(character="Gus", hidden=True, **fields)
    game.do("edit_wound", wound="Gus#2", name="Lycanthropy")
    undo.undo(game.campaign)
    undo.redo(game.campaign)
    assert (deliver(), discord.methods) == ([CUT], ["POST"])
    game.do("hide_wound", wound="Gus#2", hidden=False)
    assert deliver() == [CUT, "**Gus** has been hurt all along: Lycanthropy."]


def test_a_hidden_wound_heals_and_scars_in_silence(game, deliver, discord):
    wound(game, hidden=True)
    game.do("heal_wound", wound="Gus#1", leaves="severe")
    deliver()
    assert discord.requests == []


def test_new_names_edit_and_removing_deletes(game, deliver):
    wound(game)
    game.do("add_lasting", character="Gus", name="Limp")
    deliver()
    game.do("edit_character", character="Gus", name="August")
    game.do("edit_wound", wound="August#1", name="Gash", cause="a rake")
    game.do("remove_lasting", lasting="August#1")
    assert deliver() == ["**August** is wounded by a rake: Gash."]
    game.do("edit_character", character="August", kind="foe")
    assert deliver() == []


def test_deletions_and_new_posts_do_not_wait_for_edits(game, deliver, discord):
    for name in "ABC":
        wound(game, name)
    deliver()
    game.do("edit_character", character="Gus", name="August")
    wound(game, who="Mira")
    game.do("hide_wound", wound="August#1")
    deliver()
    assert discord.methods[3:] == ["DELETE", "POST", "PATCH", "PATCH"]


def test_entries_from_before_the_webhook_are_never_posted(charts, deliver, discord):
    charts.add("Gus")
    entry = wound(charts)
    webhooks.configure(charts.campaign, discord.url, None)
    fix(charts, entry, charts.action("add_wound", character="Gus", name="Burn"))
    charts.do("heal_wound", wound="Gus#1", leaves="nothing")
    assert deliver() == ["**Gus** recovers from the Burn."]


def test_a_choice_of_kinds_holds_for_the_entries_made_under_it(game, deliver):
    entry = wound(game)
    webhooks.configure(game.campaign, None, ["scars"])
    wound(game, "Burn")
    game.do("heal_wound", wound="Gus#2", leaves="light")
    webhooks.configure(game.campaign, None, ["wounds", "recoveries"])
    fix(game, entry, game.action("add_wound", character="Gus", name="Cut", text="Deep"))
    assert deliver() == [CUT, "**Gus** is left with a lasting effect: Burn."]


def test_a_deep_fix_posts_only_the_latest_of_what_it_brings_back(game, deliver, monkeypatch):
    monkeypatch.setattr(drafting, "MAX_LATE_POSTS", 2)
    joined = game.add("Odo").entry
    for name in "ABCD":
        wound(game, name, "Odo")
    assert len(deliver()) == 4
    fix(game, joined, None)
    assert deliver() == []
    undo.undo(game.campaign)
    assert [text[-2] for text in deliver()] == ["C", "D"]
    game.do("edit_character", character="Odo", name="Otto")
    assert len(deliver()) == 2


def test_names_stay_text(game, deliver):
    game.do("edit_character", character="Gus", name="@everyone *x*")
    wound(game, "<@1> [a](http://b) ||c|| :skull:", "@everyone *x*")
    assert deliver() == [r"**\@everyone \*x\*** is wounded: \<\@1\> \[a\](http\://b) \|\|c\|\| \:skull:."]


def test_long_news_takes_several_messages_and_gives_them_back(game, deliver):
    names = [f"{n}{'*' * 90}" for n in range(12)]
    game.do("add_party", sheets=[{"name": name, "max_hp": 10} for name in names])
    hit = {"character": names[0], "amount": 12, "chart": "piercing", "confirm": True}
    entry = game.do("damage", others=names[1:], **hit).entry
    assert (len(deliver()), "\n".join(deliver()).count("is wounded")) == (2, 12)
    fix(game, entry, game.action("damage", **hit))
    assert len(deliver()) == 1


@pytest.mark.parametrize("line", ["word " * 1500, r"\*" * 3000, "🩸" * 3000, "x" + r"\\" * 3000])
def test_a_long_line_is_split_whole_and_never_inside_an_escape(line):
    parts = wording.pack_into_messages([line])
    assert "".join("".join(parts).split()) == "".join(line.split())
    for part in parts:
        assert len(part.encode("utf-16-le")) <= 4000
        assert not any(piece.replace("\\\\", "").endswith("\\") for piece in part.splitlines())


def test_a_text_that_is_too_long_says_that_it_is_cut():
    parts = wording.pack_into_messages(["x" * 1500] * 50)
    assert (len(parts), parts[-1]) == (wording.MAX_PARTS, wording.CUT)


def test_a_hit_pays_one_insert_with_a_webhook_and_nothing_without(charts, discord):
    def queries():
        charts.do("damage", character="Gus", amount=1)
        with CaptureQueriesContext(connection) as captured:
            charts.do("damage", character="Gus", amount=1)
        return [query["sql"] for query in captured]

    charts.add("Gus")
    without = queries()
    webhooks.configure(charts.campaign, discord.url, None)
    with_webhook = queries()
    assert not any("discord" in sql for sql in without)
    assert [sql.split()[0] for sql in with_webhook if "discord" in sql] == ["INSERT"]
    assert len(with_webhook) == len(without) + 1


@pytest.mark.sweep
def test_after_random_play_the_channel_is_as_if_worked_out_afresh(game, deliver):
    rng, entries = random.Random(3), []
    for _ in range(100):
        luck = rng.random()
        try:
            if luck < 0.15:
                rng.choice([undo.undo, undo.redo])(game.campaign, confirm=True)
            elif luck < 0.2 and entries:
                fix(game, rng.choice(entries), None)
            else:
                entries.append(game.play(any_action(rng, game.current)).entry)
        except Refused:
            continue
        deliver()
    followed = deliver()
    assert len(followed) > 3
    UnreadChange.objects.create(campaign=game.campaign, entry=entries[0].key, reworded_from=1)
    assert deliver() == followed
    assert not Message.objects.filter(abandoned=True).exists()


@pytest.mark.sweep
def test_discord_gets_the_same_requests_with_hidden_wounds_as_without(gm, monkeypatch, discord):
    def requests_of(twin):
        discord.requests.clear()
        while (again := take_turn(twin.campaign.pk)) and again <= timezone.now():
            pass
        return [(request.method, request.body) for request in discord.requests]

    roll_alike(monkeypatch)
    twins, rng, sent = (
        Twins(*(Twin(gm, "severity", monkeypatch) for _ in range(2))),
        random.Random(2),
        0,
    )
    for twin in twins.secret, twins.plain:
        webhooks.configure(twin.campaign, discord.url, ["wounds", "recoveries", "scars", "deaths"])
    for _ in range(35):
        state = twins.secret.state
        if played := twins.play(fields := first_secret(state) or random_fields(rng, state)):
            if twins.differ_in(collapses, played) or twins.differ_in(hit_points, played):
                twins.take_back(played)
            requests = requests_of(twins.secret)
            assert requests == requests_of(twins.plain), fields
            sent += len(requests)
    assert sent > 3


def test_what_happened_to_a_foe_is_not_posted_when_they_join_the_party(game, deliver):
    game.do("start_night")
    game.add("Ogre", kind="foe")
    game.do("add_wound", character="Ogre", name="Slow poison")
    game.do("heal_wound", wound="Ogre#1", leaves="nothing")
    game.do("edit_character", character="Ogre", kind="party")
    game.do("add_wound", character="Ogre", name="Cut")
    game.do("start_night")
    channel = "".join(deliver())
    # The cut is in the news and in the recap.
    assert (channel.count("Cut"), "poison" in channel, "Ogre joined" in channel) == (2, False, True)


def test_a_wound_that_is_revealed_twice_is_told_once(game, deliver):
    game.do("add_wound", character="Gus", name="Curse", hidden=True)
    for hidden in False, True, False:
        game.do("hide_wound", wound="Gus#1", hidden=hidden)
        assert deliver() == ([] if hidden else ["**Gus** has been hurt all along: Curse."])
