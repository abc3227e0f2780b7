"""Tables over every pair of hexes: the line of fire, the march, and where one move of it ends.

A pair is looked up at `start * size + end`. The last index is off the map.
"""

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sangar.games.afrika_korps.bots import maps
from sangar.games.afrika_korps.bots.maps import HexMap, Pathfinders, Penalties, hex_map
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Mobility, UnitType
from sangar.games.afrika_korps.rules.state import State

Array: TypeAlias = NDArray[Any]

MOST_HEXES = 1000
"""On a larger map the tables would take too long, and too much memory."""
UNSEEN = maps.SIGHT + 1
RANGES = UNSEEN + 1
"""A line is its range or `UNSEEN`, plus this if the ground covers the target."""
_FAR = 99
_NO_WAY = 15_000
_INDEX_BITS = 10


class Lines(NamedTuple):
    apart: Array
    to: Array
    back: Array
    """The line from the end to the start."""


class Pace(NamedTuple):
    """All that decides how a unit moves."""

    mobility: Mobility
    penalties: Penalties
    allowance: int


class Marches(NamedTuple):
    """By pace, and then by pair."""

    costs: Array
    rows: Array
    """Where each pace's costs begin. Paces of one mobility share them."""
    ends: Array
    """Of a whole move, and then of half a move, for each pace in turn."""


def pace_of(state: State, kind: UnitType) -> Pace:
    penalties = tuple(Pathfinders(state).of(kind).penalties.items())
    return Pace(kind.mobility, penalties, kind.move * POINT)


def lines_in(state: State, turn: int) -> Lines:
    """Smoke hides its own hex only."""
    map = hex_map(state.scenario.ground)
    lines, smoke = _lines(map), [hex for hex, last in state.support.smoke.items() if last >= turn]
    return _with_smoke(map, tuple(smoke)) if smoke else lines


@lru_cache(maxsize=2)
def _lines(map: HexMap) -> Lines:
    lines = np.array([map.lines(hex) for hex in map.hexes])
    ranges = np.where(lines < maps.BLOCKED, lines % maps.RANGES, UNSEEN)
    covered = lines % maps.FIRER_COVERED >= maps.RANGES
    to = np.pad(ranges + RANGES * covered, (0, 1), constant_values=UNSEEN).astype(np.uint8)
    apart = np.minimum([map.distances(hex) for hex in map.hexes], _FAR)
    return Lines(np.pad(apart, (0, 1), constant_values=_FAR).astype(np.uint8), to, to.T.copy())


@lru_cache(maxsize=2)
def _with_smoke(map: HexMap, smoke: tuple[Hex, ...]) -> Lines:
    apart, to, _ = _lines(map)
    is_smoke = np.isin(np.arange(len(to)), [map.index[hex] for hex in smoke])
    to = np.where((is_smoke | is_smoke[:, None]) & (apart > 1), np.uint8(UNSEEN), to)
    return Lines(apart, to, to.T.copy())


@lru_cache(maxsize=1)
def marches(map: HexMap, paces: tuple[Pace, ...]) -> Marches:
    ways = list(dict.fromkeys(pace[:2] for pace in paces))
    costs = np.array([_costs(map, *way) for way in ways])
    rows = np.array([ways.index(pace[:2]) * costs[0].size for pace in paces])
    ends = [
        ends_of_moves(map, p._replace(allowance=p.allowance // part))
        for p in paces
        for part in (1, 2)
    ]
    return Marches(costs, rows, np.array(ends))


@lru_cache(maxsize=4)
def _costs(map: HexMap, mobility: Mobility, penalties: Penalties) -> Array:
    """Bellman and Ford's algorithm, for all the goals at once."""
    size, ground, extra = len(map.hexes) + 1, map.ground, dict(penalties)
    onward, steps = np.full((6, size), size - 1), np.full((6, size, 1), _NO_WAY, np.int16)
    for start, n in map.index.items():
        for way, (hex, crossing) in enumerate(ground.crossings(mobility, start).items()):
            if hex not in ground.ocean:
                onward[way, n] = map.index[hex]
                steps[way, n] = min(crossing.cost + extra.get(hex, 0), _NO_WAY)
    costs = np.full((size, size), _NO_WAY, np.int16)
    np.fill_diagonal(costs, 0)
    while True:
        before = costs.copy()
        for neighbours, step in zip(onward, steps, strict=True):
            np.minimum(costs, costs[neighbours] + step, out=costs)
        if np.array_equal(before, costs):
            return costs


@lru_cache(maxsize=24)
def ends_of_moves(map: HexMap, pace: Pace) -> Array:
    """The hex in reach from which the rest of the way is cheapest, and then straightest."""
    costs, size = _costs(map, *pace[:2]), len(map.hexes) + 1
    straight = np.pad([map.straight(hex) for hex in map.hexes], (0, 1))
    ranks = costs.astype(np.int32) * 64 + np.minimum(4 * straight, 255).astype(np.int32)
    # The index rides in the low bits, since `min` is far quicker than `argmin` down a column.
    ranks = (ranks << _INDEX_BITS) + np.arange(size, dtype=np.int32)[:, None]
    in_reach = (costs <= pace.allowance) | ((_lines(map).apart <= 1) & (costs < _NO_WAY))
    ends = np.array([ranks[hexes].min(0) for hexes in in_reach])
    return np.asarray(ends % 2**_INDEX_BITS, np.int16)
