"""Which enemy a unit charges, if any."""

import numpy as np

from sangar.games.over_the_top.bots.decisions import Decision, laid_out
from sangar.games.over_the_top.bots.evaluation import values_of
from sangar.games.over_the_top.bots.forecast import Forecast
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.situation import Situation


class Charges:
    """For one side's combat phase."""

    def __init__(self, forecast: Forecast, side: int) -> None:
        self._forecast, situation = forecast, Situation(forecast, side)
        self._ours, self._theirs = situation.ours, situation.theirs
        self._weights, self._kill = situation.weights("charges"), values_of(forecast, side).kill
        self._worth = forecast.stakes(side).worth[:, None, None]

    def melees(self, unit: int) -> tuple[Array, Array]:
        """By enemy: the mean figures that the unit's charge kills, and those that it loses."""
        forecast, battle, theirs = self._forecast, self._forecast.battle, self._theirs
        rows = (battle.first_row + forecast.strength) * battle.defences
        dealt = battle.charging.take(rows[unit] + forecast.defence()[theirs])
        taken = battle.charged.take(rows[theirs] + battle.armour[unit])
        return dealt, taken * (1 - forecast.broken[theirs] / np.float32(3))

    def decision(self, unit: int, reaches: Array) -> Decision:
        """The first option is not to charge, and the rest are the enemies."""
        forecast, theirs, fit = self._forecast, self._theirs, self._forecast.fit()
        (dealt, taken), strength = self.melees(unit), forecast.strength[theirs]
        wins = np.clip(0.4 + 0.2 * (dealt - taken) + 0.3 * dealt / (fit[theirs] + 1), 0, 1)
        stake = (self._worth * forecast.inside[:, theirs]).sum(0)
        by_name = {
            "charges": 1,
            "kills": np.minimum(dealt, strength) * self._kill[theirs],
            "losses": np.minimum(taken, fit[unit]) * self._kill[unit],
            "wins": wins,
            "destroys": np.minimum(dealt / (strength + 0.5), 1),
            "takes_cover": wins * forecast.cover[theirs],
            "takes_goal": 2 * wins * stake,
        }
        features = laid_out("charges", by_name, dealt.shape)
        features = np.concatenate([np.zeros_like(features[:, :1]), features], 1)
        barred = np.concatenate([np.zeros_like(reaches[:1]), ~reaches])
        able = np.asarray(reaches.any(0))
        return self._weights.decision(unit - self._ours.start, features, barred, able)
