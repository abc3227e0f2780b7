"""What a game provides so that simulations can gather statistics on it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from sangar.core import Event, Order

MapPoint: TypeAlias = tuple[int, int]
"""A place on the board's picture. Losses close together share one."""


class UnitInfo(NamedTuple):
    """A unit's side and starting strength."""

    side: str
    strength: int


class Loss(NamedTuple):
    unit: str
    amount: int
    point: MapPoint
    destroyed: bool


class SimulationSupport(Protocol):
    STRENGTH: str
    """What strength is counted in: `figures` or `steps`."""

    POINT_RADIUS: int
    """Half the distance between neighbouring map points."""

    PASSES: tuple[Order[Any], ...]
    """The orders by which a side does nothing."""

    def units(self, game: Any) -> Mapping[str, UnitInfo]:
        """Every unit, by its id."""

    def colours(self, game: Any) -> Mapping[str, str]:
        """The colour of each side."""

    def battlefield(self, game: Any, ground: str) -> str:
        """An SVG of the works and objectives over the picture of the ground, with no unit."""

    def losses(self, before: Any, after: Any, events: Sequence[Event]) -> Iterable[Loss]:
        """What one order cost both sides."""

    def fighters(self, state: Any, events: Sequence[Event]) -> Iterable[str]:
        """The units that fired or fought in one order."""

    def ends_stage(self, before: Any, after: Any) -> bool:
        """Whether an order ended a phase or a segment."""
