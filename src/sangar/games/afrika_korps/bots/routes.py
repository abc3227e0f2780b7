"""Paths over many turns to goals and to the map's exits, avoiding marsh and mines if it pays."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from sangar.games.afrika_korps.bots.stakes import exit_rates
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.conditions import hexes_near
from sangar.games.afrika_korps.rules.hexes import NOWHERE, Grid, Hex
from sangar.games.afrika_korps.rules.pieces import Mobility, Piece
from sangar.games.afrika_korps.rules.salt_marsh import chance_of_wreck
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.setup import opening_position
from sangar.games.afrika_korps.rules.sight import has_sight, threat_range
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.terrain import Ground

# Each obstacle counts as a detour of so many sixths of a point.
_WRECK = 60 * POINT
_MINE = 5 * POINT
_DITCH = 24 * POINT
_DITCH_BEGUN = 8 * POINT
_UNDER_FIRE = POINT
"""For each hex by which a supply truck is within an enemy's range."""
_TO_SPARE = 2
"""The turns allowed for breaking off, and for stepping off the map."""

Penalties: TypeAlias = tuple[tuple[Hex, int], ...]


_Value = TypeVar("_Value", int, float)
_Read_co = TypeVar("_Read_co", covariant=True)


class ByHex(Protocol[_Read_co]):
    def __getitem__(self, hex: Hex, /) -> _Read_co: ...


class PathMap(NamedTuple):
    """The cheapest paths from every hex to one goal, for one kind of piece."""

    costs: ByHex[float]
    """By hex, like `onward`. Arrays are a tenth of the size of dictionaries."""
    onward: ByHex[Hex]
    penalties: Mapping[Hex, int]
    """What the obstacles add to the costs."""

    def cost(self, hex: Hex) -> float:
        return self.costs[hex]

    def path(self, hex: Hex) -> Iterator[Hex]:
        """From a hex to the goal, both included."""
        yield hex
        while hex := self.onward[hex]:
            yield hex


class Pathfinder:
    """Finds and caches the path maps of one position."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._path_maps: dict[tuple[tuple[Hex, ...], Mobility, bool], PathMap] = {}
        self._costs: dict[tuple[tuple[Hex, ...], Mobility, bool], list[ByHex[float]]] = {}
        self._detours: dict[tuple[tuple[Hex, ...], str], PathMap] = {}
        self._obstacles: dict[bool, Penalties] = {}

    def paths_to(self, piece: Piece, goal: tuple[Hex, ...]) -> PathMap:
        kind = piece.type
        if (
            len(goal) > 1
            and kind.kind == "truck"
            and _runs_supplies(self._state.scenario, piece.side)
        ):
            return self._paths_round_the_enemy(piece, goal)
        key = goal, kind.mobility, kind.is_vehicle
        if (paths_to := self._path_maps.get(key)) is None:
            scenario, penalties = self._state.scenario, self.penalties(kind.is_vehicle)
            find = (
                _paths_to_fixed_goal
                if len(goal) > 1 or goal[0] in scenario.scoring_hexes
                else _paths_to_moving_goal
            )
            paths_to = self._path_maps[key] = find(scenario.ground, kind.mobility, penalties, goal)
        return paths_to

    def _paths_round_the_enemy(self, truck: Piece, edge: tuple[Hex, ...]) -> PathMap:
        """The quickest way is usually the road, where the enemy waits."""
        ground, key = self._state.scenario.ground, (edge, truck.side)
        if key not in self._detours:
            penalties = dict(self.penalties(vehicle=True))
            for enemy in self._state.army(self._state.scenario.enemy_of[truck.side]):
                reach = threat_range(enemy, truck)
                for hex in hexes_near(ground.grid, (enemy.at,), reach) if reach else ():
                    if has_sight(ground, enemy.at, hex):
                        depth = 1 + reach - ground.grid.distance(enemy.at, hex)
                        penalties[hex] = penalties.get(hex, 0) + _UNDER_FIRE * depth
            obstacles = tuple(sorted(penalties.items()))
            self._detours[key] = _paths_to_moving_goal(ground, truck.type.mobility, obstacles, edge)
        return self._detours[key]

    def paths_on_foot(self, goal: tuple[Hex, ...]) -> PathMap:
        ground = self._state.scenario.ground
        return _paths_to_moving_goal(ground, "foot", self.penalties(vehicle=False), goal)

    def turns(self, piece: Piece, goal: tuple[Hex, ...]) -> float:
        """How long the piece would take to get there by itself."""
        if piece.at in goal:
            return 0
        allowance = piece.type.move * POINT
        return self.paths_to(piece, goal).costs[piece.at] / allowance if allowance else inf

    def turns_to_each(self, piece: Piece, hexes: tuple[Hex, ...]) -> list[float]:
        """`turns` to each of several hexes, for a piece that can move."""
        kind, at = piece.type, piece.at
        key, allowance = (hexes, kind.mobility, kind.is_vehicle), kind.move * POINT
        if key not in self._costs:
            self._costs[key] = [self.paths_to(piece, (hex,)).costs for hex in hexes]
        return [costs[at] / allowance for costs in self._costs[key]]

    def penalties(self, vehicle: bool) -> Penalties:
        if vehicle not in self._obstacles:
            obstacles = self._state.obstacles
            penalties = dict(_marsh_penalties(self._state.scenario)) if vehicle else {}
            for hex, strength in obstacles.minefields.items():
                penalties[hex] = penalties.get(hex, 0) + _MINE * strength
            for hex, begun in obstacles.ditches.items() if vehicle else ():
                penalties[hex] = penalties.get(hex, 0) + (_DITCH_BEGUN if begun else _DITCH)
            self._obstacles[vehicle] = tuple(sorted(penalties.items()))
        return self._obstacles[vehicle]


@lru_cache(maxsize=8)
def _runs_supplies(scenario: Scenario, side: str) -> bool:
    """Whether the side scores for getting trucks off the map."""
    return any(c.side == side and c.exits and "truck" in c.kinds for c in scenario.conditions)


@lru_cache(maxsize=4)
def _marsh_penalties(scenario: Scenario) -> Mapping[Hex, int]:
    start = opening_position(scenario)
    return {hex: int(_WRECK * chance_of_wreck(start, hex)) for hex in scenario.ground.marsh}


def _paths_to(
    ground: Ground, mobility: Mobility, obstacles: Penalties, goal: tuple[Hex, ...]
) -> PathMap:
    """Dijkstra's algorithm. Wire is ignored: it is cheap, and each cut would empty the cache."""
    penalties, entry_costs = dict(obstacles), _entry_costs(ground, mobility)
    costs, onward = _filled(ground.grid, inf), _filled(ground.grid, NOWHERE)
    heap = sorted((0, hex) for hex in goal if hex in entry_costs)
    for _, hex in heap:
        costs[hex] = 0
    while heap:
        cost, hex = heappop(heap)
        if cost > costs[hex]:
            continue
        cost += penalties.get(hex, 0)
        for start, step in entry_costs[hex]:
            if cost + step < costs[start]:
                costs[start], onward[start] = cost + step, hex
                heappush(heap, (cost + step, start))
    return PathMap(_packed(ground.grid, "f", costs), _packed(ground.grid, "I", onward), penalties)


