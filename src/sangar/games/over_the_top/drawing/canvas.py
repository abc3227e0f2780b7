"""Shared tools for painting terrain. Lengths are millimetres of table."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt

from sangar.drawing.geometry import (
    Line,
    Station,
    bounds,
    clockwise,
    closed,
    grown,
    length,
    rows,
    stations,
    thickened,
)
from sangar.drawing.paths import pair, polygon, start_of
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, element, join
from sangar.games.over_the_top.rules.shapes import Shape, Strip

INK = "#1f1810"
SUNLIGHT = "#fff3d2"
SHADOW = 0.65 + 0.76j
"""Where the shadow of something one millimetre high falls."""
MOST_CROSSINGS = 10_000
"""The most crossings of rows with outlines' sides that one kind of terrain may compute."""
FEW_MARKS = 150
SMALLEST_SQUARE, MOST_SQUARES_ACROSS = 300, 8


class Stencil:
    """Path data that is written once and painted many times."""

    def __init__(self, id: str) -> None:
        self.id = id

    def fill(self, paint: str, opacity: float | None = None, height: float = 0) -> Markup:
        """Fills the path. With a height, it is painted where its shadow would fall."""
        return self._use(height, fill=paint, fill_opacity=opacity)

    def stroke(
        self,
        paint: str,
        width: float,
        opacity: float | None = None,
        height: float = 0,
        dashes: str | None = None,
    ) -> Markup:
        return self._use(
            height,
            fill="none",
            stroke=paint,
            stroke_width=width,
            stroke_opacity=opacity,
            stroke_dasharray=dashes,
        )

    def _use(self, height: float, **paint: str | float | None) -> Markup:
        shift = f"translate({pair(SHADOW * height)})" if height else None
        return element("use", href=f"#{self.id}", transform=shift, **paint)


class Canvas:
    """One picture's SVG definitions and its random numbers."""

    def __init__(self, rng: SeededRandom) -> None:
        self.rng = rng
        self.definitions: list[Markup] = []

    def define(self, tag: str, *children: str, **attributes: str) -> str:
        """The id of a new definition."""
        id = f"d{len(self.definitions)}"
        self.definitions.append(element(tag, *children, id=id, **attributes))
        return id

    def stencil(self, paths: Iterable[str]) -> Stencil:
        return Stencil(self.define("path", d="".join(paths)))

    def scattered(self, marks: Iterable[str]) -> Stencil:
        """Many small marks, with a path for each square of table that has some.

        A browser paints in tiles, and works through all of any path that touches one.
        """
        placed = [(start_of(mark), mark) for mark in marks]
        if len(placed) < FEW_MARKS:
            return self.stencil(mark for _, mark in placed)
        first, last = bounds([at for at, _ in placed])
        side = max(SMALLEST_SQUARE, abs(last - first) / MOST_SQUARES_ACROSS)
        squares: dict[tuple[float, float], list[str]] = {}
        for at, mark in placed:
            squares.setdefault((at.real // side, at.imag // side), []).append(mark)
        paths = (element("path", d="".join(square)) for square in squares.values())
        return Stencil(self.define("g", *paths))

    def area(self, shapes: Sequence[Shape], margin: float = 0) -> Stencil:
        """The ground that the rules give to these shapes, with a margin added or taken off."""
        return self.stencil(polygon(edge(shape, margin)) for shape in shapes)

    def clipped(self, area: Stencil, *children: str) -> Markup:
        clip = self.define("clipPath", element("use", href=f"#{area.id}"))
        return element("g", *children, clip_path=f"url(#{clip})")

    def solids(
        self, marks: Iterable[str], width: float, colours: Sequence[str], *, square: bool = False
    ) -> Markup:
        """Strokes drawn as solid objects: shadowed, outlined, lit, and in mixed colours."""
        heaps: dict[str, list[str]] = {}
        for mark in marks:
            heaps.setdefault(self.rng.pick(colours), []).append(mark)
        stencils = {colour: self.scattered(heap) for colour, heap in heaps.items()}
        shadows = (s.stroke(INK, width * 1.1, 0.4, width * 0.3) for s in stencils.values())
        bodies = (
            join(
                stencil.stroke(INK, width + 0.8, 0.55),
                stencil.stroke(colour, width),
                stencil.stroke(SUNLIGHT, width * 0.5, 0.16, -width * 0.18),
            )
            for colour, stencil in stencils.items()
        )
        return element("g", *shadows, *bodies, stroke_linecap="butt" if square else None)

    def scatter(
        self, shapes: Sequence[Shape], gap: float, most: int, margin: float = 0
    ) -> Iterator[complex]:
        """Points about `gap` apart, `margin` or more inside outlines, and along lines."""
        spines = [points(shape) for shape in shapes if isinstance(shape, Strip)]
        for station in along(spines, gap * 0.7, most):
            yield station.at + self.rng.nudge(max(0, 8 - margin))
        outlines = [shape for shape in shapes if not isinstance(shape, Strip)]
        boxes = [bounds(points(shape)) for shape in outlines]
        gap = max(gap, sqrt(sum((b - a).real * (b - a).imag for a, b in boxes) / most))
        for shape, (first, last) in zip(outlines, boxes, strict=True):
            for spot in self._uneven_grid(first, last, gap):
                point = round(spot.real), round(spot.imag)
                if shape.contains(point) and not shape.edge_within(point, margin):
                    yield spot

    def _uneven_grid(self, first: complex, last: complex, gap: float) -> Iterator[complex]:
        size = last - first
        columns, lines = round(size.real / gap), round(size.imag / gap)
        for column in range(columns):
            for line in range(lines):
                x, y = size.real * (column + 0.5) / columns, size.imag * (line + 0.5) / lines
                yield first + complex(x, y) + self.rng.nudge(gap * 0.5)


def points(shape: Shape) -> list[complex]:
    return [complex(x, y) for x, y in shape.points]


def edge(shape: Shape, margin: float = 0) -> list[complex]:
    """The clockwise ring round a shape, `margin` outside it."""
    if isinstance(shape, Strip):
        return thickened(points(shape), max(1, shape.width + 2 * margin))
    ring = clockwise(points(shape))
    return grown(ring, margin) if margin else ring


def lanes(shapes: Sequence[Shape], gap: float) -> list[Line]:
    """A line's own course, and rows across an outline."""
    found: list[Line] = []
    sides = sum((shape.box.south - shape.box.north) * len(shape.points) for shape in shapes)
    gap = max(gap, sides / MOST_CROSSINGS)
    for shape in shapes:
        if isinstance(shape, Strip):
            found.append(points(shape))
        else:
            found += rows(points(shape), gap)
    return found


def along(lines: Sequence[Line], step: float, most: int) -> list[Station]:
    """Places `step` apart, or further where there would be more than about `most`."""
    step = max(step, sum(map(length, lines)) / most)
    return [station for line in lines for station in stations(line, step)]


def around(shapes: Sequence[Shape], margin: float, step: float, most: int) -> list[Station]:
    return along([closed(edge(shape, margin)) for shape in shapes], step, most)
