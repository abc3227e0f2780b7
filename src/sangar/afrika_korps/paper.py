"""This game as `sangar.paper` asks for it."""
