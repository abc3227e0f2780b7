"""Who goes with whom."""

from typing import NamedTuple

from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece, in_order
from sangar.games.afrika_korps.rules.state import State

_EARSHOT = 6
"""A unit further than this from any leader shifts for itself."""


class Band(NamedTuple):
    """Leaders or tank leaders who are in touch, and the units nearer to them than to any other."""

    leaders: list[Piece]
    """Empty for tanks, and for units on their own."""
    units: list[Piece]
    """Passengers too, but no trucks and no loaded APCs: they go where their loads must."""


def bands(state: State, side: str) -> list[Band]:
    army = in_order(state.army(side))
    chiefs = [piece for piece in army if _is_chief(piece)]
    found: dict[tuple[Hex, bool, str], Band] = {}
    heads: dict[str, Piece] = {}
    for piece in chiefs + [piece for piece in army if not _is_chief(piece)]:
        if piece.type.is_transport and not fights(state, piece):
            continue
        head = _head(state, piece, chiefs)
        head = heads[piece.id] = heads.get(head.id, head)
        key = head.at, head.type.is_vehicle, head.nation.command
        band = found.setdefault(key, Band([], []))
        (band.units if piece.type.is_unit else band.leaders).append(piece)
    return list(found.values())


def fights(state: State, transport: Piece) -> bool:
    return transport.type.kind == "apc" and not state.passengers(transport)


def conveyance(state: State, piece: Piece) -> Piece:
    """Its carrier, or else itself."""
    return state.pieces[piece.aboard] if piece.aboard else piece


def _is_chief(piece: Piece) -> bool:
    return not piece.type.is_unit or piece.counter.tank_leader


def _head(state: State, piece: Piece, chiefs: list[Piece]) -> Piece:
    """Those activated together keep together, however strung out they are halfway through."""
    distance, led = state.scenario.grid.distance, state.group.led
    if piece.id in led:
        for chief in chiefs:
            if chief.id in led and (chief.id == piece.id or may_command(state, chief, piece)):
                return chief
    chief_too = _is_chief(piece)
    head, nearest = piece, 2 if chief_too else _EARSHOT + 1
    for chief in chiefs:
        if abs(chief.at - piece.at) > 101 * nearest:  # too many columns away
            continue
        if (apart := distance(chief.at, piece.at)) < nearest and may_command(state, chief, piece):
            if chief_too:
                return chief
            head, nearest = chief, apart
    return head
