"""The ground, which play never changes, and what it costs to cross."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from sangar.afrika_korps.rules.hexes import Grid, Hex
from sangar.afrika_korps.rules.pieces import MOBILITIES, Mobility

Way: TypeAlias = tuple[Hex, ...]
"""A road or a track, from end to end."""
SURCHARGES = ("slope", "wire")
"""The rows of the terrain chart that add to another."""


class Crossing(NamedTuple):
    """A step into a neighbouring hex, before wire."""

    cost: int
    terrain: tuple[str, ...]
    """The rows of the terrain chart that make up the cost."""
    on_track: bool


@dataclass(frozen=True, eq=False)
class Ground:
    grid: Grid
    costs: Mapping[str, Mapping[Mobility, int]]
    levels: Mapping[Hex, int]
    """Hills only."""
    wadi: frozenset[Hex]
    ocean: frozenset[Hex]
    marsh: frozenset[Hex]
    partial_marsh: frozenset[Hex]
    entrenchments: frozenset[Hex]
    roads: tuple[Way, ...]
    """Those in play, like `tracks`."""
    tracks: tuple[Way, ...]
    sight_lines: dict[int, bool] = field(default_factory=dict, repr=False)
    """What `sight` has worked out so far."""
    _crossings: dict[tuple[Mobility, Hex], dict[Hex, Crossing]] = field(
        default_factory=dict, repr=False
    )

    def level(self, hex: Hex) -> int:
        return self.levels.get(hex, 0)

    def is_slope(self, hex: Hex) -> bool:
        level = self.level(hex)
        return any(self.level(other) < level for other in self.grid.neighbours[hex])

    def cover(self, hex: Hex) -> str:
        """The hex's own row of the terrain chart."""
        if hex in self.marsh:
            return "salt-marsh"
        return "wadi" if hex in self.wadi else "clear"

    @cached_property
    def sight_levels(self) -> dict[Hex, int]:
        return {hex: level for hex, level in self.levels.items() if hex not in self.wadi}

    @cached_property
    def cheapest(self) -> dict[Mobility, int]:
        """The least that any step can cost."""
        rows = [costs for row, costs in self.costs.items() if row not in SURCHARGES]
        return {mobility: min(costs[mobility] for costs in rows) for mobility in MOBILITIES}

    def crossings(self, mobility: Mobility, start: Hex) -> Mapping[Hex, Crossing]:
        """The step to each neighbour, by rising number."""
        found = self._crossings.get((mobility, start))
        if found is None:
            found = {
                end: self._crossing(mobility, start, end) for end in self.grid.neighbours[start]
            }
            self._crossings[mobility, start] = found
        return found

    def _crossing(self, mobility: Mobility, start: Hex, end: Hex) -> Crossing:
        on_track = (start, end) in self._track_links
        if (start, end) in self._road_links:
            terrain = ["road"]
        else:
            cover = self.cover(end)
            terrain = ["track" if on_track and cover == "clear" else cover]
            if self.is_slope(end):
                terrain.append("slope")
        return Crossing(sum(self.costs[row][mobility] for row in terrain), tuple(terrain), on_track)

    @cached_property
    def _road_links(self) -> frozenset[tuple[Hex, Hex]]:
        return _links(self.roads)

    @cached_property
    def _track_links(self) -> frozenset[tuple[Hex, Hex]]:
        return _links(self.tracks)


def _links(ways: tuple[Way, ...]) -> frozenset[tuple[Hex, Hex]]:
    return frozenset(link for way in ways for hexes in (way, way[::-1]) for link in pairwise(hexes))
