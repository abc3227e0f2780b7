"""Sight and spotting."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest
from shapely import LineString, Polygon

from sangar.games.afrika_korps.rules.hexes import Grid
from sangar.games.afrika_korps.rules.sight import blockers, has_sight
from tests.games.afrika_korps.desert import active, desert, scenario

COLUMNS, ROWS = 9, 7
GRID = Grid(COLUMNS, ROWS)
FLAT = scenario().scenario.ground
_random = Random(3)
HILLS = {hex: n for hex in GRID.centres if (n := _random.choice([0, 0, 0, 0, 0, 1, 1, 2, 3]))}


def ground(levels, grid=GRID):
    return replace(FLAT, grid=grid, levels=levels, sight_lines={})


def centre(hex):
    """Stretched so that every corner is a whole number. That moves no line across a side."""
    column, row = divmod(hex, 100)
    return 3 * column, 2 * row + column % 2


@cache
def outline(hex):
    x, y = centre(hex)
    corners = (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)
    return Polygon([(x + dx, y + dy) for dx, dy in corners])


def sight_by_shapely(start, end):
    line = LineString([centre(start), centre(end)])
    lower, higher = sorted((start, end), key=lambda hex: HILLS.get(hex, 0))
    low, high = HILLS.get(lower, 0), HILLS.get(higher, 0)
    sides = []
    for hex, level in HILLS.items():
        nearer_low = GRID.distance(hex, lower) < GRID.distance(hex, higher)
        blocks = level > high or level == high > low or (low < level < high and nearer_low)
        if blocks and hex not in (start, end) and line.intersects(outline(hex)):
            if not line.touches(outline(hex)):
                return False
            if (side := line.intersection(outline(hex))).length:
                sides.append(side.bounds)
    return len(set(sides)) == len(sides)


def test_sight_between_every_pair_of_hexes_is_what_shapely_finds_from_either_end():
    land, clear = ground(HILLS), 0
    pairs = list(combinations(GRID.centres, 2))
    for a, b in pairs:
        expected = sight_by_shapely(a, b)
        found = not blockers(land, a, b), not blockers(land, b, a), has_sight(land, b, a)
        assert found == (expected,) * 3, (a, b)
        clear += expected
    assert len(pairs) / 5 < clear < len(pairs) * 4 / 5


@pytest.mark.parametrize(
    ("grid", "moved"),
    [
        (GRID, lambda column, row: (COLUMNS + 1 - column, row)),
        (Grid(COLUMNS, ROWS, False), lambda column, row: (column, ROWS + 1 - row)),
        (Grid(20, 20), lambda column, row: (column + 4, row + 3)),
        (Grid(20, 20, False), lambda column, row: (column + 1, row + 1)),
    ],
    ids=["mirrored", "flipped", "shifted", "shifted by one column"],
)
def test_sight_is_the_same_on_a_mirrored_or_shifted_map(grid, moved):
    to = {hex: 100 * c + r for hex in GRID.centres for c, r in [moved(*divmod(hex, 100))]}
    before, after = ground(HILLS), ground({to[hex]: n for hex, n in HILLS.items()}, grid)
    for a, b in combinations(GRID.centres, 2):
        assert has_sight(before, a, b) == has_sight(after, to[a], to[b]), (a, b)


@pytest.mark.parametrize(
    ("column", "clear"),
    [
        ("010", False),
        ("111", True),
        ("121", False),
        ("110", False),
        ("100", True),
        ("20100", True),
        ("21000", True),
        ("20010", False),
    ],
)
def test_what_blocks_a_line_down_a_column_of_levels(column, clear):
    levels = {101 + n: int(level) for n, level in enumerate(column)}
    assert has_sight(ground(levels), 101, 100 + len(column)) == clear


def test_a_line_along_a_hexside_needs_both_hexes_to_block_and_off_the_map_nothing_does():
    assert has_sight(ground({203: 1}), 103, 303)
    assert has_sight(ground({204: 1}), 103, 303)
    assert blockers(ground({203: 1, 204: 1}), 103, 303) == (203, 204)
    assert has_sight(ground({301: 1}), 201, 401)


def test_1515_to_1114_crosses_four_hexes():
    grid = Grid(20, 20)
    near = [hex for hex in grid.centres if grid.distance(hex, 1315) < 4]
    crossed = [hex for hex in near if not has_sight(ground({hex: 1}, grid), 1515, 1114)]
    assert crossed == [1215, 1314, 1315, 1415]


def test_you_must_be_on_the_crest_to_look_down():
    pieces = ["low british HMG 0101", "back british HMG 0102", "crest british HMG 0103"]
    pieces.append("lt british lieutenant 0102")
    game = active("lt", ".\n1\n1", commonwealth=pieces, axis=["x italian INF 0105"])
    rulings = [game.ruling(f"fire 0105 with {id}") for id in ("low", "back", "crest")]
    assert rulings == ["sight", "sight", None]


def test_a_wadi_on_a_hill_is_at_level_nought_for_sight():
    assert has_sight(scenario(".\n1v").scenario.ground, 101, 103)


def spotted(distance, picture="", target="", **entries):
    """Whether a leader in 0101 can call a barrage on a hex so far down the column."""
    hex = f"01{1 + distance:02d}"
    game = desert(
        picture,
        commonwealth=["lt british lieutenant 0101", "g british 18-pdr 2401"],
        axis=[f"x italian INF {hex} {target}"],
        map={"rows": 30},
        sides={"commonwealth": {"offboard": [8]}},
        **entries,
    )
    return game.ruling(f"barrage {hex}") is None


@pytest.mark.parametrize(
    ("furthest", "entries"),
    [
        (12, {}),
        (18, {"picture": "1"}),
        (24, {"picture": "2 1\n. 1"}),
        (5, {"rules": {"visibility": 5}}),
        (2, {"picture": "1", "rules": {"night": True, "visibility": 2}}),
        (3, {"target": "dug_in=true"}),
        (3, {"picture": ".\n.\n.\nv\nv"}),
        (3, {"picture": ".\n.\n.\nu\nu"}),
    ],
)
def test_how_far_a_piece_spots(furthest, entries):
    assert (spotted(furthest, **entries), spotted(furthest + 1, **entries)) == (True, False)


def test_a_unit_that_fires_gives_its_hex_away_until_it_moves():
    entries = {"commonwealth": ["h british HMG 0101"], "axis": ["x german HMG 0105"]}
    game = active("x", ".\n.\n.\n.\nv\nv", **entries)
    game.order("fire 0101 with x", "11")
    game.next_turn()
    game.order("activate h")
    assert game.ruling("fire 0105 with h") is None
    game.play("end", "activate x", "move x 0106", "end", "activate h")
    assert game.ruling("fire 0106 with h") == "sight"


def test_daybreak_ends_the_night_and_restores_visibility():
    game = active("tommy", rules={"night": True, "visibility": 2, "daybreak": 2})
    assert (game["night"], game["visibility"]) == (True, 2)
    game.next_turn()
    assert (game["night"], game["visibility"]) == (False, 12)
