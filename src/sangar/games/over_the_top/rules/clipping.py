"""What is left of a shape when a rectangle is cut out of it. New corners are whole millimetres."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from sangar.games.over_the_top.rules.measuring import BoundingBox, Point
from sangar.games.over_the_top.rules.shapes import Outline, Shape, Strip


class _Half(NamedTuple):
    """The ground on one side of a line that runs along an axis."""

    axis: int
    bound: int
    sign: int

    def holds(self, point: Point) -> bool:
        """The line itself belongs to the half with the greater coordinates."""
        return (point[self.axis] >= self.bound) == (self.sign > 0)

    def crossing(self, a: Point, b: Point) -> Point:
        along = round(self.along(a, b))
        return (along, self.bound) if self.axis else (self.bound, along)

    def along(self, a: Point, b: Point, offset: Fraction = Fraction(0)) -> Fraction:
        """Where a segment crosses the line, once the line is moved by `offset`."""
        across, other = self.axis, 1 - self.axis
        share = (self.bound + offset - a[across]) / (b[across] - a[across])
        return a[other] + share * (b[other] - a[other])


def cut(shape: Shape, box: BoundingBox) -> list[Shape]:
    """The parts of the shape that lie outside the box."""
    if not shape.box.meets(box):
        return [shape]
    # A strip's round ends must stay out of the box too.
    west, north, east, south = map(round, box.grown(shape.width / 2))
    halves = _Half(0, west, -1), _Half(0, east, 1), _Half(1, north, -1), _Half(1, south, 1)
    clip = _lines_in if shape.width else _outlines_in
    kept: list[list[Point]] = []
    rest = [list(shape.points)]
    for half in halves:
        kept += (part for points in rest for part in clip(points, half))
        rest = [part for points in rest for part in clip(points, half._replace(sign=-half.sign))]
    parts = ([point for point, _ in groupby(points)] for points in kept)
    if shape.width:
        return [Strip(points, shape.width) for points in parts if len(points) > 1]
    return [Outline(points) for points in parts if len(points) > 2]


def _lines_in(points: Sequence[Point], half: _Half) -> Iterator[list[Point]]:
    run = [points[0]] if half.holds(points[0]) else []
    for a, b in pairwise(points):
        if half.holds(a) != half.holds(b):
            run.append(half.crossing(a, b))
        if half.holds(b):
            run.append(b)
        elif run:
            yield run
            run = []
    if run:
        yield run


def _outlines_in(points: Sequence[Point], half: _Half) -> Iterator[list[Point]]:
    outside = next((n for n, point in enumerate(points) if not half.holds(point)), None)
    if outside is None:
        yield list(points)
        return
    ring = [*points[outside:], *points[: outside + 1]]
    runs = list(_lines_in(ring, half))
    # Run n enters at crossing 2n and leaves at 2n + 1. In order along the line, the crossings
    # pair off as the ends of the new sides. The offset keeps any two from being equal.
    sides = [(a, b) for a, b in pairwise(ring) if half.holds(a) != half.holds(b)]
    order = sorted(range(len(sides)), key=lambda n: half.along(*sides[n], Fraction(-1, 2)))
    partner = {n: order[place ^ 1] for place, n in enumerate(order)}
    unused = dict(enumerate(runs))
    while unused:
        n, outline = next(iter(unused)), []
        while n in unused:
            outline += unused.pop(n)
            n = partner[2 * n + 1] // 2
        yield outline
