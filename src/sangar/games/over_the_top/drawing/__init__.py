"""The art of Over The Top: the table and the figures, seen from above and lit from the left."""

from sangar.games.over_the_top.drawing.colours import side_colours
from sangar.games.over_the_top.drawing.map import draw_table
from sangar.games.over_the_top.drawing.pieces import figure_symbols

__all__ = ["draw_table", "figure_symbols", "side_colours"]
