"""Points, bases and gaps.

Distances are compared squared. Every length here is a whole or half millimetre, so the squares
are exact even as floats, and no ruling depends on rounding.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple, TypeAlias

from sangar.core import Refusal

Point: TypeAlias = tuple[int, int]
Vector: TypeAlias = tuple[int, int]

BASE = 25
RADIUS = BASE / 2


class Table(NamedTuple):
    width: int
    depth: int

    def holds(self, figure: Point) -> bool:
        x, y = figure
        return RADIUS <= x <= self.width - RADIUS and RADIUS <= y <= self.depth - RADIUS


class BoundingBox(NamedTuple):
    """Bounds, for ruling things out cheaply."""

    west: float
    north: float
    east: float
    south: float

    @classmethod
    def around(cls, points: Iterable[Point], margin: float = 0) -> "BoundingBox":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def meets(self, other: "BoundingBox") -> bool:
        west, north, east, south = other
        return self[0] <= east and west <= self[2] and self[1] <= south and north <= self[3]

    def grown(self, by: float) -> "BoundingBox":
        west, north, east, south = self
        return BoundingBox(west - by, north - by, east + by, south + by)

    def select(self, points: Iterable[Point]) -> list[Point]:
        west, north, east, south = self
        return [p for p in points if west <= p[0] <= east and north <= p[1] <= south]


@lru_cache(maxsize=2048)
def bounds(figures: tuple[Point, ...]) -> BoundingBox:
    """The bounding box of a unit's figures. Cached, since most units stand still."""
    return BoundingBox.around(figures)


def distance2(a: Point, b: Point) -> int:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy


def within(a: Point, b: Point, reach: int) -> bool:
    """Whether the gap between two bases is `reach` or less."""
    dx, dy, reach = a[0] - b[0], a[1] - b[1], reach + BASE
    return dx * dx + dy * dy <= reach * reach


def gap(a: Point, b: Point) -> float:
    """The gap between two bases, as a float for display. Rulings use `within`."""
    return sqrt(distance2(a, b)) - BASE


def nearest(to: Point, figures: Iterable[Point]) -> Point:
    x, y = to
    return min(figures, key=lambda f: (f[0] - x) * (f[0] - x) + (f[1] - y) * (f[1] - y))


def vector(start: Point, end: Point) -> Vector:
    return end[0] - start[0], end[1] - start[1]


def length(v: Vector) -> float:
    return sqrt(v[0] * v[0] + v[1] * v[1])


def scaled(v: Vector, to: float) -> Vector:
    """The vector with that length, to the nearest millimetre."""
    whole = length(v)
    return round(v[0] * to / whole), round(v[1] * to / whole)


def moved(point: Point, by: Vector) -> Point:
    return point[0] + by[0], point[1] + by[1]


def centre(figures: Sequence[Point]) -> Point:
    xs, ys = zip(*figures, strict=True)
    return round(sum(xs) / len(xs)), round(sum(ys) / len(ys))


def clearance(point: Point, start: Point, end: Point, reach: float) -> float:
    """Below, at or above zero as the segment passes inside, at or beyond `reach` of the point."""
    px, py = point[0] - start[0], point[1] - start[1]
    dx, dy = end[0] - start[0], end[1] - start[1]
    along, whole = px * dx + py * dy, dx * dx + dy * dy
    if along <= 0:
        return px * px + py * py - reach * reach
    if along >= whole:
        return distance2(point, end) - reach * reach
    across = px * dy - py * dx
    return across * across - reach * reach * whole


def overlaps(figure: Point, others: Iterable[Point]) -> bool:
    x, y = figure
    for u, v in others:
        if -BASE < x - u < BASE and (x - u) * (x - u) + (y - v) * (y - v) < BASE * BASE:
            return True
    return False


def check_standing(table: Table, figures: Sequence[Point], others: Iterable[Point]) -> None:
    """Refuse figures that would leave the table, or overlap each other or `others`."""
    if not all(map(table.holds, figures)):
        raise Refusal("measuring", "ott.refusal.off-table")
    taken = BoundingBox.around(figures, BASE).select(others)
    for figure in figures:
        if overlaps(figure, taken):
            raise Refusal("measuring", "ott.refusal.overlap")
        taken.append(figure)
