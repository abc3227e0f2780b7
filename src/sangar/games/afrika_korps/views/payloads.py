"""What the page sends with each question."""

from typing import Literal

from pydantic import BaseModel

from sangar.games.afrika_korps.notation import hex_named, piece_named
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State

Scope = Literal["piece", "stack", "group"]


class AboutHex(BaseModel):
    hex: str

    def hex_in(self, state: State) -> Hex:
        return hex_named(state, self.hex)


class AboutPiece(BaseModel):
    piece: str
    scope: Scope = "piece"

    def piece_in(self, state: State) -> Piece:
        return piece_named(state, self.piece)

    def party_in(self, state: State) -> list[Piece]:
        return party(state, self.piece_in(state), self.scope)


def party(state: State, piece: Piece, scope: Scope) -> list[Piece]:
    """The piece, and then the others within the scope that have yet to act."""
    if scope == "piece":
        return [piece]
    able = state.army(piece.side) if state.phase == "setup" else state.survivors(state.group.active)
    fresh = [p for p in able if not p.spent and not p.aboard]
    return [piece, *(p for p in fresh if p != piece and (scope == "group" or p.at == piece.at))]
