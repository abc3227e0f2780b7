"""The terrain of a generated table. A place is a complex number of centimetres."""

from collections.abc import Callable, Sequence
from functools import cached_property

from sangar.core import JsonObject
from sangar.drawing.geometry import Line, bounds, heading, middle
from sangar.drawing.randomness import SeededRandom
from sangar.games.over_the_top.rules.measuring import BoundingBox
from sangar.games.over_the_top.rules.shapes import Outline, Shape, Strip
from sangar.games.over_the_top.rules.terrain import KINDS

SIZE = 180 + 120j
CENTRE = SIZE / 2
TRIES = 40


class Feature:
    """A piece of terrain, to the millimetre."""

    def __init__(self, kind: str, places: Line, *, is_line: bool = False) -> None:
        self.kind, self.is_line = kind, is_line
        self.places = [complex(*point) for point in coordinates(places)]

    @cached_property
    def shape(self) -> Shape:
        points = [(round(place.real * 10), round(place.imag * 10)) for place in self.places]
        return Strip(points, KINDS[self.kind].strip_width) if self.is_line else Outline(points)

    def mirrored(self) -> "Feature":
        return Feature(self.kind, opposite(self.places), is_line=self.is_line)

    def is_near(self, other: "Feature", gap: float) -> bool:
        mine, theirs = self.shape, other.shape
        if not BoundingBox.around(mine.points, mine.width / 2 + gap * 10).meets(theirs.box):
            return False
        return any(theirs.touched_by(*side) for side in mine.segments) or any(
            b.contains(point) or b.edge_within(point, gap * 10 + a.width / 2)
            for a, b in ((mine, theirs), (theirs, mine))
            for point in a.points
        )

    def entry(self) -> JsonObject:
        return {"kind": self.kind, "line" if self.is_line else "outline": coordinates(self.places)}


class Landscape:
    """A table's terrain. A `symmetrical` one is the same after a half turn of the usual table."""

    def __init__(self, size: complex = SIZE, *, symmetrical: bool = True) -> None:
        self._size, self._symmetrical = size, symmetrical
        self.features: list[Feature] = []

    def lay(self, *features: Feature) -> None:
        """Adds each feature and any mirror image, unless that is the feature itself."""
        for feature in features:
            images = (m for m in self._images(feature) if set(m.places) != set(feature.places))
            self.features += [feature, *images]

    def _images(self, feature: Feature) -> list[Feature]:
        return [feature.mirrored()] if self._symmetrical else []

    def fits(self, feature: Feature, gap: float) -> bool:
        first, last = bounds(feature.places)
        room = self._size - last
        return min(first.real, first.imag, room.real, room.imag) >= 1 and not any(
            feature.is_near(other, gap) for other in (*self._images(feature), *self.features)
        )

    def scatter(self, count: int, make: Callable[[], Feature], gap: float = 3) -> None:
        """Adds up to `count` features or pairs, each `gap` clear of everything else."""
        for _ in range(count):
            attempts = (make() for _ in range(TRIES))
            if found := next((feature for feature in attempts if self.fits(feature, gap)), None):
                self.lay(found)


def opposite(places: Line) -> list[complex]:
    return [SIZE - place for place in places]


def coordinates(places: Line) -> list[list[float]]:
    return [[round(place.real, 1), round(place.imag, 1)] for place in places]


def line(kind: str, places: Line) -> Feature:
    return Feature(kind, places, is_line=True)


def zigzag(chance: SeededRandom, start: complex, end: complex) -> Feature:
    """A fire trench: long bays to the left of its course, with a traverse between them."""
    bays = max(1, round(abs(end - start) / 24))
    step = (end - start) / (bays - 0.3)
    back = step / abs(step) * 2.2j
    corners = ((0, -back), (0.46, -back), (0.62, back), (0.84, back))
    places = [
        start + step * (bay + share) + side + chance.nudge(0.7)
        for bay in range(bays)
        for share, side in corners
    ]
    return line("trench", places[:-1])


def wander(
    chance: SeededRandom, kind: str, start: complex, end: complex, sway: float = 1
) -> Feature:
    """A line between two places that swings from side to side."""
    legs = max(2, round(abs(end - start) / 9))
    across = (end - start) / abs(end - start) * 1j * sway
    bends = (
        start + (end - start) * n / legs + across * (-1) ** n * chance.between(0.3, 1)
        for n in range(1, legs)
    )
    return line(kind, [start, *bends, end])


def crater(chance: SeededRandom, at: complex, radius: float) -> Feature:
    return _outline("crater", at, chance.blob(0, radius, _crater_corners(radius), 0.045))


def _crater_corners(radius: float) -> int:
    if radius < 5:
        return 12
    return 16 if radius < 8 else 20


def patch(chance: SeededRandom, kind: str, at: complex, radius: float) -> Feature:
    """A wood or mire with a lobed edge, longer from west to east."""
    lobes = [(n, chance.between(0, 360), chance.between(0.15, 0.4) / n) for n in (2, 3, 4, 5)]
    lean, ring = chance.turn(25), []
    for degrees in range(0, 360, 15):
        spoke = heading(degrees) * radius
        for n, shift, depth in lobes:
            spoke *= 1 + depth * heading(n * degrees + shift).real
        ring.append(complex(spoke.real * 1.25, spoke.imag * 0.8) * lean)
    return _outline(kind, at, ring)


def house(at: complex, size: complex, facing: complex, *, winged: bool = False) -> Feature:
    """A plain house, or one in the shape of an L."""
    wing = (1 + 0.3j, 0.1 + 0.3j, 0.1 + 1j) if winged else (1 + 1j,)
    return _outline("building", at, _plan((-1 - 1j, 1 - 1j, *wing, -1 + 1j), size, facing))


def church(at: complex, size: complex, facing: complex) -> Feature:
    half = (-1 - 0.6j, -0.3 - 0.6j, -0.3 - 1j, 0.3 - 1j, 0.3 - 0.6j, 1 - 0.6j)
    return _outline("building", at, _plan([*half, *(-p for p in half)], size, facing))


def pillbox(at: complex, facing: complex) -> Feature:
    """Room for six figures, with its cut corners to the south before it is turned."""
    corners = (-1 - 1j, 1 - 1j, 1 + 0.3j, 0.5 + 1j, -0.5 + 1j, -1 + 0.3j)
    return _outline("pillbox", at, _plan(corners, 12 + 9j, facing))


def surroundings(feature: Feature, margin: float = 1.5) -> list[complex]:
    """An objective's outline: the box round a feature, with its corners cut."""
    first, last = bounds(feature.places)
    half = (1 - 0.65j, 1 + 0.65j, 0.65 + 1j, -0.65 + 1j)
    size = last - first + 2 * margin * (1 + 1j)
    ring = _plan([*half, *(-p for p in half)], size, 1)
    return _outline(feature.kind, middle([first, last]), ring).places


def _plan(corners: Sequence[complex], size: complex, facing: complex) -> list[complex]:
    return [complex(p.real * size.real, p.imag * size.imag) / 2 * facing for p in corners]


def _outline(kind: str, at: complex, ring: Line) -> Feature:
    """An area around `at`. On the centre of the table, it is made symmetrical."""
    feature = Feature(kind, [at + spoke for spoke in ring])
    if abs(at - CENTRE) > 0.01:
        return feature
    half = feature.places[: len(ring) // 2]
    return Feature(kind, [*half, *opposite(half)])
