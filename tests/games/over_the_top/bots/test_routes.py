"""The going that routes are planned over, against the shapes' own answers."""

from dataclasses import replace

import pytest

from sangar import catalog
from sangar.games.over_the_top.bots import routes
from sangar.games.over_the_top.rules.movement import MOVE


@pytest.mark.parametrize("id", ["no-mans-land", "ruined-village"])
def test_each_corner_is_as_slow_as_the_worst_piece_that_a_unit_there_would_touch(id):
    scenario = catalog.start(id).game.scenario
    size, bare = routes._cell_size(scenario), routes._going(replace(scenario, terrain=()))
    for (x, y), slowness in routes._going(scenario).items():
        at = x * size, y * size
        touched = [
            MOVE / (MOVE - grade.slows)
            for _, grade, shape in scenario.terrain
            if shape.contains(at) or shape.edge_within(at, routes._HALF_A_UNIT)
        ]
        assert slowness == max([bare[x, y], *touched])
