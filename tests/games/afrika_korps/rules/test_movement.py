"""Moves, routes, stacking, lone leaders, leaving the map and the track bonus."""

import pytest

from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.routes import reach
from tests.games.afrika_korps.desert import active

TRACK = {"tracks": [[f"05{row:02d}" for row in range(1, 12)]]}


def test_a_move_takes_several_orders_and_ends_when_another_piece_acts():
    game = active("a", commonwealth=["a british INF 0505", "b british INF 0505"])
    game.play("move a 0506", "move a 0507")
    assert (game.piece("a")["spent"], game["moving"]) == (True, {"piece": "a", "used": 2})
    assert (game.ruling("move a 0508"), game.ruling("move a 0509")) == (None, "movement")
    game.order("dig b")
    assert game.ruling("move a 0508") == "command"


def test_a_leader_walks_four_hexes_and_a_gun_none():
    game = active("g", commonwealth=["g british 2-pdr 0505", "lt british lieutenant 0505"])
    orders = "move lt 0509", "move lt 0510", "move g 0506"
    assert [game.ruling(order) for order in orders] == [None, "movement", "movement"]


def test_one_hex_may_always_be_entered_as_the_whole_move():
    game = active("h", ".\n1x", commonwealth=["h british HMG 0101", "k british HMG 0101"])
    game.order("move h 0102")
    assert (game.ruling("move h 0103"), game.ruling("exit h")) == ("movement", "exit")
    game.order("move k 0202")
    assert game.ruling("move k 0102") == "movement"


def test_a_disrupted_piece_moves_one_hex():
    game = active("t", commonwealth=["t british A13 0505 state=disrupted"])
    assert game.ruling("move t 0506 0507") == game.ruling("move t 0507") == "movement"
    game.order("move t 0506")
    assert game.ruling("move t 0507") == "movement"


def test_a_route_is_the_cheapest_then_the_shortest_then_the_lowest_numbered():
    def way(picture, goal):
        return active("t", picture, commonwealth=["t british A13 0101"]).plan(f"move t {goal}").path

    assert way(".\nv", "0103") == (202, 203, 103)
    assert way(".\nx", "0103") == (102, 103)
    assert way("", "0301") == (201, 301)


def test_every_hex_in_reach_and_no_other_can_be_moved_to():
    game = active(
        "a",
        ". x v .\n1 ~ . #\n. . m .",
        commonwealth=["a british BREN 0101"],
        axis=["g italian 20mm 0207"],
        markers={"minefield": {"0302": 1}},
        map={"roads": [["0101", "0102", "0103", "0104"]]},
    )
    state = game.match.state
    found = reach(state, state.pieces["a"])
    legal = [h for h in state.scenario.grid.centres if is_legal(game.match.plan, f"move a {h}")]
    assert len(found) > 5
    assert {hex: game.plan(f"move a {hex}").path for hex in legal} == {
        hex: route.path for hex, route in found.items()
    }


def test_three_combat_units_and_three_transports_fill_a_hex_even_in_passing():
    full = ["a british INF 0505", "b british A9 0505", "p british 2-pdr 0505 portee=true"]
    full += ["u british truck 0505", "v british BREN 0505"]
    coming = ["d british INF 0504", "t british truck 0504", "w british truck 0504"]
    coming += ["lt british lieutenant 0504", "rider british INF aboard=t"]
    game = active("d", commonwealth=full + coming)
    assert game.ruling("move d 0505 0506") == "stacking"
    game.order("move t 0505")
    assert (game.ruling("unload t"), game.ruling("move w 0505")) == ("stacking", "stacking")
    game.order("move lt 0505")


def test_only_an_assault_enters_a_hex_with_enemy_units():
    pieces = ["a british INF 0505", "lt british lieutenant 0505"]
    game = active("a", commonwealth=pieces, axis=["x italian truck 0506", "c italian captain 0504"])
    assert {game.ruling(o) for o in ("move a 0506", "move lt 0506", "move lt 0504")} == {"movement"}


