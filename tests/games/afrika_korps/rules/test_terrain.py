"""The map: hexes, areas and their markers, and what the ground costs."""

import pytest

from sangar.games.afrika_korps.rules.hexes import Grid
from tests.games.afrika_korps.desert import active, desert

SUMMIT = ["1721", "1722", "1821", "1822", "1920", "1921"]
SKIRT = ["1621", "1622", "1623", "1720", "1723", "1820", "1823", "1919", "1922", "2020", "2021"]
RING = ["0504", "0605", "0606", "0506", "0406", "0405"]
LINE = ["0101", "0102"]


def levels(areas, *hills):
    shaded = {"areas": [{"hexes": hexes} for hexes in areas]}
    return desert(map=shaded, markers={"hill": hills})["levels"]


def test_odd_columns_sit_low_unless_the_map_says_otherwise():
    assert Grid(9, 9).neighbours[505] == (405, 406, 504, 506, 605, 606)
    assert Grid(9, 9, odd_columns_low=False).neighbours[505] == (404, 405, 504, 506, 604, 605)
    game = active("a", commonwealth=["a british INF 0505"], map={"low_columns": "even"})
    assert game.plan("move a 0404").path == (404,)


def test_distance_is_the_fewest_steps():
    grid, reached = Grid(9, 9), {304}
    for steps in range(10):
        assert reached == {hex for hex in grid.centres if grid.distance(304, hex) <= steps}
        reached = reached.union(*(grid.neighbours[hex] for hex in reached))


def test_shading_means_nothing_without_a_marker():
    assert levels([SKIRT + SUMMIT, SUMMIT]) == {}


@pytest.mark.parametrize("outer", [SKIRT, SKIRT + SUMMIT], ids=["adjoining", "overlapping"])
def test_the_smaller_of_two_hills_is_a_level_above_the_larger(outer):
    found = levels([outer, SUMMIT], "1723", "1921")
    assert found == dict.fromkeys(SKIRT, 1) | dict.fromkeys(SUMMIT, 2)


def test_a_marker_in_the_outer_area_alone_makes_one_level():
    assert levels([SKIRT + SUMMIT, SUMMIT], "1723") == dict.fromkeys(SKIRT + SUMMIT, 1)


def test_a_marker_applies_to_the_smallest_area_that_holds_it():
    assert levels([SKIRT + SUMMIT, SUMMIT], "1921") == dict.fromkeys(SUMMIT, 1)


def test_an_area_holds_another_only_if_it_encloses_it():
    assert levels([RING, ["0505"]], "0504") == dict.fromkeys([*RING, "0505"], 1)
    assert "0505" not in levels([RING[:-1], ["0505"]], "0504")
    assert "0505" not in levels([RING], "0504")
    bay = ["0401", "0402", "0502", "0602", "0601"]
    assert "0501" not in levels([bay, ["0501"]], "0502")


def test_each_hill_stands_on_the_highest_larger_one_that_it_touches():
    areas = [["0501", "0502", "0503"], ["0504", "0505"], ["0506"], ["0507"], ["0909"]]
    found = levels(areas, *(area[0] for area in areas))
    assert [found[area[0]] for area in areas] == [1, 2, 3, 1, 1]


@pytest.mark.parametrize(
    ("ground", "ways", "costs"),
    [
        (".", {}, (1, 2, 1)),
        ("v", {}, (2, 4, 3)),
        ("m", {}, (2, 4, 3)),
        ("1", {}, (2, 4, 2)),
        ("x", {}, (2, 3, 2)),
        ("1x", {}, (3, 5, 3)),
        (".", {"roads": [LINE]}, (2 / 3, 1 / 2, 1 / 2)),
        ("1", {"roads": [LINE[::-1]]}, (2 / 3, 1 / 2, 1 / 2)),
        ("v", {"roads": [LINE]}, (2 / 3, 1 / 2, 1 / 2)),
        ("x", {"roads": [LINE]}, (5 / 3, 3 / 2, 3 / 2)),
        (".", {"roads": [["0101", "0201"], ["0102", "0103"]]}, (1, 2, 1)),
        (".", {"roads": [["0101", "0202", "0102"]]}, (1, 2, 1)),
        (".", {"tracks": [LINE]}, (1, 1, 1)),
        ("1", {"tracks": [LINE]}, (2, 3, 2)),
        ("v", {"tracks": [LINE]}, (2, 4, 3)),
    ],
)
def test_the_cost_of_a_hex_for_foot_wheels_and_tracks(ground, ways, costs):
    pieces = ["a british INF 0101", "b british truck 0101", "c british A13 0101"]
    game = active("a", f".\n{ground}", commonwealth=pieces, map=ways)
    assert [game.plan(f"move {id} 0102").cost / 6 for id in "abc"] == pytest.approx(costs)


def test_only_a_hill_hex_with_a_lower_neighbour_is_a_slope():
    game = active("a", "1 1 .\n1 1 .\n1 1 .\n. . .", commonwealth=["a british A13 0101"])
    assert [game.plan(f"move a {hex}").cost for hex in ("0102", "0202")] == [6, 12]


def test_climbing_out_of_a_wadi_is_no_slope():
    assert active("a", "v", commonwealth=["a british INF 0101"]).plan("move a 0102").cost == 6


def test_a_truck_gets_three_hexes_over_a_ridge_and_nine_by_the_road():
    entries = {"commonwealth": ["t british truck 0101"], "picture": ".\n1\n1\n1"}
    game = active("t", **entries)
    game.order("move t 0102 0103 0104")
    assert game.ruling("move t 0105") == "movement"
    game = active("t", map={"roads": [[f"010{row}" for row in range(1, 7)]]}, **entries)
    game.order("move t 0102 0103 0104 0105 0106 0107 0108 0109 0110")
    assert game.ruling("move t 0111") == "movement"


def test_nobody_enters_the_ocean_or_a_hex_off_the_map():
    game = active("a", ".\n~", commonwealth=["a british INF 0101", "lt british lieutenant 0101"])
    assert {game.ruling(f"move {id} {hex}") for id in ("a", "lt") for hex in ("0102", "0100")} == {
        "terrain"
    }


@pytest.mark.parametrize(("way", "cost"), [("roads", 3), ("tracks", 6)])
def test_a_scenario_can_take_roads_or_tracks_away(way, cost):
    entries = {"commonwealth": ["t british truck 0101"], "map": {way: [LINE]}}
    assert active("t", **entries).plan("move t 0102").cost == cost
    assert active("t", rules={way: False}, **entries).plan("move t 0102").cost == 12


@pytest.mark.parametrize("odd_columns_low", [True, False])
def test_many_distances_at_once_are_those_of_one_at_a_time(odd_columns_low):
    grid = Grid(7, 7, odd_columns_low)
    for start in grid.centres:
        each = [grid.distance(start, end) for end in grid.centres]
        assert grid.distances(start, grid.centres) == each
