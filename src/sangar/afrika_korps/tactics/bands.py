"""Who goes with whom."""

from typing import NamedTuple

from sangar.afrika_korps.rules.command import may_command
from sangar.afrika_korps.rules.hexes import Hex
from sangar.afrika_korps.rules.pieces import Piece, in_order
from sangar.afrika_korps.rules.state import State

_EARSHOT = 6
"""A unit further than this from any leader shifts for itself."""


class Band(NamedTuple):
    """The leaders or tank leaders of one hex, and the units nearer to them than to any other."""

    leaders: list[Piece]
    """Empty for tanks, and for units on their own."""
    units: list[Piece]
    """Passengers too, but no trucks and no loaded APCs: they go where their loads must."""


def bands(state: State, side: str) -> list[Band]:
    army, distance = in_order(state.army(side)), state.scenario.grid.distance
    chiefs = [p for p in army if not p.type.is_unit or p.counter.tank_leader]
    found: dict[tuple[Hex, bool, str], Band] = {}
    for piece in army:
        if piece.type.is_transport and not fights(state, piece):
            continue
        near = [
            chief
            for chief in (() if piece in chiefs else chiefs)
            if distance(chief.at, piece.at) <= _EARSHOT and may_command(state, chief, piece)
        ]
        head = min(near, key=lambda chief: distance(chief.at, piece.at), default=piece)
        key = head.at, head.type.is_vehicle, head.nation.command
        band = found.setdefault(key, Band([], []))
        (band.units if piece.type.is_unit else band.leaders).append(piece)
    return list(found.values())


def fights(state: State, transport: Piece) -> bool:
    return transport.type.kind == "apc" and not state.passengers(transport)


def conveyance(state: State, piece: Piece) -> Piece:
    """Its carrier, or else itself."""
    return state.pieces[piece.aboard] if piece.aboard else piece
