"""Which goal each unit makes for. Each in turn chooses, knowing where those before it are going."""

import numpy as np

from sangar.games.over_the_top.bots.decisions import laid_out
from sangar.games.over_the_top.bots.forecast import NO_GOAL
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.situation import Situation

_DOUBT, _PER_ENEMY = 1, 0.5
"""The force that makes a goal half sure, and what each unit of the enemy's adds to that."""
_FEW = 0.15
"""A force that is only just enough to count."""
_FAR = 8
"""In moves."""


def assign(situation: Situation) -> tuple[Array, Array]:
    """By each of the side's units: its goal, and what it adds to the side's share of the score."""
    forecast, contest, side = situation.forecast, situation.contest, situation.side
    stakes, assigned = forecast.stakes(side), forecast.assigned[situation.ours]
    goals, gains = np.zeros(assigned.shape, np.intp), np.zeros(assigned.shape, np.float32)
    worth, numbers = stakes.worth[:, None], np.arange(len(stakes.worth))[:, None]
    enemy, load = contest.pressure[1 - side], contest.pressure[side].copy()
    against, fit = _DOUBT + _PER_ENEMY * enemy, forecast.fit() > 0
    enemy_moves = np.where(forecast.strength > 0, contest.moves, _FAR)[:, situation.theirs]
    of_the_goal = {
        "worth": 2 * worth,
        "cover": forecast.battle.goals.cover[:, None] / 3,
        "enemies": np.tanh(enemy),
        "enemy_there": (forecast.inside & fit)[:, situation.theirs].any(1),
        "enemy_far": enemy_moves.min(1, initial=_FAR) / 4,
    }
    weights, has_plan = situation.weights("goals"), (assigned != NO_GOAL).any()
    for n, unit in enumerate(forecast.battle.units_of(side)):
        if not forecast.strength[unit].any():
            continue
        presence, moves = contest.presence[side][:, n], contest.moves[:, unit]
        load = np.maximum(load - contest.shares[side][:, n], 0)
        gain = worth * presence * against / ((load + against) * (load + against + presence))
        balance, barred = (load - enemy) / (load + enemy + _FEW), gain <= 0
        features = of_the_goal | {
            "gain": np.log(gain + 1e-4),
            "near": np.minimum(moves, _FAR) / -2,
            "there": forecast.inside[:, unit],
            "empty": _FEW / (load + _FEW),
            "outnumbered": np.maximum(-balance, 0),
            "overmanned": np.maximum(balance, 0),
            "friends": np.tanh(load),
            "time_to_spare": np.clip(stakes.due[:, None] - moves, -1, 3) / 2,
        }
        if has_plan:
            sent = numbers == assigned[n]
            barred |= ~sent & (sent & ~barred).any(0)
        decision = weights.decision(n, laid_out("goals", features, gain.shape), barred, fit[unit])
        goals[n] = forecast.choose(decision)
        chosen = numbers == goals[n]
        gains[n] = (gain * contest.farness[:, unit] * chosen).sum(0)
        load += presence * chosen
    return goals, gains
