"""Afrika Korps's implementation of `sangar.interfaces.rl`."""

from sangar.games.afrika_korps.drawing.position import draw_position
from sangar.games.afrika_korps.rl.menus import actions, menu
from sangar.games.afrika_korps.rl.observations import layouts, write

__all__ = ["actions", "draw_position", "layouts", "menu", "write"]
