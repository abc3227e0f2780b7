"""The table in the browser: what the page draws, and the answers to its questions.

Lengths here are millimetres. The shapes of the replies are in `web/shell/types.js`.
"""

from collections.abc import Callable, Mapping
from typing import Any

from sangar.core import JsonObject, Match, Refusal
from sangar.over_the_top.board import aiming, cards, overlays, placing
from sangar.over_the_top.board.decisions import decision
from sangar.over_the_top.board.layouts import layout, picture
from sangar.over_the_top.board.reports import report
from sangar.over_the_top.rules.state import State
from sangar.wording import Wording

__all__ = ["SCRIPT", "answer", "decision", "layout", "picture", "report"]

SCRIPT = "table"

_QUESTIONS: Mapping[str, Callable[[State, Mapping[str, Any], Wording], JsonObject]] = {
    "unit": cards.unit_card,
    "ground": cards.ground_card,
    "drop": placing.drop,
    "figures": placing.figures,
    "aim": aiming.aim,
    "sight": overlays.sight,
    "fire": overlays.fire,
}


def answer(
    match: Match[State], question: str, about: Mapping[str, Any], words: Wording
) -> JsonObject:
    if question not in _QUESTIONS:
        raise Refusal("notation", "server.bad-request")
    return _QUESTIONS[question](match.state, about, words)
