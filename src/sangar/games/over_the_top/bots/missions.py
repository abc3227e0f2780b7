"""Reading the victory terms: where each unit should go, and how badly."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import dist, inf
from typing import NamedTuple

from sangar.games.over_the_top.bots.ground import cover_of, same_ground
from sangar.games.over_the_top.bots.routes import turns_to
from sangar.games.over_the_top.bots.worth import (
    enemy_edge,
    is_battery,
    men_in,
    middle_man,
    turns_left,
)
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    BoundingBox,
    Point,
    centre,
    distance2,
    nearest,
)
from sangar.games.over_the_top.rules.movement import ENEMY_ZONE, MOVE
from sangar.games.over_the_top.rules.scenario import Objective, Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import MEDIUM
from sangar.games.over_the_top.rules.victory import holder, score

_TURNS_TO_DESTROY = 4
_TURNS_TO_CLEAR = 2
_GUN_RANGE = 550
_IN_RESERVE = 250
_THREATENS = 3 * MOVE
_ODDS_WANTED = 1.5


class Mission(NamedTuple):
    goal: Point
    in_hand: float
    """The turns that it has to spare. A unit in reserve has no end of them."""
    objective: Objective | None = None
    """The one to stand in."""
    near_enough: int = 0
    """The unit has arrived when it sees the goal from this far."""


def lead(state: State) -> int:
    """By how many objective points the side to act would win now."""
    points = score(state)
    return points[state.side] - points[state.scenario.enemy_of(state.side)]


def missions(state: State) -> Callable[[Unit], Mission]:
    """The mission of each unbroken unit of the side to act."""
    units = [unit for unit in state.army(state.side) if not unit.broken]
    ahead = lead(state) > 0
    enemy = state.scenario.enemy_of(state.side)
    wanted = [o for o in state.scenario.objectives if not ahead or holder(state, o) != enemy]
    given = _share_out(state, units, wanted, ahead=ahead)
    spare = _guard if ahead else _hunt
    return lambda unit: (
        _take(state, given[unit.id]) if unit.id in given else spare(state, unit, wanted)
    )


@lru_cache(maxsize=256)
def inner_points(outline: Outline) -> list[Point]:
    """Points spread over an outline, well inside it where it is wide enough."""
    west, north, east, south = map(int, outline.box)
    step = max(max(east - west, south - north) // 10, 10)
    grid = [(x, y) for x in range(west, east, step) for y in range(north, south, step)]
    inside = list(filter(outline.contains, grid))
    return list(filter(outline.holds_base, inside)) or inside or list(outline.points)


@lru_cache(maxsize=256)
def middle_of(outline: Outline) -> Point:
    return centre(inner_points(outline))


@lru_cache(maxsize=4096)
def _way_to(outline: Outline, start: Point) -> float:
    return dist(start, nearest(start, inner_points(outline)))


@lru_cache(maxsize=256)
def cover_in(ground: Scenario, outline: Outline) -> int:
    """What the best fifth of an objective offers."""
    covers = sorted(cover_of(ground, (point,), point) for point in inner_points(outline))
    return covers[len(covers) * 4 // 5]


def is_strong(ground: Scenario, outline: Outline) -> bool:
    return cover_in(ground, outline) >= MEDIUM.hits_lost


class _Bid(NamedTuple):
    unit: Unit
    objective: Objective
    turns: float


def _share_out(
    state: State, units: list[Unit], wanted: list[Objective], *, ahead: bool
) -> dict[str, _Bid]:
    """Each objective gets the handiest unit, and then more until they outnumber the enemy."""
    bids = list(_bids(state, units, wanted))
    sent = {o.outline: 0 for o in wanted}
    needed = {o.outline: _ODDS_WANTED * _threat(state, o) for o in wanted}
    settled = {o.outline for o in wanted if ahead or holder(state, o) == state.side}

    def priority(bid: _Bid) -> float:
        unit, (ground, points, _), turns = bid
        if not sent[ground]:
            need = 1.0 if turns else 10.0
        elif sent[ground] < needed[ground]:
            need = 0.25 if ground in settled else 0.5
        else:
            need = 0 if ground in settled else 0.1
        if is_battery(unit) and turns:
            need *= 0 if sent[ground] else 0.2
        return need * points / (turns + 1.5)

    # A bid only ever loses priority, so it is enough to judge it again when it comes to the top.
    given, queue = {}, sorted((-priority(bid), n) for n, bid in enumerate(bids))
    while queue and queue[0][0] < 0:
        judged, n = heappop(queue)
        if (bid := bids[n]).unit.id in given:
            continue
        if -priority(bid) != judged:
            heappush(queue, (-priority(bid), n))
            continue
        sent[bid.objective.outline] += bid.unit.strength
        given[bid.unit.id] = bid
    return given


def _bids(state: State, units: list[Unit], wanted: list[Objective]) -> Iterator[_Bid]:
    """Each unit's time to each objective that it can still reach."""
    ground = same_ground(state.scenario)
    for unit in units:
        for objective in wanted:
            way, turns = _journey(ground, unit.figures, objective.outline)
            if way <= MOVE * (turns_left(state) + 0.5):
                yield _Bid(unit, objective, turns)


