"""How a level weighs fire against cover, danger and time. Values are in figures, as in `might`."""

from typing import NamedTuple


class Temper(NamedTuple):
    care_first: float
    care_second: float
    """The side that plays first may be shot at twice before it moves again; the other, never."""
    focus: float
    """How surely an enemy picks its best target: its threats are summed to this power."""
    own_skin: float
    """How much a unit minds being seen, even by an enemy that has better targets."""
    if_it_moves: float
    """How much of the fire counts that an enemy could bring to bear only by moving."""
    cover: float
    firing_cover: float
    """A hit of cover for each figure, in the turns to come: with no target, and with one."""
    fire_from_cover: float
    """How much more a volley counts for each hit of cover: it can be fired again next turn."""
    charge: float
    """How much a place is worth for the charge that could be made from it."""
    together: float
    """The cost to a man of each move's distance from his friends."""
    race: float
    """A turn's progress to an objective in solid cover, which is dear to take from its holder."""


BOLD = Temper(
    care_first=1.0,
    care_second=0.6,
    focus=3,
    own_skin=0,
    if_it_moves=0.75,
    cover=0.03,
    firing_cover=0.03,
    fire_from_cover=0,
    charge=0.8,
    together=0,
    race=1.5,
)

WARY = Temper(
    care_first=1.6,
    care_second=1.25,
    focus=1.7,
    own_skin=0.08,
    if_it_moves=0.95,
    cover=0.07,
    firing_cover=0.13,
    fire_from_cover=0.2,
    charge=0.25,
    together=0.025,
    race=6,
)
"""Wins a firefight against the bold, but would wait in cover until the clock ran out."""
