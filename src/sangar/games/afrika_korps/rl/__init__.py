"""This game as `sangar.interfaces.rl` asks for it."""

from sangar.games.afrika_korps.drawing.position import draw_position
from sangar.games.afrika_korps.rl.arrays import layouts, write
from sangar.games.afrika_korps.rl.menus import actions, menu

__all__ = ["actions", "draw_position", "layouts", "menu", "write"]
