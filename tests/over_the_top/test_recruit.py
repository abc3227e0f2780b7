import os
import subprocess
import sys

import pytest

import sangar
from sangar.core import Dice, Match
from sangar.over_the_top.rules.cover import unit_cover
from sangar.over_the_top.rules.measuring import centre
from sangar.over_the_top.rules.sight import Sight
from tests.over_the_top.rules.battle import area, battle, box, line, row, scenario, setting_up, unit

FARM = {"outline": box(80, 55, 100, 65), "points": 1}
NIGHT = {"visibility": 1}
"""Nobody can shoot, so a game is settled by marching alone."""


def rifles(id, x, y, count=10, **entry):
    ranks = (row(x - 8, y, 5) + row(x - 8, y + 3, 5))[:count]
    return unit(id, *ranks, **{"type": "infantry"} | entry)


def choice(game):
    return sangar.bot("recruit").choose(game.match)


def against_a_passer(**entries):
    """North plays a whole game. Returns its last state and north's orders."""
    match, bot, orders = Match.begin(scenario(**entries), Dice.seeded(1)), sangar.bot("recruit"), []
    while match.to_act:
        if match.to_act == "north":
            orders.append(bot.choose(match))
            match.order(orders[-1])
        else:
            match.order("first" if match.state.phase == "initiative" else "next")
    return match.state, orders


def moves(orders):
    return [order for order in orders if order.startswith("move")]


def cover_of(state, id):
    piece = unit_cover(state.scenario.terrain, state.units[id].figures)
    return piece and piece.kind.id


@pytest.mark.parametrize(("edge", "y"), [("north", 10), ("south", 110)])
def test_it_picks_the_edge_with_the_trench(edge, y):
    free = {side: {"edge": None} for side in ("north", "south")}
    terrain = [line("trench", (20, y), (160, y))]
    game = setting_up("61", north=[unit("a")], south=[unit("b")], sides=free, terrain=terrain)
    assert choice(game) == edge


def test_it_deploys_in_cover_facing_the_objective():
    terrain = [line("trench", (10, 10), (170, 10))]
    objectives = [{"outline": box(130, 55, 150, 65)}]
    game = setting_up(north=[unit("a")], south=[unit("b")], terrain=terrain, objectives=objectives)
    game.order(choice(game))
    state = game.match.state
    assert cover_of(state, "a") == "trench"
    assert abs(centre(state.units["a"].figures)[0] - 1400) < 300


def test_it_sites_guns_with_a_field_of_fire():
    guns = unit("a", type="support", teams=["machine-gun"] * 3)
    game = setting_up(north=[guns], south=[unit("b")], terrain=[area("building", 60, 18, 120, 25)])
    game.order(choice(game))
    state, ahead = game.match.state, (900, 800)
    sight = Sight(state.scenario, [(0, 0), (1800, 1200)])
    assert sight.sees(centre(state.units["a"].figures), ahead)


@pytest.mark.parametrize(("turns", "order"), [(1, "second"), (5, "first")])
def test_it_keeps_the_last_word_on_objectives(turns, order):
    assert choice(setting_up("61", objectives=[FARM], turns=turns)) == order


def test_it_takes_an_objective_and_then_stands_still():
    state, orders = against_a_passer(north=[rifles("a", 40, 20)], objectives=[FARM], rules=NIGHT)
    assert state.result == "north"
    assert len(moves(orders)) <= 5


def test_it_shares_its_units_between_objectives():
    objectives = [{"outline": box(x, 55, x + 15, 65)} for x in (30, 80, 130)]
    north = [rifles(f"a{x}", x, 10) for x in (65, 90, 115)]
    sides = {"south": {"score": 2}}
    state, _ = against_a_passer(north=north, objectives=objectives, sides=sides, rules=NIGHT)
    assert state.result == "north"


@pytest.mark.parametrize(("score", "attacks"), [(2, False), (0, True)])
def test_it_sits_tight_when_ahead_and_attacks_when_not(score, attacks):
    _, orders = against_a_passer(
        north=[unit("a", *row(80, 10, 6))],
        south=[unit("b", (90, 60))],
        terrain=[line("trench", (20, 10), (160, 10))],
        objectives=[FARM],
        sides={"north": {"score": score}},
        rules=NIGHT,
    )
    assert bool(moves(orders)) == attacks


