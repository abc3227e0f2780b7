"""An activation that is only proposed, so that its first action can be confirmed with it."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from sangar.core import JsonObject, Match, Message
from sangar.games.afrika_korps import notation
from sangar.games.afrika_korps.rules.command import Activation, group_of, plan_activation
from sangar.games.afrika_korps.rules.pieces import Piece, ids, in_order
from sangar.games.afrika_korps.rules.state import State
from sangar.i18n import Wording
from sangar.interfaces.payloads import note
from sangar.interfaces.views import About

_Answer = Callable[[Match[State], About, Wording], JsonObject]


class Activating(BaseModel):
    piece: str
    without: tuple[str, ...] = ()

    def plan_in(self, state: State) -> Activation:
        piece, *without = (notation.piece_named(state, id) for id in (self.piece, *self.without))
        return plan_activation(state, piece, without)

    @property
    def order(self) -> str:
        without = ["without", *self.without] if self.without else []
        return " ".join(["activate", self.piece, *without])


class Supposing(BaseModel):
    """A question that may be asked as if an activation were made."""

    activating: Activating | None = None

    def applied_to(self, match: Match[State]) -> Match[State]:
        if self.activating is None:
            return match
        self.activating.plan_in(match.state)  # each of its words must be a piece
        supposed = match.copy()
        supposed.order(self.activating.order)
        return supposed

    def put_first(self, card: JsonObject, supposed: State, words: Wording) -> JsonObject:
        """The card, whose orders now begin with the activation."""
        if self.activating is None or "orders" not in card:
            return card
        first = Message("ak.card.activates-first", {"count": len(supposed.group.active)}, "command")
        return card | {
            "orders": [self.activating.order, *card["orders"]],
            "notes": [*card["notes"], note(first, words)],
        }


def once_activated(answer: _Answer) -> _Answer:
    def supposing(match: Match[State], about: About, words: Wording) -> JsonObject:
        asked = Supposing.model_validate(about)
        supposed = asked.applied_to(match)
        return asked.put_first(answer(supposed, about, words), supposed.state, words)

    return supposing


def activation_card(state: State, activating: Activating, words: Wording) -> JsonObject:
    plan = activating.plan_in(state)
    notes = [Message("ak.card.commands", {"count": len(plan.active)}, "command"), *plan.notes()[1:]]
    # A unit that does nothing stays fresh, so only a leader is ever worth leaving out.
    leaders = [p for p in group_of(state, plan.piece) if not p.type.is_unit and p != plan.piece]
    return {
        "orders": [activating.order],
        "confirm": words("ak.button.activate"),
        "lead_notes": [note(message, words) for message in notes],
        "command": ids(plan.active),
        "members": ids(leaders),
    }


def only_rides(group: Sequence[Piece]) -> bool:
    """Passengers in good order can do nothing without their carrier."""
    return all(piece.aboard and piece.state == "good" for piece in group)


def commanders(state: State, ready: Sequence[Piece]) -> list[Piece]:
    """Few pieces whose activations between them reach all the rest, largest group first."""
    by_authority = sorted(in_order(ready), key=lambda p: not p.counter.tank_leader)
    groups = [(piece, ids(group_of(state, piece))) for piece in by_authority]
    chosen, reached = [], set[str]()
    for piece, group in sorted(groups, key=lambda pair: -len(pair[1])):
        if piece.id not in reached:
            chosen.append(piece)
            reached.update(group)
    return chosen
