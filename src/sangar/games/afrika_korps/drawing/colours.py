"""The printed national colours [P 1, 15], and a colour for each side."""

from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Scenario

FONT = "Arial,Helvetica,Liberation Sans,sans-serif"
INK, WHITE = "#211a12", "#fffdf5"
SIDES = {"axis": "#8f2318", "commonwealth": "#17457e"}
NATIONAL = {
    "german": "#b7b8b0",
    "italian": "#f5c93f",
    "italian-colonial": "#d19c26",
    "british": "#dbbd8e",
    "australian": "#bd9265",
    "indian": "#c9c08c",
    "new-zealand": "#b4b78d",
}
MOTTLES = {"german": "#b09776"}


def printed_as(piece: Piece) -> str:
    """The nation whose colour the counter has. Bush Artillery already counts as Australian."""
    nation = piece.nation
    borrowed = nation.borrows_transport and piece.type.is_transport
    return nation.parent if borrowed and nation.parent else nation.id


def side_colours(scenario: Scenario) -> dict[str, str]:
    """Each side's colour. Both are dark enough for white text."""
    return {side: SIDES[side] for side in scenario.sides}
