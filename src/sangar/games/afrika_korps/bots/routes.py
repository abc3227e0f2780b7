"""The long way to a goal, over many turns: round the sea, and round marsh and mines if it pays."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple, TypeAlias

from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import NOWHERE, Hex
from sangar.games.afrika_korps.rules.pieces import Mobility, Piece
from sangar.games.afrika_korps.rules.salt_marsh import chance_of_wreck
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.setup import opening_position
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.terrain import Ground

Tolls: TypeAlias = tuple[tuple[Hex, int], ...]

# Each obstacle counts as a detour of so many sixths of a point.
_WRECK = 60 * POINT
_MINE = 5 * POINT
_DITCH = 24 * POINT
_DITCH_BEGUN = 8 * POINT


class Way(NamedTuple):
    """The way to one goal from everywhere, for one kind of piece."""

    costs: Sequence[float]
    """By hex, like `onward`. Arrays are a tenth of the size of dictionaries."""
    onward: Sequence[Hex]
    tolls: Mapping[Hex, int]
    """What the obstacles add to the costs."""

    def cost(self, hex: Hex) -> float:
        return self.costs[hex]

    def path(self, hex: Hex) -> Iterator[Hex]:
        """From a hex to the goal, both included."""
        yield hex
        while hex := self.onward[hex]:
            yield hex


class Navigator:
    """The ways across one position."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._ways: dict[tuple[tuple[Hex, ...], Mobility, bool], Way] = {}
        self._costs: dict[tuple[tuple[Hex, ...], Mobility, bool], list[Sequence[float]]] = {}
        self._obstacles: dict[bool, Tolls] = {}

    def way(self, piece: Piece, goal: tuple[Hex, ...]) -> Way:
        kind = piece.type
        key = goal, kind.mobility, kind.is_vehicle
        if (way := self._ways.get(key)) is None:
            scenario, tolls = self._state.scenario, self.tolls(kind.is_vehicle)
            find = (
                _lasting_way if len(goal) > 1 or goal[0] in scenario.scoring_hexes else _passing_way
            )
            way = self._ways[key] = find(scenario.ground, kind.mobility, tolls, goal)
        return way

    def turns(self, piece: Piece, goal: tuple[Hex, ...]) -> float:
        """How long the piece would take to get there by itself."""
        if piece.at in goal:
            return 0
        allowance = piece.type.move * POINT
        return self.way(piece, goal).costs[piece.at] / allowance if allowance else inf

    def turns_to_each(self, piece: Piece, hexes: tuple[Hex, ...]) -> list[float]:
        """Quicker than `turns` for each, for a piece that can move."""
        kind, at = piece.type, piece.at
        key, allowance = (hexes, kind.mobility, kind.is_vehicle), kind.move * POINT
        if key not in self._costs:
            self._costs[key] = [self.way(piece, (hex,)).costs for hex in hexes]
        return [costs[at] / allowance for costs in self._costs[key]]

    def tolls(self, vehicle: bool) -> Tolls:
        if vehicle not in self._obstacles:
            works = self._state.obstacles
            tolls = dict(_marsh_tolls(self._state.scenario)) if vehicle else {}
            for hex, strength in works.minefields.items():
                tolls[hex] = tolls.get(hex, 0) + _MINE * strength
            for hex, begun in works.ditches.items() if vehicle else ():
                tolls[hex] = tolls.get(hex, 0) + (_DITCH_BEGUN if begun else _DITCH)
            self._obstacles[vehicle] = tuple(sorted(tolls.items()))
        return self._obstacles[vehicle]


@lru_cache(maxsize=4)
def _marsh_tolls(scenario: Scenario) -> Mapping[Hex, int]:
    start = opening_position(scenario)
    return {hex: int(_WRECK * chance_of_wreck(start, hex)) for hex in scenario.ground.marsh}


def _way(ground: Ground, mobility: Mobility, obstacles: Tolls, goal: tuple[Hex, ...]) -> Way:
    """Wire is left out: it is cheap, and each cut would mean finding every way again."""
    tolls, ways_in = dict(obstacles), _ways_in(ground, mobility)
    size = 100 * (ground.grid.columns + 1)
    costs, onward = [inf] * size, array("H", [NOWHERE]) * size
    heap = sorted((0, hex) for hex in goal if hex in ways_in)
    for _, hex in heap:
        costs[hex] = 0
    while heap:
        cost, hex = heappop(heap)
        if cost > costs[hex]:
            continue
        cost += tolls.get(hex, 0)
        for start, step in ways_in[hex]:
            if cost + step < costs[start]:
                costs[start], onward[start] = cost + step, hex
                heappush(heap, (cost + step, start))
    return Way(array("f", costs), onward, tolls)


# Objectives and edges recur in every game. The hexes where a prey once stood would pile up.
_lasting_way = lru_cache(maxsize=384)(_way)
_passing_way = lru_cache(maxsize=48)(_way)


@lru_cache(maxsize=12)
def _ways_in(ground: Ground, mobility: Mobility) -> Mapping[Hex, list[tuple[Hex, int]]]:
    """For each hex of land, its neighbours on land and the cost of entering from each."""
    found: dict[Hex, list[tuple[Hex, int]]] = {
        hex: [] for hex in ground.grid.centres if hex not in ground.ocean
    }
    for start in found:
        for hex, crossing in ground.crossings(mobility, start).items():
            if hex in found:
                found[hex].append((start, crossing.cost))
    return found
