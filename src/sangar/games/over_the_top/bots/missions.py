"""Assigns each unit a goal and a deadline, from the victory conditions."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import dist, inf
from typing import NamedTuple

from sangar.core.victory import Condition
from sangar.games.over_the_top.bots.belief import is_guess, scout_of
from sangar.games.over_the_top.bots.stakes import bounty, deadlines, lead, open_exits
from sangar.games.over_the_top.bots.terrain import (
    Routes,
    cover_of,
    inner_points,
    middle_of,
    routes_for,
)
from sangar.games.over_the_top.bots.values import (
    enemy_edge,
    figures_in,
    is_battery,
    middle_figure,
    points_under,
    turns_left,
)
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.conditions import (
    exit_strip,
    figures_exited,
    holder,
    is_counted,
)
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    BoundingBox,
    Point,
    distance2,
    nearest,
)
from sangar.games.over_the_top.rules.movement import ENEMY_ZONE, MOVE
from sangar.games.over_the_top.rules.scenario import Objective, Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import MEDIUM, ROAD_BONUS

_TURNS_TO_DESTROY = 4
_TURNS_TO_CLEAR = 2
_GUN_RANGE = 550
_IN_RESERVE = 250
_THREATENS = 3 * MOVE
_ODDS_WANTED = 1.5
_SCOUT_SPARE_TURNS = 2
"""A scout marches as if it had no more than these, and so goes ahead of the army."""


class Mission(NamedTuple):
    goal: Point
    spare_turns: float
    """Infinite for a unit in reserve."""
    objective: Objective | None = None
    """The objective to occupy."""
    stop_within: int = 0
    """The unit has arrived when it sees the goal from this far."""
    exits: bool = False
    """The unit is to leave the table once it is in `objective`."""


def missions(state: State) -> Callable[[Unit], Mission]:
    """The mission of each unbroken unit of the side to act."""
    units = [unit for unit in state.army(state.side) if not unit.broken]
    # A frozen unit can be counted on only for the objective that it stands in.
    units = [unit for unit in units if not state.is_frozen(unit) or points_under(state, unit)]
    leaving = _exits(state, units)
    units = [unit for unit in units if unit.id not in leaving]
    ahead = lead(state) > 0
    enemy = state.scenario.enemy_of(state.side)
    wanted = [o for o in state.scenario.objectives if not ahead or holder(state, o) != enemy]
    given = _assign(state, units, wanted, ahead=ahead)
    spare = _guard if ahead else _hunt
    scout = None if ahead else scout_of(state)

    def mission(unit: Unit) -> Mission:
        if unit.id in leaving:
            return leaving[unit.id]
        found = _take(state, given[unit.id]) if unit.id in given else spare(state, unit, wanted)
        if unit.id == scout:
            return found._replace(spare_turns=min(found.spare_turns, _SCOUT_SPARE_TURNS))
        return found

    return mission


def _exits(state: State, units: list[Unit]) -> dict[str, Mission]:
    """Missions for the units that can leave soonest, until enough will get off despite losses."""
    given: dict[str, Mission] = {}
    for condition, turns in open_exits(state):
        gone, asked = figures_exited(state, condition), condition.exits or 0
        ground = _exit_objective(state.scenario, condition)
        ways = [
            (unit, _way_out(state, unit, ground, turns))
            for unit in units
            if is_counted(condition, unit) and unit.id not in given and not state.is_frozen(unit)
        ]
        wanted = inf if condition.scored == "each-multiple" else _ODDS_WANTED * (asked - gone)
        for unit, way in sorted(ways, key=lambda found: -found[1].spare_turns):
            if wanted > 0 and way.spare_turns >= -1:  # the estimate of its march errs long
                given[unit.id], wanted = way, wanted - unit.strength
    return given


@lru_cache(maxsize=32)
def _exit_objective(scenario: Scenario, condition: Condition) -> Objective:
    return Objective(exit_strip(scenario, condition), 0)


def _way_out(state: State, unit: Unit, ground: Objective, turns: int) -> Mission:
    """Straight to the edge. Leaving takes a turn of its own."""
    start, (west, north, east, south) = middle_figure(unit.figures), ground.outline.box.grown(-BASE)
    # Rounded, so that the routes to one goal serve for many positions.
    x, y = (round(along, -2) for along in start)
    goal = round(min(max(x, west), east)), round(min(max(y, north), south))
    march = 0 if figures_in(ground, unit.figures) else routes_for(state, unit).turns(start, goal)
    return Mission(goal, turns - 1 - march, ground, exits=True)


@lru_cache(maxsize=4096)
def _distance_to(outline: Outline, start: Point) -> float:
    return dist(start, nearest(start, inner_points(outline)))


@lru_cache(maxsize=256)
def cover_in(ground: Scenario, outline: Outline) -> int:
    """The cover, in hits, that the best fifth of an objective gives."""
    covers = sorted(cover_of(ground, (point,), point) for point in inner_points(outline))
    return covers[len(covers) * 4 // 5]


def is_strong(ground: Scenario, outline: Outline) -> bool:
    return cover_in(ground, outline) >= MEDIUM.hits_lost


class _Option(NamedTuple):
    unit: Unit
    objective: Objective
    turns: float


def _assign(
    state: State, units: list[Unit], wanted: list[Objective], *, ahead: bool
) -> dict[str, _Option]:
    """Give each objective its nearest unit, and then more until they outnumber the enemy there."""
    options = list(_options(state, units, wanted))
    sent = {o.outline: 0 for o in wanted}
    needed = {o.outline: _ODDS_WANTED * _threat(state, o) for o in wanted}
    settled = {o.outline for o in wanted if ahead or holder(state, o) == state.side}

    def priority(option: _Option) -> float:
        unit, (ground, points, _), turns = option
        if not sent[ground]:
            need = 1.0 if turns else 10.0
        elif sent[ground] < needed[ground]:
            need = 0.25 if ground in settled else 0.5
        else:
            need = 0 if ground in settled else 0.1
        if is_battery(unit) and turns:
            need *= 0 if sent[ground] else 0.2
        return need * points / (turns + 1.5)

    # An option's priority only falls, so it is recomputed only when it reaches the top.
    given, queue = {}, sorted((-priority(option), n) for n, option in enumerate(options))
    while queue and queue[0][0] < 0:
        judged, n = heappop(queue)
        if (option := options[n]).unit.id in given:
            continue
        if -priority(option) != judged:
            heappush(queue, (-priority(option), n))
            continue
        sent[option.objective.outline] += option.unit.strength
        given[option.unit.id] = option
    return given


def _options(state: State, units: list[Unit], wanted: list[Objective]) -> Iterator[_Option]:
    """Each unit's time to each objective that it can still reach."""
    for unit in units:
        routes = routes_for(state, unit)
        pace = routes.move + ROAD_BONUS * bool(state.scenario.roads)
        for objective in wanted:
            way, turns = _journey(routes, unit.figures, objective.outline)
            if way <= pace * (deadlines(state, objective)[0] + 0.5):
                yield _Option(unit, objective, turns)


