"""This game as `sangar.protocols.drafting` asks for it."""

from collections.abc import Mapping

from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.over_the_top.drafting import cards, flaws, forces, pages, scene, shaping
from sangar.over_the_top.drafting.swatches import swatch
from sangar.over_the_top.game import GAME_ID
from sangar.over_the_top.scenario_file import read_leniently
from sangar.protocols.drafting import Sketch, Tool, View
from sangar.protocols.drafting.tools import COMMON
from sangar.protocols.drafting.widgets import chosen
from sangar.wording import Wording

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
