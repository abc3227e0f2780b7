"""The table in the browser: what the page draws, and the answers to its questions.

Lengths here are millimetres. The shapes of the replies are in `web/shell/types.js`.
"""

from sangar.over_the_top.board import aiming, cards, groups, overlays, placing
from sangar.over_the_top.board.decisions import decision
from sangar.over_the_top.board.hints import hint
from sangar.over_the_top.board.layouts import layout, picture
from sangar.over_the_top.board.reports import report
from sangar.protocols.presentation import Questions

__all__ = ["QUESTIONS", "SCRIPT", "decision", "hint", "layout", "picture", "report"]

SCRIPT = "table"

QUESTIONS: Questions = {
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
