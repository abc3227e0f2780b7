"""Over The Top in the browser: the layout, the decisions and the board's queries."""

from sangar.games.over_the_top.views import (
    attacks,
    bombardments,
    cards,
    groups,
    moves,
    overlays,
    volleys,
)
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
    "bounds": groups.group_bounds,
    "group-drop": groups.group_drop,
    "go-on": groups.go_on,
    "volleys": volleys.best_volleys,
    "aim": attacks.attack,
    "call": bombardments.call,
    "line": overlays.line_of_sight,
    "sight": overlays.fields_of_view,
    "fire": overlays.fields_of_fire,
}
