import pytest

from sangar.games.afrika_korps.bots.routes import Pathfinder
from sangar.games.afrika_korps.rules.setup import opening_position
from tests.games.afrika_korps.desert import scenario

ROAD = [f"{column:02d}05" for column in range(1, 25)]


@pytest.mark.parametrize(("kinds", "keeps_to_the_road"), [(["truck"], False), (["foot"], True)])
def test_a_truck_that_scores_by_leaving_goes_round_an_enemy_on_the_road(kinds, keeps_to_the_road):
    played = scenario(
        commonwealth=["lorry british truck 0105", "tommy british INF 0101"],
        axis=["gun italian HMG 1205"],
        map={"roads": [ROAD]},
        conditions=[{"side": "commonwealth", "exits": 1, "edge": "east", "kinds": kinds}],
    ).scenario
    edge = tuple(range(2401, 2425))
    paths = Pathfinder(opening_position(played)).paths_to(played.pieces["lorry"], edge)
    assert (1205 in paths.path(105)) == keeps_to_the_road
