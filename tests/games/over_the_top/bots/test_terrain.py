"""The tactics' quick answers, against the rules' own."""

from dataclasses import replace
from random import Random

import pytest

from sangar import catalog
from sangar.games.over_the_top.bots import terrain
from sangar.games.over_the_top.bots.terrain import (
    UNSEEN,
    Viewpoint,
    cover_of,
    shared_terrain,
)
from sangar.games.over_the_top.rules.cover import hits_lost, unit_cover
from sangar.games.over_the_top.rules.measuring import within
from sangar.games.over_the_top.rules.movement import MOVE
from sangar.games.over_the_top.rules.sight import Sight
from tests.games.over_the_top.rules.battle import area, line, scenario

TABLES = ["ruined-village", "no-mans-land", "bleid"]

BANDS = {600: 0, 750: 750, 1200: 1200}
"""By the ranges of the printed weapons."""


def points(ground, random):
    width, depth = ground.table
    while True:
        yield random.randrange(width), random.randrange(depth)


@pytest.mark.parametrize("id", TABLES)
def test_cover_is_exactly_the_rules(id):
    ground = catalog.start(id).game.scenario
    anywhere, found = points(ground, Random(1)), set()
    for _ in range(2000):
        (x, y), firer = next(anywhere), next(anywhere)
        figures = [(x + 26 * n, y) for n in range(x % 4 + 1)]
        found.add(cover := cover_of(ground, figures, firer))
        assert cover == hits_lost(unit_cover(ground.terrain, figures, [firer]))
    assert len(found) >= 3


@pytest.mark.parametrize("id", ["ruined-village", "shattered-wood", "bleid"])
def test_sight_and_range_are_nearly_always_the_rules(id):
    ground = catalog.start(id).game.scenario
    anywhere, sight = points(ground, Random(1)), Sight(ground, [(0, 0), ground.table])
    right = 0
    for _ in range(100):
        viewpoint = Viewpoint(ground, a := next(anywhere))
        for b in (next(anywhere) for _ in range(10)):
            bands = [band for far, band in BANDS.items() if within(a, b, far) and sight.sees(a, b)]
            band = min(bands, default=UNSEEN)
            right += viewpoint.band(b) == band
    assert right >= 970


@pytest.mark.parametrize(
    "wood", [area("dense-wood", 40, 40, 60, 60), line("dense-wood", (40, 50), (60, 50))]
)
def test_sight_goes_into_a_wood_and_out_of_it_but_not_through(wood):
    ground = scenario(terrain=[wood]).scenario
    north, inside, south = (500, 300), (500, 500), (500, 700)
    assert Viewpoint(ground, north).band(inside) == Viewpoint(ground, inside).band(south) == 0
    assert Viewpoint(ground, north).band(south) == Viewpoint(ground, south).band(north) == UNSEEN


def test_only_scenarios_on_the_same_ground_share_what_is_remembered():
    def ground(kind="wall", east=60, **entries):
        return shared_terrain(
            scenario(terrain=[line(kind, (40, 50), (east, 50))], **entries).scenario
        )

    first = ground()
    assert ground(turns=3) is first
    others = ground("hedge"), ground(east=61), ground(rules={"visibility": 9})
    assert first not in (*others, ground(table=[181, 120]))


@pytest.mark.parametrize("id", ["no-mans-land", "ruined-village"])
def test_each_corner_is_as_slow_as_the_worst_piece_that_a_unit_there_would_touch(id):
    scenario = catalog.start(id).game.scenario
    size, bare = terrain._cell_size(scenario), terrain._slowness(replace(scenario, terrain=()))
    for (x, y), slowness in terrain._slowness(scenario).items():
        at = x * size, y * size
        touched = [
            MOVE / (MOVE - grade.slows)
            for _, grade, shape in scenario.terrain
            if shape.contains(at) or shape.edge_within(at, terrain._HALF_A_UNIT)
        ]
        assert slowness == max([bare[x, y], *touched])
