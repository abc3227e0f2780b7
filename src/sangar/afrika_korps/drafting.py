"""This game as `sangar.drafting` asks for it."""
