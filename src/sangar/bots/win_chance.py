"""A fitted chance of winning: logistic regression on features that no scenario is special to.

`benchmarks/win_chance.py` fits the weights, and measures their calibration.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import tanh
from pathlib import Path
from typing import Generic

import tomli

from sangar.core.game import State


@dataclass(frozen=True)
class WinModel(Generic[State]):
    """Give it a state as some viewer knows it. It reads no secret of its own accord."""

    features: Callable[[State, str], Mapping[str, float]]
    """For one side, in a game that is not over. Each changes sign with the side."""
    result: Callable[[State], str | None]
    """The winning side, or "draw", or None while the game goes on."""
    path: Path
    """A TOML file with a weight for each feature."""

    @cached_property
    def weights(self) -> Mapping[str, float]:
        return tomli.loads(self.path.read_text("utf-8"))

    def chance(self, state: State, side: str) -> float:
        """The side's chance of winning, with a draw counted as half a win."""
        if result := self.result(state):
            return 0.5 if result == "draw" else float(result == side)
        return logistic(self.log_odds(state, side))

    def log_odds(self, state: State, side: str) -> float:
        weights = self.weights
        return sum(weights[name] * value for name, value in self.features(state, side).items())


def logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2
