"""What a side that is setting up must hold or take, and the way that its enemy will come."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from sangar.games.afrika_korps.bots.maps import Pathfinders, PathMap
from sangar.games.afrika_korps.bots.stakes import Stakes
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.sight import has_sight
from sangar.games.afrika_korps.rules.state import State

_APPROACH = 5
"""The hexes before a position over which the enemy can be fired at."""


class Front:
    def __init__(self, state: State) -> None:
        scenario, side = state.scenario, state.side
        self._state, self._ground = state, scenario.ground
        self.pathfinders, self.stakes = Pathfinders(state), Stakes(state, side)
        self.points = {h: n for h, n in self.stakes.hexes.items() if h in scenario.scoring_hexes}
        own = set(scenario.zones[side])
        self.held = [
            hex
            for hex in self.points
            if state.control.get(hex, side if hex in own else None) == side
        ]
        self.wanted = [hex for hex in self.points if hex not in self.held]

    @cached_property
    def enemy_hexes(self) -> tuple[Hex, ...]:
        """Where the enemy is or may start. If that is secret, the furthest stretch of the edge."""
        state, grid = self._state, self._ground.grid
        scenario, enemy = state.scenario, state.scenario.enemy_of[state.side]
        pieces = [state.pieces[id] for id in scenario.rosters[enemy]]
        known = {*scenario.zones[enemy], *(p.at or p.counter.entry for p in pieces)}
        if hexes := sorted(hex for hex in known - self._ground.ocean if hex in grid):
            return tuple(hexes)
        starts = (scenario.pieces[id] for id in scenario.rosters[state.side])
        home = self.held or [piece.at for piece in starts if piece.at] or [*grid.centres][:1]
        edge = [hex for hex in grid.centres if grid.edges(hex) and hex not in self._ground.ocean]
        edge.sort(key=lambda hex: -sum(grid.distances(hex, home)))
        return tuple(sorted(edge[: len(edge) // 4 + 1]))

    @cached_property
    def _to_enemy(self) -> PathMap:
        return self.pathfinders["foot", False].paths_to(self.enemy_hexes)

    def depth(self, hex: Hex) -> float:
        """How far the hex is from the enemy, in hexes of clear ground."""
        return min(self._to_enemy.cost(hex) / self._ground.costs["clear"]["foot"], 1000)

    def approach(self, hex: Hex) -> list[Hex]:
        """The last hexes of the enemy's best way to the hex, the nearest first."""
        return [*self._to_enemy.path(hex)][1 : _APPROACH + 1]

    def field_of_fire(self, hex: Hex, reach: int) -> float:
        """The share of the approach to the hex that can be fired at from it."""
        seen = (has_sight(self._ground, hex, other) for other in self.approach(hex)[:reach])
        return sum(seen) / _APPROACH

    def gap(self, hexes: Sequence[Hex], others: Iterable[Hex]) -> int:
        """The least distance between two sets of hexes."""
        distances = self._ground.grid.distances
        return min((min(distances(other, hexes)) for other in others), default=1000)
