"""What all levels share within a segment: the order of acting, tasks, and transport."""

from collections.abc import Iterator

from sangar.games.afrika_korps.bots.evaluation import Situation
from sangar.games.afrika_korps.bots.movement import best_advance, is_in_place
from sangar.games.afrika_korps.bots.values import Choice, best
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.command import Activation, plan_activation
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import TASKS, MoveOrder, TaskOrder, TransportOrder
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.routes import Route, reach
from sangar.games.afrika_korps.rules.state import Group, State
from sangar.games.afrika_korps.rules.transport import QUICK_HITCH, plan_load, plan_unload

_CLEARING = {True: 0.6, False: 0.1}
"""The value of clearing an obstacle, by whether vehicles will pass it."""
_RECOVERY = 0.35
_DIGGING = 0.06
_MISSION_TASK = 3.0
"""Higher than the value of any ordinary shot or move."""
_TRANSPORT_VALUE = 0.5
_SAFETY_MARGIN = 1
"""How far beyond the enemy's range a loaded carrier keeps."""
_UNLOAD_MARGIN = 3
"""A carrier unloads within this many hexes of the enemy's range."""
_RIDE_FROM_TURNS = 3
"""The turns on foot that make a ride worth while."""


def groups_to_activate(state: State) -> list[Activation]:
    """One activation for each hex with a fresh piece, since all in a hex give the same group."""
    army, frozen = reversed(state.army(state.side)), state.frozen()
    fresh = {piece.at: piece for piece in army if not piece.spent and piece.id not in frozen}
    return [plan_activation(state, piece) for piece in fresh.values()]


def trial_of(state: State, group: Activation) -> State:
    """The position as it would be with the group active."""
    trial = state.draft()
    trial.phase, trial.group = "activation", Group(tuple(ids(group.active)), group.led)
    return trial


def still_to_act(state: State) -> list[Piece]:
    """The active pieces that are not done, in the order that they should act."""
    under_way = state.move.pieces[0] if state.move else state.group.second_shot
    able = [p for p in state.survivors(state.group.active) if not p.spent or p.id == under_way]
    able.sort(key=lambda piece: (piece.id != under_way, _turn_to_act(piece)))
    return able


def _turn_to_act(piece: Piece) -> tuple[bool, bool, int]:
    """A sort key: carriers first, then units from the slowest, then leaders."""
    return not piece.type.is_unit, not piece.type.is_transport, piece.type.move


def best_task(state: State, situation: Situation, piece: Piece) -> Choice | None:
    return best(
        Choice(value, TaskOrder(verb, piece.id))
        for verb, value in _possible_tasks(state, situation, piece)
        if is_legal(TASKS[verb], state, piece)
    )


def _possible_tasks(
    state: State, situation: Situation, piece: Piece
) -> Iterator[tuple[str, float]]:
    mission = situation.mission(piece)
    if piece.state != "good":
        yield "recover", _RECOVERY
    may_leave = piece.type.is_unit or piece.id in situation.leaving
    if may_leave and mission.kind == "exit" and piece.at in mission.goal:
        yield "exit", _MISSION_TASK
    if not piece.type.is_unit:
        return
    if mission.kind == "work" and piece.at in mission.goal:
        yield from (("sweep", _MISSION_TASK), ("fill", _MISSION_TASK))
    if piece.at in situation.lanes:
        yield from (
            (verb, _CLEARING[situation.lanes[piece.at]]) for verb in ("crush", "cut", "sweep")
        )
    if situation.planner.turns_left > 2 and _is_settled(state, situation, piece):
        yield from (("dig", _DIGGING * (1 + piece.digging)), ("dismount", _DIGGING))


def _is_settled(state: State, situation: Situation, unit: Piece) -> bool:
    """Whether the unit will stay where it is, and has no better cover than digging."""
    stays = unit.type.kind == "gun" or is_in_place(state, unit, situation.mission(unit))
    return stays and not is_entrenched(state, unit) and not state.is_engaged(unit)


