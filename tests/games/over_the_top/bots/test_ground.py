"""The bots' quick answers, against the rules' own."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from sangar import catalog
from sangar.games.over_the_top.bots.ground import CLEAR, SIGHTS, ground_of, lines_of, within
from sangar.games.over_the_top.bots.routes import routes_for
from sangar.games.over_the_top.rules.cover import figure_cover, hits_lost
from sangar.games.over_the_top.rules.sight import Sight
from tests.games.over_the_top.rules.battle import area, line, scenario

TABLES = ["ruined-village", "shattered-wood", "moreuil-wood"]


@pytest.mark.parametrize("id", TABLES)
def test_points_are_in_a_shape_when_the_rules_say_so(id):
    table, random = catalog.start(id).game.scenario, Random(1)
    for _, _, shape in table.terrain:
        west, north, east, south = map(int, shape.box.grown(10))
        points = [(random.randint(west, east), random.randint(north, south)) for _ in range(30)]
        found = within(shape, *np.array(points, np.float32).T + 0.001)
        assert sum(found != [*map(shape.contains, points)]) <= 1


@pytest.mark.parametrize("id", TABLES)
def test_a_post_in_cover_nearly_always_has_it_by_the_rules(id):
    table = catalog.start(id).game.scenario
    ground = ground_of(table)
    covered = ground.cover.nonzero()[0]
    true = [hits_lost(figure_cover(table.terrain, ground.point(post), [])) for post in covered]
    assert len(covered) > 50
    assert (true >= ground.cover[covered]).mean() > 0.9


@pytest.mark.parametrize("id", TABLES)
def test_sight_between_posts_is_nearly_always_the_rules(id):
    table, random = catalog.start(id).game.scenario, Random(1)
    ground, sight = ground_of(table), Sight(table, [(0, 0), table.table])
    pairs = [random.sample(range(ground.size), 2) for _ in range(500)]
    true = np.array([sight.sees(ground.point(a), ground.point(b)) for a, b in pairs])
    found = lines_of(ground, table)[tuple(np.transpose(pairs))] % SIGHTS == CLEAR
    assert 0.1 < true.mean() < 0.9
    assert (found == true).mean() > 0.96


@pytest.mark.parametrize(
    ("terrain", "moves"),
    [
        ([], 6),
        ([line("road", (92, 0), (92, 120))], 4.5),
        ([area("dense-wood", 0, 0, 180, 120)], 11.3),
        ([area("dense-wood", 85, 40, 100, 70)], 6.3),
    ],
)
def test_a_march_takes_as_many_moves_as_the_ground_allows(terrain, moves):
    table = scenario(terrain=terrain).scenario
    ground = ground_of(table)
    goal = np.arange(ground.size) == ground.post_of((920, 1020))
    march = routes_for(ground, table.types.units["infantry"], ()).march_to(goal)
    assert march.moves[ground.post_of((920, 120))] == pytest.approx(moves, abs=0.25)


def test_games_on_one_table_share_its_ground():
    table = scenario(terrain=[area("building", 10, 10, 30, 30)]).scenario
    assert ground_of(replace(table, turns=3)) is ground_of(table)
    assert ground_of(replace(table, terrain=())) is not ground_of(table)
