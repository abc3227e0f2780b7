"""The ground, which play changes only by smoke, and what it costs to cross."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from sangar.games.afrika_korps.rules.hexes import Grid, Hex
from sangar.games.afrika_korps.rules.pieces import MOBILITIES, Mobility

Way: TypeAlias = tuple[Hex, ...]
"""A road or a track, from end to end."""
SURCHARGES = ("slope", "wire")
"""The rows of the terrain chart that add to another."""
ABOVE_EVERY_HILL = 1000
_MOST_SMOKE_PATTERNS = 8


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
    towns: frozenset[Hex] = frozenset()
    """With the forts, which are towns in every rule."""
    forts: frozenset[Hex] = frozenset()
    smoke: frozenset[Hex] = frozenset()
    sight_lines: dict[int, bool] = field(default_factory=dict, repr=False)
    """What `sight` has worked out so far."""
    _crossings: dict[tuple[Mobility, Hex], dict[Hex, Crossing]] = field(
        default_factory=dict, repr=False
    )

    def with_smoke(self, hexes: frozenset[Hex]) -> "Ground":
        """Another ground, so that nothing remembered about sight on this one is used for it."""
        if (found := self._with_smoke.get(hexes)) is None:
            if len(self._with_smoke) >= _MOST_SMOKE_PATTERNS:
                self._with_smoke.clear()
            found = self._with_smoke[hexes] = replace(self, smoke=hexes, sight_lines={})
        return found

    @cached_property
    def _with_smoke(self) -> dict[frozenset[Hex], "Ground"]:
        return {}

    def level(self, hex: Hex) -> int:
        return self.levels.get(hex, 0)

    def is_slope(self, hex: Hex) -> bool:
        level = self.levels.get(hex, 0)
        return level > 0 and any(self.level(other) < level for other in self.grid.neighbours[hex])

    def cover(self, hex: Hex) -> str:
        """The hex's own row of the terrain chart."""
        if hex in self.marsh:
            return "salt-marsh"
        if hex in self.towns:
            return "town"
        return "wadi" if hex in self.wadi else "clear"

    @cached_property
    def sight_levels(self) -> dict[Hex, int]:
        return {hex: level for hex, level in self.levels.items() if hex not in self.wadi}

    @cached_property
    def screen_levels(self) -> dict[Hex, int]:
        """How high each hex stands in the way of a line of sight that crosses it."""
        roofs = {hex: self.sight_levels.get(hex, 0) + 1 for hex in self.towns}
        return self.sight_levels | roofs | dict.fromkeys(self.smoke, ABOVE_EVERY_HILL)

    @cached_property
    def shelter(self) -> frozenset[Hex]:
        """The hexes that conceal any piece, and weaken fire at it."""
        return self.wadi | self.towns

    @cached_property
    def cheapest(self) -> dict[Mobility, int]:
        """The least that any step can cost."""
        rows = [costs for row, costs in self.costs.items() if row not in SURCHARGES]
        return {mobility: min(costs[mobility] for costs in rows) for mobility in MOBILITIES}

    def crossings(self, mobility: Mobility, start: Hex) -> Mapping[Hex, Crossing]:
        """The step to each neighbour, by rising number."""
        found = self._crossings.get((mobility, start))
        if found is None:
            around, plain = self.grid.neighbours[start], self._plain[mobility]
            found = self._crossings[mobility, start] = dict.fromkeys(around, plain)
            for end in around:
                if end in self._features:
                    found[end] = self._crossing(mobility, start, end)
        return found

    @cached_property
    def _plain(self) -> dict[Mobility, Crossing]:
        return {m: Crossing(cost, ("clear",), False) for m, cost in self.costs["clear"].items()}

    @cached_property
    def _features(self) -> frozenset[Hex]:
        """The hexes that may cost something other than clear ground does."""
        return self.shelter.union(self.marsh, self.levels, *self.roads, *self.tracks)

    def _crossing(self, mobility: Mobility, start: Hex, end: Hex) -> Crossing:
        on_track = (start, end) in self._track_links
        if (start, end) in self._road_links:
            return Crossing(self.costs["road"][mobility], ("road",), on_track)
        cover = self.cover(end)
        row = "track" if on_track and cover == "clear" else cover
        cost = self.costs[row][mobility]
        if end in self._slopes:
            return Crossing(cost + self.costs["slope"][mobility], (row, "slope"), on_track)
        return Crossing(cost, (row,), on_track)

    @cached_property
    def _slopes(self) -> frozenset[Hex]:
        return frozenset(filter(self.is_slope, self.levels))

    @cached_property
    def _road_links(self) -> frozenset[tuple[Hex, Hex]]:
        return _links(self.roads)

    @cached_property
    def _track_links(self) -> frozenset[tuple[Hex, Hex]]:
        return _links(self.tracks)


def _links(ways: tuple[Way, ...]) -> frozenset[tuple[Hex, Hex]]:
    return frozenset(link for way in ways for hexes in (way, way[::-1]) for link in pairwise(hexes))