def deliver(state: State, situation: Situation, carrier: Piece) -> Choice | None:
    """The next order for a loaded carrier."""
    rider, mission = state.passengers(carrier)[-1], situation.mission(carrier)
    if mission.kind == "exit":
        return best_advance(state, situation, carrier)
    used = state.move.used if state.move and state.move.pieces[0] == carrier.id else 0
    spare = carrier.type.move * POINT - used - _unloading_cost(state, rider)

    def is_safe(route: Route) -> bool:
        return (
            (
                route.cost <= spare
                or not situation.danger.is_near(carrier, route.path[-1], _UNLOAD_MARGIN)
            )
            and not situation.danger.is_near(carrier, route.path[-1], _SAFETY_MARGIN)
            and not any(situation.danger.at(carrier, hex) for hex in route.path)
        )

    if not _has_arrived(state, situation, carrier, rider):
        if drive := best_advance(state, situation, carrier, is_safe):
            return drive
        if used and not situation.danger.is_near(carrier, carrier.at, _UNLOAD_MARGIN):
            return None
    if is_legal(plan_unload, state, carrier):
        return Choice(_TRANSPORT_VALUE, TransportOrder.of("unload", carrier))
    return None


def pick_up(state: State, situation: Situation, carrier: Piece) -> Choice | None:
    """An empty carrier loads an active unit that has far to go, or drives up to one."""
    waiting = [
        unit
        for unit in state.survivors(state.group.active)
        if unit.type.is_troops and not (unit.aboard or unit.spent or unit.demoralised)
        if _wants_a_ride(state, situation, carrier, unit)
    ]
    for unit in waiting:
        leaders = [
            p for p in situation.team(unit).leaders if is_legal(plan_load, state, carrier, [p])
        ]
        party = [unit, *(leaders if _all_can_ride(state, situation, unit) else ())]
        if is_legal(plan_load, state, carrier, party):
            return Choice(_TRANSPORT_VALUE, TransportOrder.of("load", carrier, *party))
    unserved = [unit.at for unit in waiting if not _empty_carriers(state, unit.at, unit.side)]
    routes = reach(state, carrier) if unserved and not carrier.spent else {}
    hex = next((hex for hex in unserved if hex in routes), None)
    return Choice(_TRANSPORT_VALUE, MoveOrder(carrier.id, routes[hex].path)) if hex else None


def _unloading_cost(state: State, rider: Piece) -> int:
    """The movement to keep for unloading. Most guns need a whole segment, so they keep none."""
    if rider.type.kind == "gun":
        return QUICK_HITCH if "quick-hitch" in rider.type.traits else 0
    return state.scenario.charts.values["loading-cost"] * POINT


def _has_arrived(state: State, situation: Situation, carrier: Piece, rider: Piece) -> bool:
    mission = situation.mission(rider)
    return (
        situation.danger.is_near(carrier, carrier.at, _SAFETY_MARGIN + (rider.type.kind == "gun"))
        or (situation.planner.turns_left == 1 and carrier.at in situation.planner.scoring_hexes)
        or is_in_place(state, rider, mission)
    )


def _wants_a_ride(state: State, situation: Situation, carrier: Piece, unit: Piece) -> bool:
    mission, gun = situation.mission(unit), unit.type.kind == "gun"
    if is_in_place(state, unit, mission):
        return False
    far = min(state.scenario.grid.distance(unit.at, hex) for hex in mission.goal)
    if mission.kind == "exit":
        return gun or far > unit.type.move
    there = carrier._replace(at=unit.at)
    paths = situation.pathfinder.paths_to(carrier, mission.goal)
    return (
        far > (unit.type.move * _RIDE_FROM_TURNS or 2 * _UNLOAD_MARGIN)
        and not situation.danger.is_near(carrier, unit.at, 2 * _UNLOAD_MARGIN)
        and situation.pathfinder.turns(there, mission.goal) + 2 * gun < situation.planner.turns_left
        and state.obstacles.ditches.keys().isdisjoint(paths.path(unit.at))
        and (gun or _all_can_ride(state, situation, unit))
    )


def _all_can_ride(state: State, situation: Situation, unit: Piece) -> bool:
    """Whether there is room for half the team's foot, in which case its leaders ride too."""
    foot = [mate for mate in situation.team(unit).units if mate.type.kind == "foot"]
    carriers = [p for p in state.survivors(state.group.active) if p.type.is_transport]
    return 2 * len(carriers) >= len(foot) and (unit.type.kind == "foot" or not foot)


def _empty_carriers(state: State, hex: Hex, side: str) -> list[Piece]:
    return [u for u in state.units(hex, side) if u.type.is_transport and not state.passengers(u)]
