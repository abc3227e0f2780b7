"""How fast the environment steps under random masked play, beside PettingZoo's chess.

python -m benchmarks.environment [SECONDS_EACH [SCENARIO...]]

Each is timed in whole games by CPU time, resets and observations included. They take turns, so
that a busy machine slows all alike.
"""

import sys
from dataclasses import dataclass
from random import Random
from time import process_time

import numpy as np
from pettingzoo import AECEnv
from pettingzoo.classic.chess import chess

import sangar


@dataclass
class Trial:
    env: AECEnv
    games: int = 0
    steps: int = 0
    orders: int = 0
    seconds: float = 0

    def play(self) -> None:
        env, random, began = self.env, Random(self.games), process_time()
        env.reset(seed=self.games)
        for _ in env.agent_iter():
            observation, _, over, _, _ = env.last()
            if over:
                break
            env.step(random.choice(np.flatnonzero(observation["action_mask"])))
            self.steps += 1
        self.seconds += process_time() - began
        self.games += 1
        self.orders = self.orders + env._match.log.number if hasattr(env, "match") else self.steps


def main(seconds: str = "5", *scenarios: str) -> int:
    trials = {"chess": Trial(chess.env())}
    for scenario in scenarios or [listed.id for listed in sangar.scenarios()]:
        trials[scenario] = Trial(sangar.rl.env(scenario))
    while (trial := min(trials.values(), key=lambda trial: trial.seconds)).seconds < float(seconds):
        trial.play()

    rates = {name: trial.steps / trial.seconds for name, trial in trials.items()}
    print(f"{'':20}{'games':>8}{'steps/s':>10}{'orders/s':>10}{'× chess':>10}")
    for name, trial in trials.items():
        orders, ratio = trial.orders / trial.seconds, rates[name] / rates["chess"]
        print(f"{name:20}{trial.games:8}{rates[name]:10.0f}{orders:10.0f}{ratio:10.1f}")
    return int(min(rates.values()) < rates["chess"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
