"""Over The Top's implementation of `sangar.interfaces.rl`."""

from sangar.games.over_the_top.drawing.position import draw_position
from sangar.games.over_the_top.rl.menus import actions, menu
from sangar.games.over_the_top.rl.observations import layouts, write

__all__ = ["actions", "draw_position", "layouts", "menu", "write"]
