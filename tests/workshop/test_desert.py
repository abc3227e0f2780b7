"""The desert's tools, judged by what the rules then make of the draft."""

import random
from copy import deepcopy

import pytest

from sangar.games.afrika_korps.rules.hexes import Grid, name
from tests.workshop.bench import Bench, manned

AXIS = ("sides", "axis", "pieces")


def test_strokes_that_touch_make_one_area(desert):
    manned(desert).use("paint", value="wadi", along=["0303", "0305"])
    desert.use("paint", value="wadi", along=["0307", "0308"])
    desert.use("paint", value="wadi", along=["0306"])
    assert len(desert.data["map"]["areas"]) == 1
    assert desert.scenario().ground.wadi == set(range(303, 309))


def test_a_high_hill_brings_the_slopes_that_it_needs(desert):
    manned(desert).use("paint", value="hill-3", along=["0606"])
    levels = desert.scenario().ground.levels
    assert [levels.get(hex) for hex in (606, 607, 608, 609)] == [3, 2, 1, None]


def test_painting_over_a_marker_leaves_the_rest_of_its_area_as_it_was(desert):
    manned(desert).use("paint", value="hill", along=["0303", "0307"])
    [marker] = desert.data["markers"]["hill"]
    desert.use("paint", value="ocean", along=[marker])
    ground = desert.scenario().ground
    assert ground.ocean == {int(marker)}
    assert set(ground.levels) == set(range(303, 308)) - ground.ocean


def test_a_tap_drops_a_marker_in_an_unmarked_area(desert):
    manned(desert).use("paint", value="area", along=["0303", "0305"])
    assert not desert.scenario().ground.marsh
    desert.use("paint", value="salt_marsh", along=["0304"])
    desert.use("paint", value="partial", along=["0305"])
    ground = desert.scenario().ground
    assert (ground.marsh, ground.partial_marsh) == ({303, 304, 305}, {305})


def test_any_scribble_is_a_road_without_gaps(desert):
    manned(desert)
    chance, hexes = random.Random(1), [name(hex) for hex in Grid(18, 14).centres]
    for _ in range(8):
        assert desert.use("way", ("map", "roads"), along=chance.sample(hexes, 5))["flaws"] == []
    assert len(desert.scenario().ground.roads) >= 6


def test_the_eraser_takes_one_layer_at_a_time(desert):
    manned(desert).use("paint", value="hill", along=["0304", "0306"])
    desert.use("way", ("map", "roads"), along=["0303", "0307"])
    desert.use("mines", value=2, along=["0305"])
    left = []
    for _ in range(3):
        desert.use("rub-out-ground", along=["0305"])
        now = desert.scenario()
        left.append((len(now.works.minefields), len(now.ground.roads), len(now.ground.levels)))
    assert left == [(0, 1, 3), (0, 2, 3), (0, 2, 2)]


def test_passengers_follow_what_is_done_to_their_carrier(desert):
    manned(desert).place("axis", "truck", "0505")
    desert.use("board", (*AXIS, 0, "aboard"), "truck1")
    desert.use("rename", (*AXIS, 1, "id"), "lorry")
    desert.use("move", (*AXIS, 1), along=["0505", "0707"])
    rider = desert.scenario().pieces["inf1"]
    assert (rider.aboard, rider.at) == ("lorry", 707)
    desert.use("remove", (*AXIS, 1))
    rider = desert.scenario().pieces["inf1"]
    assert (rider.aboard, rider.at) == (None, 707)


def everything(scenario):
    ground, works = scenario.ground, scenario.works
    groups = [
        *(ground.levels, ground.wadi, ground.ocean, ground.marsh, ground.entrenchments),
        *(works.wire, works.ditches, works.minefields, *ground.roads, *ground.tracks),
        *(side.zone for side in scenario.sides.values()),
        *(condition.holds for condition in scenario.conditions),
        [objective.hex for objective in scenario.objectives],
        *([piece.at or piece.counter.entry] for piece in scenario.pieces.values()),
    ]
    return [sorted(scenario.grid.centres[hex] for hex in group) for group in groups]


@pytest.mark.parametrize("id", ["bardia", "girba"])
@pytest.mark.parametrize(("edge", "by"), [("west", (1, 0)), ("north", (0, 2)), ("east", (0, 0))])
def test_a_new_column_or_row_moves_terrain_and_units_alike(client, id, edge, by):
    bench = Bench.opening(client, f"copy/{id}")
    bench.use("add", ("conditions",), {"side": "axis", "points": 1, "holds": ["0808"]})
    before = everything(bench.scenario())
    bench.use("resize", (edge,), 1)
    moved = [[(x + by[0], y + by[1]) for x, y in group] for group in before]
    assert everything(bench.scenario()) == moved
    bench.use("resize", (edge,), -1)
    assert everything(bench.scenario()) == before


def test_an_edge_with_a_piece_on_it_is_not_cut_off(desert):
    reply = manned(desert).attempt("resize", ("west",), -1)
    assert reply.json()["message"].startswith("A piece or an aim is in hex 0101.")


def test_a_changed_value_reaches_the_rules_and_changing_it_back_leaves_no_trace(desert):
    before = deepcopy(manned(desert).data)
    desert.use("unit", ("italian", "INF", "direct"), 9)
    desert.use("named", ("modifiers", "direct-night", "value"), -3)
    desert.use("named", ("terrain", "wadi", "foot"), "1/2")
    scenario = desert.scenario()
    assert scenario.pieces["inf1"].type.direct.full == 9
    assert (scenario.charts.values["direct-night"], scenario.charts.costs["wadi"]["foot"]) == (
        -3,
        3,
    )
    desert.use("unit", ("italian", "INF", "direct"), 3)
    desert.use("named", ("modifiers", "direct-night", "value"), None)
    desert.use("named", ("terrain", "wadi", "foot"), None)
    assert desert.data == before


def test_a_chart_and_a_new_type_can_be_made(desert):
    manned(desert).use("result", ("assault", 0, "1"), "3X")
    desert.use("column", ("assault", "30"), 40)
    desert.use("column", ("assault", "3"), None)
    desert.use("add-unit", ("italian",), "Camels")
    desert.use("unit", ("italian", "Camels", "traits"), ["pusher", "engineer"])
    desert.place("axis", "Camels", "0202")
    scenario = desert.scenario()
    assert scenario.charts.assault.columns == (1, 5, 9, 13, 18, 24, 40)
    assert scenario.charts.assault.rows[1][0] == "3X"
    assert scenario.pieces["camels1"].type.traits == ("pusher", "engineer")
