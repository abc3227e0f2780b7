"""The shapes of terrain, zones and objectives: outlines and strips."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import combinations, pairwise

from sangar.games.over_the_top.rules.measuring import RADIUS, BoundingBox, Point, clearance


class Shape(ABC):
    def __init__(self, points: Sequence[Point], *, closed: bool, width: int) -> None:
        self.points = tuple(points)
        self.width = width
        self.segments = tuple(pairwise((*points, points[0]) if closed else points))
        self.box = BoundingBox.around(points, width / 2)
        self.sides = tuple((BoundingBox.around(ends), ends) for ends in self.segments)
        """Each segment with its bounds."""

    @abstractmethod
    def contains(self, point: Point) -> bool:
        """Whether the point is inside or on the edge."""

    @abstractmethod
    def touched_by(self, start: Point, end: Point) -> bool:
        """Whether any point of the segment is inside or on the edge."""

    @abstractmethod
    def pierced_by(self, start: Point, end: Point) -> bool:
        """Whether a segment with both ends outside passes through the inside."""

    def edge_within(self, point: Point, reach: float) -> bool:
        """Whether a point outside is `reach` or less from the edge."""
        reach += self.width / 2
        x, y = point
        for (west, north, east, south), (a, b) in self.sides:
            near = west - reach <= x <= east + reach and north - reach <= y <= south + reach
            if near and clearance(point, a, b, reach) <= 0:
                return True
        return False

    def _misses_box(self, start: Point, end: Point) -> bool:
        west, north, east, south = self.box
        (x, y), (u, v) = start, end
        return (
            (x < west and u < west)
            or (x > east and u > east)
            or (y < north and v < north)
            or (y > south and v > south)
        )


class Strip(Shape):
    """A line with a width and round ends."""

    def __init__(self, points: Sequence[Point], width: int) -> None:
        super().__init__(points, closed=False, width=width)

    def contains(self, point: Point) -> bool:
        west, north, east, south = self.box
        in_box = west <= point[0] <= east and north <= point[1] <= south
        return in_box and self.edge_within(point, 0)

    def touched_by(self, start: Point, end: Point) -> bool:
        return self._least_clearance(start, end) <= 0

    def pierced_by(self, start: Point, end: Point) -> bool:
        return self._least_clearance(start, end) < 0

    def _least_clearance(self, start: Point, end: Point) -> float:
        least = 1.0
        if self._misses_box(start, end):
            return least
        half = self.width / 2
        west, north, east, south = BoundingBox.around((start, end), half)
        for a, b in self.segments:
            if (a[0] < west and b[0] < west) or (a[0] > east and b[0] > east):
                continue
            if (a[1] < north and b[1] < north) or (a[1] > south and b[1] > south):
                continue
            if _cross(start, end, a, b):
                return -1
            least = min(least, _ends_clearance(start, end, a, b, half))
            if least < 0:
                break
        return least


class Outline(Shape):
    """A polygon that does not cross itself."""

    def __init__(self, points: Sequence[Point]) -> None:
        super().__init__(points, closed=True, width=0)

    def contains(self, point: Point) -> bool:
        west, north, east, south = self.box
        x, y = point
        in_box = west <= x <= east and north <= y <= south
        return in_box and (self._encloses(x, y) or self.edge_within(point, 0))

    def holds_base(self, figure: Point) -> bool:
        return self.contains(figure) and all(
            clearance(figure, a, b, RADIUS) >= 0 for a, b in self.segments
        )

    def touched_by(self, start: Point, end: Point) -> bool:
        if self._misses_box(start, end):
            return False
        return self.contains(start) or any(_meet(start, end, a, b) for a, b in self.segments)

    def pierced_by(self, start: Point, end: Point) -> bool:
        if self._misses_box(start, end):
            return False
        # Sight asks this very often, so which side each corner lies on is worked out only once.
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        asides = [dx * (v - y) - dy * (u - x) for u, v in (*self.points, self.points[0])]
        for n, (a, b) in enumerate(self.segments):
            if asides[n] * asides[n + 1] < 0 and _turn(a, b, start) * _turn(a, b, end) < 0:
                return True
        if all(asides):
            return False
        # It can still slip in at one corner and out at another.
        corners = sorted(p for p in self.points if clearance(p, start, end, 0) == 0)
        return any(
            self._encloses((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) and not self._is_side(p, q)
            for p, q in pairwise(corners)
        )

    def is_simple(self) -> bool:
        """Whether it encloses some ground and its sides meet only at their shared corners."""
        sides, last = self.segments, len(self.segments) - 1
        if last <= 2:
            return last == 2 and _turn(*self.points) != 0
        return not any(
            _meet(*sides[i], *sides[j])
            for i, j in combinations(range(last + 1), 2)
            if j - i not in (1, last)
        )

    def _is_side(self, p: Point, q: Point) -> bool:
        return (p, q) in self.segments or (q, p) in self.segments

    def _encloses(self, x: float, y: float) -> bool:
        """Even-odd test. A point on the edge may go either way."""
        inside = False
        for (ax, ay), (bx, by) in self.segments:
            if (ay > y) != (by > y):
                side = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
                inside ^= (side > 0) == (by > ay)
        return inside


def _turn(a: Point, b: Point, c: Point) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether two segments cross away from their ends."""
    return _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0


def _ends_clearance(a: Point, b: Point, c: Point, d: Point, reach: float) -> float:
    """Segments that do not cross come closest at one of their four ends."""
    return min(
        clearance(a, c, d, reach),
        clearance(b, c, d, reach),
        clearance(c, a, b, reach),
        clearance(d, a, b, reach),
    )


def _meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    first, second = _turn(a, b, c) * _turn(a, b, d), _turn(c, d, a) * _turn(c, d, b)
    if first > 0 or second > 0:
        return False
    return (first < 0 and second < 0) or _ends_clearance(a, b, c, d, 0) == 0
