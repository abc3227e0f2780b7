"""An activation that is only proposed, so that its first action can be confirmed with it."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from sangar.afrika_korps import notation
from sangar.afrika_korps.rules.command import Activation, group_of, plan_activation
from sangar.afrika_korps.rules.pieces import Piece, ids
from sangar.afrika_korps.rules.state import State
from sangar.core import JsonObject, Match, Message
from sangar.protocols.presentation import About, note
from sangar.wording import Wording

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


class _Supposing(BaseModel):
    activating: Activating | None = None


def once_activated(answer: _Answer) -> _Answer:
    """Lets a question be asked as if an activation were made. Its orders then begin with that."""

    def supposing(match: Match[State], about: About, words: Wording) -> JsonObject:
        activating = _Supposing.model_validate(about).activating
        if activating is None:
            return answer(match, about, words)
        plan = activating.plan_in(match.state)
        match.order(activating.order)
        card = answer(match, about, words)
        if "orders" not in card:
            return card
        first = Message("ak.card.activates-first", {"count": len(plan.active)}, "command")
        return card | {
            "orders": [activating.order, *card["orders"]],
            "notes": [*card["notes"], note(first, words)],
        }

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
