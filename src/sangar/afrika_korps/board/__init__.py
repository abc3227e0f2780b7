"""The desert map in the browser: what the page draws, and the answers to its questions.

Hexes go by their names. The shapes of the replies are in `web/boards/hex/types.js`.
"""

from sangar.afrika_korps.board import attacking, cards, marching, overlays, tasks
from sangar.afrika_korps.board.activating import once_activated
from sangar.afrika_korps.board.decisions import decision
from sangar.afrika_korps.board.hints import hint
from sangar.afrika_korps.board.layouts import layout, picture
from sangar.afrika_korps.board.reports import report
from sangar.protocols.presentation import Questions

__all__ = ["QUESTIONS", "SCRIPT", "decision", "hint", "layout", "picture", "report"]

SCRIPT = "hex"

QUESTIONS: Questions = {
    "piece": tasks.piece_with_orders,
    "card": cards.piece_only,
    "ground": cards.ground_card,
    "task": once_activated(tasks.task),
    "march": once_activated(marching.march),
    "resume": marching.resume,
    "attack": attacking.attack,
    "line": overlays.line,
    "sight": overlays.sight,
    "threat": overlays.threat,
    "command": overlays.command,
}
