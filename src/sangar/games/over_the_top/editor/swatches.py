"""The pictures on the terrain tools: scraps of a real table."""

from collections.abc import Mapping
from functools import cache

from sangar.core import JsonObject
from sangar.drawing.svg import Markup, element
from sangar.files.document import Document
from sangar.games.over_the_top.drawing import draw_table
from sangar.games.over_the_top.editor.shaping import TOOLS
from sangar.games.over_the_top.files.scenario import read_leniently
from sangar.games.over_the_top.game import GAME_ID
from sangar.interfaces.editor import Edit
from sangar.interfaces.editor.widgets import Gesture

GESTURES: Mapping[str, Gesture] = {
    "trench": "line",
    "wire": "line",
    "wall": "line",
    "hedge": "line",
    "dense-wood": "outline",
    "open-wood": "outline",
    "mud": "outline",
    "crater": "box",
    "building": "box",
    "pillbox": "box",
}
"""How each kind of terrain is drawn."""
_SAMPLES: Mapping[str, list[tuple[float, float]]] = {
    "line": [(40, 180), (130, 165), (170, 135), (260, 120)],
    "outline": [(95, 110), (150, 85), (205, 105), (215, 180), (150, 215), (88, 185)],
    "box": [(100, 108), (200, 192)],
}


def swatch(id: str) -> str | None:
    return _drawn(id) if id in GESTURES else None


@cache
def _drawn(kind: str) -> str:
    data: JsonObject = {"game": GAME_ID, "table": [30, 30], "sides": {"a": {}, "b": {}}}
    gesture = GESTURES[kind]
    TOOLS[gesture](data, Edit(tool=gesture, value=kind, points=_SAMPLES[gesture]))
    table = Markup(draw_table(read_leniently(Document(kind, data))[1]))
    whole = element("svg", table, width=300, height=300)
    return element("svg", whole, xmlns="http://www.w3.org/2000/svg", viewBox="80 80 140 140")
