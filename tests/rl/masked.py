"""Random masked play, on scenarios that have every kind of piece."""

from pathlib import Path
from random import Random

import numpy as np

FOLDER = Path(__file__).parent.parent / "conformance" / "scenarios"
AFRIKA_KORPS, OVER_THE_TOP = FOLDER / "afrika-korps.toml", FOLDER / "over-the-top.toml"


def open_actions(env):
    return [env.actions[n] for n in np.flatnonzero(env.last()[0]["action_mask"])]


def take(env, *actions):
    for action in actions:
        env.step(env.actions.index(action))


def play(env, seed):
    """Yields the match before each order, and when it is over."""
    env.reset(seed=seed)
    random, orders = Random(seed), None
    while (match := env._match.copy()).to_act:
        if orders != (orders := match.log.number):
            yield match
        choices = open_actions(env)
        assert choices, f"a dead end in game {seed}, after order {orders}"
        take(env, random.choice(choices))
    yield match
