"""The order in which waiting actions land."""

from tests.waiting.conftest import down, saves, set_up
from tests.waiting.people import Board, Phone


def test_a_second_round_and_a_later_hit_take_their_turns(fifth, pat, sam, board, both_asked):
    set_up(fifth, ask_for_dice=False, players_roll=True)
    fifth.add("Ulf", max_hp=5)
    assert "waits until “Next round” is done" in board.next_round().html
    board.do(f"damage/?character={fifth.id_of('Ulf')}&amount=5&no_wound=on")
    assert "waiting: Hit: Ulf, 5" in board.client.get(board.home).text
    for _ in range(2):
        assert fifth.track("Ulf") == 5
        assert pat.roll("15") == sam.roll("15") == ""
    assert (fifth.state.now, saves(fifth, "Gus"), board.waiting) == (12, (2, 0), [])
    assert (fifth.track("Ulf"), saves(fifth, "Ulf")) == (0, (0, 0))


def test_a_hit_does_not_overtake_the_rests_before_it(fifth, pat, board):
    set_up(fifth, players_roll=True)
    fifth.do("damage", character="Mara", amount=15)
    board.do(f"damage/?character={fifth.id_of('Gus')}&amount=3&tags=critical")
    assert "For a hit of 3 damage" in pat.text
    for path in "end_fight/", "event/?name=short+rest", "event/?name=long+rest":
        assert board.do(path).is_done
    board.do(f"damage/?character={fifth.id_of('Mara')}&amount=12")
    pat.roll("5")
    while pat.rolls:
        pat.roll()
    assert (fifth.track("Mara"), fifth.state.now, board.waiting) == (8, 9 * 3600, [])


def test_a_hit_on_a_healer_waits_for_their_check(charts):
    for name in ("Gus", "Mara"):
        charts.add(name, max_hp=20)
    charts.do(
        "add_wound", character="Mara", name="Cut", dc=15, until_treated=[{"kind": "bleeding", "amount": 1}]
    )
    set_up(charts, players_roll=True, players_see_party=True)
    healer, board = Phone(charts, "Gus", role="trusted"), Board(charts)
    healer.ask("Apply pressure")
    board.do(f"damage/?character={charts.id_of('Gus')}&amount=2")
    assert charts.track("Gus") == 20
    healer.roll("20")
    assert (charts.track("Gus"), board.waiting) == (18, [])


def test_time_does_not_pass_twice_unless_the_gm_says_so(fifth, pat, sam, board, both_asked):
    fifth.do("advance", count=1, unit="round", rolls=[{"purpose": "table", "faces": [12]}] * 2)
    pat.roll("15")
    sam.roll("15")
    assert (fifth.state.now, "The clock has moved" in board.text) == (6, True)
    board.tap("Go ahead")
    assert fifth.state.now == 12


def test_healing_and_a_trusted_request_take_their_turn_after_a_hit_that_waits(fifth, board):
    set_up(fifth, players_roll=True)
    pat, gus = Phone(fifth, "Gus", role="trusted"), fifth.id_of("Gus")
    board.do(f"damage/?character={gus}&amount=25")
    assert "waits until “Hit: Gus, 25” is done" in board.do(f"heal/?character={gus}&amount=5").html
    pat.ask("Heal", amount=1)
    board.do(f"damage/?character={fifth.id_of('Mara')}&amount=1")
    assert (fifth.track("Gus"), fifth.track("Mara"), len(board.waiting)) == (20, 19, 3)
    pat.roll("5")
    while pat.rolls:
        pat.roll()
    assert (fifth.track("Gus"), board.waiting) == (6, [])


def test_a_round_waits_for_the_first_aid_before_it(fifth, sam, board):
    set_up(fifth, players_roll=True, players_see_party=True)
    pat = Phone(fifth, "Gus", role="trusted")
    down(fifth, "Mara")
    pat.ask("Give first aid to Mara")
    pat.roll(answer="passed")
    board.next_round()
    assert sam.rolls == ["Mara’s hours while stable"]
    sam.roll("2")
    assert (fifth.state.now, saves(fifth, "Mara"), sam.rolls) == (6, (0, 0), [])


def test_the_gm_can_put_an_action_first_and_cancelling_one_lets_the_next_land(
    fifth, pat, sam, board, both_asked
):
    board.do(f"heal/?character={fifth.id_of('Gus')}&amount=5")
    board.do(f"heal/?character={fifth.id_of('Mara')}&amount=3")
    board.tap("Do it first")
    assert (fifth.track("Gus"), pat.rolls, fifth.track("Mara")) == (5, [], 0)
    board.tap("Cancel")
    assert (fifth.track("Mara"), fifth.state.now, board.waiting) == (3, 0, [])


def test_a_request_that_is_held_for_the_gm_holds_nothing_up(fifth, board):
    Phone(fifth, "Gus", role="trusted").ask("Take damage", amount=100)
    board.do(f"damage/?character={fifth.id_of('Gus')}&amount=1")
    assert fifth.track("Gus") == 19


def test_a_hit_that_kills_when_its_turn_comes_waits_for_the_gm(fifth, pat, board):
    set_up(fifth, players_roll=True)
    gus, mara = fifth.id_of("Gus"), fifth.id_of("Mara")
    board.do(f"damage/?character={gus}&amount=20")
    board.do(f"damage/?character={mara}&others={gus}&amount=25&no_wound=on")
    board.tap("Roll the rest")
    assert "Hit: Gus and Mara, 25 . This would kill Gus." in board.text
    board.tap("Go ahead")
    assert (fifth["Gus"].dead, board.waiting) == (True, [])


def test_changing_a_request_lets_the_actions_behind_it_land(fifth, board):
    set_up(fifth, players_roll=True)
    Phone(fifth, "Gus", role="trusted").ask("Take damage", amount=8, tags="critical")
    board.do(f"heal/?character={fifth.id_of('Gus')}&amount=3")
    board.open("Change").send(tags=False)
    assert (fifth.track("Gus"), board.waiting) == (15, [])


def test_undo_asks_before_it_passes_over_an_action_that_waits(fifth, pat, board):
    set_up(fifth, players_roll=True)
    fifth.do("damage", character="Mara", amount=3)
    board.do(f"damage/?character={fifth.id_of('Gus')}&amount=20")
    asked = board.post(f"{board.home}undo/{fifth.campaign.version}/")
    assert ("Cancel “Hit: Gus, 20”" in asked.html, fifth.track("Mara")) == (True, 17)
    assert asked.send("go_ahead", go_ahead="past_waiting").is_done
    assert (fifth.track("Mara"), len(board.waiting)) == (20, 1)


def test_undo_takes_back_an_entry_that_came_after_the_action_that_waits(fifth, pat, board):
    set_up(fifth, players_roll=True)
    board.do(f"damage/?character={fifth.id_of('Gus')}&amount=20&tags=critical")
    fifth.do("damage", character="Mara", amount=3)
    assert board.post(f"{board.home}undo/{fifth.campaign.version}/").is_done
    assert (fifth.track("Mara"), "Hit: Gus, 20, critical" in board.text) == (20, True)
