"""This game as `sangar.interfaces.editor` asks for it."""

from collections.abc import Mapping

from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.games.over_the_top.editor import cards, flaws, forces, pages, scene, shaping
from sangar.games.over_the_top.editor.swatches import swatch
from sangar.games.over_the_top.files.scenario import read_leniently
from sangar.games.over_the_top.game import GAME_ID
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
}
PAGES: tuple[str, ...] = tuple(_PAGES)
SAMPLES: tuple[str, ...] = ("trench", "crater", "dense-wood")
TOOLS: Mapping[str, Tool] = {**COMMON, **shaping.TOOLS, **forces.TOOLS}


def blank() -> JsonObject:
    sides = {"german": {"edge": "north"}, "british": {}}
    return {"game": GAME_ID, "table": [180, 120], "sides": sides}


def inlined(document: Document) -> JsonObject:
    file, _ = read_leniently(document)
    sides = dict(document.data["sides"])
    for id, side in file.sides.items():
        if "army" in sides[id]:
            units = side.model_dump(mode="json", exclude_defaults=True)["units"]
            sides[id] = {key: sides[id][key] for key in sides[id] if key != "army"} | {
                "units": units
            }
    return document.data | {"sides": sides}


def require_draft(document: Document) -> None:
    read_leniently(document)


def sketch(document: Document, view: View, words: Wording) -> Sketch:
    desk = scene.Desk(document.data, *read_leniently(document), words)
    return Sketch(
        scene.ground(desk),
        scene.things(desk, view.selected),
        flaws.flaws(desk),
        _PAGES[chosen(view.page, 0, PAGES)](desk, view.page),
        cards.card(desk, view.selected),
    )
