"""A formation: units that deploy, arrive, are released or withdraw together."""

from collections.abc import Iterator
from typing import NamedTuple

from sangar.core import Text
from sangar.core.scenario_events import ScenarioEvent
from sangar.games.over_the_top.rules.edges import Edge
from sangar.games.over_the_top.rules.shapes import Outline


class Entry(NamedTuple):
    """Where a wave comes on: in its zone, or else in a strip along its edge."""

    edge: Edge | None
    """None for its side's own."""
    depth: int
    zone: Outline | None = None


class Formation(NamedTuple):
    id: str
    side: str
    name: Text
    units: tuple[str, ...]
    zone: Outline | None = None
    """Where it deploys before the battle, in place of its side's zone."""
    entry: Entry | None = None
    """A formation that has one is a wave, and starts in reserve."""
    arrives: int | None = None
    roll: int | None = None
    frozen: bool = False
    released: int | None = None
    withdraws: int | None = None
    share: int | None = None

    def timetable(self) -> Iterator[ScenarioEvent]:
        """Its own turns and roll, as events. Like its units, they are a secret under fog."""
        event, ids = ScenarioEvent(side=self.side, secret=True), (self.id,)
        if self.arrives or self.roll:
            yield event._replace(turn=self.arrives or 1, roll=self.roll, arrive=ids)
        if self.released:
            yield event._replace(turn=self.released, release=ids)
        if self.withdraws:
            yield event._replace(turn=self.withdraws, withdraw=ids)
