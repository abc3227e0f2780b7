"""How a game is likely to end, by the network that has watched the bots play themselves."""

from typing import NamedTuple

import numpy as np

from sangar.games.over_the_top.bots.forecast import Forecast
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.networks import Networks, layer
from sangar.games.over_the_top.bots.situation import Situation

_PER_MARGIN = 0.15


class Outlook(NamedTuple):
    """For one side, in each copy."""

    points: Array
    """Its chance of winning, with a draw counted as half a win."""
    draws: Array
    margin: Array
    """Its lead in the share of figures left, and in score. It matters even in a decided game."""

    def for_the_enemy(self) -> "Outlook":
        return Outlook(1 - self.points, self.draws, -self.margin)

    def value(self, per_draw: float = 0) -> Array:
        return np.asarray(self.points + per_draw * self.draws + _PER_MARGIN * self.margin)


def layers(networks: Networks, of_units: Array, of_side: Array, ours: slice) -> list[Array]:
    """Each layer's output, with the pooled units second. Tuning needs them all."""
    units = np.maximum(layer(networks.units, of_units), 0)
    own, count = units[:, ours].sum(1), of_units[0].sum(0) / 2 + 1
    pooled = np.concatenate([own / count, (units.sum(1) - own) / count, of_side])
    hidden = np.maximum(layer(networks.outlook.hidden, pooled), 0)
    found = layer(networks.outlook.output, hidden)
    found[:2] = (1 + np.tanh(found[:2] / 2)) / 2
    return [units, pooled, hidden, found]


def outlook_of(situation: Situation, networks: Networks) -> Outlook:
    return Outlook(*layers(networks, situation.of_units, situation.of_side, situation.ours)[-1])


def at_the_end(forecast: Forecast) -> Outlook:
    """For side 0. Its points are NaN where the game goes on."""
    battle, left = forecast.battle, forecast.strength + forecast.exited
    first, second = (left[army].sum(0) / max(battle.size[army].sum(), 1) for army in battle.armies)
    lead = np.tanh(forecast.lead(forecast.tally()) / (2 * battle.goals.usual_points))
    return Outlook(forecast.result, forecast.result == 0.5, first - second + lead / 2)


def by_first_side(forecast: Forecast, networks: Networks) -> tuple[Outlook, Outlook]:
    """At the start of a turn: for side 0 if it goes first, and for side 0 if side 1 does."""
    first, second = (outlook_of(Situation(forecast, side), networks) for side in (0, 1))
    return first, second.for_the_enemy()


def between_turns(forecast: Forecast, networks: Networks) -> Outlook:
    """For side 0, before the roll for initiative."""
    ended, goes_on = at_the_end(forecast), np.isnan(forecast.result)
    if not goes_on.any():
        return ended
    return Outlook(*np.where(goes_on, np.mean(by_first_side(forecast, networks), 0), ended))
