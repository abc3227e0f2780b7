"""What a proposed move says of a destination that is more than one turn away."""

from collections.abc import Sequence

from sangar.games.afrika_korps import notation
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.payloads import MoveCard
from sangar.i18n import Wording


def add_march(
    card: MoveCard, state: State, party: Sequence[Piece], hex: Hex, words: Wording
) -> MoveCard:
    """Says who has further to go, and whether the move leaves the segment nothing else to do."""
    mobile = [piece for piece in party if piece.type.kind != "gun"]
    card["party"] = [each.id for piece in mobile for each in (piece, *state.passengers(piece))]
    if _has_further_to_go(card, state, mobile, hex):
        card["onward"] = name(hex)
    idle = (p for p in state.survivors(state.group.active) if not (p.spent or p.aboard))
    if all(piece in party or piece.type.kind == "gun" for piece in idle):
        card["and_end"] = words("page.ak.move-and-end")
    return card


def _has_further_to_go(card: MoveCard, state: State, party: Sequence[Piece], hex: Hex) -> bool:
    """Judged by the first that moves. If it gets no nearer, the rest would only drift past it."""
    leaving = [id for id, verb in card.get("afterwards", {}).items() if verb == "exit"]
    first = next((piece for piece in party if piece.id in card["paths"]), None)
    if first is None or first.id in leaving:
        return bool(first) and len(leaving) < len(party)
    end, grid = notation.hex_named(state, card["paths"][first.id][-1]), state.scenario.grid
    return 0 < grid.distance(end, hex) < grid.distance(first.at, hex)
