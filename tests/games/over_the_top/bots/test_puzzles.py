"""Small positions with a clearly right play, which `veteran` must find whatever its seed."""

import pytest

from sangar import catalog
from sangar.games.over_the_top.rules.measuring import centre, gap
from sangar.games.over_the_top.rules.victory import score
from tests.games.over_the_top.bots.play import FARM, NIGHT, cover_of, rifles
from tests.games.over_the_top.rules.battle import area, battle, box, line, row, setting_up, unit

pytestmark = pytest.mark.parametrize("seed", range(2))

AHEAD, BEHIND = {"north": {"score": 1}}, {"south": {"score": 1}}


def objective(*bounds, points=1):
    return {"outline": box(*bounds), "points": points}


def choice(game, seed):
    bot = catalog.bot("veteran", seed)
    order = bot.choose(game.match)
    assert bot.failures == 0
    return order


def after_moving(game, seed):
    bot = catalog.bot("veteran", seed)
    while game.match.to_act and (order := bot.choose(game.match)) != "next":
        game.match.order(order)
    assert bot.failures == 0
    return game.match.state


def with_the_last_word(phase="movement", **entries):
    """North's sequence at the very end of the game."""
    game = setting_up("61", turns=1, **entries)
    game.order("second")
    game.end_sequence()
    game.skip(("movement", "shooting", "combat").index(phase))
    return game


def apart(state, one, other):
    return min(gap(a, b) for a in state.units[one].figures for b in state.units[other].figures)


def test_it_goes_first_to_shoot_the_last_man_before_he_runs(seed):
    north = [unit(id, *row(40, y, 10), type="infantry") for id, y in (("a", 20), ("b", 23))]
    south, objectives = [unit("z", (53, 95))], [objective(40, 90, 70, 130)]
    game = setting_up(
        "61", table=[120, 160], turns=1, north=north, south=south, objectives=objectives
    )
    assert choice(game, seed) == "first"


def test_it_goes_second_when_whoever_enters_first_will_be_shot(seed):
    north, south = [rifles("a", 90, 42, 1)], [rifles("b", 90, 112), rifles("c", 60, 112)]
    game = setting_up("61", turns=1, north=north, south=south, objectives=[FARM])
    assert choice(game, seed) == "second"


def test_it_stretches_one_unit_over_two_objectives(seed):
    north = [unit("a", *[(42.5 + 3 * n, 22) for n in range(10)], type="infantry")]
    objectives = [objective(30, 28, 42, 38), objective(70, 28, 82, 38)]
    game = battle(turns=1, north=north, objectives=objectives, sides=BEHIND)
    assert score(after_moving(game, seed))["north"] == 2


def test_it_stops_short_in_a_small_objective(seed):
    game = with_the_last_word(
        north=[unit("a", (90, 30), (93, 30))], objectives=[objective(86, 35, 89, 37)]
    )
    assert score(after_moving(game, seed))["north"] == 1


def test_it_puts_one_man_into_a_corner_of_the_enemys_objective(seed):
    north, south = [unit("a", *row(60, 45, 3))], [rifles("b", 92, 60)]
    game = with_the_last_word(
        north=north, south=south, objectives=[objective(76, 54, 102, 66)], rules=NIGHT
    )
    assert score(after_moving(game, seed))["south"] == 0


def test_it_sends_the_unit_with_a_choice_to_the_objective_that_the_other_cannot_reach(seed):
    north = [unit("a", *row(82, 45, 3)), unit("b", *row(60, 45, 3))]
    objectives = [objective(66, 52, 80, 62, points=2), objective(98, 52, 110, 62)]
    game = with_the_last_word(north=north, objectives=objectives, sides={"south": {"score": 2}})
    assert score(after_moving(game, seed))["north"] == 3


def test_it_prefers_denying_a_rich_objective_to_taking_a_poor_one(seed):
    objectives = [objective(70, 40, 80, 50), objective(100, 40, 125, 50, points=3)]
    north, south = [unit("a", *row(84, 40, 3))], [unit("b", (122, 45))]
    sides = {"north": {"score": 1}}
    game = with_the_last_word(
        north=north, south=south, objectives=objectives, sides=sides, rules=NIGHT
    )
    assert score(after_moving(game, seed))["south"] == 0


