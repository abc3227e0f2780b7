"""This game as `sangar.encoding` asks for it."""
