"""The key mechanics of each game that comes with Woundbook."""

import pytest

from rules.danger import dies_in
from rules.errors import ChartNeeded, RollNeeded
from rules.rulesets import builtin
from rules.time import DAY, HOUR, ROUND
from tests.games import RulesGame

PASS, FAIL = [{"purpose": "check", "passed": True}], [{"purpose": "check", "passed": False}]
# A lingering injury that hinders nothing.
SLIGHT = {"chart": 1}


def party_of_one(key, **numbers):
    game = RulesGame(key)
    game.add("Pat", numbers=numbers)
    game.add("Orc", kind="foe", numbers=numbers)
    return game


def conditions(game):
    return set(game.status("Pat").conditions)


def wounds(game, name="Pat"):
    return [wound.name for wound in game[name].wounds]


class TestFifth:
    @pytest.fixture
    def game(self):
        return party_of_one("fifth", hp=20)

    @pytest.fixture
    def down(self, game):
        game.do("damage", SLIGHT, character="Pat", amount=20)
        return game

    def save(self, game, *faces):
        for face in faces:
            game.do("advance", {"table": [face]}, unit="round", count=1, confirm=True)

    def test_temporary_hit_points_go_first_and_a_critical_that_they_stop_leaves_no_injury(self, game):
        game.do("set_numbers", character="Pat", tracks={"temp hp": 8})
        game.do("damage", character="Pat", amount=5, tags=["critical"])
        game.do("damage", character="Pat", amount=5)
        assert (game.track("Pat", "temp hp"), game.track("Pat"), wounds(game)) == (0, 18, [])

    @pytest.mark.parametrize(("amount", "tags"), [(5, ["critical"]), (20, []), (20, ["critical"])])
    def test_a_critical_or_a_drop_to_0_leaves_one_injury(self, game, amount, tags):
        game.do("damage", {"chart": 80}, character="Pat", amount=amount, tags=tags)
        assert wounds(game) == ["Cracked ribs"]

    @pytest.mark.parametrize(("amount", "dead"), [(39, False), (40, True)])
    def test_massive_damage(self, game, amount, dead):
        game.do("damage", character="Pat", amount=amount)
        assert game["Pat"].dead == dead

    def test_a_foe_takes_no_injuries_and_dies_at_0(self, game):
        game.do("damage", character="Orc", amount=5, tags=["critical"])
        game.do("damage", character="Orc", amount=15)
        assert (game["Orc"].dead, wounds(game, "Orc")) == (True, [])

    @pytest.mark.parametrize(
        ("faces", "result"),
        [
            ((9, 10, 9, 10), {"dying", "unconscious"}),
            ((10, 9, 10, 19), {"stable", "unconscious"}),
            ((9, 1), {"dead"}),
            ((2, 2, 20), set()),
        ],
    )
    def test_death_saves(self, down, faces, result):
        assert dies_in(down.state, down["Pat"]) == 2 * ROUND
        self.save(down, *faces)
        assert conditions(down) == result

    @pytest.mark.parametrize(
        ("total", "saves"), [(0, (0, 1)), (1, (0, 1)), (10, (1, 0)), (20, (1, 0)), (23, (1, 0))]
    )
    def test_a_death_save_given_as_a_total_is_never_a_natural(self, down, total, saves):
        down.do("advance", unit="round", count=1, rolls=[{"purpose": "table", "total": total}])
        assert (down.track("Pat", "successes"), down.track("Pat", "failures"), down.track("Pat")) == (
            *saves,
            0,
        )

    @pytest.mark.parametrize(("tags", "failures"), [([], 1), (["critical"], 2)])
    def test_damage_at_0_fails_saves_and_ends_being_stable(self, down, tags, failures):
        down.do("event", name="stabilise")
        down.do("damage", character="Pat", amount=3, tags=tags)
        assert (down.track("Pat", "failures"), len(wounds(down))) == (failures, 1)
        assert conditions(down) == {"dying", "unconscious"}

    def test_temporary_hit_points_guard_the_dying_and_do_not_wake_them(self, down):
        down.do("set_numbers", character="Pat", tracks={"temp hp": 4})
        down.do("damage", character="Pat", amount=4)
        assert (down.track("Pat", "failures"), "dying" in conditions(down)) == (0, True)

    def test_first_aid_stabilises_and_the_stable_wake_within_four_hours(self, down):
        self.save(down, 5)
        down.do("event", name="first aid", rolls=FAIL)
        assert "dying" in conditions(down)
        down.do("event", name="first aid", rolls=PASS)
        down.do("advance", unit="hour", count=4)
        assert (conditions(down), down.track("Pat"), down.track("Pat", "failures")) == (set(), 1, 0)

    def test_magic_brings_them_round_clears_the_saves_and_cures_a_slight_injury(self, down):
        self.save(down, 12, 3)
        down.do("heal", character="Pat", amount=4, magical=True)
        assert [down.track("Pat", name) for name in ("hp", "successes", "failures")] == [4, 0, 0]
        assert (conditions(down), wounds(down)) == (set(), [])

    def test_regeneration_restores_a_hand_that_time_does_not(self, game):
        game.add("Kit", numbers={"hp": 20})
        for name in ("Pat", "Kit"):
            game.do("damage", {"chart": 99}, character=name, amount=1, tags=["critical"])
        game.do("event", name="regeneration", characters=["Pat"])
        game.do("advance", unit="week", count=6)
        assert [(wounds(game, name), len(game[name].lasting)) for name in ("Pat", "Kit")] == [
            ([], 0),
            ([], 1),
        ]

    @pytest.mark.parametrize(("time", "seconds"), [("8 hours", 8 * HOUR), ("1 week", 7 * DAY)])
    def test_a_long_rest_restores_once_and_takes_whatever_time_its_event_has(self, time, seconds):
        text = builtin.ruleset("fifth").text.replace('"long rest" = "8 hours"', f'"long rest" = "{time}"')
        game = party_of_one(text, hp=20)
        game.do("set_numbers", character="Pat", tracks={"hp": 3, "temp hp": 2, "exhaustion": 2})
        game.do("event", name="long rest")
        assert [game.track("Pat", name) for name in ("hp", "temp hp", "exhaustion")] == [20, 0, 1]
        assert game.state.now == seconds

    def test_a_nights_sleep_is_a_long_rest_and_counts_once_if_the_gm_also_calls_for_it(self, game):
        game.do("set_numbers", character="Pat", tracks={"hp": 3, "exhaustion": 4})
        game.do("advance", unit="day", count=1)
        assert (game.track("Pat"), game.track("Pat", "exhaustion")) == (20, 3)
        game.do("advance", unit="hour", count=17)
        game.do("event", name="long rest")
        assert (game.state.day, game.track("Pat", "exhaustion")) == (3, 2)

    def test_an_event_with_no_time_takes_no_hours(self):
        assert [builtin.ruleset("fifth").hours_of(name) for name in ("first aid", "long rest")] == [0, 8]

    def test_a_night_is_not_a_long_rest_that_takes_a_week(self):
        game = party_of_one(builtin.ruleset("fifth").text.replace('"8 hours"', '"1 week"'), hp=20)
        game.do("damage", character="Pat", amount=9)
        game.do("advance", unit="day", count=6, rest="full")
        assert game.track("Pat") == 11
        game.do("advance", unit="day", count=1, rest="full")
        assert game.track("Pat") == 20

    def test_sleepless_nights_exhaust_and_the_sixth_level_kills(self, game):
        game.do("set_numbers", character="Pat", tracks={"exhaustion": 5})
        game.do("advance", {"check": 9}, unit="day", count=1, rest="none", confirm=True)
        assert game["Pat"].dead


