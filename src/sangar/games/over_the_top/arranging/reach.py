"""How far a unit can move along a heading.

Rays give a close estimate. The movement rule then checks it, so a move found here is legal.
"""

from collections.abc import Iterator
from math import cos, floor, inf, sin, sqrt, tau
from typing import TypeAlias

from sangar.core import Refusal
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    RADIUS,
    BoundingBox,
    Point,
    Vector,
    bounds,
    distance2,
    moved,
)
from sangar.games.over_the_top.rules.movement import (
    ENEMY_ZONE,
    TAKING_GROUND,
    Move,
    ground_for,
    plan_move,
)
from sangar.games.over_the_top.rules.shapes import Shape
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import ROAD_BONUS, road_bonus, slowing, worst_crossed

Heading: TypeAlias = tuple[float, float]
"""A vector of length 1."""

_EPSILON = 1e-9
"""More than a heading's rounding error, and less than any real length."""
_ROAD_STEP = 10
"""A move by road or bridge is found to within so many millimetres."""


def compass(points: int) -> list[Heading]:
    """Evenly spread headings, clockwise from east."""
    return [(cos(tau * n / points), sin(tau * n / points)) for n in range(points)]


def heading_of(v: Vector) -> Heading:
    whole = sqrt(v[0] * v[0] + v[1] * v[1]) or 1
    return v[0] / whole, v[1] / whole


class Reach:
    """The moves, in formation, of a unit that may move now."""

    def __init__(self, state: State, unit: Unit) -> None:
        self._state = state
        self._unit = unit
        takes_ground = state.may_take_ground == unit.id
        self._most = TAKING_GROUND if takes_ground else unit.bought.type.move
        self._pace = self._most
        furthest = self._most + ROAD_BONUS * bool(state.scenario.roads)
        around = BoundingBox.around(unit.figures, furthest + ENEMY_ZONE + BASE)
        width, depth = state.scenario.table
        self._near_an_edge = min(*around[:2], width - around.east, depth - around.south) < 0
        self._friends = around.select(state.figures_besides(unit))
        self._enemies = around.select(f for e in state.enemies(unit.side) for f in e.figures)
        self._terrain = []
        terrain = () if takes_ground else ground_for(state, unit).terrain
        self._by_road = not takes_ground and any(
            any(map(road.shape.contains, unit.figures)) for road in state.scenario.roads
        )
        self._by_bridge = not takes_ground and any(
            bridge.shape.box.meets(around) for bridge in state.scenario.bridges
        )
        for piece in terrain:
            shape, limit = piece.shape, self._pace - piece.grade.slows
            if not shape.box.meets(around) or not piece.grade.slows:
                continue
            if any(map(shape.contains, unit.figures)):
                self._most = min(self._most, limit)
            elif sides := _sides_near(shape, around):
                self._terrain.append((limit, shape.width / 2, sides))

    def furthest(self, heading: Heading, wish: float = inf) -> Move | None:
        """The longest legal move along the heading, of `wish` at most. None if there is none."""
        distance = min(wish, self.guess(heading))
        if self._by_road or self._by_bridge:  # a shorter move may fall short of the bridge
            distance = self._clear_of_friends(heading, self.limit(heading, wish))
        while distance >= 1:
            by = round(heading[0] * distance), round(heading[1] * distance)
            try:
                return plan_move(
                    self._state, self._unit, [moved(f, by) for f in self._unit.figures]
                )
            except Refusal:
                distance = self._clear_of_friends(heading, distance - 0.5)
        return None

    def guess(self, heading: Heading) -> float:
        """`furthest` to within a millimetre or so, unchecked and much quicker."""
        return self._clear_of_friends(heading, self.limit(heading))

    def limit(self, heading: Heading, wish: float = inf) -> float:
        """How far terrain, enemies and the table's edge allow, ignoring friends in the way."""
        most = self._across_country(heading, self._unobstructed(heading, min(self._most, wish)))
        if self._by_road or self._by_bridge:
            far = self._unobstructed(heading, min(self._pace + ROAD_BONUS * self._by_road, wish))
            steps = range(floor(far), floor(most), -_ROAD_STEP)
            return next((step for step in steps if self._terrain_allows(heading, step)), most)
        return most

    def _terrain_allows(self, heading: Heading, distance: int) -> bool:
        by = round(heading[0] * distance), round(heading[1] * distance)
        scenario = ground_for(self._state, self._unit)
        paths = [(figure, moved(figure, by)) for figure in self._unit.figures]
        spare = self._pace + road_bonus(scenario.roads, paths) - distance
        return spare >= 0 and spare >= slowing(worst_crossed(scenario.terrain, paths))

    def _unobstructed(self, heading: Heading, most: float) -> float:
        figures, table = self._unit.figures, self._state.scenario.table
        if self._near_an_edge:
            most = min(most, *(_to_table_edge(figure, heading, table) for figure in figures))
        for figure in figures:
            for enemy in self._enemies:
                most = min(most, _to_enemy_zone(figure, heading, enemy))
        return most

    def _across_country(self, heading: Heading, most: float) -> float:
        """The limit without the help of roads and bridges."""
        figures = self._unit.figures
        for limit, half_width, sides in self._terrain:
            if limit < most:
                swept = self._swept(heading, most).grown(half_width + 1)
                for a, b in (side for box, side in sides if box.meets(swept)):
                    touch = min([to_strip(f, heading, a, b, half_width) for f in figures])
                    most = min(most, max(limit, touch - 0.01))
                    if most <= limit:
                        break
        return max(most, 0)

    def _swept(self, heading: Heading, distance: float) -> BoundingBox:
        west, north, east, south = bounds(self._unit.figures)
        x, y = heading[0] * distance, heading[1] * distance
        return BoundingBox(west + min(x, 0), north + min(y, 0), east + max(x, 0), south + max(y, 0))

    def _clear_of_friends(self, heading: Heading, distance: float) -> float:
        """The greatest distance, up to this one, at which no base lands on another."""
        spans = (
            span
            for figure in self._unit.figures
            for friend in self._friends
            if (span := _through_circle(figure, heading, friend, BASE))
        )
        for enter, leave in sorted(spans, reverse=True):
            if enter < distance < leave:
                distance = floor(enter)
        return max(distance, 0)