def test_it_stays_on_its_objective_and_lets_a_weak_enemy_go(seed):
    north, south = [rifles("a", 90, 58)], [unit("b", *row(20, 112, 2)), unit("c", (175, 115))]
    game = battle(turns=2, north=north, south=south, objectives=[FARM])
    assert score(after_moving(game, seed))["north"] == 1


def test_its_spare_unit_goes_back_to_guard_an_empty_objective(seed):
    game = battle(
        turns=2,
        north=[rifles("a", 130, 58), rifles("spare", 75, 35)],
        south=[unit("raider", *row(20, 60, 3))],
        objectives=[objective(120, 55, 140, 65), objective(35, 28, 52, 42, points=2)],
        rules=NIGHT,
    )
    assert centre(after_moving(game, seed).units["spare"].figures)[0] < 680


def test_it_makes_first_for_the_objective_with_a_deadline(seed):
    game = battle(
        turns=6,
        north=[unit("a", *row(86, 30, 3))],
        objectives=[objective(105, 25, 115, 35), objective(55, 25, 65, 35, points=0)],
        conditions=[{"side": "north", "holds": [2], "by_turn": 2, "points": 2}],
        sides={"south": {"score": 2}},
        rules=NIGHT,
    )
    assert centre(after_moving(game, seed).units["a"].figures)[0] < 830


def test_it_leaves_by_the_edge_when_that_wins(seed):
    conditions = [{"side": "north", "exits": 6, "edge": "south", "points": 2}]
    north, south = [unit("a", *row(40, 115, 6))], [rifles("b", 90, 100)]
    game = battle(turns=3, north=north, south=south, conditions=conditions, sides=BEHIND)
    assert choice(game, seed) == "exit a"


def test_its_last_men_get_out_of_range_when_time_will_win(seed):
    north, south = [unit("a", (90, 30))], [rifles("b", 90, 97)]
    state = after_moving(battle(turns=1, north=north, south=south, sides=AHEAD), seed)
    assert apart(state, "a", "b") > 750


def test_it_steps_into_range_for_the_last_volley_when_it_is_behind(seed):
    north, south = [rifles("a", 90, 20)], [unit("b", (90, 90))]
    state = after_moving(with_the_last_word(north=north, south=south, sides=BEHIND), seed)
    assert apart(state, "a", "b") < 590


def test_it_comes_round_a_house_to_see_its_target(seed):
    terrain = [area("building", 80, 40, 95, 50)]
    north, south = [unit("a", *row(84, 34, 3), *row(84, 31, 3))], [unit("b", (90, 75))]
    game = with_the_last_word(north=north, south=south, terrain=terrain, sides=BEHIND)
    after_moving(game, seed)
    game.order("next")
    assert game.pool("shoot a at b")["rifle"] >= 5


def test_it_does_not_charge_out_of_the_objective_that_wins(seed):
    north, south = [rifles("a", 90, 60)], [rifles("b", 90, 78, 5), unit("far", (175, 115))]
    game = with_the_last_word("combat", north=north, south=south, objectives=[FARM])
    assert choice(game, seed) == "next"


def test_it_charges_the_holder_and_not_the_easier_prey(seed):
    south = [rifles("holder", 90, 58, 8), unit("prey", (70, 45), (67, 45))]
    game = with_the_last_word("combat", north=[rifles("a", 90, 42)], south=south, objectives=[FARM])
    assert choice(game, seed) == "charge a at holder"


def test_it_shoots_at_the_easiest_target_when_any_kill_will_win(seed):
    south = [rifles("holder", 90, 58, 3), rifles("open", 130, 50, 3)]
    terrain = [area("building", 78, 54, 102, 66)]
    north = [unit("a", *row(100, 20, 6))]
    game = with_the_last_word(
        "shooting",
        north=north,
        south=south,
        terrain=terrain,
        objectives=[FARM],
        conditions=[{"side": "north", "inflicts": 1, "points": 3}],
    )
    assert choice(game, seed) == "shoot a at open"


