"""What figures are worth in a forecast, and how each side is placed to take each goal."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sangar.games.over_the_top.bots.forecast import Forecast
from sangar.games.over_the_top.bots.goals import Tally
from sangar.games.over_the_top.bots.ground import Array

_USUAL_KILLS = 0.12
"""By one rifleman in one volley."""
_TURNS_OF_FIRE = 4
"""The most turns for which a figure's fire adds to its value."""
_UNIT = 10
"""Force is counted in units of so many figures."""
_ONE_MAN = 2
"""Added to a unit's figures, since any unit can hold a goal."""
_LOSSES_A_TURN = 0.06
"""The usual share of an army."""
_GETS_AWAY = 0.7
"""The share of the figures that leave the table, of those with time to."""
_FOR_FIREPOWER, _FOR_SIZE, _FOR_HOLDING, _FOR_BROKEN = 1, 0.9, 0.5, -0.25
"""Each adds to the value of a figure, which starts at 1."""
_PER_TEST = 0.2
"""The share of a unit's value that it loses by failing a morale test."""
_PER_MOVE = 0.5
"""How quickly a unit counts for less at a goal, with each move that it is from it."""
_BY_A_CHARGE = 0.15
"""What a unit counts for at a goal that its last move falls short of."""
_DOUBT = 0.25
"""The force that is expected to hold an unopposed goal half the time."""


class Values(NamedTuple):
    """By unit, in figures."""

    figure: Array
    morale_test: Array
    """Of making it test, unless it must already."""
    to_a_test: Array
    """The losses that bring that test."""
    stake: Array
    """The worth of the goals that it stands in."""

    @property
    def kill(self) -> Array:
        """One figure, with its part in bringing a test."""
        return np.asarray(self.figure + self.morale_test / self.to_a_test**2)


def values_of(forecast: Forecast, side: int) -> Values:
    battle, stakes, strength = forecast.battle, forecast.stakes(side), forecast.strength
    figures = np.maximum(strength, 1).astype(np.float32)
    fire = battle.usual_kills.take(battle.first_row + strength) / figures
    turns = min(forecast.turns_left - 1, _TURNS_OF_FIRE) / _TURNS_OF_FIRE
    urgent = stakes.worth / np.maximum(stakes.due, 1)
    stake = (urgent[:, None, None] * forecast.inside).sum(0) * ~forecast.broken
    figure = (
        battle.toughness
        + battle.bounty
        + _FOR_FIREPOWER * (turns / _USUAL_KILLS) * fire
        + _FOR_SIZE * (figures / _UNIT - 0.5)
        + _FOR_HOLDING * (2 * _UNIT) * stake / figures
    )
    figure *= 1 + np.float32(_FOR_BROKEN) * forecast.broken
    above = strength - battle.shaken_at
    due = forecast.broken | (forecast.bloodied & (above <= 0))
    test = _PER_TEST * (1 - battle.morale) * figures * figure * ~due
    return Values(figure, test, np.maximum(above, 1).astype(np.float32), stake)


class Contest:
    """The race for the goals. `moved` says of each side whether it has moved in this turn."""

    def __init__(self, forecast: Forecast, moved: Sequence[Array | bool]) -> None:
        self._forecast, battle = forecast, forecast.battle
        self.moves = forecast.moves_to_goals()
        """By goal and unit."""
        self.force = (forecast.strength * battle.toughness + _ONE_MAN) / (_UNIT + _ONE_MAN)
        self.force = (self.force * (forecast.strength > 0)).astype(np.float32)
        self.farness = 1 + _PER_MOVE * self.moves
        near = self.force / self.farness
        self.presence: list[Array] = []
        """By side, goal and unit: its force there, or 0 if it cannot arrive in time."""
        self.shares: list[Array] = []
        pressure = []
        for side, army in enumerate(battle.armies):
            stakes = forecast.stakes(side)
            left = stakes.last[:, None, None] - moved[side]
            moves = self.moves[:, army]
            at_the_last = np.where(moves <= left, 1, _BY_A_CHARGE * (moves <= 2 * left))
            in_time = np.where(left > 1, 2 * (left - moves) + 1, at_the_last.astype(np.float32))
            presence = near[:, army] * np.minimum(np.maximum(in_time, 0), 1)
            # Until it is given a goal, a unit is shared among the goals that it is near.
            pull = presence**3 * stakes.worth[:, None, None]
            self.presence.append(presence)
            self.shares.append(presence * pull / (pull.sum(0) + 1e-9))
            pressure.append(self.shares[-1].sum(1))
        self.pressure = np.array(pressure)
        """By side and goal: the force that is likely to get there in time."""

    def expected_tally(self) -> Tally:
        """How the conditions are likely to stand in the end."""
        forecast, pressure = self._forecast, self.pressure
        battle, squared = forecast.battle, pressure * pressure
        held = squared / (squared.sum(0) + _DOUBT**2)
        lost, exited = battle.size - forecast.strength - forecast.exited, forecast.exited
        if battle.scenario.conditions:
            lost = lost + forecast.strength * min(_LOSSES_A_TURN * forecast.turns_left, 0.6)
            leaving = np.concatenate(self.presence, 1)[battle.goals.is_exit].any(0)
            exited = exited + _GETS_AWAY * forecast.strength * leaving
        return Tally(held, np.minimum(2 * held, 1), lost, exited)
