"""This game as `sangar.interfaces.editor` asks for it."""

from collections.abc import Mapping

from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.games.afrika_korps.editor import (
    cards,
    flaws,
    forces,
    pages,
    painting,
    resizing,
    scene,
    values,
)
from sangar.games.afrika_korps.editor.swatches import swatch
from sangar.games.afrika_korps.files.scenario import (
    PARTS,
    read_leniently,
    read_scenario,
    read_schema,
)
from sangar.games.afrika_korps.game import GAME_ID
from sangar.i18n import Wording
from sangar.interfaces.editor import Sketch, Tool, View
from sangar.interfaces.editor.tools import COMMON
from sangar.interfaces.editor.widgets import chosen

__all__ = ["PAGES", "SAMPLES", "TOOLS", "blank", "inlined", "require_draft", "sketch", "swatch"]

_PAGES = {
    "ground": pages.ground,
    "forces": pages.forces,
    "victory": pages.victory,
    "rules": pages.rules,
    "values": values.page,
}
PAGES: tuple[str, ...] = tuple(_PAGES)
SAMPLES: tuple[str, ...] = ("hill-2", "wadi", "minefield-2")
TOOLS: Mapping[str, Tool] = {
    **COMMON,
    **painting.TOOLS,
    **forces.TOOLS,
    **values.TOOLS,
    "resize": resizing.resize,
}


def blank() -> JsonObject:
    return {
        "game": GAME_ID,
        "turns": 8,
        "sides": {"axis": {"pieces": []}, "commonwealth": {"pieces": []}},
        "map": {"columns": 16, "rows": 12},
    }


def inlined(document: Document) -> JsonObject:
    paths = [key for key in PARTS if isinstance(document.data.get(key), str)]
    resolved = read_scenario(document).document if paths else {}
    return document.data | {key: resolved[key] for key in paths}


def require_draft(document: Document) -> None:
    read_schema(document)


def sketch(document: Document, view: View, words: Wording) -> Sketch:
    desk = scene.Desk(document.data, read_leniently(document), words)
    return Sketch(
        scene.ground(desk),
        scene.things(desk, view.selected),
        flaws.flaws(desk),
        _PAGES[chosen(view.page, 0, PAGES)](desk, view.page),
        cards.card(desk, view.selected),
    )
