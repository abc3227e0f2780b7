"""How several commanders share a side in Afrika Korps."""

from collections.abc import Sequence
from dataclasses import replace

from sangar.core import Order
from sangar.core.teams import WHOLE_SIDE, Command
from sangar.games.afrika_korps import legal_orders
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.air_strikes import flights_left
from sangar.games.afrika_korps.rules.bombardment import batteries_left
from sangar.games.afrika_korps.rules.command import group_of, may_command
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import (
    END,
    HOLD,
    HOLD_ALL,
    PASS,
    READY,
    ActivateOrder,
    AmbushOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.setup import opening_position
from sangar.games.afrika_korps.rules.state import State
from sangar.interfaces.teams import Formation, Party, Sharing

_SHARING: dict[str, Sharing] = {"segment": "in-turn", "opportunity": "question"}
_ENDINGS = {"setup": READY, "segment": PASS, "activation": END, "opportunity": HOLD}


def formations(game: AfrikaKorps, side: str) -> list[Formation]:
    state = opening_position(game.scenario)
    members: dict[str | None, list[Piece]] = {}
    for piece in map(state.pieces.__getitem__, game.scenario.rosters[side]):
        carrier = state.pieces[piece.aboard or piece.id]
        members.setdefault(carrier.counter.formation, []).append(piece)
    return [
        Formation(game.scenario.formations[id].name if id else None, _parties(state, pieces))
        for id, pieces in members.items()
    ]


def _parties(state: State, pieces: Sequence[Piece]) -> list[Party]:
    """Each unit goes with the nearest leader that can command it, and passengers with carriers."""
    grid, on_foot = state.scenario.grid, [piece for piece in pieces if not piece.aboard]
    leaders = [p for p in on_foot if not p.type.is_unit or p.counter.tank_leader]

    def start(piece: Piece) -> Hex:
        return piece.at or piece.counter.entry

    def head_of(piece: Piece) -> Piece:
        if piece.aboard:
            return head_of(state.pieces[piece.aboard])
        able = [leader for leader in leaders if may_command(state, leader, piece)]
        if piece in leaders or not able:
            return piece
        return min(able, key=lambda leader: grid.distance(start(leader), start(piece)))

    parties: dict[str, list[str]] = {}
    for piece in pieces:
        parties.setdefault(head_of(piece).id, []).append(piece.id)
    starts = {id: start(state.pieces[id]) for id in parties}
    flank = max(starts.values(), key=lambda hex: grid.distance(start(on_foot[0]), hex))
    return [parties[id] for id in sorted(starts, key=lambda id: grid.distance(flank, starts[id]))]


def sharing(state: State) -> Sharing:
    return _SHARING.get(state.phase, "together")


def ending(state: State) -> Order[State] | None:
    return _ENDINGS.get(state.phase)


def under_way(state: State) -> str | None:
    is_moving = state.phase == "activation" and state.move and not state.move.over
    return state.move.pieces[0] if state.move and is_moving else None


def commanded(state: State, command: Command) -> State:
    own = state.draft()
    own.command = command
    return own


def can_act(state: State) -> bool:
    return legal_orders.only_answer(state) is None


def for_the_side(state: State, order: Order[State]) -> Order[State] | None:
    if isinstance(order, ActivateOrder):
        piece = state.pieces[order.piece]
        own = ids(group_of(state, piece, order.without))
        everyone = ids(group_of(commanded(state, WHOLE_SIDE), piece))
        return ActivateOrder(piece.id, tuple(id for id in everyone if id not in own))
    if order == HOLD_ALL:  # a partner may yet want to fire
        return HOLD
    return None if isinstance(order, AmbushOrder) else order


def for_the_computer(state: State, command: Command) -> State:
    own, side = state.draft(), state.side
    for piece in map(state.pieces.__getitem__, command.partners):
        if piece.status == "waiting":
            own.put(piece._replace(status="withdrawn"))
        elif state.phase == "setup":
            own.put(piece.with_counter(replace(piece.counter, fixed=True)))
        else:
            own.put(piece.with_spent(True))
    if not command.is_senior:
        batteries = state.this_turn.batteries + (side,) * len(batteries_left(state, side))
        flown = (*state.support.flown, *((side, place) for place in flights_left(state, side)))
        own.this_turn = state.this_turn._replace(batteries=batteries)
        own.support = state.support._replace(flown=flown)
    return own
