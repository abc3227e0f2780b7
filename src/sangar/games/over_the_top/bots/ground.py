"""Cover and sight, laid out to be asked thousands of times a turn.

All that is remembered here follows from the terrain alone, so it never changes a choice.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import atan2, ceil, cos, floor, hypot, pi, sin, tau
from typing import NamedTuple

from sangar.games.over_the_top.rules.army import WEAPONS
from sangar.games.over_the_top.rules.cover import CLOSE_BEHIND, figure_cover, hits_lost
from sangar.games.over_the_top.rules.measuring import BASE, RADIUS, BoundingBox, Point
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Shape
from sangar.games.over_the_top.rules.terrain import Piece

RANGES = sorted(weapon.range for weapon in WEAPONS.values() if weapon.range)
"""A gap's *band* is how many of these it exceeds."""
UNSEEN = len(RANGES)

_BANDS = [reach + BASE for reach in RANGES]
_FAR = _BANDS[-1]
_CELL = 16
_TO_A_CORNER = 12
_BEARINGS = 256
_PER_RADIAN = _BEARINGS / tau
_RAYS = [(cos(n / _PER_RADIAN - pi), sin(n / _PER_RADIAN - pi)) for n in range(_BEARINGS)]


@dataclass(frozen=True)
class _Terrain:
    """Equal for scenarios on the same ground."""

    description: str
    scenario: Scenario = field(compare=False)


@lru_cache(maxsize=8)
def same_ground(scenario: Scenario) -> Scenario:
    """The first scenario met on this ground, so that a run of games shares what is remembered."""
    pieces = [(kind, grade, s.width, s.points) for kind, grade, s in scenario.terrain]
    return _first(_Terrain(repr((scenario.table, scenario.rules.visibility, pieces)), scenario))


@lru_cache(maxsize=8)
def _first(terrain: _Terrain) -> Scenario:
    return terrain.scenario


def cover_of(ground: Scenario, figures: Sequence[Point], firer: Point) -> int:
    """The hits that a unit standing so would take off a volley."""
    covers, half = [], len(figures) // 2
    for figure in figures:
        sure, _, doubtful = _cell(ground, figure[0] // _CELL, figure[1] // _CELL)
        if doubtful:
            sure = max(sure, hits_lost(figure_cover(doubtful, figure, (firer,))))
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
    """What every point in it has."""
    slows: int
    doubtful: tuple[Piece, ...]
    """Better cover, that a part of it may have."""


@lru_cache(maxsize=40_000)
def _cell(ground: Scenario, column: int, row: int) -> _Cell:
    middle = column * _CELL + _CELL // 2, row * _CELL + _CELL // 2
    behind = RADIUS + CLOSE_BEHIND
    box = BoundingBox.around([middle], _TO_A_CORNER + behind)
    cover, slows, doubtful = 0, 0, []
    for piece in ground.terrain:
        shape = piece.shape
        if not shape.box.meets(box):
            continue
        inside = shape.contains(middle)
        if shape.edge_within(middle, _TO_A_CORNER + behind * piece.kind.shelters):
            doubtful.append(piece)
        elif inside:
            cover = max(cover, piece.hits_lost)
        if inside or shape.edge_within(middle, _CELL // 2):
            slows = max(slows, piece.grade.slows)
    return _Cell(cover, slows, tuple(piece for piece in doubtful if piece.hits_lost > cover))


class Eye:
    """How far a figure sees on each bearing, to within a base or so."""

    __slots__ = ("_horizon", "_x", "_y")

    def __init__(self, ground: Scenario, at: Point, cell: int = _CELL) -> None:
        """Eyes in one cell share a horizon."""
        self._x, self._y = x, y = at
        self._horizon = _horizon(ground, (x - x % cell + cell // 2, y - y % cell + cell // 2))

    def band(self, point: Point) -> int:
        x, y = point[0] - self._x, point[1] - self._y
        far = hypot(x, y)
        if far > _FAR or far > self._horizon[int((atan2(y, x) + pi) * _PER_RADIAN + 0.5)]:
            return UNSEEN
        return bisect_left(_BANDS, far)


@lru_cache(maxsize=3072)
def _horizon(ground: Scenario, eye: Point) -> Sequence[int]:
    """Sight goes into a wood or a building, and ends where it would come out again."""
    x, y = eye
    visibility = ground.rules.visibility
    horizon = [_FAR if visibility is None else min(visibility + BASE, _FAR)] * _BEARINGS
    in_range = BoundingBox.around([eye], _FAR)
    for piece in ground.blockers:
        if not piece.shape.box.meets(in_range) or piece.shape.contains(eye):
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
    """Seen from outside, those that run clockwise are its far sides. A line has both."""

    def backwards() -> Iterator[tuple[Point, Point]]:
        return ((b, a) for a, b in shape.segments)

    if shape.width:
        return [*shape.segments, *backwards()]
    area = sum(a[0] * b[1] - a[1] * b[0] for a, b in shape.segments)
    return list(shape.segments if area > 0 else backwards())
