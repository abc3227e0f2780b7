"""The legal orders of the side to act, found by trying each against the rules."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import ParamSpec, TypeAlias

from sangar.core import Order, Refusal
from sangar.games.afrika_korps.rules import opportunity_answers, opportunity_fire, transport
from sangar.games.afrika_korps.rules.actions import require_actor
from sangar.games.afrika_korps.rules.air_strikes import plan_air_strike
from sangar.games.afrika_korps.rules.anti_tank import plan_anti_tank
from sangar.games.afrika_korps.rules.assault import plan_assault, require_attacker
from sangar.games.afrika_korps.rules.bombardment import (
    batteries_left,
    plan_barrage,
    plan_bombardment,
)
from sangar.games.afrika_korps.rules.defences import has_room, left_to_lay
from sangar.games.afrika_korps.rules.direct_fire import plan_direct_fire
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import (
    END,
    HOLD,
    HOLD_ALL,
    PASS,
    READY,
    TASKS,
    ActivateOrder,
    AirStrikeOrder,
    AntiTankOrder,
    AttackOrder,
    AttackVerb,
    BarrageOrder,
    DefenceOrder,
    DemandOrder,
    EnterOrder,
    MoveOrder,
    PlaceOrder,
    PushOrder,
    SmokeOrder,
    TaskOrder,
    TransportOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.reinforcements import entrants, open_entry_hexes
from sangar.games.afrika_korps.rules.routes import Mover
from sangar.games.afrika_korps.rules.setup import plan_place
from sangar.games.afrika_korps.rules.smoke import plan_smoke, require_smoke
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import demands

PieceAttack: TypeAlias = AttackOrder | AntiTankOrder

_Params = ParamSpec("_Params")
_PlanAttack = Callable[[State, Hex, Sequence[Piece]], object]
_SAMPLED_PLACEMENTS = 6


def suggestions(state: State) -> list[Order[State]]:
    return list(dict.fromkeys(_orders(state)))


def only_answer(state: State) -> Order[State] | None:
    """The one legal order, if there is just one. Activating an idle passenger does not count."""
    passengers = [p for p in state.army(state.side) if p.aboard and p.state == "good"]
    idle = {ActivateOrder(passenger.id) for passenger in passengers}
    orders = (order for order in _orders(state) if order not in idle)
    first = next(orders, None)
    return first if next(orders, None) is None else None


def ready_pieces(state: State) -> list[Piece]:
    """The pieces that the side to act can give an order to now."""
    if state.phase == "opportunity":
        shots = opportunity_fire.possible_shots(state, opportunity_fire.movers(state))
        return list({firer.id: firer for firer, _, _ in shots}.values())
    return [piece for piece in state.army(state.side) if any(orders_for(state, piece))]


def orders_for(state: State, piece: Piece) -> Iterator[Order[State]]:
    """What one piece can do outside opportunity fire, with a sample of its moves."""
    if piece.side != state.side or not piece.at or piece.id in state.command.partners:
        return
    if state.phase == "setup":
        yield from _placements(state, piece)
    elif state.phase == "segment" and not piece.spent and piece.id not in state.frozen():
        yield ActivateOrder(piece.id)
    elif state.phase == "activation" and _may_act(state, piece):
        yield from tasks(state, piece)
        yield from _moves(state, piece)
        yield from attacks(state, piece)
        yield from _smoke_orders(state, piece)


def tasks(state: State, piece: Piece) -> Iterator[Order[State]]:
    """All that an active piece can do, other than to move or to attack."""
    for verb, plan in TASKS.items():
        if is_legal(plan, state, piece):
            yield TaskOrder(verb, piece.id)
    if piece.type.is_transport:
        yield from _transport_orders(state, piece)
    if "pushable" in piece.type.traits:
        yield from _pushes(state, piece)


def attacks(state: State, piece: Piece) -> Iterator[PieceAttack]:
    """Each attack of an active piece: alone, and with as many others as can join it."""
    kind, distance = piece.type, state.scenario.grid.distance
    furthest = max(kind.direct.range, kind.bombard_range, kind.anti_tank.range, 1)
    army = state.army(state.scenario.enemy_of[piece.side])
    enemies = [enemy for enemy in army if distance(piece.at, enemy.at) <= furthest]
    if kind.anti_tank.range:
        for enemy in enemies:
            if enemy.type.armour is not None and is_legal(plan_anti_tank, state, enemy, piece):
                yield AntiTankOrder(enemy.id, piece.id)
    for hex in sorted({enemy.at for enemy in enemies}):
        apart = distance(piece.at, hex)
        if apart <= kind.direct.range:
            yield from _fire_orders(state, "fire", plan_direct_fire, hex, piece)
        if apart <= kind.bombard_range:
            yield from _fire_orders(state, "bombard", plan_bombardment, hex, piece)
        if apart <= 1:
            yield from _assaults(state, hex, piece)


def shots_at_the_mover(state: State) -> Iterator[PieceAttack]:
    """Every order of opportunity fire at the moving units."""
    movers = opportunity_fire.movers(state)
    for firer, kind, target in opportunity_fire.possible_shots(state, movers):
        if kind == "anti-tank":
            yield AntiTankOrder(target.id, firer.id)
        else:
            yield from _fire_orders(
                state, "fire", opportunity_answers.plan_direct_answer, target.at, firer
            )


def barrages(state: State) -> list[Hex]:
    """The hexes that a barrage can fall on now."""
    if state.phase != "segment" or not batteries_left(state, state.side):
        return []
    hexes = sorted({enemy.at for enemy in state.army(state.scenario.enemy_of[state.side])})
    return [hex for hex in hexes if is_legal(plan_barrage, state, hex)]


def air_targets(state: State) -> list[Hex]:
    """The hexes that aircraft can strike now."""
    if state.phase != "segment" or not state.scenario.sides[state.side].air:
        return []
    hexes = sorted({enemy.at for enemy in state.army(state.scenario.enemy_of[state.side])})
    return [hex for hex in hexes if is_legal(plan_air_strike, state, hex)]


def can_fire_smoke(state: State, firer: Piece | None) -> bool:
    return state.scenario.rules.smoke and is_legal(require_smoke, state, firer)


def is_legal(
    plan: Callable[_Params, object], *args: _Params.args, **kwargs: _Params.kwargs
) -> bool:
    try:
        plan(*args, **kwargs)
    except Refusal:
        return False
    return True


def _orders(state: State) -> Iterator[Order[State]]:
    if state.phase == "over":
        return
    if state.phase == "opportunity":
        yield from chain(shots_at_the_mover(state), [HOLD, HOLD_ALL])
        return
    for piece in state.army(state.side):
        yield from orders_for(state, piece)
    if state.phase == "setup" and state.command.is_senior:
        yield from _defences(state)
    yield from _entries(state)
    yield from (BarrageOrder(hex) for hex in barrages(state))
    yield from (AirStrikeOrder(hex) for hex in air_targets(state))
    yield from _smoke_orders(state, None)
    yield from (DemandOrder(demand.hex) for demand in demands(state))
    yield {"setup": READY, "segment": PASS, "activation": END}[state.phase]


def _smoke_orders(state: State, firer: Piece | None) -> Iterator[Order[State]]:
    """A sample: on each enemy's hex, and on the first hex of its own side that will do."""
    if can_fire_smoke(state, firer):
        for side, most in ((state.scenario.enemy_of[state.side], None), (state.side, 1)):
            hexes = sorted({piece.at for piece in state.army(side)})
            legal = (hex for hex in hexes if is_legal(plan_smoke, state, hex, firer))
            yield from (SmokeOrder(hex, firer.id if firer else None) for hex in islice(legal, most))


