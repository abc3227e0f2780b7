"""Filling an anti-tank ditch."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules.actions import (
    Action,
    require_actor,
    require_good_order,
    require_no_enemy,
    take_action,
)
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State

FILLED = 15
SLOWEST = 5
"""The most turns that fifteenths can count exactly."""


@dataclass(frozen=True, slots=True)
class Fill(Action):
    piece: Piece
    done: int
    """The fifteenths filled afterwards."""

    def notes(self) -> list[Message]:
        return [Message("ak.note.fill", {"done": self.done, "whole": FILLED}, "ditch")]

    def act(self, state: State, context: OrderContext) -> None:
        piece = self.piece
        take_action(state, piece)
        state.this_turn = state.this_turn._replace(
            worked=(*state.this_turn.worked, (piece.id, piece.at))
        )
        ditches = {**state.obstacles.ditches, piece.at: self.done}
        if self.done == FILLED:
            del ditches[piece.at]
        state.obstacles = state.obstacles._replace(ditches=ditches)
        code = "ak.event.fills" if self.done < FILLED else "ak.event.ditch-filled"
        context.emit(
            "ditch", code, piece=piece.id, hex=name(piece.at), done=self.done, whole=FILLED
        )


def plan_fill(state: State, piece: Piece) -> Fill:
    require_actor(state, piece)
    if piece.at not in state.obstacles.ditches:
        raise Refusal("ditch", "ak.refusal.no-ditch", hex=name(piece.at))
    if not piece.type.fills_ditch:
        raise Refusal("ditch", "ak.refusal.cannot-fill", piece=piece.id)
    require_good_order(piece, "ditch")
    require_no_enemy(state, piece, "ditch")
    if any(hex == piece.at for _, hex in state.this_turn.worked):
        raise Refusal("ditch", "ak.refusal.worked-already", hex=name(piece.at))
    share = ceil(Fraction(FILLED, piece.type.fills_ditch))
    return Fill(piece, min(state.obstacles.ditches[piece.at] + share, FILLED))
