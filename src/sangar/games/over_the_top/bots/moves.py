"""Legal moves and deployments, figure by figure, that bring a unit to a post or into a goal.

Units keep in close order, where they need least cover and cross least terrain.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product
from math import atan2, cos, dist, radians, sin

import numpy as np

from sangar.core import Order, Refusal
from sangar.games.over_the_top.arranging import deploy_near
from sangar.games.over_the_top.arranging.reach import Reach, heading_of
from sangar.games.over_the_top.bots.battle import Battle
from sangar.games.over_the_top.bots.bombardments import falling_on
from sangar.games.over_the_top.bots.forecast import placing
from sangar.games.over_the_top.bots.goals import Goal
from sangar.games.over_the_top.bots.ground import Array, within
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.coherency import LINK
from sangar.games.over_the_top.rules.deployment import Deploy, own_zone, plan_deploy
from sangar.games.over_the_top.rules.edges import forward
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    RADIUS,
    BoundingBox,
    Point,
    bounds,
    centre,
    moved,
    nearest,
    scaled,
    vector,
)
from sangar.games.over_the_top.rules.movement import ENEMY_ZONE, Move, plan_move
from sangar.games.over_the_top.rules.orders import MoveByOrder, MoveToOrder
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import ROAD_BONUS

_SLOT = 13
"""Figures are placed on a lattice of half a base."""
_NEAREST_SLOTS, _ALL_SLOTS = 90, 260
"""How far from its post a figure may end: at least, and at most."""
_CLOSE_ORDER = 34
"""The width of a unit in close order, for the root of each figure."""
_TURNS = tuple(map(radians, (0, 40, -40, 85, -85)))
_WITHIN_FAN = cos(radians(22.3))
_FOR_COVER, _FOR_A_GOAL, _FOR_SAFETY = 35, 25, 150
"""In millimetres: how much further from its post a figure will stand."""
_BEHIND_A_WALL = 20
_DEEPER = 45
"""How far a unit goes past the edge of a goal, so that a loss does not put it outside."""
_WAYS_IN, _STRETCHES = 6, 12


def order_for(move: Move) -> Order[State]:
    unit, by = move.unit, vector(move.unit.figures[0], move.figures[0])
    if move.figures == tuple([moved(figure, by) for figure in unit.figures]):
        return MoveByOrder(unit.id, by)
    return MoveToOrder(unit.id, move.figures)


def move_to(
    state: State, battle: Battle, unit: Unit, post: int, limit: int, *, onward: bool = False
) -> Move | None:
    """The move that best gains the post's cover and goals. `limit` is what terrain leaves it.

    With `onward`, it goes past the post and all the way, if that loses neither.
    """
    middle, aim = centre(unit.figures), battle.ground.point(post)
    (cover, goals), falling = _gains(battle, unit, post), [*falling_on(state, unit)]
    if aim == middle:
        return None
    far = limit - 1 if onward and not cover and not goals else min(dist(middle, aim), limit - 1)
    by = scaled(vector(middle, aim), far)

    def shortfall(move: Move) -> tuple[int, int, int]:
        _, has, inside = placing(battle, unit, move.figures, state.edges[unit.side])
        shelled = sum(len(template.box.select(move.figures)) for template in falling)
        return sum(not inside[goal] for goal in goals), shelled, max(cover - has, 0)

    found = []
    if _is_in_close_order(unit.figures):
        if onward and cover and not goals and far < limit - _SLOT:
            with suppress(Refusal):
                whole = scaled(vector(middle, aim), limit - 1)
                move = plan_move(state, unit, [moved(figure, whole) for figure in unit.figures])
                if not any(shortfall(move)):
                    return move
        with suppress(Refusal):
            found.append(plan_move(state, unit, [moved(figure, by) for figure in unit.figures]))
            if not (cover or goals or falling) or not any(shortfall(found[0])):
                return found[0]
    for closed in _closing_up(state, battle, unit, post, moved(middle, by), limit):
        found.append(closed)
        if not cover or not shortfall(closed)[-1]:
            break
    if not found:
        return Reach(state, unit).furthest(heading_of(by), far)
    return min(found, key=shortfall) if len(found) > 1 else found[0]


def deploy_at(state: State, battle: Battle, unit: Unit, post: int) -> Deploy:
    """The leader and the crews, who are listed first, get the best places."""
    aim, zone = battle.ground.point(post), own_zone(state, unit)
    x, y = _slots(state, unit, aim, 2 * _NEAREST_SLOTS)
    figures: list[Point] = []
    for n in _costs(state, battle, unit, post, aim, x, y).argsort(kind="stable"):
        place = int(x[n]), int(y[n])
        if all(dist(place, other) >= BASE for other in figures) and zone.holds_base(place):
            figures.append(place)
            if len(figures) == unit.strength:
                with suppress(Refusal):
                    return plan_deploy(state, unit, figures)
                break
    return deploy_near(state, unit, aim)


def move_into(state: State, unit: Unit, goal: Goal) -> Move | None:
    """A move in formation that puts a figure in the goal, even if only just, or beside an enemy."""
    points = _points_in_reach(state, unit, goal)
    reach = Reach(state, unit) if points else None
    for point in points[:: len(points) // _WAYS_IN + 1]:
        start = nearest(point, unit.figures)
        heading, far = heading_of(vector(start, point)), dist(start, point) + _DEEPER
        if reach and (move := reach.furthest(heading, far)) and goal.has(move.figures):
            return move
    return None


def dash(state: State, unit: Unit, points: Sequence[Point]) -> Move | None:
    """The longest move in formation towards the nearest of the points."""
    end = nearest(centre(unit.figures), points)
    start = nearest(end, unit.figures)
    return Reach(state, unit).furthest(heading_of(vector(start, end)))


def way_into(goal: Goal, unit: Unit) -> Point:
    """The point of the goal that is nearest to the unit."""
    (x, y), (u, v) = _points_of(goal.outlines, goal.margin), centre(unit.figures)
    n = np.hypot(x - u, y - v).argmin()
    return int(x[n]), int(y[n])


def stretch_between(state: State, unit: Unit, one: Goal, other: Goal) -> Move | None:
    """A move into a single file that has one end in each goal."""
    links = unit.strength - 1
    ends = (_points_in_reach(state, unit, goal) for goal in (one, other))
    pairs = product(*(points[:: len(points) // _STRETCHES + 1] for points in ends))
    spans = (pair for pair in pairs if BASE * links < dist(*pair) < (BASE + LINK - 1) * links)
    for start, end in islice(spans, _STRETCHES**2):
        x, y = vector(start, end)
        along = sorted(unit.figures, key=lambda figure: figure[0] * x + figure[1] * y)
        shares = (along.index(figure) / links for figure in unit.figures)
        with suppress(Refusal):
            return plan_move(
                state, unit, [moved(start, (round(x * t), round(y * t))) for t in shares]
            )
    return None


def _gains(battle: Battle, unit: Unit, post: int) -> tuple[int, list[int]]:
    cover = int(battle.ground.cover[post]) * unit.bought.type.takes_cover
    return cover, battle.goals.posts[:, post].nonzero()[0].tolist()


def _is_in_close_order(figures: tuple[Point, ...]) -> bool:
    west, north, east, south = bounds(figures)
    return max(east - west, south - north) ** 2 <= _CLOSE_ORDER**2 * (len(figures) + 2)


def _closing_up(
    state: State, battle: Battle, unit: Unit, post: int, aim: Point, limit: int
) -> Iterator[Move]:
    """Each figure takes the best slot near `aim` that its move and the fan of headings allow.

    The fan points at `aim` first, and then to either side of it.
    """
    middle = centre(unit.figures)
    spread = max(dist(middle, figure) for figure in unit.figures)
    x, y = _slots(state, unit, aim, max(spread + _SLOT, _NEAREST_SLOTS))
    starts = np.array(unit.figures, np.float32).T
    x, y = np.concatenate([x, starts[0]]), np.concatenate([y, starts[1]])
    dx, dy = x - starts[0, :, None], y - starts[1, :, None]
    far, costs = np.sqrt(dx * dx + dy * dy), _costs(state, battle, unit, post, aim, x, y)
    ahead = atan2(aim[1] - middle[1], aim[0] - middle[0])
    for turn in _TURNS if dist(middle, aim) < _NEAREST_SLOTS else _TURNS[:1]:
        in_fan = dx * cos(ahead + turn) + dy * sin(ahead + turn) >= _WITHIN_FAN * far
        for _ in range(2):
            ends = _assigned(np.where(in_fan & (far <= limit), costs, np.inf), x, y)
            try:
                if ends and tuple(ends) != unit.figures:
                    yield plan_move(state, unit, ends)
                break
            except Refusal as refusal:
                if "limit" not in refusal.message.params:
                    break
                # A figure crosses terrain that the middle missed.
                limit = refusal.message.params["limit"]


def _assigned(costs: Array, x: Array, y: Array) -> list[Point] | None:
    """A slot for each figure, by figure and slot. Those with the worst choice pick first."""
    ends, taken = [(0, 0)] * len(costs), np.zeros(len(x), np.float32)
    for figure in (-costs.min(1)).argsort(kind="stable").tolist():
        open_slots = costs[figure] + taken
        if open_slots[slot := open_slots.argmin()] == np.inf:
            return None
        ends[figure] = u, v = int(x[slot]), int(y[slot])
        taken[np.hypot(x - u, y - v) < BASE] = np.inf
    return ends


def _costs(
    state: State, battle: Battle, unit: Unit, post: int, aim: Point, x: Array, y: Array
) -> Array:
    cover, goals = _gains(battle, unit, post)
    costs = np.hypot(x - aim[0], y - aim[1])
    if cover:
        u, v = forward(state.edges[unit.side], _BEHIND_A_WALL)
        box = BoundingBox.around([aim], _NEAREST_SLOTS)
        sheltered = np.zeros(len(x), np.float32)
        for piece in state.scenario.terrain:
            if piece.hits_lost >= cover and box.meets(piece.shape.box):
                sheltered[within(piece.shape, x, y)] = 2
                if piece.kind.shelters:  # but only from the front
                    sheltered = np.maximum(sheltered, 1.2 * within(piece.shape, x + u, y + v))
        costs -= _FOR_COVER * sheltered
    for template in falling_on(state, unit):
        west, north, east, south = template.box
        costs += _FOR_SAFETY * ((west <= x) & (x <= east) & (north <= y) & (y <= south))
    for goal in goals:
        costs -= _FOR_A_GOAL * _inside(battle.goals.all[goal], x, y)
    return np.asarray(costs)


def _inside(goal: Goal, x: Array, y: Array) -> Array:
    return np.asarray(np.any([within(shape, x, y, goal.margin) for shape in goal.outlines], 0))


def _slots(state: State, unit: Unit, aim: Point, radius: float) -> tuple[Array, Array]:
    """The points of the lattice around `aim` where a figure of the unit could stand."""
    across, down, far = _lattice()
    count = far.searchsorted(radius)
    return _standing_room(state, unit, across[:count] + aim[0], down[:count] + aim[1], aim, radius)


@lru_cache(maxsize=1)
def _lattice() -> tuple[Array, Array, Array]:
    """Staggered rows, nearest the origin first, with each point's distance."""
    steps = np.arange(-_ALL_SLOTS // 10, _ALL_SLOTS // 10 + 1)
    column, row = (grid.ravel() for grid in np.meshgrid(steps, steps))
    x, y = np.floor(_SLOT * (column + row % 2 / 2)), np.floor(11.5 * row)
    order = np.hypot(x, y).argsort(kind="stable")
    across, down, far = np.array([x, y, np.hypot(x, y)], np.float32)[:, order]
    return across, down, far


def _standing_room(
    state: State, unit: Unit, x: Array, y: Array, around: Point, radius: float
) -> tuple[Array, Array]:
    width, depth = state.scenario.table
    free = (abs(x - width / 2) <= width / 2 - RADIUS) & (abs(y - depth / 2) <= depth / 2 - RADIUS)
    box = BoundingBox.around([around], radius + BASE + ENEMY_ZONE)
    for other in state.units.values():
        if other.figures and other.id != unit.id and box.meets(bounds(other.figures)):
            room = BASE + ENEMY_ZONE * (other.side != unit.side and not unit.waiting)
            u, v = np.array(other.figures, np.float32).T[..., None]
            free &= ((x - u) ** 2 + (y - v) ** 2).min(0) >= room * room
    return x[free], y[free]


def _points_in_reach(state: State, unit: Unit, goal: Goal) -> Sequence[Point]:
    """Free points of the goal within a move of some figure, nearest first."""
    reach = unit.bought.type.move + ROAD_BONUS * bool(state.scenario.roads)
    box = bounds(unit.figures).grown(reach)
    if not any(box.meets(shape.box.grown(goal.margin)) for shape in goal.outlines):
        return []
    radius = max(box.east - box.west, box.south - box.north)
    x, y = _standing_room(
        state, unit, *_points_of(goal.outlines, goal.margin), centre(unit.figures), radius
    )
    u, v = np.array(unit.figures, np.float32).T[..., None]
    far = np.hypot(x - u, y - v).min(0)
    return [(int(x[n]), int(y[n])) for n in far.argsort(kind="stable") if far[n] <= reach]


@lru_cache(maxsize=64)
def _points_of(outlines: tuple[Outline, ...], margin: float) -> tuple[Array, Array]:
    def grids() -> Iterator[Array]:
        for outline in outlines:
            west, north, east, south = map(int, outline.box.grown(margin))
            step = max(_SLOT, int(((east - west) * (south - north)) ** 0.5) // 60)
            x, y = np.mgrid[west + 2 : east : step, north + 2 : south : step].reshape(2, -1)
            yield np.array([x, y], np.float32)[:, within(outline, x, y, margin)]

    middles = np.array([centre(outline.points) for outline in outlines], np.float32).T
    x, y = found if (found := np.concatenate([*grids()], 1)).size else middles
    return x, y
