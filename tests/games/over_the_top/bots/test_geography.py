from itertools import product

import pytest
from shapely import Point, Polygon, union_all

from sangar.games.over_the_top.bots.ground import CLEAR, SIGHTS, ground_of, lines_of
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.victory import score
from sangar.games.over_the_top.views.overlays import areas_in_view
from tests.games.over_the_top.bots.play import NIGHT, against_a_passer, rifles
from tests.games.over_the_top.rules.battle import area, box, line, scenario


@pytest.mark.parametrize("level", ["recruit", "regular", "veteran"])
def test_a_unit_goes_round_by_the_bridge_when_wading_would_be_too_slow(level):
    rivers = [line("river", (0, y), (180, y)) for y in (52, 60, 68)]
    state, _ = against_a_passer(
        level,
        terrain=[*rivers, line("bridge", (75, 45), (75, 75))],
        objectives=[{"outline": box(30, 76, 50, 88)}],
        north=[rifles("n", 40, 40)],
        rules=NIGHT,
        turns=8,
    )
    assert score(state)["north"] == 1


@pytest.mark.parametrize("level", ["recruit", "regular", "veteran"])
def test_a_unit_takes_the_road_to_an_objective_that_is_otherwise_too_far(level):
    state, _ = against_a_passer(
        level,
        terrain=[line("road", (40, 0), (40, 120))],
        objectives=[{"outline": box(30, 100, 50, 112)}],
        north=[rifles("n", 40, 5)],
        rules=NIGHT,
        turns=5,
    )
    assert score(state)["north"] == 1


@pytest.mark.parametrize("eye", [(504, 200), (504, 680), (504, 56), (904, 520)])
def test_the_bots_and_the_sight_tool_see_over_woods_as_the_rules_do(eye):
    terrain = [area("hill", 30, 10, 70, 30), area("dense-wood", 30, 40, 70, 60)]
    table = scenario(terrain=[*terrain, area("hill", 30, 80, 70, 100)]).scenario
    sight, ground = Sight(table, [(0, 0), table.table]), ground_of(table)
    seen = lines_of(ground, table)[ground.post_of(eye)] % SIGHTS == CLEAR
    eye = ground.point(ground.post_of(eye))
    shown = union_all([Polygon(ring).buffer(0) for ring in areas_in_view(table, eye, None)])
    for at in product((420, 580), (50, 200, 350, 500, 700, 900, 1050)):
        post = ground.point(ground.post_of(at))
        assert seen[ground.post_of(at)] == shown.contains(Point(post)) == sight.sees(eye, post)