def _filled(grid: Grid, value: _Value) -> list[_Value] | dict[Hex, _Value]:
    """A value for each hex. The numbers on joined boards are too sparse to index a list."""
    return (
        dict.fromkeys(_places(grid), value) if grid.boards else [value] * (100 * grid.columns + 100)
    )


def _packed(grid: Grid, code: str, values: list[_Value] | dict[Hex, _Value]) -> ByHex[_Value]:
    if isinstance(values, list):
        return array(code, values)
    return _Sparse(_places(grid), array(code, values.values()))


@lru_cache(maxsize=4)
def _places(grid: Grid) -> dict[Hex, int]:
    return {hex: n for n, hex in enumerate((NOWHERE, *grid.centres))}


@dataclass(frozen=True, slots=True)
class _Sparse(Generic[_Value]):
    places: Mapping[Hex, int]
    values: Sequence[_Value]

    def __getitem__(self, hex: Hex) -> _Value:
        return self.values[self.places[hex]]


# Objectives and edges recur in every game. The hexes of hunted units do not.
_paths_to_fixed_goal = lru_cache(maxsize=384)(_paths_to)
_paths_to_moving_goal = lru_cache(maxsize=48)(_paths_to)


@lru_cache(maxsize=12)
def _entry_costs(ground: Ground, mobility: Mobility) -> Mapping[Hex, list[tuple[Hex, int]]]:
    """For each hex of land, its neighbours on land and the cost of entering from each."""
    found: dict[Hex, list[tuple[Hex, int]]] = {
        hex: [] for hex in ground.grid.centres if hex not in ground.ocean
    }
    for start in found:
        for hex, crossing in ground.crossings(mobility, start).items():
            if hex in found:
                found[hex].append((start, crossing.cost))
    return found


class Exit(NamedTuple):
    rate: int
    """The points for each step that leaves."""
    edge: tuple[Hex, ...]


@lru_cache(maxsize=16)
def exits_of(scenario: Scenario, side: str, only: str | None = None) -> Sequence[Exit]:
    if not (rates := exit_rates(scenario, side)):
        return []
    grid = scenario.grid
    edges = {edge: [hex for hex in grid.centres if edge in grid.edges(hex)] for edge in rates}
    return [
        Exit(rate, tuple(edges[edge]))
        for edge, rate in rates.items()
        if rate > 0 and only in (None, edge)
    ]


@lru_cache(maxsize=8)
def time_to_withdraw(scenario: Scenario, side: str) -> float | None:
    """The turns left at which a rearguard heads for its exit, or None if the side is no rearguard.

    A rearguard's objectives are worth more than its exit, so it stays as long as it can. The time
    depends only on the scenario: if it changed with the enemy's moves, the march could reverse.
    """
    if not (ways := exits_of(scenario, side)):
        return None
    rate, edge = max(ways)
    held = [objective for objective in scenario.objectives if objective.held_by == side]
    army = [p for p in scenario.pieces.values() if p.side == side and p.type.is_combat]
    # A hex that changes hands moves the margin by twice its points.
    if 2 * sum(objective.points for objective in held) <= rate * sum(p.steps for p in army):
        return None
    pathfinder = Pathfinder(opening_position(scenario))
    marches = (pathfinder.turns(p._replace(at=goal.hex), edge) for p in army for goal in held)
    return _TO_SPARE + max((turns for turns in marches if turns < inf), default=0)
