import pytest

from sangar.games.over_the_top.rules.measuring import centre
from tests.games.over_the_top.bots.play import (
    FARM,
    NIGHT,
    against_a_passer,
    choice,
    cover_of,
    rifles,
)
from tests.games.over_the_top.rules.battle import area, battle, box, line, row, setting_up, unit

pytestmark = pytest.mark.parametrize("level", ["recruit", "regular", "veteran"])


def moves(orders):
    return [order for order in orders if order.startswith("move")]


@pytest.mark.parametrize(("edge", "y"), [("north", 10), ("south", 110)])
def test_it_picks_the_edge_with_the_trench(level, edge, y):
    free = {side: {"edge": None} for side in ("north", "south")}
    terrain = [line("trench", (20, y), (160, y))]
    game = setting_up("61", north=[unit("a")], south=[unit("b")], sides=free, terrain=terrain)
    assert choice(game, level) == edge


def test_it_deploys_in_cover_facing_the_objective(level):
    terrain = [line("trench", (10, 10), (170, 10))]
    objectives = [{"outline": box(130, 55, 150, 65)}]
    game = setting_up(north=[unit("a")], south=[unit("b")], terrain=terrain, objectives=objectives)
    game.order(choice(game, level))
    state = game.match.state
    assert cover_of(state, "a") == "trench"
    assert centre(state.units["a"].figures)[0] > 1000


def test_it_keeps_the_last_word_on_objectives(level):
    north, south = [rifles("a", 90, 42, 1)], [rifles("b", 90, 112), rifles("c", 60, 112)]
    game = setting_up("61", turns=1, north=north, south=south, objectives=[FARM])
    assert choice(game, level) == "second"


def test_it_takes_an_objective_and_then_stands_still(level):
    state, orders = against_a_passer(
        level, north=[rifles("a", 40, 20)], objectives=[FARM], rules=NIGHT
    )
    assert state.result == "north"
    assert len(moves(orders)) <= 6


def test_it_shares_its_units_between_objectives(level):
    objectives = [{"outline": box(x, 55, x + 15, 65)} for x in (30, 80, 130)]
    north = [rifles(f"a{x}", x, 10) for x in (65, 90, 115)]
    sides = {"south": {"score": 2}}
    state, _ = against_a_passer(level, north=north, objectives=objectives, sides=sides, rules=NIGHT)
    assert state.result == "north"


def test_with_no_objectives_it_goes_out_to_destroy_the_enemy(level):
    north, south = [rifles("a", 30, 8), rifles("c", 60, 8)], [unit("b", *row(140, 110, 6))]
    terrain = [area("building", 120, 90, 175, 100)]
    state, _ = against_a_passer(level, north=north, south=south, terrain=terrain, turns=14)
    assert state.result == "north"


def test_it_goes_through_a_gap_in_deep_wire(level):
    terrain = [area("wire", 0, 30, 95, 60), area("wire", 125, 30, 180, 60)]
    north, objectives = [unit("a", *row(84, 12, 3))], [{"outline": box(80, 75, 100, 85)}]
    state, _ = against_a_passer(
        level, north=north, terrain=terrain, objectives=objectives, turns=6, rules=NIGHT
    )
    assert state.result == "north"


def test_it_crosses_wire_that_has_no_gap_and_passes_through_its_friends(level):
    terrain = [line("wire", (0, 35), (180, 35))]
    guns = unit("g", *row(80, 24, 6), type="support", teams=["artillery"] * 3)
    north = [rifles("a", 90, 12), guns]
    state, _ = against_a_passer(level, north=north, terrain=terrain, objectives=[FARM], rules=NIGHT)
    assert state.result == "north"


def test_a_wall_along_the_tables_edge_is_no_trouble(level):
    terrain, north = [line("wall", (0, 5), (0, 60))], [rifles("a", 10, 20)]
    state, _ = against_a_passer(level, north=north, terrain=terrain, objectives=[FARM], rules=NIGHT)
    assert state.result == "north"


def test_under_fire_it_advances_into_cover(level):
    terrain = [line("trench", (60, 38), (120, 38))]
    game = battle(
        north=[rifles("a", 90, 30)], south=[rifles("b", 90, 85)], terrain=terrain, objectives=[FARM]
    )
    game.order(choice(game, level))
    assert cover_of(game.match.state, "a") == "trench"


def test_it_shoots_at_the_unit_in_the_open(level):
    south = [rifles("dug-in", 70, 50), rifles("open", 110, 70)]
    terrain = [area("building", 60, 45, 80, 58)]
    game = battle("shooting", north=[rifles("a", 90, 30)], south=south, terrain=terrain)
    assert choice(game, level) == "shoot a at open"


@pytest.mark.parametrize(("ours", "theirs", "order"), [(10, 4, "charge a at b"), (3, 10, "next")])
def test_it_charges_only_when_the_odds_favour_it(level, ours, theirs, order):
    north, south = [rifles("a", 90, 30, ours)], [rifles("b", 90, 42, theirs)]
    assert choice(battle("combat", north=north, south=south), level) == order


def test_it_takes_ground_to_get_into_an_objective(level):
    south = [unit("b", (90, 55)), unit("far", (175, 115))]
    game = battle("combat", north=[rifles("a", 90, 42)], south=south, objectives=[FARM])
    game.order("charge a at b", "6111111111 1 6")
    assert game["score"]["north"] == 0
    game.order(choice(game, level))
    assert game["score"]["north"] == 1