def test_with_no_objectives_it_goes_out_to_destroy_the_enemy():
    north, south = [rifles("a", 30, 8), rifles("c", 60, 8)], [unit("b", *row(140, 110, 6))]
    terrain = [area("building", 120, 90, 175, 100)]
    assert against_a_passer(north=north, south=south, terrain=terrain)[0].result == "north"


def test_it_goes_through_a_gap_in_deep_wire():
    terrain = [area("wire", 0, 30, 95, 60), area("wire", 125, 30, 180, 60)]
    north, objectives = [unit("a", *row(84, 12, 3))], [{"outline": box(80, 75, 100, 85)}]
    state, _ = against_a_passer(
        north=north, terrain=terrain, objectives=objectives, turns=6, rules=NIGHT
    )
    assert state.result == "north"


def test_it_crosses_wire_that_has_no_gap_and_passes_through_its_friends():
    terrain = [line("wire", (0, 35), (180, 35))]
    guns = unit("g", *row(80, 24, 6), type="support", teams=["artillery"] * 3)
    north = [rifles("a", 90, 12), guns]
    state, _ = against_a_passer(north=north, terrain=terrain, objectives=[FARM], rules=NIGHT)
    assert state.result == "north"


def test_a_wall_along_the_tables_edge_is_no_trouble():
    terrain, north = [line("wall", (0, 5), (0, 60))], [rifles("a", 10, 20)]
    state, _ = against_a_passer(north=north, terrain=terrain, objectives=[FARM], rules=NIGHT)
    assert state.result == "north"


def test_under_fire_it_advances_into_cover():
    terrain = [line("trench", (60, 38), (120, 38))]
    game = battle(
        north=[rifles("a", 90, 30)], south=[rifles("b", 90, 85)], terrain=terrain, objectives=[FARM]
    )
    game.order(choice(game))
    assert cover_of(game.match.state, "a") == "trench"


def test_it_shoots_at_the_unit_in_the_open():
    south = [rifles("dug-in", 70, 50), rifles("open", 110, 70)]
    terrain = [area("building", 60, 45, 80, 58)]
    game = battle("shooting", north=[rifles("a", 90, 30)], south=south, terrain=terrain)
    assert choice(game) == "shoot a at open"


def test_it_splits_its_fire_rather_than_waste_it_on_one_man():
    north = [rifles("a", 90, 30, type="veterans", teams=["machine-gun", "artillery"])]
    south = [unit("last-man", (60, 70), type="support"), rifles("b", 110, 70)]
    game = battle("shooting", north=north, south=south)
    game.match.add_dice([1] * 30)
    while (order := choice(game)) != "next":
        game.match.order(order)
    fired = game.match.state.fired
    assert {volley.target for volley in fired} == {"last-man", "b"}
    assert sum(len(volley.figures) for volley in fired) == 10


@pytest.mark.parametrize(("ours", "theirs", "order"), [(10, 4, "charge a at b"), (3, 10, "next")])
def test_it_charges_only_when_the_odds_favour_it(ours, theirs, order):
    north, south = [rifles("a", 90, 30, ours)], [rifles("b", 90, 42, theirs)]
    assert choice(battle("combat", north=north, south=south)) == order


def test_it_takes_ground_to_get_into_an_objective():
    south = [unit("b", (90, 55)), unit("far", (175, 115))]
    game = battle("combat", north=[rifles("a", 90, 42)], south=south, objectives=[FARM])
    game.order("charge a at b", "6111111111 1 6")
    assert game["score"]["north"] == 0
    game.order(choice(game))
    assert game["score"]["north"] == 1


@pytest.mark.parametrize("id", [s.id for s in sangar.scenarios() if s.game == "over-the-top"])
def test_it_plays_every_built_in_table_to_the_end(id):
    match, bot, verbs = sangar.start(id, seed=1), sangar.bot("recruit"), set()
    while match.to_act:
        match.order(order := bot.choose(match))
        verbs.add(order.split()[0])
    assert {"move", "shoot"} <= verbs


def test_its_orders_do_not_depend_on_the_hash_seed():
    script = (
        "import sangar\n"
        "match, bot = sangar.start('no-mans-land', seed=3), sangar.bot('recruit', 3)\n"
        "while match.to_act and match.state.turn < 6:\n"
        "    match.order(order := bot.choose(match))\n"
        "    print(order)\n"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    )
    assert b"shoot" in first
    assert first == second