def test_storm_troops_close_to_throw_their_grenades(seed):
    north = [unit("a", *row(84, 50, 4), *row(84, 47, 4), type="storm-troops")]
    south, terrain = [rifles("b", 90, 82, 4)], [area("building", 75, 78, 105, 90)]
    game = battle(list="1917", turns=2, north=north, south=south, terrain=terrain, sides=BEHIND)
    assert apart(after_moving(game, seed), "a", "b") < 200


def test_cavalry_rides_out_to_charge_men_in_the_open(seed):
    north = [unit("horse", *row(84, 30, 4), *row(84, 27, 4), type="cavalry")]
    game = battle(list="1917", turns=2, north=north, south=[rifles("b", 90, 72, 5)], sides=BEHIND)
    after_moving(game, seed)
    game.skip(2)
    assert choice(game, seed) == "charge horse at b"


def test_tanks_get_out_of_a_field_guns_sight(seed):
    north = [unit("tanks", *row(66, 30, 3), type="tank")]
    south = [unit("gun", *row(50, 100, 6), type="gun-section", teams=["field-gun"] * 2)]
    terrain = [area("building", 74, 36, 120, 50)]
    game = battle(list="1917", turns=1, north=north, south=south, terrain=terrain, sides=AHEAD)
    assert centre(after_moving(game, seed).units["tanks"].figures)[0] > 780


def test_it_deploys_inside_the_pillbox_that_it_must_hold(seed):
    game = setting_up(
        turns=4,
        north=[unit("a", type="infantry")],
        south=[rifles("b", 60, 70)],
        terrain=[area("pillbox", 54, 22, 66, 34), line("hedge", (100, 30), (150, 30))],
        objectives=[objective(52, 20, 68, 36)],
        sides={"north": {"zone": box(0, 0, 180, 40)}},
    )
    game.order(choice(game, seed), "61")
    assert cover_of(game.match.state, "a") == "pillbox"


def test_it_sets_out_at_full_pace_for_an_objective_that_is_just_two_moves_away(seed):
    north, objectives = [unit("a", *row(84, 26, 5))], [objective(80, 55, 100, 65)]
    game = battle(turns=2, north=north, objectives=objectives, rules=NIGHT)
    assert max(y for _, y in after_moving(game, seed).units["a"].figures) >= 400


def test_it_stays_within_a_move_of_the_objective_for_the_last_turn(seed):
    north, south = [rifles("a", 90, 28)], [unit("b", *row(150, 60, 6))]
    terrain = [line("hedge", (60, 33), (120, 33))]
    game = battle(turns=2, north=north, south=south, terrain=terrain, objectives=[FARM])
    assert max(y for _, y in after_moving(game, seed).units["a"].figures) >= 400


def test_it_moves_up_to_charge_a_holder_that_it_cannot_reach_by_a_move(seed):
    north, south = [rifles("a", 90, 30)], [unit("b", *row(88, 58, 2)), unit("far", (175, 115))]
    game = with_the_last_word(north=north, south=south, objectives=[FARM], rules={"visibility": 14})
    assert apart(after_moving(game, seed), "a", "b") <= 140


def test_it_backs_up_the_one_man_who_holds_the_objective(seed):
    north, south = [unit("last", (90, 60)), rifles("a", 90, 40)], [rifles("b", 90, 112)]
    state = after_moving(battle(turns=1, north=north, south=south, objectives=[FARM]), seed)
    assert max(y for _, y in state.units["a"].figures) >= 550


def test_it_takes_a_second_objective_with_the_unit_that_is_not_needed_in_the_first(seed):
    north = [unit("a", *row(82, 58, 3)), unit("b", *row(92, 62, 3))]
    objectives = [FARM, objective(108, 55, 120, 65)]
    game = with_the_last_word(north=north, objectives=objectives, sides=BEHIND)
    assert score(after_moving(game, seed))["north"] == 2


