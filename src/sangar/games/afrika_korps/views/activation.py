"""Who is activated together, and queries asked as if a proposed activation had been made."""

from collections.abc import Sequence
from typing import TypeVar

from sangar.core import Match, Message
from sangar.games.afrika_korps import notation
from sangar.games.afrika_korps.rules.command import group_of
from sangar.games.afrika_korps.rules.orders import ActivateOrder
from sangar.games.afrika_korps.rules.pieces import Piece, ids, in_order
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.payloads import ActionQuery, ActivationQuery, Scope
from sangar.games.afrika_korps.views.setup import movable
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card, note

_Card = TypeVar("_Card", bound=Card)


def activation_order(state: State, about: ActivationQuery) -> ActivateOrder:
    piece, *without = (notation.piece_named(state, id).id for id in (about.piece, *about.without))
    return ActivateOrder(piece, tuple(without))


def after_activation(match: Match[State], about: ActionQuery) -> Match[State]:
    """A copy with the query's proposed activation made; the match itself if there is none."""
    if about.activating is None:
        return match
    activated = match.copy()
    activated.order(activation_order(match.state, about.activating))
    return activated


def with_activation(card: _Card, activated: State, about: ActionQuery, words: Wording) -> _Card:
    """Puts the query's proposed activation, if any, before the card's orders."""
    if about.activating:
        count = len(activated.group.active)
        card["orders"].insert(0, notation.write(activation_order(activated, about.activating)))
        first = Message("ak.card.activates-first", {"count": count}, "command")
        card["notes"].append(note(first, words))
    return card


def pieces_in_scope(state: State, piece: Piece, scope: Scope) -> list[Piece]:
    """The piece, and then the others within the scope that have yet to act."""
    if scope == "piece":
        return [piece]
    able = state.survivors(state.group.active)
    if state.phase == "setup":  # when the group is the piece's formation, or else its stack
        formation, able = piece.counter.formation, movable(state, piece.side)
        if scope == "group":
            able = [p for p in able if formation and p.counter.formation == formation]
    fresh = [p for p in able if not p.spent and not p.aboard]
    return [piece, *(p for p in fresh if p != piece and (scope == "group" or p.at == piece.at))]


def are_idle_passengers(group: Sequence[Piece]) -> bool:
    """Passengers in good order can do nothing without their carrier."""
    return all(piece.aboard and piece.state == "good" for piece in group)


def commanders(state: State, ready: Sequence[Piece]) -> list[Piece]:
    """A few pieces whose activations between them reach all the rest, largest group first."""
    by_authority = sorted(in_order(ready), key=lambda p: not p.counter.tank_leader)
    groups = [(piece, ids(group_of(state, piece))) for piece in by_authority]
    chosen, reached = [], set[str]()
    for piece, group in sorted(groups, key=lambda pair: -len(pair[1])):
        if piece.id not in reached:
            chosen.append(piece)
            reached.update(group)
    return chosen
