"""Cached terrain queries: cover, sight and travel time.

The caches depend only on the terrain, so they never change a choice.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from heapq import heappop, heappush
from math import atan2, ceil, cos, dist, floor, hypot, inf, pi, sin, tau
from typing import NamedTuple, TypeAlias

from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.cover import CLOSE_BEHIND, figure_cover, hits_lost
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    RADIUS,
    BoundingBox,
    Point,
    centre,
    clearance,
)
from sangar.games.over_the_top.rules.movement import MOVE, ground_for
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline, Shape
from sangar.games.over_the_top.rules.sight import is_on_a_hill
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import ROAD_BONUS, Piece
from sangar.games.over_the_top.rules.type_list import Weapon

_ANY_RANGE = 9000
"""Further than across the largest table."""
UNSEEN = _ANY_RANGE + 1
_CELL = 16
_HALF_DIAGONAL = 12
_BEARINGS = 256
_PER_RADIAN = _BEARINGS / tau
_RAYS = [(cos(n / _PER_RADIAN - pi), sin(n / _PER_RADIAN - pi)) for n in range(_BEARINGS)]
_CELLS_ACROSS = 36
_HALF_A_UNIT = 35
_AT_THE_EDGE = 2
"""Slowness near the table's edge, where gaps are too narrow for a unit."""
_STEPS = [(x, y, hypot(x, y)) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


@dataclass(frozen=True)
class _Terrain:
    """A cache key that is equal for scenarios with the same terrain."""

    description: str
    scenario: Scenario = field(compare=False)


@lru_cache(maxsize=64)
def shared_terrain(scenario: Scenario) -> Scenario:
    """The first scenario seen with this terrain, so that successive games share the caches."""
    pieces = [
        (kind, grade, s.width, s.points) for kind, grade, s in scenario.terrain + scenario.screens
    ]
    sight = scenario.rules.visibility, ranges_of(scenario)
    return _first(_Terrain(repr((scenario.table, sight, pieces)), scenario))


class Ranges(NamedTuple):
    """The distances at which a list's weapons differ.

    A target's *band* is the shortest range that reaches it: 0 if all do, and `UNSEEN` if none does.
    """

    limits: tuple[int, ...]
    """The furthest centre of a figure in each band."""
    bands: tuple[int, ...]
    gaps: tuple[int, ...]
    """The gaps at which a least range, or an indirect weapon's range, is passed."""

    def rounded(self, gap: float) -> int:
        """The least gap that every weapon treats as it does this one, so that caches hit."""
        return self.gaps[bisect_right(self.gaps, gap, 1) - 1]


@lru_cache(maxsize=16)
def ranges_of(scenario: Scenario) -> Ranges:
    weapons = scenario.types.weapons.values()
    direct = sorted({arm.range or _ANY_RANGE for arm in weapons if not arm.indirect}) or [0]
    beyond = {arm.range + 1 for arm in weapons if arm.indirect and arm.range}
    gaps = sorted({0, *beyond, *(arm.least_range for arm in weapons)})
    return Ranges(tuple(far + BASE for far in direct), (0, *direct[1:], UNSEEN), tuple(gaps))


def reaches(weapon: Weapon, band: int, gap: float) -> bool:
    needed = gap if weapon.indirect else band
    return max(gap, 0) >= weapon.least_range and needed <= (weapon.range or _ANY_RANGE)


@lru_cache(maxsize=32)
def _first(terrain: _Terrain) -> Scenario:
    return terrain.scenario


def cover_of(ground: Scenario, figures: Sequence[Point], firer: Point) -> int:
    """The hits that cover takes off a volley at these figures."""
    covers, half = [], len(figures) // 2
    for figure in figures:
        sure, _, partial_cover = _cell(ground, figure[0] // _CELL, figure[1] // _CELL)
        if partial_cover:
            sure = max(sure, hits_lost(figure_cover(partial_cover, figure, (firer,))))
        covers.append(sure)
        if covers.count(sure) > half:
            return sure
    return sorted(covers)[half]


def slowing_between(ground: Scenario, start: Point, end: Point) -> int:
    """About what the worst terrain on the way takes off a move."""
    (x, y), (u, v) = start, end
    steps = int(hypot(u - x, v - y)) // (2 * _CELL) + 1
    return max(
        _cell(ground, (x + (u - x) * n // steps) // _CELL, (y + (v - y) * n // steps) // _CELL)[1]
        for n in range(steps + 1)
    )


class _Cell(NamedTuple):
    cover: int
    """The cover that every point of the cell has."""
    slows: int
    partial_cover: tuple[Piece, ...]
    """Pieces that give better cover to a part of the cell."""


@lru_cache(maxsize=40_000)
def _cell(ground: Scenario, column: int, row: int) -> _Cell:
    middle = column * _CELL + _CELL // 2, row * _CELL + _CELL // 2
    behind = RADIUS + CLOSE_BEHIND
    box = BoundingBox.around([middle], _HALF_DIAGONAL + behind)
    cover, slows, partial_cover = 0, 0, []
    for piece in ground.terrain:
        shape = piece.shape
        if not shape.box.meets(box):
            continue
        inside = shape.contains(middle)
        if shape.edge_within(middle, _HALF_DIAGONAL + behind * piece.kind.shelters):
            partial_cover.append(piece)
        elif inside:
            cover = max(cover, piece.hits_lost)
        if inside or shape.edge_within(middle, _CELL // 2):
            bridged = piece.kind.water and _is_by_a_bridge(ground, middle)
            slows = max(slows, 0 if bridged else piece.grade.slows)
    return _Cell(cover, slows, tuple(piece for piece in partial_cover if piece.hits_lost > cover))


def _is_by_a_bridge(ground: Scenario, at: Point) -> bool:
    """Whether a unit with its middle here would have a figure on a bridge."""
    shapes = (bridge.shape for bridge in ground.bridges)
    return any(shape.contains(at) or shape.edge_within(at, _HALF_A_UNIT) for shape in shapes)


@lru_cache(maxsize=20_000)
def _is_high(ground: Scenario, column: int, row: int) -> bool:
    return is_on_a_hill(ground.hills, (column * _CELL + _CELL // 2, row * _CELL + _CELL // 2))


class Viewpoint:
    """How far a figure sees on each bearing, to within a base or so."""

    __slots__ = ("_bands", "_ground", "_horizon", "_limits", "_skyline", "_x", "_y")

    def __init__(self, ground: Scenario, at: Point, cell: int = _CELL) -> None:
        """Viewpoints in the same grid cell share a horizon."""
        self._x, self._y = x, y = at
        self._limits, self._bands, _ = ranges_of(ground)
        eye = x - x % cell + cell // 2, y - y % cell + cell // 2
        self._ground = ground
        self._skyline = _horizon(ground, eye, high_only=True) if ground.hills else ()
        """The horizon for a line of sight to or from a hill."""
        is_high = self._skyline and _is_high(ground, x // _CELL, y // _CELL)
        self._horizon = self._skyline if is_high else _horizon(ground, eye)

    def band(self, point: Point) -> int:
        x, y = point[0] - self._x, point[1] - self._y
        far = hypot(x, y)
        if far > self._limits[-1]:
            return UNSEEN
        bearing = int((atan2(y, x) + pi) * _PER_RADIAN + 0.5)
        if far > self._horizon[bearing] and not (
            self._skyline
            and far <= self._skyline[bearing]
            and _is_high(self._ground, point[0] // _CELL, point[1] // _CELL)
        ):
            return UNSEEN
        return self._bands[bisect_left(self._limits, far)]


@lru_cache(maxsize=3072)
def _horizon(ground: Scenario, viewpoint: Point, *, high_only: bool = False) -> Sequence[int]:
    """The sight distance on each bearing. Sight enters a wood or building, and ends on leaving."""
    x, y = viewpoint
    visibility, furthest = ground.rules.visibility, ranges_of(ground).limits[-1]
    horizon = [furthest if visibility is None else min(visibility + BASE, furthest)] * _BEARINGS
    in_range = BoundingBox.around([viewpoint], furthest)
    for piece in ground.high_blockers if high_only else ground.blockers:
        if not piece.shape.box.meets(in_range) or piece.shape.contains(viewpoint):
            continue
        beyond = piece.shape.width / 2
        for (ax, ay), (bx, by) in _clockwise_sides(piece.shape):
            area = (ax - x) * (by - y) - (ay - y) * (bx - x)
            if area <= 0:
                continue
            first = ceil((atan2(ay - y, ax - x) + pi) * _PER_RADIAN)
            last = floor((atan2(by - y, bx - x) + pi) * _PER_RADIAN)
            for n in range(first, first + (last - first + 1) % _BEARINGS):
                dx, dy = _RAYS[n := n % _BEARINGS]
                across = dx * (by - ay) - dy * (bx - ax)
                if across > 0 and (far := area / across + beyond) < horizon[n]:
                    horizon[n] = int(far)
    return array("H", [*horizon, horizon[0]])


@lru_cache(maxsize=1024)
def _clockwise_sides(shape: Shape) -> list[tuple[Point, Point]]:
    """The shape's sides, clockwise. A line's sides are listed in both directions."""

    def backwards() -> Iterator[tuple[Point, Point]]:
        return ((b, a) for a, b in shape.segments)

    if shape.width:
        return [*shape.segments, *backwards()]
    area = sum(a[0] * b[1] - a[1] * b[0] for a, b in shape.segments)
    return list(shape.segments if area > 0 else backwards())


_GridPoint: TypeAlias = tuple[int, int]


class Routes(NamedTuple):
    """Travel times for one type of unit."""

    ground: Scenario
    """With terrain that costs a printed unit the same share of its move."""
    move: int

    def turns(self, start: Point, goal: Point) -> float:
        return turns_to(self.ground, start, goal) * (MOVE / self.move)


def routes_for(state: State, unit: Unit) -> Routes:
    return _routes(ground_for(state, unit), unit.bought.type.move)


@lru_cache(maxsize=64)
def _routes(going: Scenario, move: int) -> Routes:
    if move != MOVE:
        grades = [p.grade._replace(slows=p.grade.slows * MOVE // move) for p in going.terrain]
        pieces = (p._replace(grade=g) for p, g in zip(going.terrain, grades, strict=True))
        going = replace(going, terrain=tuple(pieces))
    return Routes(shared_terrain(going), move)


def turns_to(scenario: Scenario, start: Point, goal: Point) -> float:
    scenario = shared_terrain(scenario)
    size = _cell_size(scenario)
    start, goal = _on_the_table(scenario, start), _on_the_table(scenario, goal)
    delays = _delays(scenario, (goal[0] // size, goal[1] // size))
    (column, east), (row, south) = divmod(start[0], size), divmod(start[1], size)
    # Blending the four corners of the cell avoids plateaus on which a unit would stall.
    west, north = size - east, size - south
    delay = (
        delays[column, row] * west * north
        + delays[column, row + 1] * west * south
        + delays[column + 1, row] * east * north
        + delays[column + 1, row + 1] * east * south
    )
    straight = dist(start, goal)
    # The way round by a bridge may be many times longer than the straight one.
    return (straight + min(delay / size, inf if scenario.rivers else straight)) / MOVE


def way_to(scenario: Scenario, start: Point, goal: Point) -> Point:
    """The point to head for now: the goal, unless a road or a bridge gives a quicker way."""
    if not (scenario.roads or scenario.bridges) or dist(start, goal) <= MOVE / 2:
        return goal
    scenario = shared_terrain(scenario)
    size, (x, y), (u, v) = (
        _cell_size(scenario),
        *(_on_the_table(scenario, p) for p in (start, goal)),
    )
    at, end = (round(x / size), round(y / size)), (u // size, v // size)
    delays, slowness = _delays(scenario, end), _slowness(scenario)

    def cost(step: tuple[int, int, float]) -> float:
        if (cell := (at[0] + step[0], at[1] + step[1])) not in delays:
            return inf
        onward = delays[cell] + _in_the_open(abs(cell[0] - end[0]), abs(cell[1] - end[1]))
        return onward + step[2] * slowness[at]

    for _ in range(MOVE // size + 1):
        across, down, _ = min(_STEPS, key=cost)
        if (at := (at[0] + across, at[1] + down)) == end:
            return goal
    return at[0] * size, at[1] * size


def _on_the_table(scenario: Scenario, point: Point) -> Point:
    """The nearest point on the table. A spot behind a wall at the edge may lie off it."""
    width, depth = scenario.table
    return min(max(point[0], 0), width), min(max(point[1], 0), depth)


def _cell_size(scenario: Scenario) -> int:
    return max(scenario.table) // _CELLS_ACROSS + 1


@lru_cache(maxsize=8)
def _slowness(scenario: Scenario) -> dict[_GridPoint, float]:
    """How many times longer than open ground each corner of the grid takes to cross."""
    size, (width, depth) = _cell_size(scenario), scenario.table
    by_cell = {(x, y): 1.0 for x in range(width // size + 2) for y in range(depth // size + 2)}
    for x, y in by_cell:
        if min(x * size, width - x * size, y * size, depth - y * size) < 2 * _HALF_A_UNIT:
            by_cell[x, y] = _AT_THE_EDGE

    def touching(shape: Shape, below: float = inf) -> Iterator[_GridPoint]:
        west, north, east, south = (int(bound // size) for bound in shape.box)
        for y in range(north - 1, south + 2):
            row = [x for x in range(west - 1, east + 2) if by_cell.get((x, y), inf) < below]
            yield from ((x, y) for x in _touching(shape, row, y, size))

    bridged = {cell for bridge in scenario.bridges for cell in touching(bridge.shape)}
    for kind, grade, shape in scenario.terrain:
        slowness = MOVE / (MOVE - grade.slows)
        for cell in touching(shape, slowness):
            if not (kind.water and cell in bridged):
                by_cell[cell] = slowness
    for cell in {cell for road in scenario.roads for cell in touching(road.shape)}:
        by_cell[cell] = MOVE / (MOVE / by_cell[cell] + ROAD_BONUS)
    return by_cell


def _touching(shape: Shape, row: list[int], y: int, size: int) -> Iterator[int]:
    """The corners of a row at which a unit would touch the shape."""
    reach, down = _HALF_A_UNIT + shape.width / 2, y * size
    sides = [ends for box, ends in shape.sides if box.north - reach <= down <= box.south + reach]
    for x in row:
        point = x * size, down
        inside = isinstance(shape, Outline) and shape.contains(point)
        if inside or any(clearance(point, a, b, reach) <= 0 for a, b in sides):
            yield x


@lru_cache(maxsize=16)
def _links(scenario: Scenario) -> tuple[list[_GridPoint], list[list[tuple[int, float]]]]:
    """The cells, and for each the number of every neighbour with the cost of stepping to it."""
    by_cell = _slowness(scenario)
    numbers = {cell: n for n, cell in enumerate(by_cell)}
    return list(by_cell), [
        [
            (numbers[cell], step * by_cell[cell])
            for dx, dy, step in _STEPS
            if (cell := (x + dx, y + dy)) in by_cell
        ]
        for x, y in by_cell
    ]


@lru_cache(maxsize=96)
def _delays(scenario: Scenario, goal: _GridPoint) -> dict[_GridPoint, float]:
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


@lru_cache(maxsize=256)
def inner_points(outline: Outline) -> list[Point]:
    """Points spread over an outline, well inside it where it is wide enough."""
    west, north, east, south = map(int, outline.box)
    step = max(max(east - west, south - north) // 10, 10)
    grid = [(x, y) for x in range(west, east, step) for y in range(north, south, step)]
    inside = list(filter(outline.contains, grid))
    return list(filter(outline.holds_base, inside)) or inside or list(outline.points)


@lru_cache(maxsize=256)
def middle_of(outline: Outline) -> Point:
    return centre(inner_points(outline))
