"""Where figures stand to have a piece's cover, and the tidy ways to arrange them there."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from math import ceil, dist, floor
from typing import NamedTuple, TypeAlias

from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.cover import CLOSE_BEHIND
from sangar.games.over_the_top.rules.edges import far_edge
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    RADIUS,
    BoundingBox,
    Point,
    distance2,
    nearest,
    overlaps,
)
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline, Shape
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import Piece

NEAR_MISS = 15
_STEP = 2

IsFree: TypeAlias = Callable[[Point], bool]


def cover_near(scenario: Scenario, point: Point) -> Piece | None:
    """The best cover under the point, or else a strip of cover that it just misses."""
    cover = [piece for piece in scenario.terrain if piece.hits_lost]
    meant = [piece for piece in cover if piece.shape.contains(point)] or [
        piece for piece in cover if piece.shape.width and piece.shape.edge_within(point, NEAR_MISS)
    ]
    return max(meant, key=lambda piece: piece.hits_lost, default=None)


class CoverSlots(ABC):
    """The ground where one piece gives cover."""

    @abstractmethod
    def covers(self, figure: Point) -> bool: ...

    @abstractmethod
    def anchors(self, box: BoundingBox) -> list[Point]:
        """Points in the box that a unit might form up around."""

    @abstractmethod
    def places(self, box: BoundingBox) -> list[Point]:
        """Covered points all over the box, much closer together than figures can stand."""

    @abstractmethod
    def layouts(self, anchor: Point, size: int, is_free: IsFree) -> Iterator[list[Point]]:
        """Places for up to `size` figures, neighbours listed together. The neatest come first."""


def cover_slots_of(state: State, unit: Unit, piece: Piece, at: Point) -> CoverSlots:
    if isinstance(piece.shape, Outline):
        return _AreaSlots(piece.shape)
    if piece.kind.shelters:
        return _StripSlots.behind(piece.shape, at, _threat(state, unit, at))
    return _StripSlots.inside(piece.shape)


def _threat(state: State, unit: Unit, at: Point) -> Point:
    """The nearest enemy figure. During deployment, or with none known, the enemy's edge."""
    enemies = [figure for enemy in state.enemies(unit.side) for figure in enemy.figures]
    if enemies and not unit.waiting:
        return nearest(at, enemies)
    return far_edge(state.scenario.table, state.edges[unit.side], at)


class _LinePoint(NamedTuple):
    """A point on a line, and the unit vector at right angles to the line."""

    x: float
    y: float
    across_x: float
    across_y: float

    def aside(self, by: float) -> Point:
        return round(self.x + by * self.across_x), round(self.y + by * self.across_y)


@lru_cache(maxsize=256)
def _line_points(shape: Shape) -> list[_LinePoint]:
    line_points = []
    for a, b in shape.segments:
        whole = dist(a, b) or 1
        dx, dy = (b[0] - a[0]) / whole, (b[1] - a[1]) / whole
        line_points += [
            _LinePoint(a[0] + dx * along, a[1] + dy * along, -dy, dx)
            for along in range(0, floor(whole) + 1, _STEP)
        ]
    return line_points


@lru_cache(maxsize=1024)
def _lane(shape: Shape, offset: int) -> list[Point]:
    return [point.aside(offset) for point in _line_points(shape)]


def _nearest_index(lane: Sequence[Point], to: Point) -> int:
    rough = min(range(0, len(lane), 8), key=lambda n: distance2(lane[n], to))
    close = range(max(rough - 8, 0), min(rough + 8, len(lane)))
    return min(close, key=lambda n: distance2(lane[n], to))


class _FileSpacing(NamedTuple):
    spacing: int
    offsets: tuple[int, int]
    """How far every other figure stands to the side of the line."""


