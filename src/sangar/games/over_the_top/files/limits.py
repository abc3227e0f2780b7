"""How large a scenario or an army may be. Lengths are centimetres, as in the files."""

MOST_POINTS = 5000
MOST_UNITS = 200
"""For each side. The most points buy fewer."""
MOST_TURNS = 100
MOST_MINUTES = 10_000
MOST_SCORE = 1000
SMALLEST_TABLE = 30
LARGEST_TABLE = 600
MOST_PIECES = 300
MOST_OBJECTIVES = 30
MOST_CORNERS = 100
"""For each line or outline."""
ROOM_PER_FIGURE = 6
"""Squares a base wide, so that deployment always finds a place."""
