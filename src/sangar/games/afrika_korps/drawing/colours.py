"""The colours of ink and of each side, and whose colours a counter has [P 1, 15]."""

from sangar.games.afrika_korps.rules.nations import Nation
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Scenario

FONT = "Arial,Helvetica,Liberation Sans,sans-serif"
INK, WHITE = "#211a12", "#fffdf5"
SIDES = {"axis": "#8f2318", "commonwealth": "#17457e"}
DIE_YELLOW = "#f5c93f"


def printed_as(piece: Piece) -> Nation:
    """The nation whose colours the counter has. A captured gun is already of its captors'."""
    nation = piece.nation
    borrowed = nation.borrows_transport and piece.type.is_transport
    return nation.parent if borrowed and nation.parent else nation


def side_colours(scenario: Scenario) -> dict[str, str]:
    """Each side's colour. Both are dark enough for white text."""
    return {side: SIDES[side] for side in scenario.sides}
