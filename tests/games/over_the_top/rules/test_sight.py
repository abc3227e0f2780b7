from random import Random

import pytest
from shapely import LineString, Point, Polygon

from sangar.games.over_the_top.rules.sight import Sight
from tests.games.over_the_top.rules.battle import (
    area,
    battle,
    line,
    plus,
    row,
    scenario,
    unit,
    up_to,
)


def sees(a, b, **entries):
    """Whether a rifleman at one point may fire at the other. It must be the same both ways."""
    rulings = {
        battle("shooting", north=[unit("a", p)], south=[unit("b", q)], **entries).ruling(
            "shoot a at b"
        )
        for p, q in ((a, b), (b, a))
    }
    assert rulings in ({None}, {"sight"})
    return rulings == {None}


@pytest.mark.parametrize("kind", ["dense-wood", "open-wood", "building", "pillbox"])
def test_woods_buildings_and_pillboxes_block_sight(kind):
    assert not sees((50, 30), (50, 70), terrain=[area(kind, 40, 40, 60, 60)])


@pytest.mark.parametrize("kind", ["wall", "trench", "hedge", "mud", "crater", "wire"])
def test_nothing_else_blocks_sight(kind):
    assert sees((50, 30), (50, 70), terrain=[area(kind, 40, 40, 60, 60)])


@pytest.mark.parametrize(
    ("a", "b", "seen"),
    [
        pytest.param((40, 30), (40, 70), True, id="along a side"),
        pytest.param((40.1, 30), (40.1, 70), False, id="1 mm inside a side"),
        pytest.param((30, 50), (50, 30), True, id="grazing a corner"),
        pytest.param((30, 50.1), (50, 30.1), False, id="cutting a corner"),
        pytest.param((35, 35), (65, 65), False, id="in at one corner and out at another"),
        pytest.param((50, 41), (50, 70), True, id="from inside"),
        pytest.param((50, 40), (50, 70), True, id="from the far edge"),
        pytest.param((50, 39.9), (50, 70), False, id="from 1 mm behind"),
    ],
)
def test_a_piece_blocks_a_line_through_its_inside_when_neither_figure_is_in_it(a, b, seen):
    assert sees(a, b, terrain=[area("building", 40, 40, 60, 60)]) == seen


def test_being_in_one_wood_does_not_help_to_see_through_another():
    woods = [area("open-wood", 40, 20, 60, 35), area("open-wood", 40, 40, 60, 60)]
    assert not sees((50, 30), (50, 70), terrain=woods)


@pytest.mark.parametrize(("x", "seen"), [(51, True), (50.9, False)])
def test_a_line_of_trees_blocks_as_far_as_its_round_end(x, seen):
    assert sees((x, 30), (x, 70), terrain=[line("open-wood", (30, 50), (50, 50))]) == seen


def test_figures_never_block_sight():
    game = battle(
        "shooting",
        north=[unit("a", (50, 10)), unit("friend", *row(46, 20, 3))],
        south=[unit("screen", *row(46, 30, 3)), unit("b", (50, 40))],
    )
    assert game.ruling("shoot a at b") is None


@pytest.mark.parametrize(("offset", "seen"), up_to(20 + 2.5))
def test_visibility_limits_sight_to_a_gap(offset, seen):
    assert sees((50, 30), plus((50, 30), offset), rules={"visibility": 20}) == seen


@pytest.mark.parametrize(
    "place",
    [
        pytest.param(lambda x, y: (20 + x, 20 + y), id="as drawn"),
        pytest.param(lambda x, y: (60 - x, 20 + y), id="mirrored east to west"),
        pytest.param(lambda x, y: (20 + x, 60 - y), id="mirrored north to south"),
        pytest.param(lambda x, y: (20 + y, 20 + x), id="transposed"),
        pytest.param(lambda x, y: (131.7 + x, 77.3 + y), id="shifted"),
    ],
)
def test_sight_agrees_with_shapely_wherever_the_table_is_turned(place):
    # On so coarse a grid, many lines run through corners and along sides.
    horseshoe = [(1, 1), (3, 1), (5, 1), (5, 5), (4, 5), (4, 2), (2, 3), (2, 5), (1, 4)]
    wood = Polygon(horseshoe)
    outline = [plus(place(*corner), (0, 0)) for corner in horseshoe]
    rules = scenario(terrain=[{"kind": "dense-wood", "outline": outline}]).scenario
    grid = [(x, y) for x in range(7) for y in range(7)]
    random, found = Random(1), set()
    for a, b in (random.sample(grid, 2) for _ in range(600)):
        hidden = LineString([a, b]).relate_pattern(wood, "T********") and not (
            wood.covers(Point(a)) or wood.covers(Point(b))
        )
        p, q = (tuple(round(10 * n) for n in place(*point)) for point in (a, b))
        sight = Sight(rules, [p, q])
        assert sight.sees(p, q) == sight.sees(q, p) == (not hidden), (a, b)
        found.add(hidden)
    assert found == {True, False}
