"""Riding while the enemy is far, and getting down before he is near."""

from sangar.games.afrika_korps.bots.appraisal import Appraisal
from sangar.games.afrika_korps.bots.movement import best_move, is_in_place
from sangar.games.afrika_korps.bots.worth import Choice
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import MoveOrder, TransportOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.routes import Route, reach
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import QUICK_HITCH, plan_load, plan_unload

_WORTH = 0.5
_BERTH = 1
"""How far beyond the enemy's range a loaded carrier keeps."""
_FRONT = 3
"""Within so many hexes of his range, it is time to get down."""
_WALK = 3
"""The turns on foot that make a ride worth while."""


def deliver(state: State, view: Appraisal, carrier: Piece) -> Choice | None:
    """The next order for a loaded carrier."""
    rider, mission = state.passengers(carrier)[-1], view.mission(carrier)
    if mission.kind == "exit":
        return best_move(state, view, carrier)
    used = state.move.used if state.move and state.move.pieces[0] == carrier.id else 0
    spare = carrier.type.move * POINT - used - _unloading_cost(state, rider)

    def is_safe(route: Route) -> bool:
        return (
            (route.cost <= spare or not view.danger.is_near(carrier, route.path[-1], _FRONT))
            and not view.danger.is_near(carrier, route.path[-1], _BERTH)
            and not any(view.danger.at(carrier, hex) for hex in route.path)
        )

    if not _has_arrived(state, view, carrier, rider):
        if drive := best_move(state, view, carrier, is_safe):
            return drive
        if used and not view.danger.is_near(carrier, carrier.at, _FRONT):
            return None
    if is_legal(plan_unload, state, carrier):
        return Choice(_WORTH, TransportOrder.of("unload", carrier))
    return None


def pick_up(state: State, view: Appraisal, carrier: Piece) -> Choice | None:
    """An empty carrier loads an active unit that has far to go, or drives up to one."""
    waiting = [
        unit
        for unit in state.survivors(state.group.active)
        if unit.type.is_troops and not (unit.aboard or unit.spent or unit.demoralised)
        if _wants_a_ride(state, view, carrier, unit)
    ]
    for unit in waiting:
        leaders = [p for p in view.band(unit).leaders if is_legal(plan_load, state, carrier, [p])]
        party = [unit, *(leaders if _all_can_ride(state, view, unit) else ())]
        if is_legal(plan_load, state, carrier, party):
            return Choice(_WORTH, TransportOrder.of("load", carrier, *party))
    unserved = [unit.at for unit in waiting if not _empty_carriers(state, unit.at, unit.side)]
    routes = reach(state, carrier) if unserved and not carrier.spent else {}
    hex = next((hex for hex in unserved if hex in routes), None)
    return Choice(_WORTH, MoveOrder(carrier.id, routes[hex].path)) if hex else None


def _unloading_cost(state: State, rider: Piece) -> int:
    """What to keep in hand. Most guns need a segment of their own, so saving is no use."""
    if rider.type.kind == "gun":
        return QUICK_HITCH if "quick-hitch" in rider.type.traits else 0
    return state.scenario.charts.values["loading-cost"] * POINT


def _has_arrived(state: State, view: Appraisal, carrier: Piece, rider: Piece) -> bool:
    mission = view.mission(rider)
    return (
        view.danger.is_near(carrier, carrier.at, _BERTH + (rider.type.kind == "gun"))
        or (view.aims.turns_left == 1 and carrier.at in view.aims.scoring_hexes)
        or is_in_place(state, rider, mission)
    )


def _wants_a_ride(state: State, view: Appraisal, carrier: Piece, unit: Piece) -> bool:
    mission, gun = view.mission(unit), unit.type.kind == "gun"
    if is_in_place(state, unit, mission):
        return False
    far = min(state.scenario.grid.distance(unit.at, hex) for hex in mission.goal)
    if mission.kind == "exit":
        return gun or far > unit.type.move
    there = carrier._replace(at=unit.at)
    way = view.navigator.way(carrier, mission.goal)
    return (
        far > (unit.type.move * _WALK or 2 * _FRONT)
        and not view.danger.is_near(carrier, unit.at, 2 * _FRONT)
        and view.navigator.turns(there, mission.goal) + 2 * gun < view.aims.turns_left
        and state.obstacles.ditches.keys().isdisjoint(way.path(unit.at))
        and (gun or _all_can_ride(state, view, unit))
    )


def _all_can_ride(state: State, view: Appraisal, unit: Piece) -> bool:
    """There is room for half the band's foot or more, so its leaders should ride too."""
    foot = [mate for mate in view.band(unit).units if mate.type.kind == "foot"]
    carriers = [p for p in state.survivors(state.group.active) if p.type.is_transport]
    return 2 * len(carriers) >= len(foot) and (unit.type.kind == "foot" or not foot)


def _empty_carriers(state: State, hex: Hex, side: str) -> list[Piece]:
    return [u for u in state.units(hex, side) if u.type.is_transport and not state.passengers(u)]