def test_it_gives_up_a_poor_objective_for_a_rich_one_at_the_last(seed):
    objectives = [FARM, objective(108, 55, 120, 65, points=3)]
    game = with_the_last_word(
        north=[unit("a", (95, 60))], objectives=objectives, sides={"south": {"score": 2}}
    )
    assert score(after_moving(game, seed))["north"] == 3


def test_it_steps_into_the_ground_that_the_enemy_must_keep_clear(seed):
    conditions = [{"side": "south", "clear": [1], "within": 10, "points": 2}]
    game = with_the_last_word(
        north=[unit("a", *row(84, 33, 3))],
        objectives=[FARM | {"points": 0}],
        conditions=conditions,
        sides=AHEAD,
    )
    after_moving(game, seed)
    game.end_sequence()
    assert game["result"] == "north"


def test_it_fires_on_the_type_that_a_condition_counts(seed):
    south = [rifles("holder", 90, 58, 2), unit("open", (130, 50))]
    game = with_the_last_word(
        "shooting",
        north=[rifles("a", 100, 20)],
        south=south,
        terrain=[area("building", 78, 54, 102, 66)],
        objectives=[FARM],
        conditions=[{"side": "north", "inflicts": 1, "kinds": ["light"], "points": 2}],
    )
    assert choice(game, seed) == "shoot a at open"


def test_a_battery_backs_away_to_its_least_range(seed):
    north = [unit("guns", *row(80, 40, 6), type="support", teams=["artillery"] * 3)]
    south, terrain = [unit("b", *row(88, 64, 2))], [line("river", (0, 53), (180, 53))]
    game = with_the_last_word(north=north, south=south, terrain=terrain, sides=BEHIND)
    after_moving(game, seed)
    game.order("next")
    assert game.pool("shoot guns at b") == {"artillery": 15}


def test_a_flamethrower_is_brought_within_reach_of_the_pillbox(seed):
    north, south = [rifles("a", 90, 40, teams=["flamethrower"])], [unit("b", *row(86, 68, 3))]
    terrain = [area("pillbox", 82, 65, 98, 72)]
    game = with_the_last_word(list="1917", north=north, south=south, terrain=terrain, sides=BEHIND)
    after_moving(game, seed)
    game.order("next")
    assert "flamethrower" in game.pool("shoot a at b")


def test_men_in_the_open_get_into_a_house_before_the_cavalry_comes(seed):
    north = [rifles("a", 90, 36, 4)]
    south = [unit("horse", *row(84, 72, 4), *row(84, 75, 4), type="cavalry")]
    terrain = [area("building", 76, 22, 104, 33)]
    game = battle(list="1917", turns=1, north=north, south=south, terrain=terrain, sides=AHEAD)
    assert cover_of(after_moving(game, seed), "a") == "building"


def test_it_does_not_leave_its_trench_under_fire_for_points_that_it_does_not_need(seed):
    south = [rifles(f"b{x}", x, 92, teams=["machine-gun"]) for x in (60, 90, 120)]
    game = battle(
        turns=2,
        north=[unit("a", *row(82, 42, 5))],
        south=south,
        terrain=[area("trench", 60, 38, 120, 46), area("building", 70, 24, 110, 36)],
        objectives=[FARM],
        sides={"north": {"score": 2}},
    )
    assert cover_of(after_moving(game, seed), "a")


def test_it_goes_first_to_leave_the_table_before_it_is_shot(seed):
    conditions = [{"side": "north", "exits": 3, "edge": "south", "points": 2}]
    north, south = [unit("a", *row(40, 115, 3))], [rifles("b", 80, 100)]
    game = setting_up("61", turns=3, north=north, south=south, conditions=conditions, sides=BEHIND)
    assert choice(game, seed) == "first"


def test_it_keeps_the_unit_that_it_must_not_lose_out_of_range(seed):
    game = battle(
        turns=1,
        north=[unit("guns", *row(60, 30, 4), type="support"), rifles("a", 160, 10)],
        south=[rifles("b", 70, 98)],
        conditions=[{"side": "north", "suffers_at_most": 0, "kinds": ["support"], "points": 2}],
        sides=BEHIND,
    )
    assert apart(after_moving(game, seed), "guns", "b") > 750
