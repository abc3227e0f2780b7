"""The art of Over The Top: the table and the figures, seen from above and lit from the left."""

from sangar.games.over_the_top.drawing.figures import figure_symbols
from sangar.games.over_the_top.drawing.table import draw_table
from sangar.games.over_the_top.drawing.uniforms import side_colours

__all__ = ["draw_table", "figure_symbols", "side_colours"]
