"""Afrika Korps on a screen: what the page draws, and the replies to its queries.

Under fog of war every function here is given a viewer's fork, which holds only what they know.
"""

from sangar.games.afrika_korps.views import attacks, cards, decisions, moves, overlays, setup
from sangar.games.afrika_korps.views.briefing import report
from sangar.games.afrika_korps.views.decisions import decision, hint
from sangar.games.afrika_korps.views.layout import layout, picture
from sangar.interfaces.views import Queries

__all__ = ["QUERIES", "decision", "hint", "layout", "picture", "report"]

QUERIES: Queries = {
    "card": cards.piece,
    "ground": cards.ground,
    "piece": decisions.piece_with_actions,
    "defence": setup.defence,
    "task": decisions.task,
    "move": moves.move,
    "resume": moves.resume,
    "attack": attacks.attack,
    "smoke": attacks.smoke,
    "smoke-targets": attacks.smoke_targets,
    "line": overlays.line,
    "sight": overlays.sight,
    "threat": overlays.threat,
    "command": overlays.command,
    "spotting": overlays.spotting,
    "in-enemy-view": overlays.in_enemy_view,
}
