"""What each game provides so that many games of it can be counted."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from sangar.core import Event, Order

MapPoint: TypeAlias = tuple[int, int]
"""A place on the board's picture. Losses close together share one."""


class UnitInfo(NamedTuple):
    """A unit as the scenario fields it."""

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
    """Half the way from one spot to the next."""

    PASSES: tuple[Order[Any], ...]
    """The orders by which a side does nothing."""

    def units(self, game: Any) -> Mapping[str, UnitInfo]:
        """Every unit, by its id."""

    def colours(self, game: Any) -> Mapping[str, str]:
        """Each side's."""

    def battlefield(self, game: Any, ground: str) -> str:
        """An SVG of the works and objectives over the picture of the ground, with no unit."""

    def losses(self, before: Any, after: Any, events: Sequence[Event]) -> Iterable[Loss]:
        """What one order cost both sides."""

    def fighters(self, state: Any, events: Sequence[Event]) -> Iterable[str]:
        """The units that fired or fought in one order."""

    def ends_stage(self, before: Any, after: Any) -> bool:
        """Whether an order ended a phase or a segment."""
