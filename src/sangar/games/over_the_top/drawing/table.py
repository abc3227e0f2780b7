"""The whole table as one picture."""

from collections.abc import Callable, Mapping, Sequence

from sangar.drawing.chance import Chance
from sangar.drawing.svg import Markup, document, element
from sangar.games.over_the_top.drawing import earthworks, greenery, works
from sangar.games.over_the_top.drawing.canvas import Easel
from sangar.games.over_the_top.drawing.ground import paint_bare_ground, paint_ground, varnish
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Shape

PAINTERS: Mapping[str, Callable[[Easel, Sequence[Shape]], Markup]] = {
    "mud": earthworks.paint_mud,
    "open-wood": greenery.paint_open_woods,
    "dense-wood": greenery.paint_dense_woods,
    "crater": earthworks.paint_craters,
    "trench": earthworks.paint_trenches,
    "hedge": greenery.paint_hedges,
    "wire": works.paint_wire,
    "wall": works.paint_walls,
    "building": works.paint_buildings,
    "pillbox": works.paint_pillboxes,
}
"""By kind of terrain, from the bottom of the picture to the top."""


def draw_table(scenario: Scenario, *, bare: bool = False) -> str:
    """An SVG of the ground and terrain, in millimetres. The same table gives the same picture.

    `bare` leaves the ground pale and plain, which spares a printer's ink.
    """
    table, terrain = scenario.table, scenario.terrain
    easel = Easel(Chance(str([piece.shape.points[0] for piece in terrain])))
    layers = [(paint_bare_ground if bare else paint_ground)(easel, table)]
    for kind, paint in PAINTERS.items():
        if shapes := [piece.shape for piece in terrain if piece.kind.id == kind]:
            layers.append(element("g", paint(easel, shapes), class_=kind))
    if not bare:
        layers.append(varnish(easel, table))
    return document(table.width, table.depth, element("defs", *easel.definitions), *layers)
