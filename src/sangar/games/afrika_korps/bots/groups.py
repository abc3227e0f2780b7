"""The groups that a side could activate, and the order in which their pieces act."""

from sangar.games.afrika_korps.rules.command import Activation, plan_activation
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import Group, State


def groups_to_activate(state: State) -> list[Activation]:
    """One for each hex with a fresh piece: whichever is named, the same pieces answer."""
    fresh = {piece.at: piece for piece in reversed(state.army(state.side)) if not piece.spent}
    return [plan_activation(state, piece) for piece in fresh.values()]


def trial_of(state: State, group: Activation) -> State:
    """The position as it would be with the group active."""
    trial = state.draft()
    trial.phase, trial.group = "activation", Group(tuple(ids(group.active)), group.led)
    return trial


def still_to_act(state: State) -> list[Piece]:
    """The active pieces that are not done, in the order that they should act."""
    under_way = state.move.pieces[0] if state.move else state.group.second_shot
    able = [p for p in state.survivors(state.group.active) if not p.spent or p.id == under_way]
    able.sort(key=lambda piece: (piece.id != under_way, _turn_to_act(piece)))
    return able


def _turn_to_act(piece: Piece) -> tuple[bool, bool, int]:
    """Carriers load before anyone walks off, the slowest set the pace, and leaders follow."""
    return not piece.type.is_unit, not piece.type.is_transport, piece.type.move
