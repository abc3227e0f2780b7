"""The legal orders of the side to act, found by trying the rules' plans."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from typing import TypeVar

from sangar.core import Order, Refusal
from sangar.games.over_the_top.arranging.reach import Reach, compass
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.bombardment import callable_kinds
from sangar.games.over_the_top.rules.charge import Charge, plan_charge
from sangar.games.over_the_top.rules.deployment import (
    edge_for,
    find_room,
    own_zone,
    plan_deploy,
    zone_for,
)
from sangar.games.over_the_top.rules.edges import axis_of
from sangar.games.over_the_top.rules.measuring import BASE, Point, bounds, centre, vector
from sangar.games.over_the_top.rules.movement import Exit, plan_exit, require_mover
from sangar.games.over_the_top.rules.orders import (
    FIRST,
    NEXT,
    SECOND,
    BareOrder,
    CallOrder,
    ChargeOrder,
    DeployOrder,
    ExitOrder,
    MoveByOrder,
    ShootOrder,
)
from sangar.games.over_the_top.rules.shooting import Volley, plan_volley
from sangar.games.over_the_top.rules.state import State

_Plan = TypeVar("_Plan")
_HEADINGS = compass(8)
_PLACES_ACROSS = 7


def suggestions(state: State) -> list[Order[State]]:
    if state.phase == "edge":
        return [BareOrder(edge) for edge in state.scenario.edges]
    if state.phase == "initiative":
        return [FIRST, SECOND]
    if state.phase == "deployment":
        return list(_deployments(state))
    orders: list[Order[State]] = []
    for unit in state.army(state.side):
        if may_move(state, unit):
            orders += _moves(state, unit)
        if exit_for(state, unit):
            orders.append(ExitOrder(unit.id))
        for volley in volleys(state, unit):
            orders += _ways_to_shoot(state, volley)
        orders += (
            ChargeOrder(unit.id, charge.melee.defender.id) for charge in charges(state, unit)
        )
    return [*orders, *_calls(state), NEXT]


def only_answer(state: State) -> Order[State] | None:
    """Volleys that can kill nobody are no alternative to going on."""
    if state.phase in ("movement", "shooting", "combat") and not useful_units(state):
        return None if any(callable_kinds(state)) else NEXT
    return None


def ready_units(state: State) -> list[Unit]:
    """The units that can still be given an order in this phase."""
    if state.phase == "deployment":
        return [unit for unit in state.waiting(state.side) if unit.id not in state.command.partners]
    return [
        unit
        for unit in state.army(state.side)
        if may_move(state, unit) or any(volleys(state, unit)) or any(charges(state, unit))
    ]


def useful_units(state: State) -> list[Unit]:
    """`ready_units`, less those that could only fire to no effect."""
    if state.phase != "shooting":
        return ready_units(state)
    return [unit for unit in state.army(state.side) if any(harmful_volleys(state, unit))]


def may_move(state: State, unit: Unit) -> bool:
    try:
        require_mover(state, unit)
    except Refusal:
        return False
    return True


def exit_for(state: State, unit: Unit) -> Exit | None:
    if state.scenario.exit_edges[unit.side]:
        with suppress(Refusal):
            return plan_exit(state, unit)
    return None


def volleys(state: State, unit: Unit) -> Iterator[Volley]:
    """The unit's full volley at each enemy that it can fire at now."""
    spent = sum(len(fired.figures) for fired in state.fired if fired.unit == unit.id)
    if state.phase != "shooting" or spent == unit.strength:
        return iter(())
    reach = max(weapon.range or inf for weapon in (unit.weapon, *unit.teams))
    return _at_each_enemy(state, unit, plan_volley, reach)


def harmful_volleys(state: State, unit: Unit) -> Iterator[Volley]:
    return (volley for volley in volleys(state, unit) if volley.effect())


def charges(state: State, unit: Unit) -> Iterator[Charge]:
    if state.phase != "combat":
        return iter(())
    return _at_each_enemy(state, unit, plan_charge, unit.bought.type.move)


def _at_each_enemy(
    state: State, unit: Unit, plan: Callable[[State, Unit, Unit], _Plan], reach: float
) -> Iterator[_Plan]:
    if not unit.figures:
        return
    # A refusal is slow to explain, so enemies that are plainly out of reach are passed over.
    near = bounds(unit.figures).grown(reach + BASE)
    for target in state.enemies(unit.side):
        if near.meets(bounds(target.figures)):
            with suppress(Refusal):
                yield plan(state, unit, target)


def _ways_to_shoot(state: State, volley: Volley) -> Iterator[Order[State]]:
    unit, target = volley.unit, volley.target
    yield ShootOrder(unit.id, target.id)
    if not unit.teams:
        return
    for weapon in dict.fromkeys((unit.weapon, *unit.teams)):
        with suppress(Refusal):
            if plan_volley(state, unit, target, [weapon]).shots != volley.shots:
                yield ShootOrder(unit.id, target.id, (weapon,))


def _calls(state: State) -> Iterator[Order[State]]:
    """Each kind on each enemy that is seen, and on the middle of the table."""
    for kind in callable_kinds(state):
        places = [centre(enemy.figures) for enemy in state.enemies(state.side)]
        places.append(centre([(0, 0), state.scenario.table]))
        yield from (CallOrder(kind, at) for at in dict.fromkeys(places))


def _moves(state: State, unit: Unit) -> list[Order[State]]:
    reach = Reach(state, unit)
    moves = filter(None, map(reach.furthest, _HEADINGS))
    steps = [vector(unit.figures[0], move.figures[0]) for move in moves]
    return [MoveByOrder(unit.id, by) for by in dict.fromkeys(steps or [(0, 0)])]


def _deployments(state: State) -> Iterator[Order[State]]:
    places: dict[object, list[list[Point]]] = {}
    for unit in ready_units(state):
        alike = unit.strength, edge_for(state, unit), *own_zone(state, unit).points
        if alike not in places:
            places[alike] = _places_for(state, unit)
        yield from (DeployOrder(unit.id, tuple(points)) for points in places[alike])


def _places_for(state: State, unit: Unit) -> list[list[Point]]:
    """Places for any unit of this size: points to form up around, or else one for each figure."""
    zone = zone_for(state, unit)
    west, north, east, south = zone.box
    places = []
    for n in range(_PLACES_ACROSS):
        along = (n + 0.5) / _PLACES_ACROSS
        x, y = (0.5, along) if axis_of(edge_for(state, unit)) == "east-west" else (along, 0.5)
        point = round(west + (east - west) * x), round(north + (south - north) * y)
        with suppress(Refusal):
            plan_deploy(state, unit, [point])
            places.append([point])
    if not places and (room := find_room(state, unit, zone, zone.points[0])):
        places.append(room)
    return places
