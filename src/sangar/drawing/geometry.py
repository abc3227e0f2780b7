"""Plane geometry for pictures. A point is a complex number, x + yj, with y running down."""

from cmath import phase, rect
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, pi, tan
from typing import NamedTuple, TypeAlias

Line: TypeAlias = Sequence[complex]
ARC_STEP = pi / 7


class Station(NamedTuple):
    """A place on a line. `ahead` is one unit long."""

    at: complex
    ahead: complex

    @property
    def left(self) -> complex:
        """The unit vector to the left, which points outwards on a clockwise ring."""
        return self.ahead * -1j


def heading(degrees: float) -> complex:
    """One unit, so many degrees clockwise from east."""
    return rect(1, degrees * pi / 180)


def closed(ring: Line) -> list[complex]:
    return [*ring, ring[0]]


def length(line: Line) -> float:
    return sum(abs(b - a) for a, b in pairwise(line))


def middle(points: Line) -> complex:
    return sum(points) / len(points)


def bounds(points: Line) -> tuple[complex, complex]:
    """The top left and bottom right corners."""
    xs, ys = [p.real for p in points], [p.imag for p in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def clockwise(ring: Line) -> list[complex]:
    twice_area = sum((a.conjugate() * b).imag for a, b in pairwise(closed(ring)))
    return list(ring if twice_area >= 0 else reversed(ring))


def stations(line: Line, step: float) -> Iterator[Station]:
    """Places `step` apart, from half a step along the line."""
    along = step / 2
    for a, b in pairwise(line):
        whole = abs(b - a)
        while along < whole:
            ahead = (b - a) / whole
            yield Station(a + ahead * along, ahead)
            along += step
        along -= whole


def grown(ring: Line, by: float) -> list[complex]:
    """A clockwise ring with its sides moved outwards, or inwards when `by` is negative."""
    corners = [b for a, b in pairwise(closed(ring)) if a != b]
    if not corners:
        return [ring[0] + by * heading(degrees) for degrees in range(0, 360, 30)]
    around = [corners[-1], *corners, corners[0]]
    return [
        point
        for before, at, after in zip(around, corners, around[2:], strict=False)
        for point in _corner(at, at - before, after - at, by)
    ]


def thickened(line: Line, width: float) -> list[complex]:
    """The clockwise ring round a line with that width and round ends."""
    return grown([*line, *reversed(line[1:-1])], width / 2)


def rows(ring: Line, gap: float) -> Iterator[Line]:
    """The stretches inside a ring of level lines about `gap` apart."""
    top, bottom = (corner.imag for corner in bounds(ring))
    count = max(1, round((bottom - top) / gap))
    for row in range(count):
        y = top + (bottom - top) * (row + 0.5) / count
        xs = sorted(
            a.real + (b - a).real * (y - a.imag) / (b - a).imag
            for a, b in pairwise(closed(ring))
            if (a.imag > y) != (b.imag > y)
        )
        for west, east in zip(xs[::2], xs[1::2], strict=True):
            yield complex(west, y), complex(east, y)


def _corner(at: complex, coming: complex, going: complex, by: float) -> Iterable[complex]:
    out = coming / abs(coming) * -1j * by
    turn = phase(going / coming)
    if abs(turn) > pi - 1e-9:
        turn = pi  # the end of a line, which rounding may turn either way
    if turn * by > 0 and abs(turn) > ARC_STEP:
        steps = ceil(abs(turn) / ARC_STEP)
        return [at + out * rect(1, turn * n / steps) for n in range(steps + 1)]
    if abs(by * tan(turn / 2)) <= min(abs(coming), abs(going)):
        return [at + out * complex(1, tan(turn / 2))]
    return [at + out, at, at + out * rect(1, turn)]
