"""The weights by which the script judges a position."""

from typing import NamedTuple


class Stance(NamedTuple):
    """`regular` always takes the same one, and `veteran` tries several."""

    daring: float = 1
    """On the fire that a unit could give from a hex."""
    duelling: float = 1
    """Besides that, on a vehicle's fire at those who have anti-tank guns to answer with."""
    caution: float = 1
    """On the fire that it would draw there."""
    haste: float = 1
    """On the ground that it gains."""
    greed: float = 1
    """On standing in a hex that scores."""
    cohesion: float = 1
    """On a vehicle's keeping in touch with its band."""
    spacing: float = 0
    """What it costs to share a hex with each other soft unit."""
    wariness: float = 0
    """On the fire of armour that has yet to move, and could come into range."""
    crossfire: float = 0
    """On getting round the far side of armour that is under fire."""


STEADY = Stance()
