"""The table in the browser: what the page draws, and the answers to its questions.

Lengths here are millimetres. The shapes of the replies are in `web/shell/types.js`.
"""

from sangar.games.over_the_top.views import attacks, cards, moves, overlays
from sangar.games.over_the_top.views.briefing import report
from sangar.games.over_the_top.views.decisions import decision, hint
from sangar.games.over_the_top.views.layout import layout, picture
from sangar.interfaces.views import Queries

__all__ = ["QUERIES", "decision", "hint", "layout", "picture", "report"]


QUERIES: Queries = {
    "unit": cards.unit_card,
    "ground": cards.ground_card,
    "drop": moves.drop,
    "figures": moves.figures,
    "bounds": moves.bounds,
    "march": moves.march,
    "aim": attacks.aim,
    "line": overlays.line,
    "sight": overlays.sight,
    "fire": overlays.fire,
}