@lru_cache(maxsize=8192)
def _journey(routes: Routes, figures: tuple[Point, ...], outline: Outline) -> tuple[float, float]:
    """How far the objective is, and how many turns."""
    if any(map(outline.contains, figures)):
        return 0, 0
    start = middle_figure(figures)
    return _distance_to(outline, start), routes.turns(start, middle_of(outline))


def _threat(state: State, objective: Objective) -> int:
    """How many enemy figures are on the objective or close to it."""
    return sum(
        enemy.strength
        for enemy in state.enemies(state.side)
        if not enemy.broken and _distance_to(objective.outline, enemy.figures[0]) <= _THREATENS
    )


def _take(state: State, option: _Option) -> Mission:
    unit, objective, turns = option
    start, near = (
        middle_figure(unit.figures),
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
    return Mission(
        next(free, points[0]), deadlines(state, objective)[1] - (turns + to_clear), objective
    )


def _standoff(unit: Unit) -> int:
    """How far from its goal a unit stops to fire. Any but a battery goes all the way."""
    if not is_battery(unit):
        return 0
    return min([_GUN_RANGE, *(weapon.range - 2 * BASE for weapon in unit.teams if weapon.range)])


def _guard(state: State, unit: Unit, wanted: list[Objective]) -> Mission:
    """A mission to wait within reach of an objective."""
    start = middle_figure(unit.figures)
    goal = nearest(start, [middle_of(o.outline) for o in wanted] or [start])
    return Mission(goal, inf, stop_within=max(_standoff(unit), _IN_RESERVE))


def _hunt(state: State, unit: Unit, wanted: list[Objective]) -> Mission:
    """A mission to attack the nearest enemy, preferring those on objectives, and guesses last."""
    start, enemies = middle_figure(unit.figures), state.enemies(unit.side)
    in_the_way = [
        e for e in enemies if any(figures_in(objective, e.figures) for objective in wanted)
    ]
    in_the_way += [enemy for enemy in enemies if bounty(state, enemy.bought.type.id)]
    located = [enemy for enemy in enemies if not is_guess(enemy)]
    places = [middle_figure(enemy.figures) for enemy in in_the_way or located or enemies]
    goal = nearest(start, places or [enemy_edge(state, unit.side)])
    stop_within = _standoff(unit)
    turns = max(dist(start, goal) - stop_within, 0) / unit.bought.type.move + _TURNS_TO_DESTROY
    return Mission(goal, turns_left(state) - turns, stop_within=stop_within)
