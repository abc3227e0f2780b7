"""This game as `sangar.protocols.encoding` asks for it."""

from sangar.afrika_korps.encoding.arrays import layouts, write
from sangar.afrika_korps.encoding.menus import actions, menu
from sangar.afrika_korps.picture import draw_position

__all__ = ["actions", "draw_position", "layouts", "menu", "write"]
