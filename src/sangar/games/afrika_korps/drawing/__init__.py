"""The art of Afrika Korps: a printed map, square counters, and the markers that go on both."""

from sangar.games.afrika_korps.drawing.colours import side_colours
from sangar.games.afrika_korps.drawing.coordinates import HEX_RADIUS, hex_centre, map_size
from sangar.games.afrika_korps.drawing.map import draw_map
from sangar.games.afrika_korps.drawing.pieces import COUNTER, counter_faces, symbols

__all__ = [
    "COUNTER",
    "HEX_RADIUS",
    "counter_faces",
    "draw_map",
    "hex_centre",
    "map_size",
    "side_colours",
    "symbols",
]
