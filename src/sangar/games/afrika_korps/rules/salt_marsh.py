"""The marsh test."""

from fractions import Fraction

from sangar.core import Modifier, OrderContext, total_of
from sangar.games.afrika_korps.rules.casualties import eliminate
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import State

WRECKS_ON = 5
PARTIAL = -2


def must_test(state: State, piece: Piece, hex: Hex) -> bool:
    return hex in state.scenario.ground.marsh and piece.type.is_vehicle


def chance_of_wreck(state: State, hex: Hex) -> Fraction:
    added = total_of(_modifiers(state, hex))
    return Fraction(sum(_wrecks(state, face + added) for face in range(1, 7)), 6)


def take_test(state: State, context: OrderContext, vehicle: Piece) -> None:
    modifiers = _modifiers(state, vehicle.at)
    roll = context.roll(
        1, "ak.roll.marsh", modifiers=modifiers, side=vehicle.side, pieces=[vehicle.id]
    )
    total = roll.total + total_of(modifiers)
    if not _wrecks(state, total):
        context.emit("salt-marsh", "ak.event.marsh-crossed", piece=vehicle.id, hex=name(vehicle.at))
        return
    walkers = [piece for piece in state.passengers(vehicle) if piece.type.kind != "gun"]
    for piece in walkers:
        shaken = piece if piece.demoralised else piece._replace(state="disrupted")
        state.put(shaken._replace(aboard=None, spent=True))
    eliminate(state, context, vehicle, "salt-marsh", "ak.event.marsh-wreck")
    if walkers:
        context.emit("salt-marsh", "ak.event.put-down", pieces=ids(walkers), hex=name(vehicle.at))


def _modifiers(state: State, hex: Hex) -> tuple[Modifier, ...]:
    partial = PARTIAL if hex in state.scenario.ground.partial_marsh else 0
    both = (
        Modifier("ak.modifier.partial-marsh", partial),
        Modifier("ak.modifier.scenario", state.scenario.rules.marsh_modifier),
    )
    return tuple(modifier for modifier in both if modifier.amount)


def _wrecks(state: State, total: int) -> bool:
    return total == WRECKS_ON if state.scenario.rules.marsh_exactly_five else total >= WRECKS_ON