class TestD66:
    @pytest.fixture
    def game(self):
        return party_of_one("d66", strength=4, agility=3, wits=3, empathy=2)

    @pytest.mark.parametrize(
        ("hit", "injuries"),
        [
            ({"track": "strength"}, ["Twisted knee"]),
            ({"track": "wits"}, ["No appetite"]),
            ({"track": "agility"}, []),
            ({"track": "strength", "tags": ["pushed"]}, []),
        ],
    )
    def test_being_broken(self, game, hit, injuries):
        game.do("damage", character="Pat", amount=1, **hit)
        assert (conditions(game), wounds(game)) == (set(), [])
        dice = {"chart" if hit["track"] == "strength" else "table": [2, 5]} if injuries else None
        game.do("damage", dice, character="Pat", amount=3, **hit)
        assert (conditions(game), wounds(game)) == ({"broken"}, injuries)

    def test_a_hit_on_the_broken_is_another_critical_unless_it_is_to_another_attribute(self, game):
        for track in ("strength", "agility", "strength"):
            game.do(
                "damage",
                {"chart": 25} if track == "strength" else None,
                character="Pat",
                amount=4,
                track=track,
            )
        assert len(wounds(game)) == 2

    def test_a_lethal_injury_asks_for_a_death_save_at_each_limit_until_first_aid_works(self, game):
        game.do("damage", {"chart": 56}, character="Pat", amount=4)
        with pytest.raises(RollNeeded, match="Death save"):
            game.do("advance", unit="minute", count=10, confirm=True)
        game.do("advance", unit="minute", count=10, confirm=True, rolls=PASS)
        assert dies_in(game.state, game["Pat"]) == 600
        game.do("event", name="first aid", rolls=PASS)
        assert (wounds(game), dies_in(game.state, game["Pat"])) == (["Sealed chest wound"], None)

    def test_care_halves_the_time_left_once(self, game):
        game.do("damage", {"chart": 51}, character="Pat", amount=4)
        game.do("edit_wound", wound="Pat#1", due_day=game.state.day + 21)
        game.do("downtime", unit="day", count=3, plans={"Pat": {"carer": "Doc"}}, rolls=PASS)
        assert game["Pat"].wounds[0].due_at // DAY == 11

    def test_the_broken_rally_and_rest_restores_what_no_condition_holds_back(self, game):
        for track in ("strength", "agility"):
            game.do("damage", character="Pat", amount=4, track=track, tags=["pushed"])
        game.do("set_condition", character="Pat", condition="hungry", on=True)
        game.do("event", name="rest")
        assert (game.track("Pat", "strength"), game.track("Pat", "agility")) == (1, 3)


