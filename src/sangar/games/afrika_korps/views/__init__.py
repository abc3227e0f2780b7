"""The desert map in the browser: what the page draws, and the answers to its questions.

Hexes go by their names. The shapes of the replies are in `games/afrika_korps/web/types.js`.
"""

from sangar.games.afrika_korps.views import attacks, cards, moves, overlays, tasks
from sangar.games.afrika_korps.views.activating import once_activated
from sangar.games.afrika_korps.views.decisions import decision
from sangar.games.afrika_korps.views.hints import hint
from sangar.games.afrika_korps.views.layout import layout, picture
from sangar.games.afrika_korps.views.reports import report
from sangar.interfaces.views import Queries

__all__ = ["QUERIES", "decision", "hint", "layout", "picture", "report"]


QUERIES: Queries = {
    "piece": tasks.piece_with_orders,
    "card": cards.piece_only,
    "ground": cards.ground_card,
    "task": once_activated(tasks.task),
    "march": once_activated(moves.march),
    "resume": moves.resume,
    "attack": attacks.attack,
    "line": overlays.line,
    "sight": overlays.sight,
    "threat": overlays.threat,
    "command": overlays.command,
}
