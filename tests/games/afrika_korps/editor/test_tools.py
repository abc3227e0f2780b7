"""Afrika Korps's tools, judged by what the rules then make of the draft."""

import random
from copy import deepcopy

import pytest

from sangar.games.afrika_korps.rules.hexes import Grid, name
from tests.server.editing import DraftClient, with_forces

AXIS = ("sides", "axis", "pieces")


def test_strokes_that_touch_make_one_area(ak_draft):
    with_forces(ak_draft).use("paint", value="wadi", along=["0303", "0305"])
    ak_draft.use("paint", value="wadi", along=["0307", "0308"])
    ak_draft.use("paint", value="wadi", along=["0306"])
    assert len(ak_draft.data["map"]["areas"]) == 1
    assert ak_draft.scenario().ground.wadi == set(range(303, 309))


def test_a_high_hill_brings_the_slopes_that_it_needs(ak_draft):
    with_forces(ak_draft).use("paint", value="hill-3", along=["0606"])
    levels = ak_draft.scenario().ground.levels
    assert [levels.get(hex) for hex in (606, 607, 608, 609)] == [3, 2, 1, None]


def test_painting_over_a_marker_leaves_the_rest_of_its_area_as_it_was(ak_draft):
    with_forces(ak_draft).use("paint", value="hill", along=["0303", "0307"])
    [marker] = ak_draft.data["markers"]["hill"]
    ak_draft.use("paint", value="ocean", along=[marker])
    ground = ak_draft.scenario().ground
    assert ground.ocean == {int(marker)}
    assert set(ground.levels) == set(range(303, 308)) - ground.ocean


def test_a_tap_drops_a_marker_in_an_unmarked_area(ak_draft):
    with_forces(ak_draft).use("paint", value="area", along=["0303", "0305"])
    assert not ak_draft.scenario().ground.marsh
    ak_draft.use("paint", value="salt_marsh", along=["0304"])
    ak_draft.use("paint", value="partial", along=["0305"])
    ground = ak_draft.scenario().ground
    assert (ground.marsh, ground.partial_marsh) == ({303, 304, 305}, {305})


def test_any_scribble_is_a_road_without_gaps(ak_draft):
    with_forces(ak_draft)
    chance, hexes = random.Random(1), [name(hex) for hex in Grid(18, 14).centres]
    for _ in range(8):
        assert ak_draft.use("way", ("map", "roads"), along=chance.sample(hexes, 5))["faults"] == []
    assert len(ak_draft.scenario().ground.roads) >= 6


def test_the_eraser_takes_one_layer_at_a_time(ak_draft):
    with_forces(ak_draft).use("paint", value="hill", along=["0304", "0306"])
    ak_draft.use("way", ("map", "roads"), along=["0303", "0307"])
    ak_draft.use("mines", value=2, along=["0305"])
    left = []
    for _ in range(3):
        ak_draft.use("erase-terrain", along=["0305"])
        now = ak_draft.scenario()
        left.append((len(now.obstacles.minefields), len(now.ground.roads), len(now.ground.levels)))
    assert left == [(0, 1, 3), (0, 2, 3), (0, 2, 2)]


def test_passengers_follow_what_is_done_to_their_carrier(ak_draft):
    with_forces(ak_draft).place("axis", "truck", "0505")
    ak_draft.use("carrier", (*AXIS, 0, "aboard"), "truck1")
    ak_draft.use("rename", (*AXIS, 1, "id"), "lorry")
    ak_draft.use("move", (*AXIS, 1), along=["0505", "0707"])
    rider = ak_draft.scenario().pieces["inf1"]
    assert (rider.aboard, rider.at) == ("lorry", 707)
    ak_draft.use("remove", (*AXIS, 1))
    rider = ak_draft.scenario().pieces["inf1"]
    assert (rider.aboard, rider.at) == (None, 707)


def everything(scenario):
    ground, works = scenario.ground, scenario.obstacles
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
    draft = DraftClient.opening(client, f"copy/{id}")
    draft.use("add", ("conditions",), {"side": "axis", "points": 1, "holds": ["0808"]})
    before = everything(draft.scenario())
    draft.use("resize", (edge,), 1)
    moved = [[(x + by[0], y + by[1]) for x, y in group] for group in before]
    assert everything(draft.scenario()) == moved
    draft.use("resize", (edge,), -1)
    assert everything(draft.scenario()) == before


def test_an_edge_with_a_piece_on_it_is_not_cut_off(ak_draft):
    reply = with_forces(ak_draft).attempt("resize", ("west",), -1)
    assert reply.json()["message"].startswith("A piece or an aim is in hex 0101.")


def test_a_changed_value_reaches_the_rules_and_changing_it_back_leaves_no_trace(ak_draft):
    before = deepcopy(with_forces(ak_draft).data)
    ak_draft.use("unit", ("italian", "INF", "direct"), 9)
    ak_draft.use("named", ("modifiers", "direct-night", "value"), -3)
    ak_draft.use("named", ("terrain", "wadi", "foot"), "1/2")
    scenario = ak_draft.scenario()
    assert scenario.pieces["inf1"].type.direct.full == 9
    assert (scenario.charts.values["direct-night"], scenario.charts.costs["wadi"]["foot"]) == (
        -3,
        3,
    )
    ak_draft.use("unit", ("italian", "INF", "direct"), 3)
    ak_draft.use("named", ("modifiers", "direct-night", "value"), None)
    ak_draft.use("named", ("terrain", "wadi", "foot"), None)
    assert ak_draft.data == before


def test_a_chart_and_a_new_type_can_be_made(ak_draft):
    with_forces(ak_draft).use("result", ("assault", 0, "1"), "3X")
    ak_draft.use("column", ("assault", "30"), 40)
    ak_draft.use("column", ("assault", "3"), None)
    ak_draft.use("add-unit", ("italian",), "Camels")
    ak_draft.use("unit", ("italian", "Camels", "traits"), ["pusher", "engineer"])
    ak_draft.place("axis", "Camels", "0202")
    scenario = ak_draft.scenario()
    assert scenario.charts.assault.columns == (1, 5, 9, 13, 18, 24, 40)
    assert scenario.charts.assault.rows[1][0] == "3X"
    assert scenario.pieces["camels1"].type.traits == ("pusher", "engineer")


def test_a_dummy_minefield_is_always_drawn_and_is_in_play_only_under_fog(ak_draft):
    shown = with_forces(ak_draft).use("mines", value=0, along=["0505"])
    assert 'href="#minefield-0"' in shown["overlay"]
    assert ak_draft.scenario().obstacles.minefields == {}
    ak_draft.use("set", ("rules", "fog_of_war"), True)
    assert ak_draft.scenario().obstacles.minefields == {505: 0}
    ak_draft.use("erase-terrain", along=["0505"])
    assert "markers" not in ak_draft.data