class TestDismemberment:
    @pytest.fixture
    def game(self):
        return party_of_one("dismemberment", hp=6)

    def test_overkill_and_open_wounds_add_to_the_roll(self, game):
        game.do("damage", character="Pat", amount=6)
        assert (conditions(game), wounds(game)) == ({"defenceless"}, [])
        for _ in range(2):
            game.do("damage", {"chart": [4]}, character="Pat", amount=2)
        assert wounds(game) == ["Mashed hand", "Gored thigh"]

    def test_enough_overkill_is_certain_death_and_foes_die_at_0(self, game):
        game.do("damage", {"chart": [1]}, character="Pat", amount=29)
        game.do("damage", character="Orc", amount=6)
        assert game["Pat"].dead
        assert game["Orc"].dead

    def test_a_stump_kills_unless_bound(self, game):
        game.do("damage", {"chart": [12]}, character="Pat", amount=11)
        assert dies_in(game.state, game["Pat"]) <= 720
        game.do("event", name="first aid", rolls=PASS)
        game.do("advance", unit="week", count=6)
        assert ([each.name for each in game["Pat"].lasting], game.track("Pat")) == (["Hand hacked off"], 6)


class TestScars:
    @pytest.fixture
    def game(self):
        return party_of_one("scars", guard=4, strength=10)

    def test_exactly_0_guard_is_a_scar_by_the_damage_and_its_healing_may_harden(self, game):
        game.do("damage", character="Pat", amount=1)
        game.do("damage", character="Pat", amount=3)
        assert wounds(game) == ["Jarred elbow"]
        game.do("advance", {"check": 5}, unit="day", count=1)
        assert game.track("Pat", "guard") == 5

    @pytest.mark.parametrize(("face", "result"), [(7, set()), (8, {"critically wounded"})])
    def test_overflow_costs_strength_and_a_save_against_what_is_left(self, game, face, result):
        game.do("damage", {"check": [face]}, character="Pat", amount=7)
        assert (game.track("Pat", "strength"), conditions(game), wounds(game)) == (7, result, [])

    def test_the_critically_wounded_have_an_hour_and_need_first_aid_and_then_a_rest(self, game):
        game.do("damage", character="Pat", amount=7, rolls=FAIL)
        assert dies_in(game.state, game["Pat"]) == HOUR
        game.do("event", name="first aid")
        assert not game.status("Pat").able
        game.do("event", name="short rest")
        assert (conditions(game), game.track("Pat", "guard"), game.track("Pat", "strength")) == (set(), 4, 7)
        game.do("event", name="long rest")
        assert game.track("Pat", "strength") == 10

    def test_0_strength_kills_and_so_does_a_foes_failed_save(self, game):
        game.do("damage", character="Pat", amount=14)
        game.do("damage", character="Orc", amount=5, rolls=FAIL)
        assert game["Pat"].dead
        assert game["Orc"].dead

    def test_the_deprived_regain_nothing(self, game):
        game.do("damage", character="Pat", amount=3)
        game.do("set_condition", character="Pat", condition="deprived", on=True)
        game.do("event", name="long rest")
        assert game.track("Pat", "guard") == 1


class TestInjuriesOnly:
    def test_a_hit_rolls_the_chart_that_the_gm_names(self):
        game = party_of_one("injuries")
        with pytest.raises(ChartNeeded):
            game.do("injury", character="Pat")
        game.do("injury", {"chart": 12}, character="Pat", chart="Blows")
        assert (wounds(game), game["Pat"].tracks) == (["Cracked ribs"], {})

    def test_nothing_is_rolled_unasked(self):
        ruleset = builtin.ruleset("injuries")
        assert list(map(str, ruleset.own_rules)) == ["on hit: roll the chosen table"]
        assert not any(rule.check for each in ruleset.tables for row in each.table.rows for rule in row.rules)