class _StripSlots(CoverSlots):
    def __init__(
        self, shape: Shape, files: Sequence[_FileSpacing], lanes: Sequence[int], reach: float
    ):
        self._shape = shape
        self._files = files
        self._lanes = lanes
        self._reach = reach
        self._main_lane = _lane(shape, files[0].offsets[0])

    @classmethod
    def inside(cls, shape: Shape) -> "_StripSlots":
        edge = shape.width // 2 - 2
        files = [_FileSpacing(spacing, (0, 0)) for spacing in (31, 26, 38)]
        files += [_FileSpacing(26, (side, -side)) for side in (min(edge, 9), min(edge, 12))]
        return cls(
            shape, files, (0, edge // 3, -edge // 3, 2 * edge // 3, -2 * edge // 3, edge, -edge), 0
        )

    @classmethod
    def behind(cls, shape: Shape, at: Point, threat: Point) -> "_StripSlots":
        x, y, across_x, across_y = _line_points(shape)[_nearest_index(_lane(shape, 0), at)]
        away = -1 if (threat[0] - x) * across_x + (threat[1] - y) * across_y > 0 else 1
        close, tight, loose = (away * (shape.width // 2 + by) for by in (3, 14, 21))
        files = [_FileSpacing(spacing, (tight, tight)) for spacing in (31, 26, 38)]
        files.append(_FileSpacing(26, (loose, close)))
        return cls(shape, files, (tight, loose, close), RADIUS + CLOSE_BEHIND)

    def covers(self, figure: Point) -> bool:
        if not self._shape.edge_within(figure, self._reach):
            return False
        if not self._reach:
            return True
        # Behind a wall, and not in front of it.
        n = _nearest_index(_lane(self._shape, 0), figure)
        in_front = _lane(self._shape, -self._lanes[0])[n]
        return distance2(figure, self._main_lane[n]) <= distance2(figure, in_front)

    def anchors(self, box: BoundingBox) -> list[Point]:
        return box.select(self._main_lane[::8])

    def places(self, box: BoundingBox) -> list[Point]:
        return [
            place for lane in self._lanes for place in box.select(_lane(self._shape, lane)[::4])
        ]

    def layouts(self, anchor: Point, size: int, is_free: IsFree) -> Iterator[list[Point]]:
        start = _nearest_index(self._main_lane, anchor)
        for file in self._files:
            taken: list[Point] = []
            onward = self._walk(file, range(start, len(self._main_lane)), 0, taken, is_free)
            back = self._walk(file, range(start, -1, -1), 1, taken, is_free)
            found: list[tuple[int, Point]] = []
            walks = [onward, back]
            while walks and len(found) < size:
                walk = walks.pop(0)
                if step := next(walk, None):
                    found.append(step)
                    walks.append(walk)
            yield [place for _, place in sorted(found)]

    def _walk(
        self, file: _FileSpacing, line_points: range, turn: int, taken: list[Point], is_free: IsFree
    ) -> Iterator[tuple[int, Point]]:
        """Places one after another along the line, as far as the first obstacle."""
        lanes = [_lane(self._shape, offset) for offset in file.offsets]
        last, room = taken[0] if taken else None, file.spacing**2
        for n in line_points:
            place = lanes[turn % 2][n]
            if last and (distance2(place, last) < room or overlaps(place, taken)):
                continue
            if not is_free(place):
                return
            taken.append(last := place)
            turn += 1
            yield n, place


class _AreaSlots(CoverSlots):
    def __init__(self, shape: Outline) -> None:
        self._shape = shape

    def covers(self, figure: Point) -> bool:
        return self._shape.contains(figure)

    def anchors(self, box: BoundingBox) -> list[Point]:
        return _lattice(self._shape, 26, 1, box)

    def places(self, box: BoundingBox) -> list[Point]:
        return _lattice(self._shape, 13, 1, box)

    def layouts(self, anchor: Point, size: int, is_free: IsFree) -> Iterator[list[Point]]:
        box = BoundingBox.around([anchor], 120)
        for spacing, margin in ((30, 10), (26, 6), (26, 0)):
            places = _lattice(self._shape, spacing, margin, box)
            places.sort(key=lambda place: distance2(place, anchor))
            yield sorted(islice(filter(is_free, places), size))


def _lattice(shape: Outline, spacing: int, margin: int, box: BoundingBox) -> list[Point]:
    """Staggered rows of points that are in the box and `margin` inside the shape."""
    rise = ceil(spacing * 0.866)
    top = ceil(shape.box.north) + margin
    first = max(ceil((box.north - top) / rise), 0)
    last = floor((min(box.south, shape.box.south) - top) / rise)
    return box.select(
        place
        for row in range(first, last + 1)
        for place in _row(shape, top + row * rise, row % 2 * spacing // 2, spacing, margin)
    )


@lru_cache(maxsize=8192)
def _row(shape: Outline, y: int, indent: int, spacing: int, margin: int) -> list[Point]:
    xs = range(ceil(shape.box.west) + margin + indent, floor(shape.box.east) + 1, spacing)
    inside = [(x, y) for x in xs if shape.contains((x, y))]
    return [place for place in inside if not (margin and shape.edge_within(place, margin - 1))]


def standing_room(state: State, unit: Unit, box: BoundingBox) -> IsFree:
    """A test of whether one of the unit's figures could stand at a point in the box."""
    table = state.scenario.table
    around = BoundingBox(box.west - BASE, box.north - BASE, box.east + BASE, box.south + BASE)
    others = around.select(state.figures_besides(unit))

    @cache
    def is_free(place: Point) -> bool:
        return table.holds(place) and not overlaps(place, others)

    return is_free