def _may_act(state: State, piece: Piece) -> bool:
    """A quick test that saves trying every order for a piece that has finished."""
    under_way = (state.group.second_shot, *(state.move.pieces if state.move else ()))
    return piece.id in state.group.active and (not piece.spent or piece.id in under_way)


def _moves(state: State, piece: Piece) -> Iterator[Order[State]]:
    """A sample of the piece's moves: the longest in each direction, and one single step."""
    try:
        mover = Mover(state, piece)
    except Refusal:
        return
    paths = [*filter(None, map(mover.straight, state.scenario.grid.neighbours[piece.at]))]
    for path in paths + [path[:1] for path in paths[:1] if path[1:]]:
        yield MoveOrder(piece.id, path)


def _placements(state: State, piece: Piece) -> Iterator[Order[State]]:
    """A few hexes of the zone, starting from a different one for each piece."""
    zone = state.scenario.zone_of(piece)
    start = piece.counter.number * _SAMPLED_PLACEMENTS % max(len(zone), 1)
    hexes = (hex for hex in zone[start:] + zone[:start] if is_legal(plan_place, state, piece, hex))
    return (PlaceOrder(piece.id, hex) for hex in islice(hexes, _SAMPLED_PLACEMENTS))


def _defences(state: State) -> Iterator[Order[State]]:
    """A few hexes for each kind that is left to lay, and taking back the last one laid."""
    zone = state.scenario.defence_zones[state.side]
    own = [defence for defence in state.laid if defence.side == state.side]
    start = len(own) * _SAMPLED_PLACEMENTS % max(len(zone), 1)
    for kind, left in left_to_lay(state, state.side).items():
        hexes = (hex for hex in zone[start:] + zone[:start] if left and has_room(state, kind, hex))
        yield from (DefenceOrder("lay", kind, hex) for hex in islice(hexes, _SAMPLED_PLACEMENTS))
    yield from (DefenceOrder("lift", kind, hex) for _, kind, hex in own[-1:])


