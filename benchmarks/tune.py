"""Tune the Afrika Korps bots' weights by SPSA, in self-play on varied battles.

python -m benchmarks.tune --minutes 20 --first-seed 0

Each round nudges every weight up or down at random, and plays those weights against the opposite
ones from both sides of a battle. At the end, each weight steps the way that won, as far as the
evidence goes. It rewrites `weights.toml`, so runs add up: give each its own seeds.
"""

import argparse
from math import tanh
from random import Random
from time import monotonic

import numpy as np

from benchmarks.training.afrika_korps import tuning_battle
from sangar import catalog
from sangar.core import Dice, Match
from sangar.games.afrika_korps.bots import weights
from sangar.games.afrika_korps.bots.player import Player
from sangar.games.afrika_korps.bots.rollouts import Rollout
from sangar.games.afrika_korps.bots.stakes import lead
from sangar.games.afrika_korps.bots.weights import Weights

NUDGE = 0.6
"""In natural logarithms. A smaller one is lost among the dice."""
STEEP = ("exponent", "concentration", "protection")
"""These are nudged by half as much."""
LUCK = 1.0
"""The points of margin that each step of luck is worth."""
CLOSE = 10
"""Margins much beyond this count alike."""


def duel(seed: int, first: Weights, second: Weights) -> float:
    """From -1 to 1: how much better the first did, with the same set-up and dice for each side."""
    game = catalog.read_scenario(tuning_battle(seed))
    start = Match.begin(game, Dice.seeded(seed)).state
    setting_up = Rollout(start, {side: Player(side, first) for side in game.sides}, seed)
    while setting_up.state.phase == "setup":
        setting_up.step()
    total = 0.0
    for ours in game.sides:
        players = {side: Player(side, first if side == ours else second) for side in game.sides}
        rollout = Rollout(setting_up.state, players, seed)
        end = rollout.play_until(start.scenario.turns + 1)
        total += tanh((lead(end, ours) - LUCK * rollout.luck(ours)) / CLOSE) / 2
    return total


def tune(first_seed: int, minutes: float) -> Weights:
    logs, random = np.log(weights.tuned()), Random(first_seed)
    sizes = np.array([NUDGE / (1 + any(map(name.endswith, STEEP))) for name in Weights._fields])
    gradients, deadline = [], monotonic() + 60 * minutes
    while monotonic() < deadline or len(gradients) < 2:
        signs = np.array(random.choices((-1, 1), k=len(sizes)))
        up, down = (Weights(*np.exp(logs + way * signs * sizes).tolist()) for way in (1, -1))
        gradients.append(signs * duel(first_seed + len(gradients), up, down))
    evidence = np.sum(gradients, axis=0) / (np.linalg.norm(gradients, axis=0) + 1e-9)
    print(f"{2 * len(gradients)} games. In standard errors:")
    for errors, name in sorted(zip(evidence, Weights._fields, strict=True)):
        if abs(errors) > 1.5:
            print(f"  {name} {errors:+.1f}")
    steps = np.sign(evidence) * np.clip((abs(evidence) - 0.7) / 3, 0, 1)
    return Weights(*np.exp(logs + steps * sizes).tolist())


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args(arguments)
    found = tune(given.first_seed, given.minutes)
    lines = [f"{name} = {float(f'{value:.3g}')}\n" for name, value in found._asdict().items()]
    weights.PATH.write_text("# Tuned by benchmarks/tune.py.\n" + "".join(lines))


if __name__ == "__main__":
    main()
