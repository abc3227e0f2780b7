"""The bots' arrays agree with the rules that they stand in for."""

from random import Random

import pytest

from sangar import catalog
from sangar.games.afrika_korps.bots.maps import BLOCKED, RANGES, SIGHT, Pathfinders, hex_map
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.routes import reach
from sangar.games.afrika_korps.rules.sight import has_sight
from tests.games.afrika_korps.desert import active, desert


def rough_ground(seed):
    random = Random(seed)
    signs = [".", ".", ".", ".", "1", "1", "2", "3", "v", "1v"]
    return "\n".join(" ".join(random.choices(signs, k=16)) for _ in range(16))


def grounds():
    for seed in range(2):
        ground = desert(rough_ground(seed), markers={"town": ["0505", "0910"]}).match.state.ground
        yield ground
        yield ground.with_smoke(frozenset({707, 808}))
    yield catalog.start("desert-5-medium").state.ground


@pytest.mark.parametrize("ground", list(grounds()))
def test_lines_of_fire_have_the_range_and_the_sight_of_the_rules(ground):
    map, seen = hex_map(ground), set()
    for start in (707, *Random(1).sample(map.hexes, 12)):
        for end, line in zip(map.hexes, map.lines(start).tolist(), strict=True):
            distance = ground.grid.distance(start, end)
            assert line % RANGES == min(distance, RANGES - 1)
            if distance <= SIGHT:
                assert (line < BLOCKED) == has_sight(ground, start, end), (start, end)
                seen.add(line < BLOCKED)
    assert seen == {True, False}


@pytest.mark.parametrize("kind", ["INF", "truck", "Matilda"])
def test_a_reach_has_the_hexes_and_the_costs_of_the_rules(kind):
    markers = {"wire": ["0708", "0908"], "minefield": {"0807": 1}, "ditch": ["0809"]}
    road = {"roads": [[f"{n:02d}08" for n in range(1, 20)]]}
    game = active(
        "a", rough_ground(3), commonwealth=[f"a british {kind} 0808"], markers=markers, map=road
    )
    state = game.match.state
    piece = state.pieces["a"]
    found = Pathfinders(state).of(piece.type).reach(808, piece.type.move * POINT, False)
    costs = dict(zip(found.hexes[1:], found.costs[1:].tolist(), strict=True))
    assert costs == {hex: route.cost for hex, route in reach(state, piece).items()}


def test_equal_ground_shares_a_map_and_other_ground_does_not():
    first, same, other = (desert(rough_ground(seed)).match.state.ground for seed in (1, 1, 2))
    assert hex_map(first) is hex_map(same) is not hex_map(other)
