"""Digging in, entrenchments and mines."""

from dataclasses import dataclass
from typing import Literal

from sangar.core import OrderContext, Refusal
from sangar.games.afrika_korps.rules import morale
from sangar.games.afrika_korps.rules.actions import (
    Action,
    require_actor,
    require_good_order,
    take_action,
)
from sangar.games.afrika_korps.rules.casualties import lose_steps
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import DUG_IN, Piece
from sangar.games.afrika_korps.rules.state import State


@dataclass(frozen=True, slots=True)
class Dig(Action):
    piece: Piece

    def act(self, state: State, context: OrderContext) -> None:
        piece = self.piece._replace(digging=self.piece.digging + 1)
        state.put(piece)
        take_action(state, piece)
        code = "ak.event.dug-in" if piece.digging == DUG_IN else "ak.event.digs"
        context.emit("positions", code, piece=piece.id, hex=name(piece.at))


@dataclass(frozen=True, slots=True)
class Sweep(Action):
    piece: Piece
    left: int
    """The minefield's strength afterwards."""

    def act(self, state: State, context: OrderContext) -> None:
        piece = self.piece
        take_action(state, piece)
        minefields = {**state.obstacles.minefields, piece.at: self.left}
        if not self.left:
            del minefields[piece.at]
        state.obstacles = state.obstacles._replace(minefields=minefields)
        code = "ak.event.sweeps" if self.left else "ak.event.mines-cleared"
        context.emit("positions", code, piece=piece.id, hex=name(piece.at), left=self.left)


def plan_dig(state: State, piece: Piece) -> Dig:
    require_actor(state, piece)
    if not piece.type.is_troops:
        raise Refusal("positions", "ak.refusal.cannot-dig", piece=piece.id)
    if piece.dug_in:
        raise Refusal("positions", "ak.refusal.already-dug-in", piece=piece.id)
    return Dig(piece)


def plan_sweep(state: State, piece: Piece) -> Sweep:
    require_actor(state, piece)
    if piece.at not in state.obstacles.minefields:
        raise Refusal("positions", "ak.refusal.no-mines", hex=name(piece.at))
    if "engineer" not in piece.type.traits:
        raise Refusal("positions", "ak.refusal.not-engineers", piece=piece.id)
    require_good_order(piece, "positions")
    return Sweep(piece, max(state.obstacles.minefields[piece.at] - 1, 0))


def is_entrenched(state: State, piece: Piece) -> bool:
    return piece.at in state.entrenchments and piece.type.is_troops and not piece.aboard


def position_in(state: State, hex: Hex, side: str) -> Literal["entrenched", "dug-in"] | None:
    """Whether the side's pieces in the hex count as entrenched, dug in or neither."""
    units = [
        unit for unit in state.units(hex, side) if unit.type.is_combat and not unit.type.is_truck
    ]
    if units and all(is_entrenched(state, unit) for unit in units):
        return "entrenched"
    return "dug-in" if units and all(unit.dug_in for unit in units) else None


def stops_for_mines(state: State, piece: Piece, hex: Hex) -> bool:
    return hex in state.obstacles.minefields and piece.type.is_unit


def mine_dice(state: State, piece: Piece, hex: Hex) -> int:
    careful = "engineer" in piece.type.traits and piece.state == "good"
    return (
        state.obstacles.minefields[hex] if stops_for_mines(state, piece, hex) and not careful else 0
    )


def strike_mines(state: State, context: OrderContext, piece: Piece) -> None:
    """Rolls for a unit that has just entered a minefield."""
    where = {"piece": piece.id, "hex": name(piece.at)}
    if not state.obstacles.minefields[piece.at]:
        minefields = {hex: n for hex, n in state.obstacles.minefields.items() if hex != piece.at}
        state.obstacles = state.obstacles._replace(minefields=minefields)
        context.emit("fog-of-war", "ak.event.dummy-minefield", **where)
        return
    dice = mine_dice(state, piece, piece.at)
    roll = context.roll(dice, "ak.roll.mines", need=5, side=piece.side, pieces=[piece.id])
    if not roll.successes:
        context.emit("positions", "ak.event.mines-missed", **where)
        return
    context.emit("positions", "ak.event.mines-struck", **where)
    if steps := roll.faces.count(6):
        lose_steps(state, context, piece, "positions", steps)
    for survivor in state.survivors([piece.id]):
        morale.check(state, context, survivor, 1)
