"""What every order shares: who may act, and what acting does to them."""

from abc import abstractmethod
from collections.abc import Iterable

from sangar.core import OrderContext, Plan, Refusal
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import Group, Phase, State


class Action(Plan[State]):
    """A plan after which hexes may have changed hands, or the game may be over."""

    __slots__ = ()

    @abstractmethod
    def act(self, state: State, context: OrderContext) -> None: ...

    def execute(self, state: State, context: OrderContext) -> None:
        self.act(state, context)
        victory.update_result(state, context)


def require_phase(state: State, *phases: Phase) -> None:
    if state.phase not in phases:
        raise Refusal("turn", "ak.refusal.wrong-phase", phase=state.phase)


def require_own(state: State, piece: Piece) -> None:
    if piece.side != state.to_act:
        raise Refusal("turn", "ak.refusal.not-yours", piece=piece.id)
    if state.command.partners:
        state.command.require_piece(piece.id)
    if not piece.at:
        raise Refusal("command", "ak.refusal.not-on-map", piece=piece.id)


def require_active(state: State, piece: Piece) -> None:
    require_phase(state, "segment", "activation")
    require_own(state, piece)
    if piece.id not in state.group.active:
        raise Refusal("command", "ak.refusal.inactive", piece=piece.id)


def require_fresh(piece: Piece) -> None:
    if piece.spent:
        raise Refusal("command", "ak.refusal.spent", piece=piece.id)


def require_able(piece: Piece) -> None:
    """Refuse a piece that is demoralised, or a passenger."""
    if piece.demoralised:
        raise Refusal("command", "ak.refusal.demoralised", piece=piece.id)
    if piece.aboard:
        raise Refusal("transport", "ak.refusal.aboard", piece=piece.id, carrier=piece.aboard)


def require_actor(state: State, piece: Piece) -> None:
    """Refuse a piece that cannot begin an action, other than a recovery."""
    require_active(state, piece)
    require_fresh(piece)
    require_able(piece)


def require_good_order(piece: Piece, rule: str) -> None:
    if piece.state != "good":
        raise Refusal(rule, "ak.refusal.not-in-good-order", piece=piece.id)


def require_no_enemy(state: State, piece: Piece, rule: str) -> None:
    if state.enemies_in(piece.at, piece.side):
        raise Refusal(rule, "ak.refusal.enemy-here", piece=piece.id)


def spend(state: State, pieces: Iterable[Piece]) -> None:
    for piece in pieces:
        if not (now := state.pieces[piece.id]).spent:
            state.put(now.with_spent(True))


def take_action(state: State, *pieces: Piece) -> None:
    """Spend the pieces. Whatever move or pair of shots was under way is over."""
    spend(state, pieces)
    state.move = None
    if not (group := state.group).acted or group.second_shot:
        state.group = Group(group.active, group.led, acted=True, assaulted=group.assaulted)