@lru_cache(maxsize=8192)
def _journey(
    scenario: Scenario, figures: tuple[Point, ...], outline: Outline
) -> tuple[float, float]:
    """How far the objective is, and how many turns."""
    if any(map(outline.contains, figures)):
        return 0, 0
    start = middle_man(figures)
    return _way_to(outline, start), turns_to(scenario, start, middle_of(outline))


def _threat(state: State, objective: Objective) -> int:
    """How many enemy figures are on the objective or close to it."""
    return sum(
        enemy.strength
        for enemy in state.enemies(state.side)
        if not enemy.broken and _way_to(objective.outline, enemy.figures[0]) <= _THREATENS
    )


def _take(state: State, bid: _Bid) -> Mission:
    unit, objective, turns = bid
    start, near = (
        middle_man(unit.figures),
        BoundingBox.around(objective.outline.points, 2 * ENEMY_ZONE),
    )
    others = near.select(state.figures_besides(unit))
    enemies = near.select(f for enemy in state.enemies(unit.side) for f in enemy.figures)
    points = sorted(inner_points(objective.outline), key=lambda point: distance2(point, start))
    free = (
        point
        for point in points
        if all(dist(point, figure) > 2 * BASE for figure in others)
        and all(dist(point, enemy) > ENEMY_ZONE + BASE for enemy in enemies)
    )
    to_clear = _TURNS_TO_CLEAR if enemies else 0
    return Mission(next(free, points[0]), turns_left(state) - (turns + to_clear), objective)


def _guard(state: State, unit: Unit, wanted: list[Objective]) -> Mission:
    """Sit tight, within reach of an objective."""
    start = middle_man(unit.figures)
    goal = nearest(start, [middle_of(o.outline) for o in wanted] or [start])
    return Mission(goal, inf, near_enough=_GUN_RANGE if is_battery(unit) else _IN_RESERVE)


def _hunt(state: State, unit: Unit, wanted: list[Objective]) -> Mission:
    """Go for the nearest enemy, and first for any that stand on an objective."""
    start, enemies = middle_man(unit.figures), state.enemies(unit.side)
    in_the_way = [e for e in enemies if any(men_in(objective, e.figures) for objective in wanted)]
    places = [middle_man(enemy.figures) for enemy in in_the_way or enemies]
    goal = nearest(start, places or [enemy_edge(state, unit.side)])
    near_enough = _GUN_RANGE if is_battery(unit) else 0
    turns = max(dist(start, goal) - near_enough, 0) / MOVE + _TURNS_TO_DESTROY
    return Mission(goal, turns_left(state) - turns, near_enough=near_enough)
