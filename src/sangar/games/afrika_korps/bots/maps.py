"""The ground as arrays, so that all the hexes of a move are weighed at once.

Everything here depends only on the scenario and its obstacles, so its caches never change a choice.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import NOWHERE, Hex
from sangar.games.afrika_korps.rules.pieces import Mobility, UnitType
from sangar.games.afrika_korps.rules.salt_marsh import chance_of_wreck
from sangar.games.afrika_korps.rules.sight import hexes_between
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.terrain import Ground

Values: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.intp]
Penalties: TypeAlias = tuple[tuple[Hex, int], ...]
"""What entering each hex counts for beyond its cost, in sixths of a point."""

SIGHT = 12
"""Lines are traced this far. A longer shot is taken when it offers, but not moved for."""
RANGES = 32
HIGHER, SHELTERED, FIRER_COVERED, BLOCKED = RANGES, 2 * RANGES, 3 * RANGES, 6 * RANGES
LINES = 7 * RANGES
"""A line of fire is one small number: its range, plus `BLOCKED` or else the cover at both ends."""
UNREACHABLE = 10_000 * POINT

_WRECK = 60 * POINT
_MINE = 5 * POINT
_DITCH, _DITCH_BEGUN = 24 * POINT, 8 * POINT
_CACHED_HEXES = 2_000_000
"""Over all the rows that one cache keeps."""


class HexMap:
    """Each hex has an index, and a row has a value for each index."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.hexes = list(ground.grid.centres)
        self.index = {hex: n for n, hex in enumerate(self.hexes)}
        self.x, self.y = np.array([*ground.grid.centres.values()], np.int16).T.copy()
        self.level = self.row(ground.levels)
        self.sheltered = self.row(dict.fromkeys(ground.shelter, 1)) > 0
        self.covered = 1.0 * (self.sheltered | (self.level > 0))
        remembered = lru_cache(_CACHED_HEXES // len(self.hexes))
        self.distances, self.lines = remembered(self._distances), remembered(self._lines)
        self.straight = remembered(self._straight)

    def row(self, values: Mapping[Hex, int]) -> NDArray[np.int16]:
        row = np.zeros(len(self.hexes), np.int16)
        row[[self.index[hex] for hex in values]] = list(values.values())
        return row

    def _distances(self, hex: Hex) -> NDArray[np.int16]:
        x, y = self.ground.grid.centres[hex]
        across = np.abs(self.x - x)
        apart: NDArray[np.int16] = np.maximum(across, (across + np.abs(self.y - y)) >> 1)
        return apart

    def _straight(self, hex: Hex) -> NDArray[np.float32]:
        """The distances in a straight line."""
        x, y = self.ground.grid.centres[hex]
        apart: Values = np.hypot((self.x - x) * 3**0.5, self.y - y) / 2
        return apart.astype(np.float32)

    def _lines(self, firer: Hex) -> NDArray[np.uint8]:
        """The line of fire from one hex to each other."""
        here, distances = self.index[firer], self.distances(firer)
        level = self.level[here]
        cover = np.where(self.sheltered, SHELTERED, HIGHER * (self.level > level))
        cover += FIRER_COVERED * (self.sheltered[here] | (self.level < level))
        cover[distances > SIGHT] = BLOCKED
        if self.ground.screen_levels:
            cover[self._hidden_from(firer)] = BLOCKED
        if smoke := self.ground.smoke:
            cover[(distances > 1) & (self._smoke | (firer in smoke))] = BLOCKED
        lines: NDArray[np.uint8] = (cover + np.minimum(distances, RANGES - 1)).astype(np.uint8)
        return lines

    def _hidden_from(self, start: Hex) -> Indexes:
        """`sight.blockers` for every hex within `SIGHT`. A test holds the two to the same rule."""
        x, y = self.ground.grid.centres[start]
        index, heights, screens = (
            layer[x : x + 2 * _MARGIN + 1, y : y + 4 * _MARGIN + 1].ravel()
            for layer in self._layers
        )
        lines, own = _sight_lines(), self.ground.sight_levels.get(start, 0)
        between = np.minimum(screens.take(lines.one_side), screens.take(lines.other_side))
        crossed = np.flatnonzero(between)
        level, end = between[crossed], lines.end[crossed]
        theirs = heights[end]
        nearer_the_lower = lines.nearer_start[crossed] * (theirs - own) > 0
        blocks = (level > np.minimum(theirs, own)) & (
            (level >= np.maximum(theirs, own)) | nearer_the_lower
        )
        hidden: Indexes = index[end[blocks]].astype(int)
        return hidden[hidden >= 0]

    @cached_property
    def _smoke(self) -> NDArray[np.bool_]:
        return self.row(dict.fromkeys(self.ground.smoke, 1)) > 0

    @cached_property
    def _layers(self) -> list[NDArray[np.int16]]:
        """Indexes, heights and screens by column and half row, with a margin off the map."""
        ground, layers = self.ground, []
        shape = self.x.max() + 2 * _MARGIN + 1, self.y.max() + 4 * _MARGIN + 1
        rows = self.row(self.index), self.row(ground.sight_levels), self.row(ground.screen_levels)
        for row, outside in zip(rows, (-1, 0, 0), strict=True):
            layers.append(np.full(shape, outside, np.int16))
            layers[-1][self.x + _MARGIN, self.y + 2 * _MARGIN] = row
        return layers


_MARGIN = SIGHT + 1


@lru_cache(maxsize=16)
def _maps(description: object) -> list[HexMap]:
    return []


@lru_cache(maxsize=32)
def hex_map(ground: Ground) -> HexMap:
    """Games on equal ground share one, and so share all that is cached by it."""
    same = _maps(tuple(repr(getattr(ground, f.name)) for f in fields(ground) if f.repr))
    if not same:
        same.append(HexMap(ground))
    return same[0]


class _SightLines(NamedTuple):
    """An entry for each hex or hexside that any line crosses, as places in a window of the map."""

    end: Indexes
    one_side: Indexes
    other_side: Indexes
    nearer_start: Indexes
    """1, or -1 if it is nearer to the end, or 0 if it is half way."""


@lru_cache(maxsize=1)
def _sight_lines() -> _SightLines:
    def place(x: int, y: int) -> int:
        return (x + _MARGIN) * (4 * _MARGIN + 1) + y + 2 * _MARGIN

    def length(x: int, y: int) -> int:
        return max(abs(x), (abs(x) + abs(y)) // 2)

    entries = []
    for x in range(-SIGHT, SIGHT + 1):
        for y in range(abs(x) - 2 * SIGHT, 2 * SIGHT - abs(x) + 1, 2):
            for screen in hexes_between((x, y)):
                a, b = screen[0]
                nearer = np.sign(length(x - a, y - b) - length(a, b))
                entries.append((place(x, y), place(a, b), place(*screen[-1]), nearer))
    return _SightLines(*np.array(entries).T.copy())


class Reach(NamedTuple):
    """Where a move could end if no piece were in the way. The first hex is its start."""

    hexes: list[Hex]
    indexes: Indexes
    costs: Indexes
    place: dict[Hex, int]
    """Of each hex, in these lists."""
    came_from: dict[Hex, Hex]

    def path(self, hex: Hex) -> tuple[Hex, ...]:
        path = []
        while hex != self.hexes[0]:
            path.append(hex)
            hex = self.came_from[hex]
        return tuple(reversed(path))


class PathMap(NamedTuple):
    """The cheapest paths from every hex to one goal."""

    costs: Values
    onward: Indexes
    map: HexMap

    def cost(self, hex: Hex) -> float:
        return self.costs.item(self.map.index[hex])

    def path(self, hex: Hex) -> Iterator[Hex]:
        """From a hex to the goal, both included."""
        index = self.map.index[hex]
        while index >= 0:
            yield self.map.hexes[index]
            index = self.onward.item(index)


class Pathfinder:
    """Moves and marches for one mobility, among one set of obstacles."""

    def __init__(
        self,
        ground: Ground,
        mobility: Mobility,
        wire: frozenset[Hex],
        barred: frozenset[Hex],
        penalties: Penalties,
    ) -> None:
        self._ground, self._mobility, self._wire = ground, mobility, wire
        self.barred = barred | ground.ocean
        self.map = hex_map(ground)
        self.penalties = dict(penalties)
        self.clear_cost = ground.costs["clear"][mobility]
        self._steps: dict[Hex, list[tuple[Hex, int]]] = {}
        self._hazards = penalties
        self.reach = lru_cache(2048)(self._reach)

    def paths_to(self, goal: tuple[Hex, ...], avoiding: Penalties = ()) -> PathMap:
        """Wire is ignored: it is cheap, and each cut would empty the cache."""
        return _paths_to(self._ground, self._mobility, self._hazards + avoiding, goal)

    def _reach(self, start: Hex, allowance: int, begun: bool) -> Reach:
        """A way ends in mines or marsh, so that none crosses them only to save a point."""
        steps, stops, came_from = self._steps, self.penalties, {start: NOWHERE}
        costs, heap = {start: 0}, [(0, start)]
        most = allowance - self._ground.cheapest[self._mobility]
        while heap:
            cost, here = heappop(heap)
            if cost > costs[here]:
                continue
            limit = allowance if cost or begun else UNREACHABLE
            for hex, step in steps.get(here) or self._steps_from(here):
                total = cost + step
                if total <= limit and total < costs.get(hex, UNREACHABLE):
                    costs[hex], came_from[hex] = total, here
                    if total <= most and hex not in stops:
                        heappush(heap, (total, hex))
        hexes, index = list(costs), self.map.index
        indexes = np.array([index[hex] for hex in hexes])
        place = dict(zip(hexes, range(len(hexes)), strict=True))
        return Reach(hexes, indexes, np.array(list(costs.values())), place, came_from)

    def _steps_from(self, start: Hex) -> list[tuple[Hex, int]]:
        wire = self._ground.costs["wire"][self._mobility]
        steps = self._steps[start] = [
            (hex, crossing.cost + wire * (hex in self._wire))
            for hex, crossing in self._ground.crossings(self._mobility, start).items()
            if hex not in self.barred
        ]
        return steps


_pathfinder = lru_cache(maxsize=12)(Pathfinder)


class Pathfinders(dict[tuple[Mobility, bool], Pathfinder]):
    """Those of one position."""

    def __init__(self, state: State) -> None:
        self._state = state

    def of(self, kind: UnitType) -> Pathfinder:
        return self[kind.mobility, kind.is_vehicle]

    def __missing__(self, key: tuple[Mobility, bool]) -> Pathfinder:
        (mobility, is_vehicle), state = key, self._state
        ground, (wire, ditches, mines, _) = hex_map(state.scenario.ground).ground, state.obstacles
        penalties = [(hex, _MINE * strength) for hex, strength in mines.items()]
        if is_vehicle:
            penalties += _marsh_penalties(state)
            penalties += [(hex, _DITCH_BEGUN if done else _DITCH) for hex, done in ditches.items()]
        barred = frozenset(ditches if is_vehicle else ())
        self[key] = found = _pathfinder(ground, mobility, wire, barred, tuple(penalties))
        return found


def _marsh_penalties(state: State) -> list[tuple[Hex, int]]:
    ground, rules = state.scenario.ground, state.scenario.rules
    known = _marsh_cache(ground, rules.marsh_modifier, rules.marsh_exactly_five)
    if not known:
        known += [(hex, int(_WRECK * chance_of_wreck(state, hex))) for hex in sorted(ground.marsh)]
    return [entry for entry in known if entry[1]]


@lru_cache(maxsize=4)
def _marsh_cache(*_: object) -> list[tuple[Hex, int]]:
    return []


@lru_cache(maxsize=256)
def _paths_to(
    ground: Ground, mobility: Mobility, penalties: Penalties, goal: tuple[Hex, ...]
) -> PathMap:
    """Dijkstra's algorithm, from the goal outwards."""
    map, entries = hex_map(ground), _entry_costs(ground, mobility)
    costs, onward, extra = [UNREACHABLE] * len(entries), [-1] * len(entries), [0] * len(entries)
    for hex, penalty in penalties:
        extra[map.index[hex]] += penalty
    heap = sorted((0, map.index[hex]) for hex in goal if hex not in ground.ocean)
    for _, index in heap:
        costs[index] = 0
    while heap:
        cost, index = heappop(heap)
        if cost > costs[index]:
            continue
        cost += extra[index]
        for start, step in entries[index]:
            if cost + step < costs[start]:
                costs[start], onward[start] = cost + step, index
                heappush(heap, (cost + step, start))
    return PathMap(np.array(costs, float), np.array(onward), map)


@lru_cache(maxsize=12)
def _entry_costs(ground: Ground, mobility: Mobility) -> list[list[tuple[int, int]]]:
    """By index: the neighbours on land, and the cost of entering from each."""
    index = hex_map(ground).index
    found: list[list[tuple[int, int]]] = [[] for _ in index]
    for start, n in index.items():
        if start not in ground.ocean:
            for hex, crossing in ground.crossings(mobility, start).items():
                found[index[hex]].append((n, crossing.cost))
    return found
