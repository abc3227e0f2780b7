"""Successive halving over several choices at once, judged by rollouts.

Each rollout tries one option of every choice, so all the choices learn from all the rollouts.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from sangar.games.over_the_top.bots.forecast import Forecast, place_the_unseen
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.networks import trained
from sangar.games.over_the_top.bots.outlook import between_turns
from sangar.games.over_the_top.bots.rollouts import play_turns
from sangar.games.over_the_top.rules.state import State

_SAME_DICE = 8
"""So many rollouts share their dice, and are compared only with each other."""
_LEAST_ROLLOUTS, _MOST_ROLLOUTS = 48, 1200
"""In one round."""
_OVERHEAD = 100
"""What it costs to start a round, in rollouts."""
_PER_DRAW = -0.04
"""Of two ways to the same points, it prefers the one that settles the game."""
_TRUE_SPREAD = 0.015
"""About how far an option's true value is from its prior."""
_TRUST = 0.25
"""The weight that a prior keeps after any number of rollouts, since they simplify the game."""

Begin = Callable[[Forecast, Array], None]
"""Plays the picks, by choice and copy, and the rest of the turn."""


class Budget(NamedTuple):
    work: float
    """About two microseconds each. It counts units, turns and rollouts, so games repeat."""
    turns: int
    """How many to play, with the present one, before the chance of winning is estimated."""


class Search:
    def __init__(self, state: State, forecast: Forecast, side: int, random: Random) -> None:
        self._state, self._forecast, self._side, self._random = state, forecast, side, random

    def rollouts(self, budget: Budget, rounds: int) -> int:
        """For each round. 0 if the armies are too large for the budget."""
        units = int(np.count_nonzero(self._forecast.strength))
        each = (self._last_turn(budget) - self._forecast.turn + 1) * units * (1 + units / 20)
        count = min(int(budget.work / each / rounds) - _OVERHEAD, _MOST_ROLLOUTS)
        return count // _SAME_DICE * _SAME_DICE if count >= _LEAST_ROLLOUTS else 0

    def best(self, priors: Sequence[Sequence[float]], begin: Begin, budget: Budget) -> list[int]:
        """An option for each choice. A prior is the chance of winning that an option should add."""
        alive = [sorted(range(len(each)), key=lambda n: -each[n]) for each in priors]
        rounds = (sum(map(len, alive)) - len(alive)).bit_length()
        count = rounds and self.rollouts(budget, rounds)
        totals, variance = [np.zeros(len(each)) for each in priors], 0.0
        for done in range(1, rounds + 1 if count else 0):
            picks = np.array([self._dealt(options, count) for options in alive])
            values = self._values(picks, begin, budget)
            variance += values.var()
            gaps = []
            for choice, options in enumerate(alive):
                sums = np.bincount(picks[choice], values, len(priors[choice]))
                totals[choice] += sums / np.maximum(np.bincount(picks[choice], None, len(sums)), 1)
                error = variance * len(options) / count / done**2
                prior = np.array(priors[choice]) * (_TRUST + error / _TRUE_SPREAD**2)
                scores = totals[choice] / done + prior
                options.sort(key=lambda n: -scores[n])
                gaps += [(scores[options[0]] - scores[n], choice, n) for n in options[1:]]
            for _, choice, option in sorted(gaps)[len(gaps) // 2 :]:
                alive[choice].remove(option)
        return [options[0] for options in alive]

    def _dealt(self, options: Sequence[int], count: int) -> Array:
        """The options over and over, each time in a new order."""
        deals = -(-count // len(options))
        keys = np.frombuffer(self._random.randbytes(2 * deals * len(options)), "<u2")
        order = keys.reshape(deals, -1).argsort(1, kind="stable")
        return np.array(options)[order.ravel()[:count]]

    def _last_turn(self, budget: Budget) -> int:
        """The end of the game is worth one turn more."""
        last, end = self._forecast.turn + budget.turns - 1, self._state.scenario.turns
        return end if last + 1 >= end else last

    def _values(self, picks: Array, begin: Begin, budget: Budget) -> Array:
        """How much better each rollout went than the others with its dice, less its luck."""
        count = picks.shape[1]
        forecast = self._forecast.take(np.zeros(count, np.intp))
        streams = np.frombuffer(self._random.randbytes(2 * count // _SAME_DICE), "<u2")
        forecast.stream = streams.astype(np.intp).repeat(_SAME_DICE)
        place_the_unseen(forecast, self._state, forecast.stream)
        begin(forecast, picks)
        play_turns(forecast, self._last_turn(budget))
        outlook = between_turns(forecast, trained())
        values = (outlook.for_the_enemy() if self._side else outlook).value(_PER_DRAW)
        values, luck = (_less_their_means(each) for each in (values, forecast.luck))
        return np.asarray(values - luck * (values * luck).sum() / ((luck * luck).sum() + 1))


def _less_their_means(values: Array) -> Array:
    groups = values.reshape(-1, _SAME_DICE)
    return np.asarray((groups - groups.mean(1, keepdims=True)).ravel())
