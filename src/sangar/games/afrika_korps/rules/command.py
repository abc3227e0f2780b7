"""Who commands whom, and which pieces an activation reaches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules.actions import (
    Action,
    require_fresh,
    require_own,
    require_phase,
)
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import Group, State


@dataclass(frozen=True, slots=True)
class Activation(Action):
    piece: Piece
    active: tuple[Piece, ...]
    """In the scenario's order."""
    led: tuple[str, ...]

    def notes(self) -> list[Message]:
        notes = [Message("ak.note.activates", {"pieces": ids(self.active)}, "command")]
        if unled := [piece.id for piece in self.active if piece.id not in self.led]:
            notes.append(Message("ak.note.unled", {"pieces": unled}, "unled-advance"))
        return notes

    def act(self, state: State, context: OrderContext) -> None:
        active, piece = ids(self.active), self.piece
        state.phase, state.group = "activation", Group(tuple(active), self.led)
        context.emit(
            "command",
            "ak.event.activates",
            side=piece.side,
            piece=piece.id,
            hex=name(piece.at),
            pieces=active,
        )
        for leader in self.active:
            if _gives_orders(leader, piece):
                _emit_allied_command(state, context, leader)


def plan_activation(state: State, piece: Piece, without: Sequence[Piece] = ()) -> Activation:
    require_phase(state, "segment")
    require_own(state, piece)
    require_fresh(piece)
    if piece.id in state.frozen():
        raise Refusal("frozen", "ak.refusal.frozen", piece=piece.id)
    group = group_of(state, piece)
    for other in without:
        if other.id == piece.id or other not in group:
            raise Refusal("command", "ak.refusal.cannot-leave-out", piece=other.id)
    if without:
        group = group_of(state, piece, ids(without))
    leaders = [leader for leader in group if _leads(leader, piece)]
    led = [
        p.id for p in group if not p.type.is_unit or any(_is_led_by(state, p, by) for by in leaders)
    ]
    return Activation(piece, tuple(group), tuple(led))


def group_of(state: State, piece: Piece, without: Sequence[str] = ()) -> list[Piece]:
    """The pieces that activating this one would make active, in the scenario's order."""
    if state.scenario.frozen:
        without = [*without, *state.frozen()]
    if state.command.partners:
        without = [*without, *state.command.partners]
    reached = [
        p
        for p in state.stacks[piece.at]
        if p.side == piece.side and not p.spent and p.id not in without
    ]
    seen = {*without, *ids(reached)}
    for leader in reached:  # it grows as the chain of command is followed
        if _gives_orders(leader, piece):
            for other in _around(state, leader):
                if not other.spent and other.id not in seen and may_command(state, leader, other):
                    seen.add(other.id)
                    reached.append(other)
    return sorted(reached, key=lambda p: p.counter.number)


def may_command(state: State, leader: Piece, piece: Piece) -> bool:
    """Whether a leader or a tank leader may, wherever the two stand."""
    return _answers_to(piece, leader) and (
        leader.counter.nation.command == piece.counter.nation.command
        or state.scenario.rules.mixed_command
    )


def is_within_call(state: State, leader: Piece, piece: Piece) -> bool:
    """The leader is undemoralised in the piece's hex, or in good order next to it."""
    if leader.at == piece.at:
        return not leader.demoralised
    return leader.state == "good" and piece.at in state.scenario.grid.neighbours[leader.at]


def _answers_to(piece: Piece, leader: Piece) -> bool:
    if leader.counter.tank_leader:
        return piece.type.is_closed or piece.type.kind == "apc"
    return not piece.type.is_closed and piece.type.rank < leader.type.rank


def _leads(leader: Piece, activated: Piece) -> bool:
    if leader.counter.tank_leader:
        return leader.at == activated.at and not leader.demoralised
    return not leader.type.is_unit


def _gives_orders(leader: Piece, activated: Piece) -> bool:
    return _leads(leader, activated) and (leader.counter.tank_leader or leader.state == "good")


def _is_led_by(state: State, piece: Piece, leader: Piece) -> bool:
    if not may_command(state, leader, piece):
        return False
    if leader.counter.tank_leader:
        return state.scenario.grid.distance(leader.at, piece.at) <= 1
    return is_within_call(state, leader, piece)


def _around(state: State, leader: Piece) -> Iterator[Piece]:
    for hex in state.scenario.grid.neighbours[leader.at]:
        for piece in state.stacks.get(hex, ()):
            if piece.side == leader.side:
                yield piece


def _emit_allied_command(state: State, context: OrderContext, leader: Piece) -> None:
    """Say where command has crossed between nations, or could not."""
    foreign = [
        piece
        for piece in _around(state, leader)
        if piece.nation.counts_as != leader.nation.counts_as
        and not piece.spent
        and _answers_to(piece, leader)
    ]
    active = state.group.active
    if obey := [p.id for p in foreign if p.id in active and may_command(state, leader, p)]:
        context.emit("command", "ak.event.commands-allies", piece=leader.id, pieces=obey)
    if deaf := [p.id for p in foreign if p.id not in active and not may_command(state, leader, p)]:
        context.emit("command", "ak.event.cannot-command", piece=leader.id, pieces=deaf)
