"""A unit where it stands or might stand, and what two such units can do to each other."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

from sangar.games.over_the_top.bots.worth import middle_man
from sangar.games.over_the_top.rules.army import ARTILLERY
from sangar.games.over_the_top.rules.measuring import BASE, Point

LOBS_FROM = ARTILLERY.least_range + BASE


class Post(NamedTuple):
    """A place for a unit, boiled down to its middle and its two ends."""

    at: Point
    left: Point
    right: Point
    cover: int


@lru_cache(maxsize=2048)
def outline_of(figures: tuple[Point, ...]) -> tuple[Point, Point, Point]:
    """The middle man, and the two at the ends."""
    middle = middle_man(figures)
    left = max(figures, key=lambda figure: dist(figure, middle))
    return middle, left, max(figures, key=lambda figure: dist(figure, left))


def closest(ours: Post, theirs: Sequence[Point]) -> tuple[float, Point, Point]:
    """About the gap between two units, and who stands either side of it."""
    far, a, b = min((dist(a, b), a, b) for a in ours[:3] for b in theirs)
    return far - BASE, a, b
