"""This game as `sangar.protocols.encoding` asks for it."""

from sangar.over_the_top.encoding.arrays import layouts, write
from sangar.over_the_top.encoding.menus import actions, menu
from sangar.over_the_top.picture import draw_position

__all__ = ["actions", "draw_position", "layouts", "menu", "write"]
