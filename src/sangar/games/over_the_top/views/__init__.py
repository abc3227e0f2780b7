"""The table in the browser: what the page draws, and the answers to its questions.

Lengths here are millimetres. The shapes of the replies are in `web/shell/types.js`.
"""

from sangar.games.over_the_top.views import aiming, cards, groups, overlays, placing
from sangar.games.over_the_top.views.decisions import decision
from sangar.games.over_the_top.views.hints import hint
from sangar.games.over_the_top.views.layouts import layout, picture
from sangar.games.over_the_top.views.reports import report
from sangar.interfaces.views import Queries

__all__ = ["QUERIES", "decision", "hint", "layout", "picture", "report"]


QUERIES: Queries = {
    "unit": cards.unit_card,
    "ground": cards.ground_card,
    "drop": placing.drop,
    "figures": placing.figures,
    "bounds": groups.bounds,
    "march": groups.march,
    "aim": aiming.aim,
    "line": overlays.line,
    "sight": overlays.sight,
    "fire": overlays.fire,
}
