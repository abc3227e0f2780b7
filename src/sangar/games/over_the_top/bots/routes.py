"""How many turns it takes to get somewhere, going round or through whatever is in the way."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import dist, hypot, inf
from typing import TypeAlias

from sangar.games.over_the_top.bots.ground import same_ground
from sangar.games.over_the_top.rules.measuring import Point, clearance
from sangar.games.over_the_top.rules.movement import MOVE
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline, Shape

_Cell: TypeAlias = tuple[int, int]

_CELLS_ACROSS = 36
_HALF_A_UNIT = 35
_AT_THE_EDGE = 2
"""A lane along the table's edge is too narrow for a unit, however open it looks."""
_STEPS = [(x, y, hypot(x, y)) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def turns_to(scenario: Scenario, start: Point, goal: Point) -> float:
    scenario = same_ground(scenario)
    size = _cell_size(scenario)
    start, goal = _on_the_table(scenario, start), _on_the_table(scenario, goal)
    delays = _delays(scenario, (goal[0] // size, goal[1] // size))
    (column, east), (row, south) = divmod(start[0], size), divmod(start[1], size)
    # Blending the four corners of the cell leaves no steps for a unit to get stuck on.
    west, north = size - east, size - south
    delay = (
        delays[column, row] * west * north
        + delays[column, row + 1] * west * south
        + delays[column + 1, row] * east * north
        + delays[column + 1, row + 1] * east * south
    )
    straight = dist(start, goal)
    return (straight + min(delay / size, straight)) / MOVE


def _on_the_table(scenario: Scenario, point: Point) -> Point:
    """The far side of a wall along the edge lies off it."""
    width, depth = scenario.table
    return min(max(point[0], 0), width), min(max(point[1], 0), depth)


def _cell_size(scenario: Scenario) -> int:
    return max(scenario.table) // _CELLS_ACROSS + 1


def _going(scenario: Scenario) -> dict[_Cell, float]:
    """How many times longer than open ground each corner of the grid takes to cross."""
    size, (width, depth) = _cell_size(scenario), scenario.table
    going = {(x, y): 1.0 for x in range(width // size + 2) for y in range(depth // size + 2)}
    for x, y in going:
        if min(x * size, width - x * size, y * size, depth - y * size) < 2 * _HALF_A_UNIT:
            going[x, y] = _AT_THE_EDGE
    for _, grade, shape in scenario.terrain:
        slowness = MOVE / (MOVE - grade.slows)
        west, north, east, south = (int(bound // size) for bound in shape.box)
        for y in range(north - 1, south + 2):
            row = [x for x in range(west - 1, east + 2) if going.get((x, y), inf) < slowness]
            for x in _hampered(shape, row, y, size):
                going[x, y] = slowness
    return going


def _hampered(shape: Shape, row: list[int], y: int, size: int) -> Iterator[int]:
    """The corners of a row at which a unit would touch the shape."""
    reach, down = _HALF_A_UNIT + shape.width / 2, y * size
    sides = [ends for box, ends in shape.sides if box.north - reach <= down <= box.south + reach]
    for x in row:
        point = x * size, down
        inside = isinstance(shape, Outline) and shape.contains(point)
        if inside or any(clearance(point, a, b, reach) <= 0 for a, b in sides):
            yield x


@lru_cache(maxsize=8)
def _links(scenario: Scenario) -> tuple[list[_Cell], list[list[tuple[int, float]]]]:
    """The cells, and for each the number of every neighbour with the cost of stepping to it."""
    going = _going(scenario)
    numbers = {cell: n for n, cell in enumerate(going)}
    return list(going), [
        [
            (numbers[cell], step * going[cell])
            for dx, dy, step in _STEPS
            if (cell := (x + dx, y + dy)) in going
        ]
        for x, y in going
    ]


@lru_cache(maxsize=48)
def _delays(scenario: Scenario, goal: _Cell) -> dict[_Cell, float]:
    """How many cells longer the quickest way to the goal is than it would be over open ground."""
    cells, links = _links(scenario)
    best, queue = [inf] * len(cells), [(0.0, start := cells.index(goal))]
    best[start] = 0
    while queue:
        far, n = heappop(queue)
        if far > best[n]:
            continue
        for beside, cost in links[n]:
            if (further := far + cost) < best[beside]:
                best[beside] = further
                heappush(queue, (further, beside))
    return {
        cell: far - _in_the_open(abs(cell[0] - goal[0]), abs(cell[1] - goal[1]))
        for cell, far in zip(cells, best, strict=True)
    }


@lru_cache(maxsize=2048)
def _in_the_open(across: int, down: int) -> float:
    short, long = sorted((across, down))
    return long - short + hypot(short, short)