@pytest.mark.parametrize(
    ("picture", "dice", "at"),
    [("", "45", None), ("", "44", "0101"), ("~", "44", "0103"), ("~ .\n. .\n~ ~", "11", None)],
)
def test_a_lone_leader_is_caught_on_nine_or_goes_to_the_lowest_free_neighbour(picture, dice, at):
    game = active(
        "a",
        picture,
        commonwealth=["a british INF 0202", "b british INF 0202"],
        axis=["c italian captain 0102", "far italian INF 2424"],
    )
    game.order("move a 0102", dice)
    assert (game.piece("c")["at"], game["score"]["commonwealth"]) == (at, 0)


@pytest.mark.parametrize(
    ("mover", "enemy", "rule"),
    [
        ("INF", "HMG 0108", "unled-advance"),
        ("INF", "HMG 0108 state=disrupted", "unled-advance"),
        ("INF", "HMG 0109", None),
        ("INF", "HMG 0108 state=demoralised", None),
        ("INF", "HMG aboard=lorry", None),
        ("INF", "81mm 0108", None),
        ("A13", "HMG 0108", None),
        ("BREN", "HMG 0108", None),
        ("A13", "47mm 0109", "unled-advance"),
        ("INF", "47mm 0109", None),
        ("truck", "47mm 0109", "unled-advance"),
        ("A13 tank_leader=true", "47mm 0109", None),
        ("lieutenant", "HMG 0108", None),
    ],
)
def test_an_unled_unit_will_not_step_nearer_to_a_threat(mover, enemy, rule):
    pieces = [f"a british {mover} 0103", "b british INF 2401"]
    game = active("a", commonwealth=pieces, axis=["lorry italian truck 0108", f"x italian {enemy}"])
    assert (game.ruling("move a 0104"), game.ruling("move a 0102")) == (rule, None)


def test_an_unled_unit_may_keep_its_distance_or_advance_out_of_sight():
    entries = {"commonwealth": ["a british INF 0102"], "axis": ["x italian HMG 0105"]}
    assert active("a", **entries).ruling("move a 0203") is None
    assert active("a", ".\n.\n.\n1", **entries).ruling("move a 0103") is None


def test_leaving_the_map_costs_a_clear_hex_from_an_edge_and_is_for_good():
    pieces = ["a british INF 0503", "b british HMG 0503", "c british INF 1010"]
    game = active("a", commonwealth=pieces, sides={"commonwealth": {"exit_points": {"north": 3}}})
    assert game.ruling("exit a") == "exit"
    game.order("move b 0501")
    assert game.ruling("exit b") == "exit"
    game.play("move a 0501", "exit a")
    assert (game.piece("a")["status"], game.ruling("move a 0501")) == ("exited", "command")
    assert game["score"] == {"commonwealth": 6, "axis": 0}


@pytest.mark.parametrize(("rates", "score"), [({"north": 1, "west": 2}, 4), ({"south": 5}, 0)])
def test_only_a_named_edge_scores_and_a_corner_takes_the_better(rates, score):
    pieces = ["a british INF 0101", "c british INF 1010"]
    game = active("a", commonwealth=pieces, sides={"commonwealth": {"exit_points": rates}})
    game.order("exit a")
    assert game["score"]["commonwealth"] == score


def test_a_scenario_can_forbid_leaving():
    game = active("a", commonwealth=["a british INF 0101"], rules={"exit": False})
    assert game.ruling("exit a") == "exit"


@pytest.mark.parametrize(
    ("type", "option", "last"),
    [("INF", False, 4), ("INF", True, 5), ("lieutenant", True, 6), ("Matilda", True, 5)],
)
def test_foot_and_leaders_gain_a_point_on_a_track(type, option, last):
    pieces = [f"a british {type} 0501", "c british INF 1010"]
    game = active("a", commonwealth=pieces, map=TRACK, rules={"track_bonus": option})
    game.play("move a 0502", f"move a 050{last}")
    assert game.ruling(f"move a 050{last + 1}") == "movement"


def test_the_whole_move_must_follow_the_track():
    pieces = ["a british INF 0501", "b british INF 0501"]
    game = active("a", commonwealth=pieces, map=TRACK, rules={"track_bonus": True})
    assert game.ruling("move a 0502 0503 0504 0604") == "movement"
    game.play("move b 0602", "move b 0502 0503")
    assert game.ruling("move b 0504") == "movement"
