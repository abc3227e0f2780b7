"""Choosing where to move: ground gained, against danger and against straying from the band."""

from collections.abc import Callable
from math import inf

from sangar.games.afrika_korps.bots.appraisal import Appraisal
from sangar.games.afrika_korps.bots.missions import Mission
from sangar.games.afrika_korps.bots.worth import Choice, best
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import MoveOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.positions import is_entrenched
from sangar.games.afrika_korps.rules.routes import Route, reach
from sangar.games.afrika_korps.rules.state import State

_CAUTION = 0.35
_LEAST = 0.02
"""A move that gains less is fidgeting."""
_STRAYING = 0.1
"""For each hex out of touch with the band."""
_CROWDING = 0.04
_COVER = 0.03
_DIGGINGS = 0.15
"""For each `dig` action that a move would waste."""
_NEAR_ENOUGH = 2
_CLOSE_BY = 4
_HASTE = {
    "take": (0.2, 1.0),
    "hold": (0.2, 0.3),
    "hunt": (0.2, 0.3),
    "escort": (0.3, 1.0),
    "work": (0.8, 1.5),
    "exit": (0.8, 1.5),
}
"""By mission: what a march is worth at leisure, and how much more when there is no time left."""


def best_move(
    state: State, view: Appraisal, unit: Piece, allowed: Callable[[Route], bool] | None = None
) -> Choice | None:
    """Towards its goal, by one of the routes allowed."""
    mission = view.mission(unit)
    if not unit.type.move or is_in_place(state, unit, mission):
        return None
    way = view.navigator.way(unit, mission.goal)
    if (now := way.cost(unit.at)) == inf:
        return None
    rate = haste(view, unit, mission) / (unit.type.move * POINT)

    def gain(route: Route) -> float:
        ground = now - way.cost(route.path[-1]) - sum(way.tolls.get(hex, 0) for hex in route.path)
        return rate * ground + _captures(state, view, unit, route)

    mates = gone_ahead(state, view, unit)
    here = _drawbacks(state, view, unit, unit.at, mates) - diggings(state, unit)
    gains = sorted(((gain(r), r) for r in reach(state, unit).values()), key=lambda g: -g[0])
    found, most = None, _LEAST
    for gained, route in gains:
        if gained <= 0 or gained + here <= most:
            break
        if may_take(view, mission, route) and (allowed is None or allowed(route)):
            worth = gained + here - _drawbacks(state, view, unit, route.path[-1], mates)
            if unit.type.is_truck:  # one shot on the way is enough to wreck it
                worth -= _CAUTION * max(view.danger.at(unit, hex) for hex in route.path) / 2
            if worth > most:
                found, most = Choice(worth, MoveOrder(unit.id, route.path)), worth
    return found


def is_in_place(state: State, unit: Piece, mission: Mission) -> bool:
    """It is as near to its goal as it needs to be."""
    if unit.at in mission.goal:
        return True
    if mission.kind in ("exit", "work"):
        return False
    [goal] = mission.goal
    apart = state.scenario.grid.distance(unit.at, goal)
    if apart <= max(unit.type.bombard_range * 2 // 3, mission.kind == "escort"):
        return True
    if mission.kind != "hold":
        return False
    manned = any(other.type.is_combat for other in state.units(goal, unit.side))
    return is_entrenched(state, unit) or (manned and (unit.dug_in or apart <= _NEAR_ENOUGH))


def best_post(state: State, view: Appraisal, leader: Piece) -> Choice | None:
    """A leader moves last, to where he has most of his units within call."""
    distance, band = state.scenario.grid.distance, view.band(leader)
    units = band.units or _nearest_units(state, leader)
    if not units or leader.spent or state.is_engaged(leader):
        return None
    goal = view.mission(units[0]).goal[0]

    def merit(hex: Hex) -> float:
        apart = [distance(hex, unit.at) for unit in units]
        company = any(unit.type.is_combat for unit in state.units(hex, leader.side))
        called = sum(n <= 1 for n in apart) + 0.1 * apart.count(0)
        return 0.05 * (called + company - min(apart)) - 0.02 * distance(hex, goal) * company

    here = merit(leader.at)
    return best(
        Choice(merit(hex) - here - _LEAST, MoveOrder(leader.id, route.path))
        for hex, route in reach(state, leader).items()
    )


def best_refuge(state: State, view: Appraisal, unit: Piece) -> Choice | None:
    """The nearest hex that is out of the enemy's fire."""
    if not (here := view.danger.at(unit, unit.at)):
        return None
    hazards = dict(view.navigator.tolls(unit.type.is_vehicle))
    for hex, route in reach(state, unit).items():
        if hazards.keys().isdisjoint(route.path) and not view.danger.is_near(unit, hex, 1):
            return Choice(_CAUTION * here, MoveOrder(unit.id, route.path))
    return None


def may_take(view: Appraisal, mission: Mission, route: Route) -> bool:
    """Nobody walks into mines while a gap is being swept close by its route."""
    hex, mines = route.path[-1], view.state.obstacles.minefields
    if hex not in mines or mission.kind == "work":
        return True
    distance = view.state.scenario.grid.distance
    apart = (distance(gap, at) for gap in view.breaches if gap in mines for at in route.path)
    return min(apart, default=inf) > _CLOSE_BY


def _nearest_units(state: State, leader: Piece) -> list[Piece]:
    distance = state.scenario.grid.distance
    his = [u for u in state.army(leader.side) if u.type.is_combat and may_command(state, leader, u)]
    return sorted(his, key=lambda u: (u.type.kind != "foot", distance(leader.at, u.at)))[:1]


def haste(view: Appraisal, unit: Piece, mission: Mission) -> float:
    """What a full turn's march is worth. It grows as the time to spare runs out."""
    pressure = min((view.navigator.turns(unit, mission.goal) + 2) / view.aims.turns_left, 1)
    at_leisure, when_late = _HASTE[mission.kind]
    stride = max(unit.type.move / 3, 1) ** 0.7
    return float(stride * (at_leisure + when_late * pressure**2))


def _captures(state: State, view: Appraisal, unit: Piece, route: Route) -> float:
    hex = route.path[-1]
    if not unit.type.is_combat or state.control.get(hex) == unit.side:
        return 0
    if view.mission(unit).kind == "exit":
        return 0
    return view.aims.scoring_hexes.get(hex, 0) / (1 + view.aims.turns_left)


def gone_ahead(state: State, view: Appraisal, unit: Piece) -> list[Hex]:
    """Where those of its band are that have moved in this segment."""
    return [
        mate.at
        for mate in view.band(unit).units
        if mate.id != unit.id and mate.id in state.group.active and mate.state == "good"
        if mate.spent and not mate.exposed and not mate.digging
    ]


def _drawbacks(state: State, view: Appraisal, unit: Piece, hex: Hex, mates: list[Hex]) -> float:
    ground = state.scenario.ground
    apart = max((ground.grid.distance(hex, mate) for mate in mates), default=0)
    others = sum(u.type.is_combat and u.id != unit.id for u in state.units(hex, unit.side))
    covered = hex in ground.wadi or hex in ground.levels or hex in ground.entrenchments
    return (
        _CAUTION * view.danger.at(unit, hex)
        + (_STRAYING * (apart - 1) if apart > 1 and hex != unit.at else 0)
        + _CROWDING * (unit.type.is_soft and others > 1)
        + _COVER * (not covered)
    )


def diggings(state: State, unit: Piece) -> float:
    return _DIGGINGS * (2 if is_entrenched(state, unit) else unit.digging)
