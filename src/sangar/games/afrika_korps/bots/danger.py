"""What the enemy could do to a unit, by where it stands."""

from collections.abc import Iterator
from math import sqrt

from sangar.games.afrika_korps.bots.worth import chance_over, piece_worth, shot_worth, step_worth
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.sight import has_sight, threat_range
from sangar.games.afrika_korps.rules.state import State

_STEPS_A_POINT = 0.022
"""Roughly what each point of direct fire takes, shaken morale included."""


class Danger:
    def __init__(self, state: State, enemies: list[Piece]) -> None:
        self._state, self._enemies = state, enemies
        self._feared: dict[str, list[tuple[Piece, int]]] = {}

    def at(self, unit: Piece, hex: Hex) -> float:
        """The likely loss in a turn there. Not every gun that bears will pick this target."""
        losses = [self._loss(unit, enemy, apart) for enemy, apart in self._bearing(unit, hex)]
        if not losses:
            return 0
        return min(sum(losses) / sqrt(len(losses)), piece_worth(self._state, unit))

    def is_near(self, unit: Piece, hex: Hex, margin: int) -> bool:
        """An enemy that can hurt it is within range, or within `margin` hexes of that."""
        distance = self._state.scenario.grid.distance
        return any(distance(e.at, hex) <= reach + margin for e, reach in self._threats(unit))

    def _threats(self, unit: Piece) -> list[tuple[Piece, int]]:
        if unit.id not in self._feared:
            distance, stride = self._state.scenario.grid.distance, 2 * unit.type.move + 4
            self._feared[unit.id] = [
                (enemy, reach)
                for enemy in self._enemies
                if (reach := threat_range(enemy, unit))
                and distance(enemy.at, unit.at) <= reach + stride
            ]
        return self._feared[unit.id]

    def _bearing(self, unit: Piece, hex: Hex) -> Iterator[tuple[Piece, int]]:
        ground = self._state.scenario.ground
        for enemy, reach in self._threats(unit):
            apart = ground.grid.distance(enemy.at, hex)
            if apart <= reach and has_sight(ground, enemy.at, hex):
                yield enemy, apart

    def _loss(self, unit: Piece, enemy: Piece, apart: int) -> float:
        state, kind, loss = self._state, enemy.type, 0.0
        values, share = state.scenario.charts.values, 1 if enemy.state == "good" else 0.5
        if unit.type.is_soft and apart <= kind.direct.range:
            closeness = _closeness(apart, values["direct-far-from"])
            strength = enemy.strength(kind.direct) * share * closeness
            loss = _STEPS_A_POINT * strength * step_worth(state, unit)
        if unit.type.armour is not None and apart <= kind.anti_tank.range:
            added = int(enemy.strength(kind.anti_tank) * share) - unit.type.armour + (apart <= 1)
            hit, destroyed = (
                chance_over(values[need] - added - 1)
                for need in ("anti-tank-step-on", "anti-tank-destroys-on")
            )
            loss = max(loss, shot_worth(state, unit, hit - destroyed, destroyed))
        return loss


def _closeness(apart: int, far_from: int) -> float:
    """Roughly what the shifts for range make of direct fire."""
    if apart <= 1:
        return 2
    return 1 if apart < far_from else 0.6
