"""How many turns it takes to get somewhere, going round or through whatever is in the way."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from math import dist, hypot, inf
from typing import TypeAlias

from sangar.over_the_top.rules.measuring import Point
from sangar.over_the_top.rules.movement import MOVE
from sangar.over_the_top.rules.scenario import Scenario
from sangar.over_the_top.tactics.ground import same_ground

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


@lru_cache(maxsize=8)
def _going(scenario: Scenario) -> dict[_Cell, float]:
    """How many times longer than open ground each corner of the grid takes to cross."""
    size, (width, depth) = _cell_size(scenario), scenario.table
    going = {(x, y): 1.0 for x in range(width // size + 2) for y in range(depth // size + 2)}
    for x, y in going:
        if min(x * size, width - x * size, y * size, depth - y * size) < 2 * _HALF_A_UNIT:
            going[x, y] = _AT_THE_EDGE
    for _, grade, shape in scenario.terrain:
        west, north, east, south = (int(bound // size) for bound in shape.box)
        for cell in product(range(west - 1, east + 2), range(north - 1, south + 2)):
            point = cell[0] * size, cell[1] * size
            if cell in going and (shape.contains(point) or shape.edge_within(point, _HALF_A_UNIT)):
                going[cell] = max(going[cell], MOVE / (MOVE - grade.slows))
    return going


@lru_cache(maxsize=128)
def _delays(scenario: Scenario, goal: _Cell) -> dict[_Cell, float]:
    """How many cells longer the quickest way to the goal is than it would be over open ground."""
    going = _going(scenario)
    best, queue = {goal: 0.0}, [(0.0, goal)]
    while queue:
        far, (x, y) = heappop(queue)
        if far > best[x, y]:
            continue
        for dx, dy, step in _STEPS:
            cell = x + dx, y + dy
            if cell in going and (further := far + step * going[cell]) < best.get(cell, inf):
                best[cell] = further
                heappush(queue, (further, cell))
    return {cell: far - _in_the_open(cell, goal) for cell, far in best.items()}


def _in_the_open(a: _Cell, b: _Cell) -> float:
    short, long = sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))
    return long - short + hypot(short, short)
