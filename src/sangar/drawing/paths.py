"""Path data. Paths join by adding their strings, so many marks can share one element."""

import re
from itertools import pairwise

from sangar.drawing.geometry import Line, closed
from sangar.drawing.svg import number


def pair(point: complex, places: int = 1) -> str:
    return f"{number(point.real, places)} {number(point.imag, places)}"


def polyline(line: Line, places: int = 1) -> str:
    return "M" + " ".join(pair(point, places) for point in line)


def polygon(ring: Line, places: int = 1) -> str:
    return polyline(ring, places) + "z"


def curve(line: Line, places: int = 1) -> str:
    """A smooth line between the same ends, which cuts every corner."""
    if len(line) < 3:
        return polyline(line, places)
    ends = [*((a + b) / 2 for a, b in pairwise(line[1:-1])), line[-1]]
    return _bends(line[0], line[1:-1], ends, places)


def loop(ring: Line, places: int = 1) -> str:
    """A smooth ring through the middle of every side."""
    ends = [(a + b) / 2 for a, b in pairwise(closed(ring))]
    return _bends(ends[-1], ring, ends, places) + "z"


def dash(centre: complex, span: complex = 0, places: int = 1) -> str:
    """A short stroke about a point. With no span and round ends it is a dot."""
    return f"M{pair(centre - span / 2, places)}l{pair(span, places)}"


def disc(centre: complex, radius: float) -> str:
    arc = f"a{number(radius)} {number(radius)} 0 1 1 "
    across = number(2 * round(radius, 1))
    return f"M{pair(centre - radius)}{arc}{across} 0{arc}-{across} 0z"


def start_of(path: str) -> complex:
    x, y = re.findall(r"-?[\d.]+", path)[:2]
    return complex(float(x), float(y))


def _bends(start: complex, corners: Line, ends: Line, places: int) -> str:
    points = (point for bend in zip(corners, ends, strict=True) for point in bend)
    return f"M{pair(start, places)}Q" + " ".join(pair(point, places) for point in points)
