"""Which hexes a piece may be in."""

from collections.abc import Sequence

from sangar.core import Refusal
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State

MOST = 3
"""Combat units in a hex, and as many transports."""


def barred(state: State, piece: Piece, hex: Hex) -> Refusal | None:
    if hex in state.scenario.ground.ocean:
        return Refusal("terrain", "ak.refusal.ocean", hex=name(hex))
    if hex in state.obstacles.ditches and piece.type.is_vehicle:
        return Refusal("ditch", "ak.refusal.ditch", hex=name(hex))
    return None


def overfull(state: State, pieces: Sequence[Piece], hex: Hex) -> Refusal | None:
    """Why one side's pieces would not fit in the hex, with those already there."""
    coming = {piece.id: piece for piece in pieces if piece.type.is_unit}
    there = {unit.id: unit for unit in state.units(hex, pieces[0].side)} | coming
    for unit in coming.values():
        if sum(other.type.is_combat == unit.type.is_combat for other in there.values()) > MOST:
            code = (
                "ak.refusal.full-of-units"
                if unit.type.is_combat
                else "ak.refusal.full-of-transports"
            )
            return Refusal("stacking", code, hex=name(hex), most=MOST)
    return None


def unfit(state: State, piece: Piece, hex: Hex) -> Refusal | None:
    """Why the piece cannot be put in a hex that must be open, with room and free of the enemy."""
    if state.enemies_in(hex, piece.side):
        return Refusal("movement", "ak.refusal.enemy-there", hex=name(hex))
    return barred(state, piece, hex) or overfull(state, [piece], hex)


def nearest_fit(state: State, piece: Piece, hex: Hex) -> Hex | None:
    """The hex itself if the piece can be put there, or else the nearest that will do."""
    if not unfit(state, piece, hex):
        return hex
    grid = state.scenario.grid
    nearest = sorted(grid.centres, key=lambda other: grid.distance(hex, other))
    return next((other for other in nearest if not unfit(state, piece, other)), None)


def is_crowded(state: State, hex: Hex, side: str) -> bool:
    return sum(unit.type.is_combat for unit in state.units(hex, side)) >= MOST
