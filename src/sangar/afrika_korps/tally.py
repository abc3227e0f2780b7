"""This game as `sangar.tallying` asks for it."""
