"""Cutting wire, and crushing it."""

from dataclasses import dataclass

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules.actions import (
    Action,
    require_actor,
    require_no_enemy,
    take_action,
)
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.movement import pay, require_points
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.routes import move_of, points
from sangar.games.afrika_korps.rules.state import State

CRUSHING = 3 * POINT


@dataclass(frozen=True, slots=True)
class Cut(Action):
    piece: Piece

    def act(self, state: State, context: OrderContext) -> None:
        take_action(state, self.piece)
        _clear(state, context, self.piece, "ak.event.cuts")


@dataclass(frozen=True, slots=True)
class Crush(Action):
    piece: Piece

    def notes(self) -> list[Message]:
        return [Message("ak.note.costs", {"cost": points(CRUSHING)}, "wire")]

    def act(self, state: State, context: OrderContext) -> None:
        pay(state, self.piece, CRUSHING)
        _clear(state, context, self.piece, "ak.event.crushes")


def plan_cut(state: State, piece: Piece) -> Cut:
    require_actor(state, piece)
    _require_wire(state, piece)
    if piece.type.kind != "foot":
        raise Refusal("wire", "ak.refusal.cannot-cut", piece=piece.id)
    require_no_enemy(state, piece, "wire")
    return Cut(piece)


def plan_crush(state: State, piece: Piece) -> Crush:
    move_of(state, piece)
    _require_wire(state, piece)
    if piece.type.kind != "tank":
        raise Refusal("wire", "ak.refusal.cannot-crush", piece=piece.id)
    require_points(state, piece, CRUSHING, "wire")
    return Crush(piece)


def _require_wire(state: State, piece: Piece) -> None:
    if piece.at not in state.obstacles.wire:
        raise Refusal("wire", "ak.refusal.no-wire", hex=name(piece.at))


def _clear(state: State, context: OrderContext, piece: Piece, code: str) -> None:
    state.obstacles = state.obstacles._replace(wire=state.obstacles.wire - {piece.at})
    context.emit("wire", code, piece=piece.id, hex=name(piece.at))