def _entries(state: State) -> Iterator[Order[State]]:
    """For each reinforcement, a few hexes spread along its entry."""
    for piece in entrants(state):
        hexes = open_entry_hexes(state, piece)
        for hex in hexes[:: len(hexes) // _SAMPLED_PLACEMENTS + 1]:
            yield EnterOrder(piece.id, (hex,))


def _transport_orders(state: State, carrier: Piece) -> Iterator[Order[State]]:
    waiting = [
        p
        for p in state.standing(carrier.at, carrier.side)
        if is_legal(transport.plan_load, state, carrier, [p])
    ]
    for piece in waiting:
        yield TransportOrder.of("load", carrier, piece)
        party = _largest_party(
            lambda all: transport.plan_load(state, carrier, all), [piece], waiting
        )
        yield TransportOrder.of("load", carrier, *party)
    if is_legal(transport.plan_unload, state, carrier):
        yield TransportOrder.of("unload", carrier)
    passengers = state.passengers(carrier)
    if len(passengers) > 1:
        for piece in passengers:
            if is_legal(transport.plan_unload, state, carrier, [piece]):
                yield TransportOrder.of("unload", carrier, piece)


def _pushes(state: State, gun: Piece) -> Iterator[Order[State]]:
    for pusher in state.units(gun.at, gun.side):
        for hex in state.scenario.grid.neighbours[gun.at]:
            if is_legal(transport.plan_push, state, gun, hex, pusher):
                yield PushOrder(gun.id, hex, pusher.id)


def _fire_orders(
    state: State, verb: AttackVerb, plan: _PlanAttack, hex: Hex, firer: Piece
) -> Iterator[PieceAttack]:
    if not is_legal(plan, state, hex, [firer]):
        return
    yield AttackOrder.of(verb, hex, [firer])
    near = (firer.at, *state.scenario.grid.neighbours[firer.at])
    others = [unit for at in near for unit in state.units(at, firer.side)]
    if verb == "bombard" or state.phase == "opportunity":
        others = [unit for unit in others if unit.at == firer.at]
    else:
        others = [unit for unit in others if is_legal(require_actor, state, unit)]
    yield AttackOrder.of(
        verb, hex, _largest_party(lambda all: plan(state, hex, all), [firer], others)
    )


def _assaults(state: State, hex: Hex, piece: Piece) -> Iterator[PieceAttack]:
    if not is_legal(require_attacker, state, piece, hex):
        return
    able = [
        p for p in state.survivors(state.group.active) if is_legal(require_attacker, state, p, hex)
    ]
    parties = [[piece]] if piece.type.is_unit else [[piece, p] for p in able if p.type.is_unit]
    if party := next((p for p in parties if is_legal(plan_assault, state, hex, p)), None):
        yield AttackOrder.of("assault", hex, party)
        yield AttackOrder.of(
            "assault", hex, _largest_party(lambda all: plan_assault(state, hex, all), party, able)
        )


def _largest_party(
    plan: Callable[[list[Piece]], object], party: list[Piece], others: Sequence[Piece]
) -> list[Piece]:
    """A legal party with each of the others that leaves it legal, in the scenario's order."""
    for other in others:
        if other not in party and is_legal(plan, [*party, other]):
            party = [*party, other]
    return sorted(party, key=lambda piece: piece.counter.number)
