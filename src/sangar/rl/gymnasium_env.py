"""One side of a scenario against a bot, as a Gymnasium environment."""

import warnings
from operator import index
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from sangar import catalog
from sangar.core import Game
from sangar.core.game import require_side
from sangar.core.public import Match
from sangar.i18n import Wording
from sangar.rl.pettingzoo_env import Observation, PettingZooEnv

MOST_FORBIDDEN = 1000
"""Forbidden actions in a row after which the episode is truncated, so that it always ends."""


class GymnasiumEnv(gymnasium.Env[Observation, Any]):
    metadata = PettingZooEnv.metadata

    def __init__(self, game: Game[Any], side: str, opponent: str, render_mode: str | None) -> None:
        require_side(game, side)
        self._side, self._bot = side, catalog.bot(opponent)
        self._env = env = PettingZooEnv(game, render_mode)
        self.actions, self.features, self.unpack = env.actions, env.features, env.unpack
        self.action_space = env.action_space(side)
        self.observation_space = env.observation_space(side)
        self.render_mode = render_mode
        self._forbidden = 0
        settings = {"game": game, "side": side, "opponent": opponent, "render_mode": render_mode}
        self.spec = EnvSpec("Sangar-v0", f"{__name__}:GymnasiumEnv", kwargs=settings)

    @property
    def match(self) -> Match:
        """A copy of the match being played, with the whole truth."""
        return self._env.match

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        seed = None if seed is None else index(seed)  # Gymnasium refuses NumPy's integers
        super().reset(seed=seed)
        self._forbidden = 0
        dice, choices = map(int, self.np_random.integers(2**63, size=2))
        self._env.reset(dice if seed is None else seed)
        self._bot = catalog.bot(self._bot.name, choices)
        self._let_the_bot_play()
        return self._env.observe(self._side), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action. A forbidden one changes nothing, since Gymnasium's checkers give any."""
        env, side = self._env, self._side
        if env._allows(action):
            self._forbidden = 0
            env.step(action)
            self._let_the_bot_play()
        elif not env.terminations[side]:
            self._forbidden += 1
        if truncated := self._forbidden >= MOST_FORBIDDEN:
            warnings.warn(Wording("en")("rl.cut-short", count=MOST_FORBIDDEN), stacklevel=2)
        info = {"forbidden": self._forbidden > 0}
        return env.observe(side), env.rewards[side], env.terminations[side], truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask, under the name that libraries of masked policies look for."""
        return self._env.observe(self._side)["action_mask"].astype(bool)

    def render(self) -> Any:
        return self._env.render()

    def _let_the_bot_play(self) -> None:
        while (match := self._env._match).to_act not in (self._side, None):
            self._env._give(self._bot.choose(match))
