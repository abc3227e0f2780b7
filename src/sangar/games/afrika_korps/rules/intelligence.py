"""What is remembered under fog of war. `fog_of_war` keeps it up to date."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from sangar.core.fog import Spotting, Viewer
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Obstacles, Weather
from sangar.games.afrika_korps.rules.terrain import Ground

UNKNOWN_STRENGTH = -1
"""Of a minefield that has been spotted and not entered."""
USUAL_THRESHOLD = 25

Post: TypeAlias = tuple[Hex, bool]
"""A hex that a side holds, and whether its pieces there are concealed."""


class Sighting(NamedTuple):
    """A piece as it was last seen, or as it left play."""

    piece: Piece
    turn: int


class Intelligence(NamedTuple):
    """What one viewer knows, besides its own pieces."""

    spotted: Mapping[str, Piece]
    lost: Mapping[str, Sighting]
    """The pieces that were spotted once and are not now."""
    obstacles: Obstacles
    control: Mapping[Hex, str]


class Observation(NamedTuple):
    """The position when it was last observed, so that only what changed is looked at again."""

    turn: int
    weather: Weather
    ground: Ground
    stacks: Mapping[Hex, tuple[Piece, ...]]
    obstacles: Obstacles
    control: Mapping[Hex, str]
    spotting: Spotting[Hex, Post]


class Marks(NamedTuple):
    """The last-seen marks and unknown minefields on one viewer's map."""

    last_seen: Mapping[str, tuple[Hex, int]] = {}
    """By piece: the hex and the turn."""
    unknown_mines: frozenset[Hex] = frozenset()
    """The minefields whose strength is a guess."""


class StandingOrders(NamedTuple):
    """The chance of an effect, in percent, from which a unit fires. None holds its fire."""

    usual: int | None = USUAL_THRESHOLD
    exceptions: Mapping[str, int | None] = {}

    def threshold(self, unit: Piece) -> int | None:
        return self.exceptions.get(unit.id, self.usual)


class Fog(NamedTuple):
    """The part of a state that only a game with fog of war has."""

    intelligence: Mapping[Viewer, Intelligence] = {}
    """Empty in a state as one viewer knows it, which has `marks` instead."""
    observation: Observation | None = None
    standing_orders: Mapping[str, StandingOrders] = {}
    """By side, for those that have given any."""
    marks: Marks = Marks()


NO_FOG = Fog()
