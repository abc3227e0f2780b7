"""Weighs the options of several choices at once, by Thompson sampling over forecasts.

Every copy tries one option of every choice, and a regression tells their effects apart.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from sangar.games.afrika_korps.bots.forecast.battle import Battle
from sangar.games.afrika_korps.bots.forecast.copies import SAME_DICE, Copies, Plans
from sangar.games.afrika_korps.bots.forecast.hexes import Array
from sangar.games.afrika_korps.bots.forecast.turns import play

_ROUNDS, _TURNS = 3, 2
"""The turns include the present one. Longer forecasts foretell the real game no better."""
_COPIES = 384
"""In one round. With fewer, numpy's overhead would take most of the time."""
_TOGETHER, _WITH_THE_TEAM = 0.25, 0.4
"""The shares of an option's worth that it has in common with like options of other units."""
_CLOSE = 2.5
"""In steps: margins well beyond this win alike."""
_FOR_THE_MARGIN = 0.2
_BOLDER = 1.3
"""It tries doubtful options more often than it believes in them."""


class Candidate(NamedTuple):
    """One option, with what is believed of it before any forecast."""

    prior: float
    spread: float
    team: int
    labels: tuple[str, ...]
    """Options that share one are alike."""


def estimates(
    battle: Battle,
    choices: Sequence[Sequence[Candidate]],
    plans_for: Callable[[Array], Plans],
    random: np.random.Generator,
) -> list[Array]:
    """What each option is worth, in steps. `plans_for` takes the picks, by choice and copy."""
    options = [option for choice in choices for option in choice]
    starts = np.cumsum([0, *map(len, choices)])
    prior = mean = np.array([option.prior for option in options])
    covariance = _covariance(options)
    precision, rows, values = np.linalg.inv(covariance), [], []
    for _ in range(_ROUNDS):
        doubts = np.linalg.cholesky(covariance) @ random.standard_normal((len(options), _COPIES))
        draws = mean[:, None] + _BOLDER * doubts
        picks = np.array([each.argmax(0) for each in np.split(draws, starts[1:-1])])
        margin = play(copies := Copies(battle, plans_for(picks), random), _TURNS)
        tried = np.zeros((len(options), _COPIES))
        tried[picks + starts[:-1, None], copies.each] = 1
        rows.append(_less_their_means(tried))
        values.append(_values(copies, margin))
        x, y = np.concatenate(rows, 1), np.concatenate(values)
        noise = y.var() * SAME_DICE / (SAME_DICE - 1) + 1e-4
        covariance = np.linalg.inv(precision + x @ x.T / noise)
        mean = prior + covariance @ x @ (y - prior @ x) / noise
    return np.split(mean.round(6), starts[1:-1])


def _covariance(options: Sequence[Candidate]) -> Array:
    labels = sorted({label for option in options for label in option.labels})
    has = np.array([[label in option.labels for label in labels] for option in options], float)
    has /= np.sqrt(has.sum(1, keepdims=True))
    teams, spreads = np.array([(option.team, option.spread) for option in options]).T
    shared = has @ has.T * (_TOGETHER + _WITH_THE_TEAM * (teams[:, None] == teams))
    own = (1 - _TOGETHER - _WITH_THE_TEAM) * np.eye(len(options))
    return np.asarray((shared + own) * np.outer(spreads, spreads))


def _values(copies: Copies, margin: Array) -> Array:
    """How much better each copy went than the others with its dice, less its luck."""
    left = copies.battle.state.scenario.turns - copies.turn + 1
    close = _CLOSE * (1 + left) ** 0.5
    winning = np.tanh(margin / close)
    slope = (1 - winning**2).mean() + _FOR_THE_MARGIN
    values = _less_their_means((close * winning + _FOR_THE_MARGIN * margin) / slope)
    luck = _less_their_means(copies.luck)
    return np.asarray(values - luck * (values @ luck) / (luck @ luck + 1))


def _less_their_means(values: Array) -> Array:
    groups = values.reshape(*values.shape[:-1], -1, SAME_DICE)
    return np.asarray((groups - groups.mean(-1, keepdims=True)).reshape(values.shape))