def to_strip(start: Point, heading: Heading, a: Point, b: Point, half_width: float) -> float:
    """How far a ray goes before it touches the strip from a to b. It starts outside."""
    (x, y), (dx, dy) = start, heading
    half_width += _EPSILON  # running along an edge is touching it
    # In the ray's own frame: how far along it each end lies, and how far to its side.
    a_along, a_aside = (a[0] - x) * dx + (a[1] - y) * dy, (a[0] - x) * dy - (a[1] - y) * dx
    b_along, b_aside = (b[0] - x) * dx + (b[1] - y) * dy, (b[0] - x) * dy - (b[1] - y) * dx
    if min(a_aside, b_aside) > half_width or max(a_aside, b_aside) < -half_width:
        return inf
    touches = [
        along - sqrt(half_width**2 - aside**2)
        for along, aside in ((a_along, a_aside), (b_along, b_aside))
        if abs(aside) <= half_width
    ]
    touches += _flank_crossings(a_along, a_aside, b_along, b_aside, half_width)
    return min((touch for touch in touches if touch >= 0), default=inf)


def _flank_crossings(
    a_along: float, a_aside: float, b_along: float, b_aside: float, half_width: float
) -> Iterator[float]:
    along, aside = b_along - a_along, b_aside - a_aside
    if aside == 0:
        return
    outward = half_width / sqrt(along * along + aside * aside)
    for offset in (outward, -outward):
        share = -(a_aside + offset * along) / aside
        if 0 <= share <= 1:
            yield a_along - offset * aside + share * along


def _sides_near(shape: Shape, box: BoundingBox) -> list[tuple[BoundingBox, tuple[Point, Point]]]:
    return [(around, side) for around, side in shape.sides if around.meets(box)]


def _through_circle(
    start: Point, heading: Heading, middle: Point, radius: float
) -> tuple[float, float] | None:
    """Where a ray's line enters and leaves a circle."""
    x, y = middle[0] - start[0], middle[1] - start[1]
    aside = x * heading[1] - y * heading[0]
    if abs(aside) >= radius - _EPSILON:
        return None
    along, half = x * heading[0] + y * heading[1], sqrt(radius * radius - aside * aside)
    return along - half, along + half


def _to_enemy_zone(figure: Point, heading: Heading, enemy: Point) -> float:
    radius = ENEMY_ZONE + BASE
    span = _through_circle(figure, heading, enemy, radius)
    if span is None or sum(span) <= _EPSILON:
        return inf
    return span[0] if distance2(figure, enemy) >= radius * radius else 0


def _to_table_edge(figure: Point, heading: Heading, table: tuple[int, int]) -> float:
    return min(
        (floor((size - at if step > 0 else at) - RADIUS)) / abs(step)
        if abs(step) > _EPSILON
        else inf
        for at, step, size in zip(figure, heading, table, strict=True)
    )
